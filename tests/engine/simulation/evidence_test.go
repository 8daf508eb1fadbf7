package simulation_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/chatplan/chatplan/plan"
	"github.com/chatplan/chatplan/plan/turn"
	"github.com/chatplan/chatplan/tests/engine/conformance"
)

func firstStep(r *conformance.Replica) plan.Item { return r.Snapshot().Groups[0].Todos[0] }

// finishChecked has the agent on a replica run a tool for the first step, and finish it with a check that passes.
func (w *world) finishChecked(r *conformance.Replica) {
	update := func(status string) []turn.Call {
		return []turn.Call{{Name: "todo_update", Args: encode(object{"id": firstStep(r).ID, "status": status})}}
	}
	w.call(r, "turnApply", encode(turn.Request{Calls: update("in_progress")}))
	request := turn.Request{Runs: []turn.Run{{Tool: "search"}}, Calls: update("done"), Check: true}
	asked := decode[turn.Reply](w.do(r, command{Kind: "turnApply", Args: encode(request)}, nil).Output).Checks[0]
	request.Verdicts = []turn.Verdict{{Key: asked.Key, Result: turn.Passed}}
	if w.call(r, "turnApply", encode(request)); !firstStep(r).Checked {
		w.Fatal("the step is not checked")
	}
}

func (w *world) expectDropped(r *conformance.Replica, roles []string, want ...string) {
	w.Helper()
	var got []string
	for _, step := range decode[[]plan.DroppedStep](w.do(r, command{Kind: "dropped", Roles: roles}, nil).Output) {
		got = append(got, step.Group+"/"+step.Title)
	}
	if !slices.Equal(got, want) {
		w.Fatalf("these are dropped: %q, want %q", got, want)
	}
}

func TestACheckThatArrivesLateCountsOnlyIfTheItemIsAsItWas(t *testing.T) {
	for name, meanwhile := range map[string][][2]string{
		"":          nil,
		"reworded":  {{"steerRename", `{"id":"@Dates","title":"Dates in May"}`}},
		"sent back": {{"update", `{"id":"@Dates","status":"done"}`}, {"steerSendBack", `{"id":"@Dates","text":"Not June"}`}},
	} {
		w, agent, _ := withTrip(t)
		w.finishChecked(agent.Replica)
		for _, edit := range meanwhile {
			w.call(w.server, edit[0], edit[1])
		}
		w.sync(agent)
		if step := firstStep(w.server); step.Checked != (name == "") || len(step.Work.All()) != 1 || step != firstStep(agent.Replica) {
			t.Errorf("%q left %+v", name, step)
		}
	}
}

func TestOnlyAnAgentsDeviceRefillsTheRecordAndTheCheck(t *testing.T) {
	for _, losesAll := range []bool{false, true} {
		w, user, agent := withTrip(t)
		user.roles = []string{"user", "steer"}
		backup := w.backup()
		w.finishChecked(w.server)
		w.call(w.server, "todo_update", `{"id":"@Tickets","status":"skipped","note":"By car"}`)
		w.call(w.server, "todo_add", `{"group":"Trip","title":"Visa"}`)
		w.call(w.server, "todo_remove", `{"id":"@Visa"}`)
		whole := firstStep(w.server)
		w.sync(user, agent)
		if losesAll {
			backup = nil
		}
		w.restore(backup)

		w.sync(user)
		w.expect("Trip (done)\n  [x] Dates\n  [s] Tickets // By car", user)
		w.expectRefused(user)
		w.expectDropped(w.server, nil, "Trip/Visa")
		if step := firstStep(w.server); step.Checked || step.Work.All() != nil || step.LastTool+step.StartedAt+step.FinishedAt != "" {
			t.Errorf("a user's device refilled %+v", step)
		}
		w.sync(agent)
		if w.expectRefused(agent); firstStep(w.server) != whole {
			t.Errorf("an agent's device refilled %+v, want %+v", firstStep(w.server), whole)
		}
	}
}

func TestADeviceRestoresWhatTheServersAgentDropped(t *testing.T) {
	w, a, b := withTrip(t)
	a.roles = []string{"user"}
	id := firstStep(w.server).ID
	w.call(w.server, "steerHold", `{"id":"@Trip"}`)
	w.call(w.server, "todo_write", `{"groups":[]}`)
	w.sync(a, b)
	w.expectDropped(a.Replica, nil, "Trip/Dates", "Trip/Tickets")
	w.call(a.Replica, "restore", `{"id":"`+id+`"}`)
	w.call(b.Replica, "restore", `{"id":"`+id+`"}`)
	w.sync(a, b)
	w.expect("Trip (pending, held)\n  [ ] Dates", a, b)
	w.expectDropped(b.Replica, nil, "Trip/Tickets")
	w.expectRefused(b)
}

func TestALateRestoreOfWhatWasStatedAgainIsListed(t *testing.T) {
	w, a, _ := withTrip(t)
	id := firstStep(w.server).ID
	w.call(w.server, "todo_remove", `{"id":"@Dates"}`)
	w.sync(a)
	a.disconnect()
	w.call(a.Replica, "restore", `{"id":"`+id+`"}`)
	w.call(w.server, "todo_write", trip)
	w.sync(a)
	w.expect("Trip (pending)\n  [ ] Dates\n  [ ] Tickets", a)
	w.expectRefused(a, "not_found Dates")
}

func TestASendingBackThatArrivesLateKeepsItsReason(t *testing.T) {
	for want, meanwhile := range map[string][2]string{
		"Trip (pending)\n  [ ] Dates // user: Not June\n  [ ] Tickets": {"rewind", `{"key":"m1"}`},
		"Trip (pending)\n  [ ] Tickets":                                {"remove", `{"id":"@Dates"}`},
	} {
		w, a, _ := withTrip(t)
		a.roles = []string{"steer"}
		w.call(w.server, "checkpoint", `{"key":"m1"}`)
		w.finishChecked(w.server)
		w.sync(a)
		a.disconnect()
		w.call(a.Replica, "steerSendBack", `{"id":"@Dates","text":"Not June"}`)
		w.call(w.server, meanwhile[0], meanwhile[1])
		w.sync(a)
		if w.expect(want, a); !strings.Contains(want, "Not June") {
			w.expectRefused(a, "not_found Dates // Not June (comment)")
		}
	}
}

func TestAViewerCanCountTheDroppedStepsButNotReadThem(t *testing.T) {
	w, _, viewer, _ := withSecrets(t)
	w.call(w.server, "todo_add", `{"group":"Trip","title":"Tell the secret","note":"A secret"}`)
	w.call(w.server, "todo_add", `{"group":"Another secret","title":"Keep the secret"}`)
	w.call(w.server, "todo_remove", `{"id":"@Tell the secret"}`)
	w.call(w.server, "todo_remove", `{"id":"@Keep the secret"}`)
	w.sync()
	w.expectNoSecret(viewer)
	w.expectDropped(viewer.Replica, nil, "/…", "Trip/…")
	w.expectDropped(w.server, readOnly, "/…", "Trip/…")
	for _, format := range []string{"json", "markdown"} {
		if file := w.do(w.server, command{Kind: "export", Args: encode(object{"format": format}), Roles: readOnly}, nil).Output; strings.Contains(file, "secret") {
			t.Errorf("a viewer's export is %s", file)
		}
	}
}

func TestARefillKeepsAHoldThatCanComeBack(t *testing.T) {
	w, a, _ := withTrip(t)
	backup := w.backup()
	w.call(a.Replica, "steerHold", `{"id":"@Dates"}`)
	w.call(a.Replica, "update", `{"id":"@Dates","status":"done"}`)
	w.sync(a)
	w.restore(backup)
	w.sync(a)
	w.call(w.server, "update", `{"id":"@Dates","status":"pending"}`)
	w.expect("Trip (pending)\n  [?] Dates\n  [ ] Tickets")
}
