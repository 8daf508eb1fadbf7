package plan_test

import (
	"strconv"
	"testing"

	"github.com/chatplan/chatplan/plan"
	"github.com/chatplan/chatplan/tests/engine/conformance"
)

const release = `{"title":"Release","todos":["Test","Go live","Announce"]}`

func wantOutline(t *testing.T, s *stored, want string) {
	t.Helper()
	if got := conformance.Outline(s.Snapshot()); got != want {
		t.Errorf("the plan is\n%s\nand should be\n%s", got, want)
	}
}

func TestAForkAtACheckpointBindsARewordedAnswer(t *testing.T) {
	source, target := newStored(t), newStored(t)
	source.ok(plan.Checkpoint("turn"))
	source.ok(plan.Call("todo_write", shipIt))
	source.ok(plan.Hold(source.step(1)))
	source.ok(plan.Remove(source.step(2)))
	fill, err := source.Fork("turn")
	if err != nil {
		t.Fatal(err)
	}
	target.ok(fill)
	target.reload()
	target.ok(plan.Call("todo_write", release))
	wantOutline(t, target, "Release (pending)\n  [ ] Test\n  [?] Deploy\n  [ ] Go live")
}

func TestTheJSONExportKeepsWhatATaskReplacesAndAHoldThatCanComeBack(t *testing.T) {
	s := newStored(t)
	s.ok(plan.Call("todo_write", shipIt))
	s.ok(plan.Remove(s.step(2)))
	s.ok(plan.Call("todo_write", release))
	goLive := s.step(1)
	s.ok(plan.Hold(goLive))
	s.ok(plan.Update(goLive, plan.Edit{Status: plan.Done}))

	restored := restoredFrom(t, s, plan.JSON)
	restored.ok(plan.Call("todo_write", release))
	restored.ok(plan.Update(goLive, plan.Edit{Status: plan.Pending}))
	wantOutline(t, restored, "Release (pending)\n  [ ] Test\n  [?] Go live")
}

func TestARemovalOutlastsMoreRewritesThanATaskRemembers(t *testing.T) {
	s := newStored(t)
	s.ok(plan.Call("todo_write", shipIt))
	s.ok(plan.Remove(s.step(1)))
	for i := range 150 {
		s.ok(plan.BeginTurn("m" + strconv.Itoa(i/3)))
		s.ok(plan.Call("todo_write", `{"title":"Try `+strconv.Itoa(i)+`","todos":["Test","Deploy"]}`))
	}
	wantOutline(t, s, "Try 149 (pending)\n  [ ] Test")
}
