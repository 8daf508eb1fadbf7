//go:build extra

package simulation_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/chatplan/chatplan/plan"
)

func TestALargeUploadTravelsInFramesThatFit(t *testing.T) {
	w := newWorld(t, 1, 1)
	a := w.devices[0]
	a.Mode = ""
	var file strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&file, "- [ ] Item %d\n  %s\n", i, strings.Repeat(`"`, plan.MaxNote))
	}
	w.call(a.Replica, "import", file.String())
	before := a.Snapshot()
	if w.sync(a); a.Head().Seq < 2 || !same(w.server.Snapshot(), before) {
		t.Fatalf("after %d changes the server has %d items", a.Head().Seq, len(w.server.Snapshot().Todos))
	}
}

func TestCheckpointsAreForgottenPastTheirSize(t *testing.T) {
	w := newWorld(t, 1, 0)
	for turn := range 22 {
		steps := make([]object, 240)
		for i := range steps {
			steps[i] = object{"title": "Step " + strconv.Itoa(i), "note": strconv.Itoa(turn) + strings.Repeat("n", 3990)}
		}
		w.do(w.server, command{Kind: "beginTurn", Args: `{"key":"m` + strconv.Itoa(turn) + `"}`}, nil)
		w.do(w.server, command{Kind: "call", Tool: "todo_write", Args: encode(object{"groups": []object{{"title": "G", "todos": steps}}})}, nil)
	}
	if size := stored(w.server, "node/") + stored(w.server, "saved/"); size < 11<<20 || size > 12<<20 {
		t.Errorf("the plan and its checkpoints take %d bytes", size)
	}
	if w.do(w.server, command{Kind: "rewind", Args: `{"key":"m10"}`}, nil).Result.OK {
		t.Error("the oldest checkpoints are kept")
	}
	w.call(w.server, "rewind", `{"key":"m11"}`)
	if note := w.server.Snapshot().Groups[0].Todos[0].Note; !strings.HasPrefix(note, "10n") {
		t.Errorf("the rewind left the note %.8s", note)
	}
}

func TestAFullPlanIsClearedByAUsersDevice(t *testing.T) {
	for _, stepsPerTask := range []int{0, 1, 10, plan.MaxItems} {
		t.Run(strconv.Itoa(stepsPerTask)+" steps a task", func(t *testing.T) {
			w := newWorld(t, 1, 1)
			a := w.devices[0]
			a.roles = []string{"user"}
			var file strings.Builder
			for i := range plan.MaxItems {
				if stepsPerTask > 0 && i%stepsPerTask == 0 {
					fmt.Fprintf(&file, "# Task %d\n", i)
				}
				fmt.Fprintf(&file, "- [x] Item %d\n", i)
			}
			w.call(w.server, "import", file.String())
			w.sync(a)
			w.call(a.Replica, "clearFinished", "")
			w.call(a.Replica, "add", `{"title":"One more"}`)
			w.sync(a)
			w.expect("[ ] One more", a)
			w.expectRefused(a)
		})
	}
}
