package simulation_test

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chatplan/chatplan/plan"
	"github.com/chatplan/chatplan/tests/engine/conformance"
)

// limitFrames fails for any frame that is over about 1 MB, and gives the count of parts that the server has sent.
func (w *world) limitFrames() (parts *int) {
	parts = new(int)
	w.watch = func(_ *conformance.Replica, c command, _ *device) func(conformance.Reply) {
		return func(reply conformance.Reply) {
			if size := max(len(reply.Output), len(reply.Broadcast)); size > 1e6 && c.Kind != "export" {
				w.Fatalf("%s gave a frame of %d bytes", c.Kind, size)
			}
			if strings.HasPrefix(reply.Output, `{"type":"part"`) {
				*parts++
			}
		}
	}
	return parts
}

func (w *world) expectExactCopy(devices ...*device) {
	w.Helper()
	for _, d := range devices {
		if !maps.Equal((reader{}).read(d.Records), (reader{}).read(w.server.Records)) || d.Head().Unsent > 0 {
			w.Fatalf("a device has %d unsent, and %d of %d nodes",
				d.Head().Unsent, len((reader{}).read(d.Records)), len((reader{}).read(w.server.Records)))
		}
		if left := stored(d.Replica, "part/"); left > 0 {
			w.Fatalf("%d bytes of parts are left", left)
		}
	}
}

func TestALargePlanTravelsInFramesOfAboutAMegabyte(t *testing.T) {
	w := newWorld(t, 1, 2)
	a, b := w.devices[0], w.devices[1]
	parts := w.limitFrames()
	w.sync(a, b)
	w.do(a.Replica, command{Kind: "import", Args: "# Large\n" + notedItems("Step", 500)}, nil)
	w.sync(a)
	w.expectExactCopy(a, b)
	if *parts > 0 {
		t.Errorf("the upload cost %d parts, where acks and deltas would do", *parts)
	}

	// A small change with a large effect.
	w.call(a.Replica, "remove", `{"id":"@Large"}`)
	w.sync(a, w.newDevice())
	w.expectExactCopy(w.devices...)
	w.expectRefused(a)

	w.restore(nil)
	w.sync(a, b)
	w.expectExactCopy(a, b)
}

// Each hello stands for another tab, and between any two frames the plan may change, the server be restored, or the
// token's roles differ.
func TestADownloadInPartsEndsWithTheServersPlan(t *testing.T) {
	for seed := range uint64(max(*seeds/50, 1)) {
		t.Run(strconv.FormatUint(seed, 10), func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, seed, 1)
			d := w.devices[0]
			w.do(w.server, command{Kind: "import", Args: "# Large\n" + notedItems("Step", 450)}, nil)
			ids := slices.Sorted(maps.Keys((reader{}).read(w.server.Records)))
			backup, parts := maps.Clone(w.server.Records), w.limitFrames()
			w.connect(d)
			for step := 0; step < 40 && len(w.flights) > 0; step++ {
				id := ids[w.random.IntN(len(ids))]
				switch w.random.IntN(16) {
				case 0, 1, 2:
					w.do(w.server, command{Kind: "call", Tool: "todo_update", Args: `{"id":"` + id + `","note":"Short"}`}, d)
				case 3, 4:
					w.do(w.server, command{Kind: "call", Tool: "todo_remove", Args: `{"id":"` + id + `"}`}, d)
				case 5, 6:
					w.do(w.server, command{Kind: "add", Args: `{"title":"Item ` + strconv.Itoa(step) + `"}`}, d)
				case 7:
					w.send(d, "hello")
				case 8:
					restart(d.Replica)
				case 9:
					d.roles = [][]string{readOnly, everyRole}[w.random.IntN(2)]
				case 10:
					w.restore(backup)
					w.connect(d)
				}
				w.deliver(w.take(w.random.IntN(len(w.flights))))
				if shown := len((reader{}).read(d.Records)); shown > 0 && shown < 400 {
					t.Fatalf("the device shows %d nodes", shown)
				}
			}
			d.roles = everyRole
			w.sync(d)
			w.expectExactCopy(d)
			if *parts < 2 {
				t.Errorf("it came in %d parts", *parts)
			}
		})
	}
}

func TestADownloadGoesOnThoughThePlanChangesBetweenAllItsParts(t *testing.T) {
	w := newWorld(t, 1, 2)
	w.devices[1].roles = readOnly
	w.do(w.server, command{Kind: "import", Args: "# Large\n" + notedItems("Step", 500)}, nil)
	steps := w.server.Snapshot().Groups[0].Todos
	slices.SortFunc(steps, func(a, b plan.Item) int { return strings.Compare(a.ID, b.ID) })
	for _, d := range w.devices {
		frames := 1
		for ; w.poll(d).Type == "part" && frames < 10; frames++ {
			// The device has these already.
			w.do(w.server, command{Kind: "remove", Args: `{"id":"` + steps[0].ID + `"}`}, nil)
			w.do(w.server, command{Kind: "call", Tool: "todo_remove", Args: `{"id":"` + steps[1].ID + `"}`}, nil)
			w.do(w.server, command{Kind: "update", Args: `{"id":"` + steps[2].ID + `","status":"done"}`}, nil)
			steps = steps[3:]
		}
		if frames != 3 || !same(d.Snapshot(), w.server.Snapshot()) {
			t.Errorf("after %d frames, %v has %d steps", frames, d.roles, len(conformance.Items(d.Snapshot())))
		}
	}
}

func TestAnUnsentChangeThatWasStoredTooLargeIsSplit(t *testing.T) {
	w := newWorld(t, 1, 1)
	a := w.devices[0]
	w.sync(a)
	w.do(a.Replica, command{Kind: "import", Args: notedItems("Item", 300)}, nil)
	w.call(a.Replica, "add", `{"title":"Later"}`)

	// Format 2 allowed a change four times as large, so the first half takes nearly all of the second.
	first, second := decode[object](a.Records["outbox/1"]), decode[object](a.Records["outbox/2"])
	ops := append(first["ops"].([]any), second["ops"].([]any)...)
	first["ops"], second["ops"] = ops[:len(ops)-1], ops[len(ops)-1:]
	for key, change := range map[string]object{"outbox/1": first, "outbox/2": second} {
		delete(change, "more")
		a.Records[key] = encode(change)
	}
	restart(a.Replica)

	w.limitFrames()
	w.sync(a)
	w.expectExactCopy(a)
	w.expectRefused(a)
	if items := w.server.Snapshot().Todos; len(items) != 301 {
		t.Errorf("the server has %d items", len(items))
	}
}

// notedItems gives a checklist in which each item takes 4 KB.
func notedItems(prefix string, count int) string {
	var file strings.Builder
	for i := range count {
		file.WriteString("- [ ] " + prefix + " " + strconv.Itoa(i) + "\n  " + strings.Repeat("n", 4000) + "\n")
	}
	return file.String()
}
