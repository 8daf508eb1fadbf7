package simulation_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/chatplan/chatplan/plan"
	"github.com/chatplan/chatplan/tests/engine/conformance"
)

const trip = `{"groups":[{"title":"Trip","todos":[{"title":"Dates"},{"title":"Tickets"}]}]}`

// call runs a tool or another command, with "@Title" standing for an item's id.
func (w *world) call(r *conformance.Replica, name, args string) plan.Result {
	w.Helper()
	snapshot := r.Snapshot()
	for _, item := range conformance.Items(snapshot) {
		args = strings.ReplaceAll(args, `"@`+item.Title+`"`, `"`+item.ID+`"`)
	}
	for _, group := range snapshot.Groups {
		args = strings.ReplaceAll(args, `"@`+group.Title+`"`, `"`+group.ID+`"`)
	}
	c := command{Kind: name, Args: args}
	if strings.HasPrefix(name, "todo_") {
		c.Kind, c.Tool = "call", name
	}
	result := w.do(r, c, nil).Result
	if !result.OK {
		w.Fatalf("%s %s: %s", name, args, result.Text)
	}
	return result
}

func (w *world) expect(want string, devices ...*device) {
	w.Helper()
	if got := conformance.Outline(w.server.Snapshot()); got != want {
		w.Fatalf("the server has\n%s\nand should have\n%s", got, want)
	}
	for _, d := range devices {
		if !same(d.Snapshot(), w.server.Snapshot()) || d.Head().Unsent > 0 {
			w.Fatalf("a device has %d unsent and\n%s", d.Head().Unsent, conformance.Outline(d.Snapshot()))
		}
	}
}

func (w *world) expectHints(result plan.Result, want ...string) {
	w.Helper()
	var codes []string
	for _, hint := range result.Hints {
		if hint.Code != "nothing_in_progress" {
			codes = append(codes, hint.Code)
		}
	}
	if !slices.Equal(codes, want) {
		w.Fatalf("the hints are %v and should be %v:\n%s", codes, want, result.Text)
	}
}

// withTrip gives a server and two devices that hold the same plan and are offline.
func withTrip(t *testing.T) (w *world, a, b *device) {
	w = newWorld(t, 1, 2)
	w.call(w.server, "todo_write", trip)
	a, b = w.devices[0], w.devices[1]
	w.sync(a, b)
	a.disconnect()
	b.disconnect()
	return w, a, b
}

func TestOfflineEditsReachTheServersAgentOnce(t *testing.T) {
	w, a, _ := withTrip(t)
	w.call(a.Replica, "add", `{"title":"Adapter"}`)
	w.call(a.Replica, "remove", `{"id":"@Tickets"}`)
	w.call(w.server, "todo_update", `{"id":"@Tickets","status":"in_progress"}`)
	w.sync(a)
	w.expect("Trip (pending)\n  [ ] Dates\n[ ] Adapter", a)
	w.expectHints(w.call(w.server, "todo_list", ""), "user_removed", "user_added")
	w.expectHints(w.call(w.server, "todo_list", ""))
}

func TestARefusedChangeReachesItsAgentAndItsUser(t *testing.T) {
	w, a, b := withTrip(t)
	w.call(a.Replica, "remove", `{"id":"@Tickets"}`)
	w.call(b.Replica, "todo_update", `{"id":"@Tickets","status":"done"}`)
	w.sync(a, b)
	w.expect("Trip (pending)\n  [ ] Dates", a, b)
	if got := refusals(b); len(got) != 1 || got[0].Code != "removed_by_user" || got[0].Title != "Tickets" {
		t.Fatalf("the refusals are %v", got)
	}
	w.call(b.Replica, "dismiss", "")
	w.expectHints(w.call(b.Replica, "todo_list", ""), "user_removed", "not_applied")
	if w.expectHints(w.call(b.Replica, "todo_list", "")); b.Head().Refused != 0 {
		t.Error("a refusal that both have heard of is kept")
	}
}

func TestGroupsMergeByTitleAndOneItemIsInProgress(t *testing.T) {
	w := newWorld(t, 1, 2)
	a, b := w.devices[0], w.devices[1]
	w.call(a.Replica, "todo_write", `{"groups":[{"title":"Trip","todos":[{"title":"Dates","status":"in_progress"}]}]}`)
	w.call(b.Replica, "todo_write", `{"groups":[{"title":"TRIP","todos":[{"title":"Pack","status":"in_progress"}]}]}`)
	w.sync(a)
	w.sync(b)
	w.expect("Trip (active)\n  [ ] Dates\n  [~] Pack", a, b)
}

func TestRemovingAGroupThatTheServerKnowsByAnotherID(t *testing.T) {
	w := newWorld(t, 1, 1)
	a := w.devices[0]
	w.call(w.server, "todo_write", trip)
	w.call(a.Replica, "todo_add", `{"title":"Pack","group":"trip"}`)
	w.call(a.Replica, "remove", `{"id":"@trip"}`)
	w.sync(a)
	w.expect("", a)
}

func TestARewindKeepsWhatAUserDidElsewhere(t *testing.T) {
	w, a, b := withTrip(t)
	w.call(a.Replica, "checkpoint", `{"key":"turn"}`)
	w.call(a.Replica, "todo_write", `{"groups":[{"title":"Trip","todos":[{"title":"Dates","status":"done"},"Tickets","Pack","Taxi"]}]}`)
	w.sync(a, b)
	w.call(b.Replica, "update", `{"id":"@Pack","status":"done"}`)
	w.call(b.Replica, "remove", `{"id":"@Tickets"}`)
	w.call(a.Replica, "rewind", `{"key":"turn"}`)
	w.sync(b)
	w.sync(a)
	w.expect("Trip (pending)\n  [ ] Dates\n  [x] Pack", a, b)
}

func TestARemovalHoldsThoughTheAgentHadDroppedTheStep(t *testing.T) {
	for target, left := range map[string]string{"@Tickets": "Trip (pending)\n  [ ] Dates", "@Trip": ""} {
		w, a, _ := withTrip(t)
		id := w.server.Snapshot().Groups[0].ID
		if target == "@Tickets" {
			id = w.server.Snapshot().Groups[0].Todos[1].ID
		}
		w.call(w.server, "checkpoint", `{"key":"turn"}`)
		w.call(w.server, "todo_remove", `{"id":"@Tickets"}`)
		w.call(a.Replica, "remove", `{"id":"`+target+`"}`)
		w.sync(a)

		again := command{Kind: "call", Tool: "todo_add", Args: `{"group":"Trip","title":"Tickets"}`}
		if result := w.do(w.server, again, nil).Result; result.OK || result.Error.Code != "removed_by_user" {
			t.Fatalf("adding the step again gave: %s", result.Text)
		}
		w.call(w.server, "rewind", `{"key":"turn"}`)
		w.sync(a)
		w.expect(left, a)

		w.call(a.Replica, "restore", `{"id":"`+id+`"}`)
		w.sync(a)
		w.expect("Trip (pending)\n  [ ] Dates\n  [ ] Tickets", a)
	}
}

func TestEachChangeNeedsItsRole(t *testing.T) {
	for role, want := range map[string]string{
		"user":  "Trip (pending)\n  [ ] Dates\n  [ ] Tickets\n[ ] Adapter",
		"agent": "Trip (pending)\n  [x] Dates\n  [ ] Tickets",
		"read":  "Trip (pending)\n  [ ] Dates\n  [ ] Tickets",
	} {
		w, a, _ := withTrip(t)
		a.roles = []string{role}
		stored := maps.Clone(w.server.Records)
		w.call(a.Replica, "add", `{"title":"Adapter"}`)
		w.call(a.Replica, "todo_update", `{"id":"@Dates","status":"done"}`)
		w.sync(a)
		w.expect(want, a)
		if got := refusals(a); len(got) == 0 || got[0].Code != "forbidden" {
			t.Errorf("%s: the refusals are %v", role, got)
		}
		if role == "read" && !maps.Equal(stored, w.server.Records) {
			t.Error("a reader changed what the server stores")
		}
	}
}

func TestAnUploadWaitsForItsRoles(t *testing.T) {
	w := newWorld(t, 1, 1)
	a := w.devices[0]
	a.Mode, a.roles = "", []string{"user"}
	w.call(a.Replica, "todo_write", trip)
	w.call(a.Replica, "remove", `{"id":"@Tickets"}`)
	before := a.Snapshot()
	if w.sync(a); !slices.Contains(a.said, "forbidden") || len(w.server.Records) > 0 || !same(a.Snapshot(), before) {
		t.Fatalf("the server said %v and stored %v", a.said, w.server.Records)
	}
	a.roles = bothRoles
	if w.sync(a); !same(w.server.Snapshot(), before) {
		t.Fatalf("the server has %+v", w.server.Snapshot())
	}
	w.expectHints(w.call(w.server, "todo_write", trip), "skipped_removed", "unchanged")
}

func TestADeletedPlanStaysDeleted(t *testing.T) {
	w, a, b := withTrip(t)
	w.sync(b)
	w.call(w.server, "delete", "")
	w.sync()
	w.call(a.Replica, "add", `{"title":"Late wish"}`)
	w.call(w.server, "add", `{"title":"Fresh start"}`)
	w.sync(a)
	w.expect("[ ] Fresh start")
	for i, d := range w.devices {
		if !slices.Contains(d.said, "deleted") || len(d.Records) != 1 {
			t.Errorf("device %d heard %v and holds %v", i, d.said, d.Records)
		}
	}
	w.call(a.Replica, "add", `{"title":"New wish"}`)
	w.sync(a)
	w.expect("[ ] Fresh start\n[ ] New wish", a)
}

func TestClientsRefillAServerThatLostItsData(t *testing.T) {
	w, a, b := withTrip(t)
	a.roles, b.roles = []string{"user"}, []string{"user"}
	w.call(b.Replica, "remove", `{"id":"@Tickets"}`)
	w.sync(b)
	b.disconnect()
	w.call(a.Replica, "update", `{"id":"@Dates","status":"done"}`)
	clear(w.server.Records)
	w.sync(a)
	w.sync(b)
	w.expect("Trip (done)\n  [x] Dates", a, b)
}

func TestClientsRefillAServerRestoredFromABackup(t *testing.T) {
	w, a, b := withTrip(t)
	backup := maps.Clone(w.server.Records)
	w.call(a.Replica, "add", `{"title":"Adapter"}`)
	w.call(a.Replica, "todo_update", `{"id":"@Dates","status":"done"}`)
	w.sync(a)
	a.disconnect()
	w.server.Records = backup
	w.sync(b)
	w.sync(a)
	w.expect("Trip (pending)\n  [x] Dates\n  [ ] Tickets\n[ ] Adapter", a, b)
}

func TestAUserCannotPassOffStepsAsARefillOfALivePlan(t *testing.T) {
	w, a, _ := withTrip(t)
	push := fmt.Sprintf(`{"type":"push","format":3,"epoch":%q,"client":"c1","secret":"s1","changes":[{"seq":1,"actor":"user",
		"at":"2027-01-01T00:00:00.000Z","loose":true,"upload":true,"from":"elost","ops":[{"op":"adopt","id":"fake",
		"home":{"kind":"group","id":"g","rank":"a0","title":"Trip"},"record":{"kind":"step","id":"fake","group":"g","rank":"a0",
		"title":"Fake","status":"done","createdAt":"2027-01-01T00:00:00.000Z","updatedAt":"2027-01-01T00:00:00.000Z"}}]}]}`, a.Head().Epoch)
	if reply := w.server.Do(command{Kind: "serve", Args: push, Roles: []string{"user"}}); !strings.Contains(reply.Output, "forbidden") {
		t.Errorf("the answer is %+v", reply)
	}
	w.expect("Trip (pending)\n  [ ] Dates\n  [ ] Tickets")
}

func TestFramesThatMustBeRefused(t *testing.T) {
	w, a, _ := withTrip(t)
	w.call(a.Replica, "add", `{"title":"Adapter"}`)
	w.sync(a)
	stored := maps.Clone(w.server.Records)
	newer := w.server.Do(command{Kind: "serve", Args: `{"type":"hello","format":99,"client":[]}`, Roles: bothRoles})
	if newer.Error == nil || newer.Error.Code != "outdated" {
		t.Errorf("a newer frame gave %+v", newer)
	}
	for _, frame := range []string{"", "[]", `{"type":"ack","format":3}`, `{"type":"hello","format":3,"client":"` + a.Head().Client + `","secret":"guess"}`} {
		if reply := w.server.Do(command{Kind: "serve", Args: frame, Roles: bothRoles}); reply.Result.Error == nil {
			t.Errorf("%q gave %+v", frame, reply)
		}
	}
	if !maps.Equal(stored, w.server.Records) {
		t.Error("a refused frame changed what the server stores")
	}
}

func TestARewindKeepsOlderWorkThatArrivedLate(t *testing.T) {
	w := newWorld(t, 1, 1)
	a := w.devices[0]
	w.call(a.Replica, "checkpoint", `{"key":"first"}`)
	w.call(w.server, "todo_write", trip)
	w.call(w.server, "todo_update", `{"id":"@Dates","status":"done"}`)
	w.call(a.Replica, "beginTurn", `{"key":"second"}`)
	w.call(w.server, "todo_add", `{"title":"Since","group":"Trip"}`)
	w.sync(a)
	w.call(a.Replica, "beginTurn", `{"key":"second"}`)
	w.sync(a)
	w.expect("Trip (pending)\n  [x] Dates\n  [ ] Tickets", a)
	w.call(a.Replica, "rewind", `{"key":"first"}`)
	w.sync(a)
	w.expect("", a)
}
