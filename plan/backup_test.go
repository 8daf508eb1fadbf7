package plan_test

import (
	"strings"
	"testing"

	"github.com/chatplan/chatplan/plan"
	"github.com/chatplan/chatplan/tests/engine/conformance"
)

// restoredFrom gives a new plan, filled from this one's export.
func restoredFrom(t *testing.T, s *stored, format plan.Format) *stored {
	t.Helper()
	file, _ := s.Export(format)
	restored := newStored(t)
	if out := restored.ok(plan.Import([]byte(file))); strings.Contains(out.Text, "left out") {
		t.Fatal(out.Text)
	}
	return restored
}

func wantCode(t *testing.T, out plan.Outcome, code string) {
	t.Helper()
	if out.OK || out.Error.Code != code {
		t.Errorf("want %s, got %s", code, out.Text)
	}
}

func TestTheJSONExportKeepsWhatTheUserRemoved(t *testing.T) {
	s := newStored(t)
	s.ok(plan.Call("todo_write", `{"groups":[{"title":"Wipe","todos":["Wipe the disk"]},
		{"title":"Migrate","todos":["Copy","Drop the old database","Tell"]}]}`))
	before, groups := conformance.Outline(s.Snapshot()), s.Snapshot().Groups
	removed := []string{groups[0].ID, groups[1].Todos[1].ID}
	for _, id := range removed {
		s.ok(plan.Remove(id))
	}

	restored := restoredFrom(t, s, plan.JSON)
	wantCode(t, restored.Do(plan.Call("todo_add", `{"group":"Migrate","title":"Drop the old database"}`)), "removed_by_user")
	wantCode(t, restored.Do(plan.Call("todo_add", `{"group":"Wipe","title":"Wipe the disk"}`)), "removed_by_user")
	for _, id := range removed {
		restored.ok(plan.Restore(id))
	}
	if got := conformance.Outline(restored.Snapshot()); got != before {
		t.Errorf("restoring gave\n%s", got)
	}
}

func TestBothExportsKeepHolds(t *testing.T) {
	s := newStored(t)
	s.ok(plan.Call("todo_write", `{"groups":[{"title":"Ship","todos":["Test","Deploy"]},{"title":"Pay","todos":["Wire it"]}]}`))
	s.ok(plan.Hold(s.Snapshot().Groups[0].Todos[1].ID))
	s.ok(plan.Hold(s.Snapshot().Groups[1].ID))
	const want = "## Ship\n\n- [ ] Test\n- [ ] Deploy\n  > **Ask me first**\n\n## Pay\n\n> **Ask me first**\n\n- [ ] Wire it\n"
	if file, _ := s.Export(plan.Markdown); file != want {
		t.Errorf("the Markdown is\n%s", file)
	}
	for _, format := range []plan.Format{plan.JSON, plan.Markdown} {
		restored := restoredFrom(t, s, format)
		groups := restored.Snapshot().Groups
		for _, step := range []plan.Item{groups[0].Todos[1], groups[1].Todos[0]} {
			wantCode(t, restored.Do(plan.Call("todo_update", `{"id":"`+step.ID+`","status":"in_progress"}`)), "needs_approval")
		}
		wantCode(t, restored.Do(plan.Call("todo_remove", `{"id":"`+groups[0].Todos[1].ID+`"}`)), "pinned")
	}
}

func TestARemovedItemIsReadLikeAnyOtherAndItsFaultIsNamed(t *testing.T) {
	for item, want := range map[string]string{
		`{"title":" A\tb ","status":"done","removal":1,"createdAt":"2026-01-02 03:04:05+01:00"}`: "Imported 1 item.",
		`{"title":"A","status":"pending"}`:                          "At removed[0].removal: ",
		`{"title":"A","status":"in_progress","removal":1}`:          "At removed[0].status: ",
		`{"status":"pending","removal":1}`:                          "At removed[0]: A title",
		`{"title":"A","status":"pending","removal":1,"group":"g1"}`: "Imported 1 item. These were left out: removed[0], whose group",
	} {
		out := newStored(t).Do(plan.Import([]byte(`{"format":1,"todos":[{"title":"B"}],"removed":[` + item + `]}`)))
		if !strings.HasPrefix(out.Text, want) {
			t.Errorf("%s gave %s", item, out.Text)
		}
	}
}
