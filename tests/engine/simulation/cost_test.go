package simulation_test

import (
	"strconv"
	"testing"

	"github.com/chatplan/chatplan/tests/engine/conformance"
)

// withLargeGroup gives the id of a group of 3,000 steps.
func withLargeGroup(t *testing.T) (w *world, id string) {
	w = newWorld(t, 1, 1)
	w.call(w.server, "todo_write", encode(object{"groups": []object{{"title": "Large", "todos": numbered(3000)}}}))
	return w, w.server.Snapshot().Groups[0].ID
}

func TestTheWorkOfAFrameIsBounded(t *testing.T) {
	w, id := withLargeGroup(t)
	type answer struct {
		Last     int
		Refusals []struct{ Code, ID string }
	}
	for i, kinds := range [][]string{{"remove", "restore"}, {"restore"}} {
		var ops, changes []object
		for n := range 100 {
			ops = append(ops, object{"op": kinds[n%len(kinds)], "id": id})
			changes = append(changes, object{"actor": "user", "ops": ops[n:]})
		}
		long := decode[answer](w.forge("clong"+strconv.Itoa(i), []string{"user"}, object{"actor": "user", "ops": ops}).Output)
		if len(long.Refusals) != 1 || long.Refusals[0].Code != "limit" || long.Refusals[0].ID != id {
			t.Errorf("100 times %v in one change gave %+v", kinds, long)
		}
		many := decode[answer](w.forge("cmany"+strconv.Itoa(i), []string{"user"}, changes...).Output)
		if many.Last == 0 || many.Last > 10 || len(many.Refusals) > 0 {
			t.Errorf("100 changes of %v gave %+v, and most should wait for the next push", kinds, many)
		}
	}
}

func TestTheLargestRealChangesAreWithinTheBound(t *testing.T) {
	w, id := withLargeGroup(t)
	a := w.devices[0]
	w.sync(a)
	w.call(a.Replica, "checkpoint", `{"key":"turn"}`)
	w.call(a.Replica, "remove", `{"id":"`+id+`"}`)
	w.call(a.Replica, "restore", `{"id":"`+id+`"}`)
	w.call(a.Replica, "todo_write", trip)
	w.call(a.Replica, "rewind", `{"key":"turn"}`)
	want := conformance.Outline(a.Snapshot())
	w.sync(a)
	w.expect(want, a)
	w.expectRefused(a)
}

func TestALongOutboxIsNotAppliedAnewAfterEachPush(t *testing.T) {
	w, a, _ := withTrip(t)
	for i := range 500 {
		w.do(a.Replica, command{Kind: "add", Args: `{"title":"Wish ` + strconv.Itoa(i) + `"}`}, nil)
	}
	// With a wrong clock, the server's copy of each item differs, so applying the outbox anew would show.
	w.skews[a.Replica] = 60_000
	redrawn := 0
	w.watch = func(r *conformance.Replica, _ command, _ *device) func(conformance.Reply) {
		revision := r.Head().Revision
		return func(conformance.Reply) {
			if r == a.Replica && r.Head().Revision != revision {
				redrawn++
			}
		}
	}
	w.sync(a)
	w.expect(conformance.Outline(a.Snapshot()), a)
	if redrawn != 1 {
		t.Errorf("five pushes changed the plan %d times", redrawn)
	}
}
