package plan_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/chatplan/chatplan/plan"
	"github.com/chatplan/chatplan/plan/turn"
)

// checking applies a response as a host does, with the same verdict on every item. It gives the titles that were asked about.
func (r *running) checking(verdict turn.Verdict, calls ...turn.Call) (asked []string, answers []turn.Answer) {
	r.t.Helper()
	request := turn.Request{Calls: calls, Check: true}
	for {
		out := r.do(turn.Apply, request, "")
		if len(out.Turn.Checks) == 0 {
			return asked, out.Turn.Answers
		}
		if len(out.Put) > 0 || out.Turn.Answers[len(calls)-1].Stopped == "" {
			r.t.Fatalf("asking wrote %d records, and answered %+v", len(out.Put), out.Turn.Answers)
		}
		for _, check := range out.Turn.Checks {
			var item plan.Item
			if err := json.Unmarshal([]byte(check.Item), &item); err != nil {
				r.t.Fatal(err)
			}
			verdict.Key = check.Key
			asked, request.Verdicts = append(asked, item.Title), append(request.Verdicts, verdict)
		}
	}
}

var (
	passed  = turn.Verdict{Result: turn.Passed}
	refused = turn.Verdict{Result: turn.Refused, Text: "2 tests fail:\nlogin and logout"}
)

func TestTheCheckIsAskedOfEveryFinishAndOfNothingElse(t *testing.T) {
	r := underWay(t)
	mine := r.ok(plan.Add("Mine", "")).Item.ID
	r.ok(plan.Hold(r.step(1)))
	asked, _ := r.checking(passed,
		updating(mine, `"status":"done"`),
		turn.Call{Name: "todo_add", Args: `{"title":"Lint","group":"Tidy","status":"done"}`},
		turn.Call{Name: "todo_add", Args: `{"title":"Format","group":"Tidy","status":"skipped","note":"no formatter"}`},
		turn.Call{Name: "todo_write", Args: `{"merge":true,"groups":[{"title":"Ship","todos":["[x] Build","[x] Test","[x] Deploy"]}]}`},
		updating(mine, `"status":"done"`),
		deploy)
	if got := strings.Join(asked, " "); got != "Mine Lint Build Test" {
		t.Errorf("the check was asked of %s", got)
	}
	var checked []string
	for _, group := range append(r.Snapshot().Groups, plan.Group{Todos: r.Snapshot().Todos}) {
		for _, item := range group.Todos {
			if item.Checked {
				checked = append(checked, item.Title)
			}
		}
	}
	if got := strings.Join(checked, " "); got != "Build Test Lint Mine" {
		t.Errorf("these are checked: %s", got)
	}
}

func TestOnlyAPassMarksAnItemAndOnlyAVerdictFinishesIt(t *testing.T) {
	for result, want := range map[turn.CheckResult]plan.Status{turn.Unchecked: plan.Done, turn.Refused: plan.InProgress, turn.Broken: plan.InProgress} {
		r := underWay(t)
		_, answers := r.checking(turn.Verdict{Result: result}, updating(r.step(0), `"status":"done","checked":true`))
		if item := r.item(0); item.Checked || item.Status != want {
			t.Errorf("%s left %+v, with %s", result, item, answers[0].Text)
		}
	}
}

func TestTheThirdRefusalBlocksTheItemUntilTheUserAnswers(t *testing.T) {
	r := underWay(t)
	for try := 1; try <= 3; try++ {
		_, answers := r.checking(refused, advance(r.step(0), r.step(1)), deploy)
		if text := answers[0].Text; !strings.Contains(text, "2 tests fail: login and logout") || strings.Contains(text, "now blocked") != (try == 3) || answers[1].Run {
			t.Errorf("try %d got %+v", try, answers)
		}
		if item := r.item(0); item.Blocked != (try == 3) || (item.Note == refused.Text) != (try == 3) || r.item(1).Status != plan.Pending {
			t.Errorf("after try %d the item is %+v", try, item)
		}
	}
	r.ok(plan.Comment(r.step(0), "I have mended the fixture"))
	if r.checking(refused, updating(r.step(0), `"status":"done"`)); r.item(0).Blocked {
		t.Error("an answer gave no new tries")
	}
}

func TestAFailedRunIsRefusedBeforeTheCheckIsAsked(t *testing.T) {
	r := underWay(t)
	r.ran(failing)
	if asked, answers := r.checking(passed, updating(r.step(0), `"status":"done"`)); len(asked) > 0 || !strings.Contains(answers[0].Text, "failed") {
		t.Errorf("the check was asked of %q, and the answer is %+v", asked, answers)
	}
}

func TestAVerdictIsForTheItemAsItWasAskedAbout(t *testing.T) {
	for name, meanwhile := range map[string]func(id string) []plan.Command{
		"reworded": func(id string) []plan.Command { return []plan.Command{plan.Rename(id, "Test on Windows")} },
		"sent back": func(id string) []plan.Command {
			return []plan.Command{plan.Update(id, plan.Edit{Status: plan.Done}), plan.SendBack(id, "Again")}
		},
	} {
		r := underWay(t)
		request := turn.Request{Calls: []turn.Call{updating(r.step(0), `"status":"done"`)}, Check: true}
		request.Verdicts = []turn.Verdict{{Key: r.send(turn.Apply, request).Checks[0].Key, Result: turn.Passed}}
		for _, command := range meanwhile(r.step(0)) {
			r.ok(command)
		}
		if len(r.send(turn.Apply, request).Checks) != 1 || r.item(0).Status == plan.Done {
			t.Errorf("the old verdict held for an item that was %s", name)
		}
	}
}

func TestARewindTakesTheRecordAndTheCheckWithTheStatus(t *testing.T) {
	r := underWay(t)
	r.ok(plan.Checkpoint("started"))
	r.ran(passing)
	r.checking(passed, updating(r.step(0), `"status":"done"`))
	finished := r.item(0)
	r.ok(plan.Checkpoint("finished"))

	r.ok(plan.Rewind("started"))
	if item := r.item(0); item.Checked || item.Work.All() != nil || item.LastTool != "" {
		t.Errorf("a rewind left %+v", item)
	}
	if r.ok(plan.Rewind("finished")); r.item(0) != finished || !finished.Checked {
		t.Errorf("the branch came back with %+v, want %+v", r.item(0), finished)
	}
	if kept := restoredFrom(t, r.stored, plan.JSON).item(0); kept != finished {
		t.Errorf("the JSON export gives %+v, want %+v", kept, finished)
	}

	r.ok(plan.Update(r.step(0), plan.Edit{Status: plan.Pending}))
	r.ok(plan.Update(r.step(0), plan.Edit{Status: plan.Done}))
	byTick := r.item(0)
	if r.ok(plan.Rewind("finished")); byTick.Checked || r.item(0).Checked || r.item(0).Status != plan.Done {
		t.Errorf("reopened and ticked, it is %+v, and after a rewind %+v", byTick, r.item(0))
	}
}

func TestWhatIsSentBackDuringTheLastResponseIsActedOnOnce(t *testing.T) {
	r := underWay(t)
	r.respond(updating(r.step(0), `"status":"done"`), updating(r.step(1), `"status":"done"`))
	r.send(turn.Notes, turn.Request{})
	r.ok(plan.SendBack(r.step(0), "One is skipped"))
	reply := r.send(turn.End, turn.Request{Said: new("Anything else?")})
	if reply.Ended || len(reply.Notes) != 1 || !strings.Contains(reply.Notes[0].Text, "One is skipped") || !r.say("Which one?").Ended {
		t.Errorf("the turn's end gave %+v", reply)
	}
}
