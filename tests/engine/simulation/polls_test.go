package simulation_test

import (
	"maps"
	"regexp"
	"testing"

	"github.com/chatplan/chatplan/tests/engine/conformance"
)

// serverFrame is what these tests read of an answer.
type serverFrame struct {
	Type  string
	Whole bool
	Nodes []node
	Gone  []string
}

// poll has a device with no socket say hello once, and gives the answer that it has taken in.
func (w *world) poll(d *device) serverFrame {
	hello := w.do(d.Replica, command{Kind: "hello"}, nil).Output
	frame := w.do(w.server, command{Kind: "serve", Args: hello, Roles: d.roles}, d).Output
	if d.views() {
		w.checkViewed(frame)
	}
	if reply := w.do(d.Replica, command{Kind: "receive", Args: frame}, nil); !reply.Result.OK {
		w.Fatalf("a frame was refused: %s\n%s", reply.Result.Text, frame)
	}
	return decode[serverFrame](frame)
}

func TestAPollGetsOnlyWhatChanged(t *testing.T) {
	w, a, _ := withTrip(t)
	w.call(w.server, "todo_add", `{"group":"Trip","title":"Pack"}`)
	w.poll(a)
	w.call(w.server, "todo_update", `{"id":"@Dates","status":"in_progress"}`)
	w.call(w.server, "todo_update", `{"id":"@Dates","status":"done"}`)
	if got := w.poll(a); got.Whole || len(got.Nodes) != 1 || got.Nodes[0].Status != "done" {
		t.Errorf("after two changes to one step: %+v", got)
	}
	if got := w.poll(a); got.Whole || len(got.Nodes)+len(got.Gone) > 0 {
		t.Errorf("after no change: %+v", got)
	}
	w.expect("Trip (pending)\n  [x] Dates\n  [ ] Tickets\n  [ ] Pack", a)
}

func TestPollsKeepACopyExact(t *testing.T) {
	whole, polls := 0, 0
	for seed := range uint64(*seeds / 5) {
		w := newWorld(t, seed, 2)
		owner, viewer := w.devices[0], w.devices[1]
		viewer.roles = readOnly
		player := conformance.Player{Choose: w.random.IntN, Varied: true, Steers: true}
		for range 80 {
			w.do(w.server, player.Next(w.server.Snapshot()).Wire(), nil)
			if w.random.IntN(3) > 0 {
				continue
			}
			for _, d := range w.devices {
				if polls++; w.poll(d).Whole {
					whole++
				}
			}
			if !maps.Equal((reader{}).read(owner.Records), (reader{}).read(w.server.Records)) {
				t.Fatalf("seed %d: the owner's records are not the server's", seed)
			}
			if restart(viewer.Replica); !same(viewer.Snapshot(), w.server.Snapshot()) {
				t.Fatalf("seed %d: the viewer has\n%s", seed, conformance.Outline(viewer.Snapshot()))
			}
		}
	}
	if whole > polls/10 {
		t.Errorf("%d of %d polls got the whole plan", whole, polls)
	}
}

func TestTheLogOfAnOlderFormatIsNotTrustedToNameEveryNode(t *testing.T) {
	w, a, _ := withTrip(t)
	w.call(w.server, "todo_update", `{"id":"@Dates","status":"done"}`)
	old := maps.Clone(w.server.Records)
	old["head"] = regexp.MustCompile(`"format":\d+`).ReplaceAllString(old["head"], `"format":2`)
	w.restore(old)
	w.call(w.server, "add", `{"title":"Adapter"}`)
	if !w.poll(a).Whole {
		t.Error("a device from before the upgrade got only some nodes")
	}
	w.call(w.server, "add", `{"title":"Socks"}`)
	if w.poll(a).Whole {
		t.Error("it goes on getting all of them")
	}
}
