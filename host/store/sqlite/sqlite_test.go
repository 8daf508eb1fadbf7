package sqlite

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/chatplan/chatplan/host/internal/hosttest"
	"github.com/chatplan/chatplan/host/store"
)

func openTemp(t *testing.T) (s *Store, path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "plans.db")
	s = hosttest.Must(Open(t.Context(), path))
	t.Cleanup(func() { _ = s.Close() })
	return s, path
}

// exec runs SQL on the connection that writes.
func exec(t *testing.T, s *Store, query string) {
	t.Helper()
	hosttest.Must(s.writer.conn.ExecContext(t.Context(), query))
}

func change(oldHead, newHead, key string) store.Change {
	c := store.Change{NewHead: []byte(newHead), Put: []store.Record{{Key: key, Value: []byte(newHead)}}}
	if oldHead != "" {
		c.OldHead = []byte(oldHead)
	}
	return c
}

func TestCommitsAreDurable(t *testing.T) {
	s, _ := openTemp(t)
	var mode string
	var synchronous int
	err := s.writer.conn.QueryRowContext(t.Context(), `SELECT * FROM pragma_journal_mode, pragma_synchronous`).Scan(&mode, &synchronous)
	if full := 2; err != nil || mode != "wal" || synchronous != full {
		t.Errorf("got %s, %d, %v", mode, synchronous, err)
	}
}

func TestConflictsInASharedCommitSpareTheOthers(t *testing.T) {
	s, _ := openTemp(t)
	changes := []store.Change{change("", "1", "a"), change("", "x", "b"), change("0", "x", "c"), change("1", "2", "d")}
	results := make([]chan error, len(changes))
	s.writer.turn <- struct{}{}
	for i, c := range changes {
		results[i] = make(chan error, 1)
		go func() { results[i] <- s.Save(t.Context(), "chat", c) }()
		for waiting := 0; waiting <= i; runtime.Gosched() {
			s.writer.mu.Lock()
			waiting = len(s.writer.waiting)
			s.writer.mu.Unlock()
		}
	}
	<-s.writer.turn
	for i, want := range []error{nil, store.ErrConflict, store.ErrConflict, nil} {
		if err := <-results[i]; !errors.Is(err, want) {
			t.Errorf("change %d gave %v", i, err)
		}
	}
	want := []store.Record{{Key: "a", Value: []byte("1")}, {Key: "d", Value: []byte("2")}, {Key: "head", Value: []byte("2")}}
	if got := hosttest.Must(s.Load(t.Context(), "chat")); !reflect.DeepEqual(got, want) {
		t.Errorf("got %s", got)
	}
}

func TestFileOfAnotherKindIsLeftUntouched(t *testing.T) {
	for cause, query := range map[string]string{
		"it has format 2": `PRAGMA user_version = 2`,
		"another program": `PRAGMA application_id = 0; PRAGMA user_version = 0`,
	} {
		s, path := openTemp(t)
		exec(t, s, query)
		// A copy of a file in use is what a killed process leaves: the last commits are only in the log.
		crashed := filepath.Join(t.TempDir(), "crashed.db")
		files := map[string][]byte{}
		for _, suffix := range []string{"", "-wal"} {
			files[crashed+suffix] = hosttest.Must(os.ReadFile(path + suffix))
		}
		expectRefused(t, crashed, cause, files)
	}
	path := filepath.Join(t.TempDir(), "notes.txt")
	expectRefused(t, path, "not a database", map[string][]byte{path: bytes.Repeat([]byte("notes\n"), 100)})
}

func expectRefused(t *testing.T, path, cause string, files map[string][]byte) {
	t.Helper()
	for name, content := range files {
		if err := os.WriteFile(name, content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := Open(t.Context(), path); err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("want %q, got %v", cause, err)
	}
	for name, content := range files {
		if !bytes.Equal(hosttest.Must(os.ReadFile(name)), content) {
			t.Errorf("%s: %s was changed", cause, filepath.Base(name))
		}
	}
}

func TestClosedStoreFails(t *testing.T) {
	s, _ := openTemp(t)
	if err := s.Close(); err != nil {
		t.Fatal(err)
	}
	if _, err := s.Head(t.Context(), "chat"); err == nil {
		t.Error("Head worked")
	}
	if s.Save(t.Context(), "chat", change("", "1", "a")) == nil {
		t.Error("Save worked")
	}
}

func TestNamedRecordsAndKeysAreRead(t *testing.T) {
	s, _ := openTemp(t)
	hosttest.CheckSelective(t, s)
}

func TestReadLooksUpEachKey(t *testing.T) {
	s, _ := openTemp(t)
	rows := hosttest.Must(s.readers.QueryContext(t.Context(), "EXPLAIN QUERY PLAN "+selectNamed, "chat", `["a"]`))
	defer func() { _ = rows.Close() }()
	var innermost string
	for rows.Next() {
		if err := rows.Scan(new(int), new(int), new(int), &innermost); err != nil {
			t.Fatal(err)
		}
	}
	if err := rows.Err(); err != nil || innermost != "SEARCH records USING PRIMARY KEY (chat=? AND key=?)" {
		t.Errorf("got %q, %v", innermost, err)
	}
}
