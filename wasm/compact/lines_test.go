package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestAProgramRunsWithoutItsLinesAndNamesAndACrashGivesItsCause(t *testing.T) {
	module := filepath.Join(t.TempDir(), "crash.wasm")
	build := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", module, "./testdata/crash")
	build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	if err := run(module, module); err != nil {
		t.Fatal(err)
	}
	compacted, _ := os.ReadFile(module)
	if emptied := strings.Count(string(compacted), "\x03"+trapBody); emptied < 50 {
		t.Errorf("only %d of the tracer's functions were emptied", emptied)
	}
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	node := exec.Command("node", filepath.Join(strings.TrimSpace(string(root)), "lib/wasm/wasm_exec_node.js"), module)
	node.Env = []string{}           // Go's loader takes only a few kilobytes of it.
	out, _ := node.CombinedOutput() // It is meant to crash.
	for _, want := range []string{"10001 runtime error: index out of range [3] with length 2", "panic: over"} {
		if !strings.Contains(string(out), want) {
			t.Errorf("the output lacks %q:\n%s", want, out)
		}
	}
	if strings.Contains(string(out), "main.go:") || strings.Contains(string(out), "fallOver") {
		t.Errorf("the trace still has lines or names:\n%s", out)
	}
}
