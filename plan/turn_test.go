package plan_test

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chatplan/chatplan/plan"
	"github.com/chatplan/chatplan/plan/turn"
)

// running is a turn on a stored plan, which is loaded anew for each command, as another process would.
type running struct {
	*stored
	agent, id string
}

var (
	deploy    = turn.Call{Name: "deploy"}
	listing   = turn.Call{Name: "todo_list"}
	layingOut = turn.Call{Name: "todo_write", Args: shipIt}
)

func (s *stored) begin(agent string, request turn.Request) *running {
	s.t.Helper()
	r := &running{stored: s, agent: agent, id: request.Turn}
	if id := r.send(turn.Begin, request).Turn; id != "" {
		r.id = id
	}
	return r
}

func (r *running) do(command turn.Command, request turn.Request, callID string) plan.Outcome {
	r.t.Helper()
	if len(r.records) > 0 {
		r.reload()
	}
	request.Turn = r.id
	sent := as(r.agent, plan.Turn(command, request))
	sent.CallID = callID
	return r.ok(sent)
}

func (r *running) send(command turn.Command, request turn.Request) *turn.Reply {
	r.t.Helper()
	return r.do(command, request, "").Turn
}

// respond makes a request, and gives the code that stopped the response's last call.
func (r *running) respond(calls ...turn.Call) string {
	r.t.Helper()
	r.send(turn.Notes, turn.Request{})
	return r.apply(calls...)
}

func (r *running) apply(calls ...turn.Call) string {
	r.t.Helper()
	return r.send(turn.Apply, turn.Request{Calls: calls}).Answers[len(calls)-1].Stopped
}

func (r *running) say(text string) *turn.Reply {
	r.t.Helper()
	r.send(turn.Notes, turn.Request{})
	return r.send(turn.End, turn.Request{Said: &text})
}

func advance(done, next string) turn.Call {
	return turn.Call{Name: "todo_update", Args: `{"id":"` + done + `","status":"done","next":"` + next + `"}`}
}

func TestAnEndedTurnChangesNothing(t *testing.T) {
	for name, test := range map[string]struct {
		end      plan.Command
		activity string
	}{
		"a newer turn":          {plan.Turn(turn.Begin, turn.Request{Key: "m2"}), ""},
		"a regenerate":          {plan.Turn(turn.Begin, turn.Request{Key: "m1"}), ""},
		"another's resuming it": {plan.Turn(turn.Begin, turn.Request{Resume: true}), ""},
		"BeginTurn":             {plan.BeginTurn("m2"), ""},
		"a rewind":              {plan.Rewind("m1"), "idle"},
	} {
		old := newStored(t).begin("", turn.Request{Key: "m1"})
		old.respond(layingOut)
		old.ok(plan.Add("Celebrate", ""))
		old.ok(test.end)
		for _, command := range []turn.Command{turn.Notes, turn.Apply, turn.End} {
			out := old.do(command, turn.Request{Calls: []turn.Call{layingOut, {Name: "search", Unguarded: true}}, Said: new("Done.")}, "")
			runs := slices.ContainsFunc(out.Turn.Answers, func(a turn.Answer) bool { return a.Stopped != "ended" })
			if !out.Turn.Ended || runs || len(out.Put)+len(out.Turn.Notes) > 0 || out.Turn.Activity != test.activity {
				t.Errorf("after %s, %s gave %+v and wrote %d records", name, command, out.Turn, len(out.Put))
			}
		}
	}
}

func TestANamedAgentsTurnOutlastsANewTurnOfTheLeadsButNoRewind(t *testing.T) {
	s := newStored(t)
	s.begin("", turn.Request{Key: "m1"})
	scout := s.begin("Scout", turn.Request{})
	s.begin("", turn.Request{Key: "m2"})
	if stopped := scout.respond(layingOut, deploy); stopped != "" {
		t.Errorf("a new turn of the lead's stopped the scout: %s", stopped)
	}
	s.begin("", turn.Request{Key: "m2"})
	if stopped := scout.apply(deploy); stopped != "ended" {
		t.Errorf("after a rewind the scout got %q", stopped)
	}
}

func TestOnlyAHundredNamedTurnsAreKeptAndARunningOneGoesLast(t *testing.T) {
	s := newStored(t)
	lead, first := s.begin("", turn.Request{Key: "m1"}), s.begin("First", turn.Request{})
	for i := range 120 {
		s.begin("Scout "+strconv.Itoa(i), turn.Request{}).send(turn.End, turn.Request{})
	}
	kept := 0
	for key := range s.records {
		if strings.HasPrefix(key, "turn/") {
			kept++
		}
	}
	if kept != 101 || lead.respond(deploy) != "" || first.respond(deploy) != "" {
		t.Errorf("%d turns are kept, or a running one has ended", kept)
	}
}

func TestResumingByNameFailsOnceAnotherTurnHasBegun(t *testing.T) {
	s := newStored(t)
	first := s.begin("", turn.Request{Key: "m1"})
	first.send(turn.End, turn.Request{Waiting: true})
	if resumed := s.begin("", turn.Request{Resume: true, Turn: first.id}); resumed.respond(deploy) != "" {
		t.Error("the last turn could not be resumed")
	}
	second := s.begin("", turn.Request{Key: "m2"})
	if !first.send(turn.Begin, turn.Request{Resume: true}).Ended || second.respond(deploy) != "" {
		t.Error("an old turn took the plan back")
	}
}

func TestARetryGetsTheFirstReplyAndAPreviewChangesNothing(t *testing.T) {
	r := newStored(t).begin("", turn.Request{Key: "m1"})
	r.respond(layingOut)
	r.ok(plan.Hold(r.step(1)))
	response := turn.Request{Calls: []turn.Call{{Name: "todo_add", Args: `{"title":"Lint","group":"Tidy"}`}, deploy}, Preview: true}
	preview := r.do(turn.Apply, response, "")
	response.Preview = false
	first, again := r.do(turn.Apply, response, "key"), r.do(turn.Apply, response, "key")
	if len(preview.Put)+len(again.Put) > 0 || len(first.Put) == 0 {
		t.Errorf("the preview, the call and its retry wrote %d, %d and %d records", len(preview.Put), len(first.Put), len(again.Put))
	}
	if first.Turn.Answers[1].Stopped != "which_step" || !reflect.DeepEqual(first.Turn, again.Turn) || preview.Turn.Answers[1] != first.Turn.Answers[1] {
		t.Errorf("they gave %+v, %+v and %+v", preview.Turn, first.Turn, again.Turn)
	}
}

func TestEachCallOfAResponseGivesWhatItWouldAlone(t *testing.T) {
	calls := []turn.Call{layingOut, layingOut, {Name: "todo_add", Args: `{"title":"Test","group":"Ship it"}`}, {Name: "todo_remove"}, listing}
	together, alone := newStored(t).begin("", turn.Request{Key: "m1"}), newStored(t)
	alone.ok(plan.BeginTurn("m1"))
	for i, answer := range together.send(turn.Apply, turn.Request{Calls: calls}).Answers {
		if want := alone.Do(plan.Call(calls[i].Name, calls[i].Args)); answer.Text != want.Text || answer.Mistake == want.OK {
			t.Errorf("call %d gave %+v, and alone %q", i, answer, want.Text)
		}
	}
}

func TestWhatStopsAResponsesWorkHoldsForItsLaterCalls(t *testing.T) {
	r := newStored(t).begin("", turn.Request{Key: "m1"})
	r.respond(layingOut)
	r.respond(advance(r.step(0), "nosuch"))
	if later := r.send(turn.Apply, turn.Request{Calls: []turn.Call{deploy}, More: true}); later.Answers[0].Run {
		t.Error("work ran beside a step that did not start")
	}
	if r.respond(deploy) != "" {
		t.Error("the next response's work was stopped too")
	}
}

func TestAWriteThatGoesOnToAStepWhichCannotStartStopsWork(t *testing.T) {
	for want, edit := range map[string]func(id string) plan.Command{
		"removed_by_user": plan.Remove,
		"needs_approval":  plan.Hold,
		"not_started":     func(id string) plan.Command { return plan.Update(id, plan.Edit{Status: plan.Done}) },
	} {
		r := newStored(t).begin("", turn.Request{Key: "m1"})
		r.respond(layingOut, deploy)
		r.ok(edit(r.step(1)))
		write := `{"groups":[{"title":"Ship it","todos":[{"title":"Test","status":"done"},{"title":"Deploy","status":"in_progress"}]},
			{"title":"Tidy","todos":[{"title":"Lint","status":"in_progress"}]}]}`
		if got := r.respond(turn.Call{Name: "todo_write", Args: write}, deploy); got != want {
			t.Errorf("work got %q, want %q", got, want)
		}
	}
}

func TestOutsideATurnARemovalStopsWorkUnlessTheNewsHasToldOfIt(t *testing.T) {
	for told, want := range map[bool]string{false: "removed_by_user", true: ""} {
		r := &running{stored: newStored(t)}
		r.apply(layingOut)
		if r.ok(plan.Remove(r.step(0))); told {
			r.ok(plan.News())
		}
		if got := r.apply(deploy); got != want {
			t.Errorf("told: %t. Work got %q, want %q", told, got, want)
		}
	}
}

func TestAMistakeDoesNotUseUpTheQuestionOfWhichStep(t *testing.T) {
	r := newStored(t).begin("", turn.Request{Key: "m1"})
	r.respond(layingOut)
	r.ok(plan.Hold(r.step(1)))
	got := []string{r.respond(turn.Call{Name: "todo_update"}, deploy), r.respond(deploy), r.respond(deploy)}
	if want := []string{"not_started", "which_step", ""}; !slices.Equal(got, want) {
		t.Errorf("deploy got %q, want %q", got, want)
	}
}

func TestWhereverTheModelHearsOfAHoldItHearsOnceHowToApprove(t *testing.T) {
	r := newStored(t).begin("", turn.Request{Key: "m1"})
	r.respond(layingOut)
	r.ok(plan.Hold(r.step(1)))
	r.ok(plan.Hold(r.step(2)))
	texts := []string{r.send(turn.Notes, turn.Request{}).Notes[0].Text, r.Brief().Text}
	start := turn.Call{Name: "todo_update", Args: `{"id":"` + r.step(1) + `","status":"in_progress"}`}
	for _, calls := range [][]turn.Call{{deploy}, {listing}, {layingOut}, {start, deploy}, {advance(r.step(0), r.step(1)), deploy}, {deploy}} {
		for _, answer := range r.send(turn.Apply, turn.Request{Calls: calls}).Answers {
			texts = append(texts, answer.Text)
		}
	}
	for _, text := range texts {
		if strings.Count(text, "Tasks panel") != 1 || !strings.Contains(text, "yes in the chat") {
			t.Errorf("the model hears: %s", text)
		}
	}
}

func TestWarningsOfAStalePlanComeEverLaterUntilAPlanCall(t *testing.T) {
	r := newStored(t).begin("", turn.Request{Key: "m1"})
	r.respond(layingOut)
	var warnedAfter []int
	for worked := range 70 {
		if len(r.send(turn.Notes, turn.Request{}).Notes) > 0 {
			warnedAfter = append(warnedAfter, worked)
		}
		if r.apply(deploy); worked == 59 {
			r.apply(listing)
		}
	}
	if want := []int{8, 24, 56, 68}; !slices.Equal(warnedAfter, want) {
		t.Errorf("the warnings came after %v responses, want %v", warnedAfter, want)
	}
}

func TestAQuestionEndsTheTurnWaiting(t *testing.T) {
	for said, asks := range map[string]bool{
		"Which city?": true, "**Which?**\n- Oslo": true, "¿A qué ciudad": true, "哪个？": true, "订吗?请告诉我。": true,
		"進めますか。": true, "An open ` mark\nis no code, is it? `": true,
		"Done.": false, "See https://example.com/a?b=1 and `x ? y : z`.": false, "```\nready ? go : wait\n```": false,
	} {
		r := newStored(t).begin("", turn.Request{Key: "m1"})
		r.respond(layingOut)
		if reply := r.say(said); (reply.Activity == "waiting") != asks || (len(reply.Notes) == 0) != asks {
			t.Errorf("%q gave %+v", said, reply)
		}
	}
}

func TestTheCapEndsTheTurnAndAResumedOneStartsAfresh(t *testing.T) {
	s := newStored(t)
	r := s.begin("", turn.Request{Key: "m1", MaxSteps: 3})
	r.respond(layingOut)
	if reply := r.send(turn.Notes, turn.Request{Extra: 2}); !reply.Ended || reply.Activity != "idle" {
		t.Errorf("a fourth request got %+v", reply)
	}
	if left := r.send(turn.Begin, turn.Request{Resume: true, MaxSteps: 3}).StepsLeft; left != 3 {
		t.Errorf("the resumed turn has %d steps", left)
	}
}

func TestATurnsBadArgumentsAreRefused(t *testing.T) {
	s := newStored(t)
	s.want("invalid_argument", plan.Turn(turn.Begin, turn.Request{}))
	s.want("invalid_argument", plan.Turn(turn.Notes, turn.Request{}))
	s.want("invalid_argument", plan.Turn(turn.End, turn.Request{Turn: "t.1", Reconcile: "always"}))
	s.want("limit", plan.Turn(turn.Apply, turn.Request{Calls: slices.Repeat([]turn.Call{deploy}, 1001)}))
}

func TestAResponsesResultsAreBounded(t *testing.T) {
	s := newStored(t)
	s.ok(plan.Import(tasks(5000)))
	answers := s.ok(plan.Turn(turn.Apply, turn.Request{Calls: append(slices.Repeat([]turn.Call{listing}, 60), deploy)})).Turn.Answers
	if answers[0].Mistake || !strings.Contains(answers[59].Text, "over the limit") || answers[60].Run {
		t.Errorf("the last two calls gave %.200v", answers[59:])
	}
}
