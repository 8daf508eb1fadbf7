package plan_test

import (
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/chatplan/chatplan/plan"
	"github.com/chatplan/chatplan/plan/turn"
)

var (
	passing = turn.Run{Tool: "test"}
	failing = turn.Run{Tool: "test", Failed: true}
)

// underWay gives a turn whose first step, Test, is in progress. The second is Deploy.
func underWay(t *testing.T) *running {
	t.Helper()
	r := newStored(t).begin("", turn.Request{Key: "m1"})
	r.respond(turn.Call{Name: "todo_write", Args: `{"title":"Ship","todos":[{"title":"Test","status":"in_progress","note":"all green"},"Deploy"]}`})
	return r
}

func (r *running) ran(runs ...turn.Run) { r.send(turn.Notes, turn.Request{Runs: runs}) }

func (s *stored) item(i int) plan.Item { return s.Snapshot().Groups[0].Todos[i] }

func updating(id, members string) turn.Call {
	return turn.Call{Name: "todo_update", Args: `{"id":"` + id + `",` + members + `}`}
}

func wantWork(t *testing.T, item plan.Item, want ...plan.ToolUse) {
	t.Helper()
	if got := item.Work.All(); !reflect.DeepEqual(got, want) {
		t.Errorf("%s has the work %+v, want %+v", item.Title, got, want)
	}
}

func TestRunsCountForTheStepThatTheyWereLetThroughFor(t *testing.T) {
	r := underWay(t)
	r.ran(failing, turn.Run{Tool: "edit"}, passing)
	r.send(turn.Apply, turn.Request{Runs: []turn.Run{passing}, Calls: []turn.Call{advance(r.step(0), r.step(1)), deploy}})
	r.ok(plan.Hold(r.step(1)))
	r.ran(turn.Run{Tool: "deploy"})
	r.ran(turn.Run{Tool: "search"}) // Nothing is in progress by now.

	wantWork(t, r.item(0), plan.ToolUse{Tool: "test", Runs: 3, Failures: 1}, plan.ToolUse{Tool: "edit", Runs: 1})
	wantWork(t, r.item(1), plan.ToolUse{Tool: "deploy", Runs: 1})
	if listed := r.ok(plan.Call("todo_list", "")).Text; strings.Contains(listed, "edit") {
		t.Errorf("the model is shown the record:\n%s", listed)
	}
}

func TestRunsOutlastAPauseButNotTheirTurn(t *testing.T) {
	r := underWay(t)
	r.send(turn.End, turn.Request{Waiting: true, Runs: []turn.Run{passing}})
	r.ran(failing)
	resumed := r.begin("", turn.Request{Resume: true})
	resumed.send(turn.Apply, turn.Request{Preview: true, Runs: []turn.Run{failing}})
	resumed.ran(passing)
	wantWork(t, r.item(0), plan.ToolUse{Tool: "test", Runs: 2})
}

func TestRunsThatAreSentAgainCountOnce(t *testing.T) {
	r, a, b := underWay(t), turn.Run{Tool: "test", ID: "a"}, turn.Run{Tool: "test", ID: "b"}
	r.ran(a)
	r.ran(a, b)
	r.ran(a, b)
	r.ran(passing)
	r.ran(passing)
	wantWork(t, r.item(0), plan.ToolUse{Tool: "test", Runs: 4})
}

func TestARecordIsBounded(t *testing.T) {
	storedWithoutDigits := func(responses, runs int) (size int) {
		r := underWay(t)
		for range responses {
			batch := make([]turn.Run, runs)
			for i := range batch {
				batch[i] = turn.Run{Tool: "test", Failed: true, ID: strconv.Itoa(size)}
				size++
			}
			r.send(turn.Apply, turn.Request{Runs: batch, Calls: []turn.Call{{Name: "test"}}})
		}
		wantWork(t, r.item(0), plan.ToolUse{Tool: "test", Runs: size, Failures: size})
		return len(strings.Join(values(r.records), "")) - 3*len(strconv.Itoa(size))
	}
	// Stamps and keys are hashes, whose length varies by a character or two.
	const slack = 4
	if few, many, crowded := storedWithoutDigits(10, 1), storedWithoutDigits(10_000, 1), storedWithoutDigits(10, 1000); max(many, crowded) > few+slack {
		t.Errorf("10 runs store %d bytes, and 10,000 store %d, or %d in ten responses", few, many, crowded)
	}
}

func values(records map[string]string) (all []string) {
	for _, value := range records {
		all = append(all, value)
	}
	return all
}

func TestARecordHoldsTwentyToolsAndStillKnowsOfALaterOnesFailure(t *testing.T) {
	r := underWay(t)
	for i := range 25 {
		r.ran(turn.Run{Tool: "tool_" + strconv.Itoa(i)})
	}
	r.ran(turn.Run{Tool: " two\nlines " + rockets(100), Failed: true})
	if item := r.item(0); len(item.Work.All()) != 20 || item.Work.All()[19].Tool != "tool_19" || item.LastTool != "two lines "+rockets(54) {
		t.Errorf("the item is %+v", item)
	}
	r.want("last_call_failed", finish(r.step(0)))
	r.want("invalid_argument", plan.Turn(turn.Notes, turn.Request{Turn: r.id, Runs: []turn.Run{{Tool: " "}}}))
	r.want("limit", plan.Turn(turn.Notes, turn.Request{Turn: r.id, Runs: manyRuns(turn.MaxCalls + 1)}))
}

func manyRuns(n int) (runs []turn.Run) {
	for range n {
		runs = append(runs, passing)
	}
	return runs
}

func TestAFinishAfterAFailureNeedsANote(t *testing.T) {
	write := func(note string) plan.Command {
		return plan.Call("todo_write", `{"title":"Ship","todos":[{"title":"Test","status":"done","note":"`+note+`"},"Deploy","Announce"]}`)
	}
	update := func(r *running, members string) plan.Command {
		return plan.Call("todo_update", updating(r.step(0), members).Args)
	}
	r := underWay(t)
	r.ran(passing, failing)
	text := r.want("last_call_failed", finish(r.step(0))).Text
	if !strings.Contains(text, "all the same") || !strings.Contains(text, "blocked") || !strings.Contains(text, "skipped") {
		t.Errorf("the refusal offers no way out: %s", text)
	}
	r.want("last_call_failed", write("all green")) // It had that note before.
	r.ok(write("only a flaky one failed"))
	r.want("invalid_argument", update(r, `"note":""`))
	if item := r.item(0); item.Status != plan.Done || !item.LastFailed {
		t.Errorf("the item is %+v", item)
	}

	for _, wayOut := range []func(*running) plan.Command{
		func(r *running) plan.Command { return update(r, `"status":"skipped","note":"no tests yet"`) },
		func(r *running) plan.Command { return plan.Update(r.step(0), plan.Edit{Status: plan.Done}) },
		func(r *running) plan.Command { r.ran(passing); return finish(r.step(0)) },
	} {
		r := underWay(t)
		r.ran(failing)
		r.ok(wayOut(r))
	}
}

func TestWorkBesideARefusedFinishRunsOnlyIfItMayBeTheRetry(t *testing.T) {
	r := underWay(t)
	r.ran(failing)
	finishing, starting := updating(r.step(0), `"status":"done"`), updating(r.step(1), `"status":"in_progress"`)
	if stopped := r.respond(finishing, deploy); stopped != "" {
		t.Errorf("the retry got %q", stopped)
	}
	for _, goingOn := range [][]turn.Call{{advance(r.step(0), r.step(1)), deploy}, {finishing, starting, deploy}} {
		if stopped := r.respond(goingOn...); stopped != "not_started" {
			t.Errorf("%+v got %q", goingOn, stopped)
		}
	}
}

func TestTheTimesAreTheAgentsFirstStartAndItsFinish(t *testing.T) {
	s := newStored(t)
	s.ok(plan.Call("todo_write", shipIt))
	at := func(second int64, command plan.Command) string {
		command.Now = 1000 * second
		s.ok(command)
		return strings.ReplaceAll(s.item(1).StartedAt+" to "+s.item(1).FinishedAt, "1970-01-01T00:00:", "")
	}
	set := func(status string) plan.Command {
		return plan.Call("todo_update", updating(s.step(1), `"status":"`+status+`"`).Args)
	}
	got := []string{
		at(1, set("in_progress")), at(2, set("pending")), at(3, set("in_progress")), at(4, set("done")),
		at(5, plan.SendBack(s.step(1), "Again")), at(6, set("in_progress")), at(7, plan.Update(s.step(1), plan.Edit{Status: plan.Done})),
	}
	want := []string{"01.000Z to ", "01.000Z to ", "01.000Z to ", "01.000Z to 04.000Z", " to ", "06.000Z to ", "06.000Z to "}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("the times are %q, want %q", got, want)
	}
}

func TestAStepThatIsStatedAgainKeepsItsFailure(t *testing.T) {
	r := underWay(t)
	r.ran(failing)
	r.want("last_call_failed", writing("Release: [x] Test, Deploy"))
	r.ok(plan.Call("todo_remove", `{"id":"`+r.step(0)+`"}`))
	r.want("last_call_failed", plan.Call("todo_add", `{"title":"Test","group":"Ship","status":"done"}`))
	r.ok(writing("Release: Test, Deploy"))
	wantWork(t, r.item(0), plan.ToolUse{Tool: "test", Runs: 1, Failures: 1})
}

func TestOutsideATurnRunsCountForTheStepInProgress(t *testing.T) {
	s := newStored(t)
	s.ok(plan.Call("todo_write", shipIt))
	s.ok(plan.Turn(turn.Apply, turn.Request{Runs: []turn.Run{passing}}))
	wantWork(t, s.item(0), plan.ToolUse{Tool: "test", Runs: 1})
}
