package main

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/chatplan/chatplan/host/internal/hosttest"
	"github.com/chatplan/chatplan/plan"
)

const (
	sampleDir  = "testdata/format1"
	sampleChat = "team/ñandú"
	sampleCall = `{"group":"Ship","title":"Tag"}`
)

func writeFile(t *testing.T, dir, name string, content []byte) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), content, 0o600); err != nil {
		t.Fatal(err)
	}
}

func readSample(name string) []byte {
	return hosttest.Must(os.ReadFile(filepath.Join(sampleDir, name)))
}

func TestFormat1Opens(t *testing.T) {
	dir := t.TempDir()
	writeFile(t, dir, databaseFile, readSample(databaseFile))
	r := start(t, dir)
	c := r.chat(sampleChat)
	c.post("/tools/todo_add", sampleCall, "Idempotency-Key", "call-1")
	p := c.dial()
	p.push()
	p.expect(ack)
	want := parse[plan.Snapshot](string(readSample("snapshot.json")))
	if got := parse[plan.Snapshot](c.get("").body); !reflect.DeepEqual(got, want) {
		t.Errorf("after a repeated call and a repeated push, got %+v", got)
	}
	if text := c.post("/tools/todo_list", "").Text; !strings.Contains(text, "Tweet") {
		t.Errorf("the agent was not told of the removal: %s", text)
	}
	if got := c.send(c.request("POST", "/tools/todo_add", `{"group":"Ship","title":"Tweet"}`)); !strings.Contains(got.body, "removed_by_user") {
		t.Errorf("the removed step gave %s", got.body)
	}
	c.post("/rewind", `{"key":"m1"}`)
	if got := c.get("").body; strings.Contains(got, `"Tag"`) || !strings.Contains(got, `"Mine"`) {
		t.Errorf("the rewind left %s", got)
	}
	if groups := parse[plan.Snapshot](r.chat("deleted").get("").body).Groups; len(groups) > 0 {
		t.Errorf("the deleted chat has %+v", groups)
	}
}
