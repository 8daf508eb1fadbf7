//go:build unix

package sqlite

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
	"reflect"
	"strings"
	"syscall"
	"testing"

	"github.com/chatplan/chatplan/host"
	"github.com/chatplan/chatplan/host/internal/binary"
	"github.com/chatplan/chatplan/host/internal/hosttest"
	"github.com/chatplan/chatplan/host/store"
)

// rig is a host on a store that a test can break.
type rig struct {
	*testing.T

	store *Store
	path  string
	plans *host.Plans
}

func newRig(t *testing.T) *rig {
	t.Helper()
	s, path := openTemp(t)
	plans := hosttest.Must(host.Open(t.Context(), binary.Engine, host.Options{Store: s, CacheDir: hosttest.CacheDir()}))
	t.Cleanup(func() { _ = plans.Close() })
	return &rig{t, s, path, plans}
}

// prepare gives a chat whose next call puts and deletes records, and which the engine must load first.
func (r *rig) prepare(chat string) *host.Plan {
	source := hosttest.Must(r.plans.Get("source of " + chat))
	hosttest.Must(source.Call(r.Context(), "todo_write", `{"groups":[{"title":"Ship","todos":["Build","Test"]}]}`, "first"))
	hosttest.Must(source.Add(r.Context(), "Mine", ""))
	hosttest.Must(r.store.writer.conn.ExecContext(r.Context(),
		`INSERT INTO records SELECT ?, key, value FROM records WHERE chat = ?`, chat, source.ChatID()))
	return hosttest.Must(r.plans.Get(chat))
}

func (r *rig) records(chat string) []store.Record {
	return hosttest.Must(r.store.Load(r.Context(), chat))
}

// A fault makes storage fail until it is mended.
type fault func(r *rig) (mend func())

// failsCleanly makes a call while storage is broken. Unless the call got past the fault, it must give an
// error that holds the cause, leave storage and the engine as they were, and apply once when it is retried.
func (r *rig) failsCleanly(chat, cause string, breakStorage fault) (failed bool) {
	ctx, p := r.Context(), r.prepare(chat)
	write := `{"groups":[{"title":"Ship","todos":["Build",{"title":"Tag","note":"` + strings.Repeat("🙂", 4000) + `"}]}]}`
	before := r.records(chat)
	mend := breakStorage(r)
	_, err := p.Call(ctx, "todo_write", write, "second")
	mend()
	if err == nil {
		return false
	}
	if !strings.Contains(err.Error(), cause) {
		r.Errorf("%s: want %q, got %v", chat, cause, err)
	}
	if !reflect.DeepEqual(r.records(chat), before) {
		r.Errorf("%s: the records changed", chat)
	}
	if steps := hosttest.Must(p.Snapshot(ctx)).Groups[0].Todos; steps[1].Title != "Test" {
		r.Errorf("%s: the engine kept the change", chat)
	}
	result := hosttest.Must(p.Call(ctx, "todo_write", write, "second"))
	if steps := hosttest.Must(p.Snapshot(ctx)).Groups[0].Todos; len(steps) != 2 || steps[1].Title != "Tag" {
		r.Errorf("%s: the retry left %d steps", chat, len(steps))
	}
	if !strings.Contains(result.Text, "Mine") {
		r.Errorf("%s: the agent never heard of the user's item: %s", chat, result.Text)
	}
	return true
}

const overflow = `SELECT abs(-9223372036854775808)`

func swap(prepared **sql.Stmt, failing *sql.Stmt) (mend func()) {
	working := *prepared
	*prepared = failing
	return func() {
		*prepared = working
		_ = failing.Close()
	}
}

func failingRead(pick func(*Store) **sql.Stmt) fault {
	return func(r *rig) func() {
		return swap(pick(r.store), hosttest.Must(r.store.readers.PrepareContext(r.Context(), overflow)))
	}
}

func failingWrite(kind statement) fault {
	return func(r *rig) func() {
		return swap(&r.store.writer.statements[kind], hosttest.Must(r.store.writer.conn.PrepareContext(r.Context(), overflow)))
	}
}

func lockedByAnother(r *rig) func() {
	exec(r.T, r.store, `PRAGMA busy_timeout = 1`)
	other := hosttest.Must(Open(r.Context(), r.path))
	exec(r.T, other, `BEGIN IMMEDIATE`)
	return func() { _ = other.Close() }
}

func full(r *rig) func() {
	exec(r.T, r.store, `VACUUM; PRAGMA max_page_count = 1`)
	return func() { exec(r.T, r.store, `PRAGMA max_page_count = 1000000`) }
}

// tornCommit lets the log grow by a page and a half, after which the system refuses to write.
func tornCommit(r *rig) func() {
	var old syscall.Rlimit
	err := syscall.Getrlimit(syscall.RLIMIT_FSIZE, &old)
	limit := syscall.Rlimit{Cur: uint64(hosttest.Must(os.Stat(r.path+"-wal")).Size()) + 6000, Max: old.Max}
	if err := errors.Join(err, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit)); err != nil {
		r.Fatal(err)
	}
	return func() { _ = syscall.Setrlimit(syscall.RLIMIT_FSIZE, &old) }
}

func TestStorageFailsAtEachStep(t *testing.T) {
	r := newRig(t)
	for _, step := range []struct {
		name, cause string
		fault       fault
	}{
		{"loading the records", "overflow", failingRead(func(s *Store) **sql.Stmt { return &s.load })},
		{"taking the lock", "locked", lockedByAnother},
		{"writing the head", "overflow", failingWrite(nextHead)},
		{"putting", "overflow", failingWrite(put)},
		{"deleting", "overflow", failingWrite(remove)},
		{"committing", "overflow", failingWrite(commit)},
		{"writing the log", "I/O error", tornCommit},
		{"growing the file", store.ErrFull.Error(), full},
	} {
		if !r.failsCleanly(step.name, step.cause, step.fault) {
			t.Errorf("%s: the call worked", step.name)
		}
	}
}

func TestReadIsNotAnsweredFromMemoryWhenStorageFails(t *testing.T) {
	r := newRig(t)
	p := r.prepare("c")
	hosttest.Must(p.Snapshot(t.Context()))
	mend := failingRead(func(s *Store) **sql.Stmt { return &s.head })(r)
	if _, err := p.Snapshot(t.Context()); err == nil || !strings.Contains(err.Error(), "overflow") {
		t.Errorf("got %v", err)
	}
	mend()
	hosttest.Must(p.Snapshot(t.Context()))
}

func TestStorageFailsAtEachRow(t *testing.T) {
	r := newRig(t)
	exec(t, r.store, `CREATE TEMP TABLE fuse (rows); INSERT INTO fuse VALUES (NULL)`)
	for _, event := range []string{"INSERT", "UPDATE", "DELETE"} {
		exec(t, r.store, fmt.Sprintf(`CREATE TEMP TRIGGER on_%[1]s AFTER %[1]s ON records BEGIN
			UPDATE fuse SET rows = rows - 1; SELECT RAISE(ABORT, 'blown') FROM fuse WHERE rows = 0; END`, event))
	}
	row := 1
	for r.failsCleanly(fmt.Sprint("row ", row), "blown", func(*rig) func() {
		exec(t, r.store, fmt.Sprint(`UPDATE fuse SET rows = `, row))
		return func() { exec(t, r.store, `UPDATE fuse SET rows = NULL`) }
	}) {
		row++
	}
	if row < 4 {
		t.Errorf("the call wrote only %d rows", row-1)
	}
}

func TestDamagedOrNewerRecordsAreReportedAndLeft(t *testing.T) {
	r := newRig(t)
	const aNode = `key = (SELECT min(key) FROM records WHERE chat = ?1 AND key LIKE 'node/%')`
	for query, want := range map[string]error{
		`DELETE FROM records WHERE key = 'head'`:                                               host.ErrDamaged,
		`UPDATE records SET value = '' WHERE key = 'head'`:                                     host.ErrDamaged,
		`UPDATE records SET value = '{"key":"head"}' WHERE key = 'head'`:                       host.ErrDamaged,
		`DELETE FROM records WHERE ` + aNode:                                                   host.ErrDamaged,
		`UPDATE records SET value = substr(value, 1, 30) WHERE ` + aNode:                       host.ErrDamaged,
		`UPDATE records SET value = json_set(value, '$.rank', 7) WHERE ` + aNode:               host.ErrDamaged,
		`UPDATE records SET value = json_set(value, '$.format', 99) WHERE key = 'head'`:        host.ErrOutdated,
		`UPDATE records SET value = '{"key":"head","format":99,"stamp":1}' WHERE key = 'head'`: host.ErrOutdated,
	} {
		p := r.prepare(query)
		hosttest.Must(r.store.writer.conn.ExecContext(t.Context(), query+` AND chat = ?1`, p.ChatID()))
		before := r.records(p.ChatID())
		_, read := p.Snapshot(t.Context())
		_, write := p.Add(t.Context(), "More", "")
		if !errors.Is(read, want) || !errors.Is(write, want) {
			t.Errorf("%s: got %v and %v", query, read, write)
		}
		if !reflect.DeepEqual(r.records(p.ChatID()), before) {
			t.Errorf("%s: the records changed", query)
		}
	}
}
