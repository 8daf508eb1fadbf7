//go:build unix

package hosttest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// Its pool is smaller than pgx's, so that the clients must share connections.
const pgBouncerSettings = `[databases]
* = host=127.0.0.1 port=%s user=chatplan
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = %s
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 3
`

// Pooled gives the URL of the same database through a PgBouncer in transaction mode, which runs until the test
// ends. It fails the test if PgBouncer is not installed.
func (s *Postgres) Pooled(tb testing.TB, url string) string {
	tb.Helper()
	program, err := exec.LookPath("pgbouncer")
	if err != nil { // Debian keeps it in a folder that is only on root's PATH.
		program, err = exec.LookPath("/usr/sbin/pgbouncer")
	}
	if err != nil {
		tb.Fatal("This test needs PgBouncer. On Debian, install the package pgbouncer.")
	}
	for range portTries {
		port := freePort()
		settings := filepath.Join(s.dir, "pgbouncer-"+port+".ini")
		if err := os.WriteFile(settings, fmt.Appendf(nil, pgBouncerSettings, s.port, port), 0o644); err != nil {
			tb.Fatal(err)
		}
		process := exec.Command(program, settings)
		process.Dir, process.SysProcAttr = s.dir, &syscall.SysProcAttr{Credential: s.owner}
		if err = startUntil(process, "process up"); err == nil {
			tb.Cleanup(func() {
				_ = process.Process.Kill()
				_ = process.Wait()
			})
			return strings.Replace(url, ":"+s.port, ":"+port, 1)
		}
	}
	tb.Fatal(err)
	return ""
}
