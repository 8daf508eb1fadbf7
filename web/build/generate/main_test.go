package main

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"testing"
)

func TestTheCommittedGoIsCurrent(t *testing.T) {
	facts, err := gather()
	if err != nil {
		t.Fatal(err)
	}
	want, err := render("engine.go.tmpl", facts)
	if err != nil {
		t.Fatal(err)
	}
	committed, err := os.ReadFile("../../../host/internal/protocol/generated.go")
	if err != nil || !bytes.Equal(committed, want) {
		t.Errorf("run: go generate ./host/internal/protocol (error in reading: %v)", err)
	}
}

func commandsOf(t *testing.T, rows string) ([]command, error) {
	t.Helper()
	folder := t.TempDir()
	text := `package plan; const both = "agent user"; var commands = []row{` + rows + `}`
	if err := os.WriteFile(filepath.Join(folder, "commands.go"), []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	plan, err := readSource(folder, ".")
	if err != nil {
		t.Fatal(err)
	}
	return readCommands(plan)
}

func TestRowsAreRead(t *testing.T) {
	got, err := commandsOf(t, `{kind: "hello"}, {kind: "wipe", roles: both, route: "/"}, {kind: "peek", route: "/peek"}`)
	want := []command{
		{Kind: "hello"},
		{Kind: "wipe", Route: "/", Roles: []string{"agent", "user"}},
		{Kind: "peek", Route: "/peek"},
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestARowThatCannotBeReadStopsTheBuild(t *testing.T) {
	for _, row := range []string{
		`{"add", both, "/add"}`,
		`{kind: "add", roles: rolesFor("add"), route: "/add"}`,
		`{kind: "add", roles: both, route: "add"}`,
		`{kind: "add", roles: both, route: prefix + "/add"}`,
	} {
		if got, err := commandsOf(t, row); err == nil {
			t.Errorf("%s was read as %+v", row, got)
		}
	}
}
