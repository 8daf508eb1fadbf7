package routes

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// The engine would add a megabyte to the Worker's app.wasm, which has plan.wasm beside it.
func TestTheHandlerDoesNotLinkTheEngine(t *testing.T) {
	output, err := exec.Command("go", "list", "-deps", ".").Output()
	if err != nil {
		t.Fatal(err)
	}
	if slices.Contains(strings.Fields(string(output)), "github.com/chatplan/chatplan/plan") {
		t.Error("it imports package plan; generate what it needs into host/internal/protocol")
	}
}
