package main

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/chatplan/chatplan/host/internal/binary"
	"github.com/chatplan/chatplan/host/internal/hosttest"
)

func TestTheWrittenAssetsAreTheServedOnes(t *testing.T) {
	dir, r := filepath.Join(t.TempDir(), "web", "assets"), start(t, t.TempDir())
	read := func(name string) []byte { return hosttest.Must(os.ReadFile(filepath.Join(dir, name))) }
	write := func() {
		if exitCode := (process{withSecret(""), io.Discard, os.Stderr}).run(t.Context(), []string{"assets", dir}); exitCode != 0 {
			t.Fatalf("exit code %d", exitCode)
		}
	}
	write()
	for _, name := range []string{"panel.js", "app.css"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte("earlier"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write()

	for _, name := range []string{"chatplan.js", "panel.js", "plan.wasm"} {
		if got := (chat{rig: r, url: r.url}).get("/assets/" + name); got.status != 200 || got.body != string(read(name)) {
			t.Errorf("%s gave %d and %d bytes", name, got.status, len(got.body))
		}
		if bytes.Contains(read(name), []byte("sourceMappingURL")) {
			t.Errorf("%s names a source map, and there is none", name)
		}
	}
	if !bytes.Equal(read("plan.wasm"), binary.Engine) || string(read("app.css")) != "earlier" {
		t.Error("the engine is not the built one, or the app's own file was touched")
	}
}
