//go:build unix

package hosttest

import (
	"bufio"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"
)

// portTries allows for another process taking a free port before PostgreSQL does.
const portTries = 5

// Postgres listens on loopback until its test ends. It does not wait for the disk.
type Postgres struct {
	tb       testing.TB
	programs string
	dir      string
	port     string
	owner    *syscall.Credential
	process  *exec.Cmd
}

// StartPostgres fails the test if PostgreSQL is not installed.
func StartPostgres(tb testing.TB) *Postgres {
	tb.Helper()
	// Only its owner may enter a folder from TempDir.
	s := &Postgres{tb: tb, programs: findPrograms(tb), dir: Must(os.MkdirTemp("", "chatplan-postgres-"))}
	tb.Cleanup(func() {
		s.Stop()
		_ = os.RemoveAll(s.dir)
	})
	if os.Getuid() == 0 { // PostgreSQL refuses to run as root.
		nobody := Must(user.Lookup("nobody"))
		uid, gid := Must(strconv.Atoi(nobody.Uid)), Must(strconv.Atoi(nobody.Gid))
		s.owner = &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
		if err := os.Chown(s.dir, uid, gid); err != nil {
			tb.Fatal(err)
		}
	}
	initdb := s.command("initdb", "--username=chatplan", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")
	if output, err := initdb.CombinedOutput(); err != nil {
		tb.Fatalf("initdb: %v\n%s", err, output)
	}
	for tries := 1; ; tries++ {
		s.port = freePort()
		if err := s.launch(); err == nil {
			return s
		} else if tries == portTries {
			tb.Fatal(err)
		}
	}
}

// CreateDatabase makes an empty database, and gives its URL.
func (s *Postgres) CreateDatabase() string {
	name := "test_" + strings.ToLower(rand.Text())
	pool := Must(pgxpool.New(context.Background(), s.url("postgres")))
	defer pool.Close()
	Must(pool.Exec(context.Background(), "CREATE DATABASE "+name))
	return s.url(name)
}

// ConnectPostgres gives a pool that is closed when the test ends.
func ConnectPostgres(tb testing.TB, url string) *pgxpool.Pool {
	pool := Must(pgxpool.New(context.Background(), url))
	tb.Cleanup(pool.Close)
	return pool
}

// Stop ends every connection. The data stays.
func (s *Postgres) Stop() {
	if s.process != nil {
		_ = s.process.Process.Signal(os.Interrupt)
		_ = s.process.Wait()
		s.process = nil
	}
}

// Resume starts again after Stop, at the same address.
func (s *Postgres) Resume() {
	if err := s.launch(); err != nil {
		s.tb.Fatal(err)
	}
}

func (s *Postgres) url(database string) string {
	return "postgres://chatplan@127.0.0.1:" + s.port + "/" + database + "?sslmode=disable"
}

func (s *Postgres) command(program string, flags ...string) *exec.Cmd {
	command := exec.Command(filepath.Join(s.programs, program), append([]string{"-D", s.dir}, flags...)...)
	command.Dir, command.SysProcAttr = s.dir, &syscall.SysProcAttr{Credential: s.owner}
	return command
}

func (s *Postgres) launch() error {
	process := s.command("postgres", "--listen_addresses=127.0.0.1", "--port="+s.port, "--unix_socket_directories=",
		"--fsync=off", "--shared_buffers=32MB")
	if err := startUntil(process, "ready to accept connections"); err != nil {
		return err
	}
	s.process = process
	return nil
}

// startUntil returns once the process has logged that it is ready.
func startUntil(process *exec.Cmd, ready string) error {
	log := Must(process.StderrPipe())
	if err := process.Start(); err != nil {
		return err
	}
	var said []string
	for lines := bufio.NewScanner(log); lines.Scan(); said = append(said, lines.Text()) {
		if strings.Contains(lines.Text(), ready) {
			go func() { _, _ = io.Copy(io.Discard, log) }()
			return nil
		}
	}
	return errors.Join(fmt.Errorf("%s did not start:\n%s", process.Path, strings.Join(said, "\n")), process.Wait())
}

// findPrograms also looks where Debian keeps the server, which is off PATH.
func findPrograms(tb testing.TB) string {
	tb.Helper()
	if initdb, err := exec.LookPath("initdb"); err == nil {
		return filepath.Dir(Must(filepath.EvalSymlinks(initdb)))
	}
	versions := Must(filepath.Glob("/usr/lib/postgresql/*/bin/initdb"))
	if len(versions) == 0 {
		tb.Fatal("This test needs PostgreSQL. On Debian, install the package postgresql.")
	}
	return filepath.Dir(versions[len(versions)-1])
}

// freePort is needed because PostgreSQL does not take port 0.
func freePort() string {
	probe := Must(net.Listen("tcp", "127.0.0.1:0"))
	defer func() { _ = probe.Close() }()
	return strconv.Itoa(probe.Addr().(*net.TCPAddr).Port)
}
