// Package clone_test uses the module as docs/hosting.md says to: by a replace directive, from a clone with nothing built.
package clone_test

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const (
	root   = "../../.."
	module = "github.com/chatplan/chatplan"
)

func run(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	var complaints strings.Builder
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir, command.Stderr = dir, &complaints
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, &complaints)
	}
	return string(output)
}

func copyFile(t *testing.T, from, to string) {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(root, from))
	if errors.Is(err, fs.ErrNotExist) {
		return // It has been deleted, and that is not committed yet.
	}
	if err := errors.Join(err, os.MkdirAll(filepath.Dir(to), 0o700), os.WriteFile(to, content, 0o600)); err != nil {
		t.Fatal(err)
	}
}

// cleanClone has what git would commit now, and so no build output.
func cleanClone(t *testing.T) string {
	t.Helper()
	clone, names := t.TempDir(), run(t, root, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard")
	for name := range strings.SplitSeq(strings.TrimSuffix(names, "\x00"), "\x00") {
		copyFile(t, name, filepath.Join(clone, name))
	}
	return clone
}

func TestAProgramKeepsAPlanWithNoBuildStep(t *testing.T) {
	app := t.TempDir()
	copyFile(t, "web/examples/go/first/main.go", filepath.Join(app, "main.go"))
	run(t, app, "go", "mod", "init", "example.com/app")
	run(t, app, "go", "mod", "edit", "-replace", module+"="+cleanClone(t))
	// These two stand for `go mod tidy`, which would also download what the dependencies' own tests import.
	copyFile(t, "go.sum", filepath.Join(app, "go.sum"))
	run(t, app, "go", "mod", "edit", "-require", module+"@v0.0.0")
	run(t, app, "go", "build", "-mod=mod", "-trimpath", "-o", "app", ".")

	run(t, app, filepath.Join(app, "app"), "Reproduce it")
	if got := run(t, app, filepath.Join(app, "app"), "Patch it"); !strings.Contains(got, "- [ ] Reproduce it\n- [ ] Patch it") {
		t.Errorf("the second run printed:\n%s", got)
	}

	for _, name := range []string{"host/server", "host/store/postgres", "plan/tools"} {
		run(t, app, "go", "build", "-mod=mod", "-trimpath", module+"/"+name)
	}
}
