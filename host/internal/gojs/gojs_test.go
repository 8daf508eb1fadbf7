package gojs

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chatplan/chatplan/host/internal/binary"
	"github.com/chatplan/chatplan/host/internal/hosttest"
)

const emptyModule = "\x00asm\x01\x00\x00\x00"

// importing makes a module that imports one function of type (i32) -> ().
func importing(module, name string) []byte {
	sized := func(s string) string { return string(rune(len(s))) + s }
	return []byte(emptyModule + "\x01" + sized("\x01\x60\x01\x7f\x00") + "\x02" + sized("\x01"+sized(module)+sized(name)+"\x00\x00"))
}

func TestOtherModulesAreRefusedWithTheCause(t *testing.T) {
	for cause, wasm := range map[string][]byte{
		"gojs.syscall/js.valueFromTheFuture": importing("gojs", "syscall/js.valueFromTheFuture"),
		"env.runtime.wasmExit":               importing("env", "runtime.wasmExit"),
		"GOOS=js":                            []byte(emptyModule),
		"magic number":                       []byte("<!doctype html>"),
	} {
		if _, err := Compile(t.Context(), wasm, Config{MemoryLimit: 1 << 20}); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("want an error that names %s, got %v", cause, err)
		}
	}
}

func TestCacheThatCannotBeUsedIsPassedOver(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	// Only a module that has been compiled gets as far as this error.
	_, err := Compile(t.Context(), []byte(emptyModule), Config{MemoryLimit: 1 << 20, CacheDir: file})
	if err == nil || !strings.Contains(err.Error(), "GOOS=js") {
		t.Error(err)
	}
}

func start(t *testing.T, memoryLimit int64) *Instance {
	t.Helper()
	program := hosttest.Must(Compile(t.Context(), binary.Engine, Config{MemoryLimit: memoryLimit, CacheDir: hosttest.CacheDir()}))
	t.Cleanup(func() { _ = program.Close() })
	return hosttest.Must(program.Start())
}

func TestReferencesAreReleased(t *testing.T) {
	in := start(t, 64<<20)
	request := []byte(`{"v":1,"chat":"` + strings.Repeat("x", 4000) + `","stamp":""}`)
	const calls = 5000
	for range calls {
		hosttest.Must(in.Call("chatplan", request, nil))
	}
	// A call makes four references, which last until the program next collects its garbage.
	if held := len(in.values.slots); held > calls {
		t.Errorf("%d slots after %d calls", held, calls)
	}
}

func TestMemoryIsCapped(t *testing.T) {
	const limit = 16 << 20
	in := start(t, limit)
	if _, err := in.Call("nothing", nil, nil); err == nil {
		t.Error("a function that is not there was called")
	}
	_, err := in.Call("chatplan", bytes.Repeat([]byte(" "), limit), nil)
	if err == nil || !strings.Contains(err.Error(), "out of memory") {
		t.Errorf("got %v", err)
	}
	if size := in.module.Memory().Size(); size > limit {
		t.Errorf("the memory grew to %d bytes", size)
	}
}
