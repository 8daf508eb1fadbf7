package sqlite

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/chatplan/chatplan/host/internal/hosttest"
	"github.com/chatplan/chatplan/host/internal/hosttest/sample"
)

// The sample of format 1 is in host/cmd/chatplan.
func TestFormat2Opens(t *testing.T) {
	const stored = "testdata/format2/chatplan.db"
	path := filepath.Join(t.TempDir(), "chatplan.db")
	if err := os.WriteFile(path, hosttest.Must(os.ReadFile(stored)), 0o600); err != nil {
		t.Fatal(err)
	}
	s := hosttest.Must(Open(t.Context(), path))
	defer func() { _ = s.Close() }()
	sample.Check(t, s)
}
