package simulation_test

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/chatplan/chatplan/jsbridge"
	"github.com/chatplan/chatplan/tests/engine/conformance"
)

// process is one of several servers on one store. It reads what the engine asks for.
type process struct {
	bridge *jsbridge.Bridge
	// loads counts how often that was the whole chat.
	loads int
}

type processReply struct {
	conformance.Reply
	Need []string
}

func (p *process) run(records map[string]string, c object) processReply {
	ask := func(keys []string, all bool) processReply {
		load := object{"records": []json.RawMessage{}}
		for _, key := range keys {
			if value, exists := records[key]; exists {
				load["records"] = append(load["records"].([]json.RawMessage), json.RawMessage(value))
			}
		}
		if !all {
			load["keys"] = keys
		}
		stamp := (&conformance.Replica{Records: records}).Head().Stamp
		return decode[processReply](p.bridge.Handle(encode(object{"v": 1, "chat": "c", "stamp": stamp, "load": load, "command": c})))
	}
	reply := ask([]string{"head"}, false)
	for reads := 0; reply.Need != nil && reads < 2; reads++ {
		reply = ask(reply.Need, false)
	}
	if reply.Stale {
		p.loads++
		reply = ask(slices.Collect(maps.Keys(records)), true)
	}
	return reply
}

func (reply processReply) applyTo(records map[string]string) map[string]string {
	records = maps.Clone(records)
	for _, key := range reply.Delete {
		delete(records, key)
	}
	for _, value := range reply.Put {
		records[decode[struct{ Key string }](string(value)).Key] = string(value)
	}
	return records
}

// Three processes take turns at random, and a third of their writes are never stored. Each must answer and write just
// as an engine that has loaded the whole chat.
func TestAProcessThatCatchesUpHoldsTheStoredPlan(t *testing.T) {
	for seed := range uint64(*seeds / 20) {
		random := rand.New(rand.NewPCG(seed, 2))
		player := conformance.Player{Choose: random.IntN, Varied: true, Steers: true}
		stored := conformance.NewReplica("server", new(int64(1.8e12)), random)
		stored.Do(command{Kind: "add", Args: `{"title":"First"}`})
		processes := []*process{{bridge: jsbridge.New()}, {bridge: jsbridge.New()}, {bridge: jsbridge.New()}}
		for step := range 150 {
			c := decode[object](encode(player.Next(stored.Snapshot()).Wire()))
			c["now"], c["seed"], c["mode"] = *stored.Clock, strconv.Itoa(step), "server"
			got := processes[random.IntN(len(processes))].run(stored.Records, c)
			want := (&process{bridge: jsbridge.New()}).run(stored.Records, c)
			if got.Error != nil || got.Result.OK != want.Result.OK {
				t.Fatalf("seed %d, %v: got %+v %q, want %q", seed, c, got.Error, got.Result.Text, want.Result.Text)
			}
			// A load starts the ids anew, so what makes one differs.
			after := want.applyTo(stored.Records)
			lastID := func(records map[string]string) int { return decode[struct{ LastID int }](records["head"]).LastID }
			if lastID(after) == lastID(stored.Records) && want.Put != nil && !sameWrites(got, want) {
				t.Fatalf("seed %d, %v: wrote\n%s\nand not\n%s", seed, c, got.Put, want.Put)
			}
			if random.IntN(3) > 0 {
				stored.Records = got.applyTo(stored.Records)
			}
		}
		for _, p := range processes {
			if p.loads != 1 {
				t.Errorf("seed %d: a process loaded the whole chat %d times", seed, p.loads)
			}
		}
	}
}

func sameWrites(a, b processReply) bool {
	return a.Result.Text == b.Result.Text && maps.Equal(a.applyTo(map[string]string{}), b.applyTo(map[string]string{})) &&
		slices.Equal(a.Delete, b.Delete)
}

func TestAProcessLoadsTheWholeChatWhenTheTrailDoesNotLeadFromItsPlan(t *testing.T) {
	for name, meanwhile := range map[string]func(w *world, backup map[string]string){
		"more writes than it lists": func(w *world, _ map[string]string) {
			for i := range 1000 {
				w.do(w.server, command{Kind: "add", Args: `{"title":"Item ` + strconv.Itoa(i) + `"}`}, nil)
			}
		},
		"a huge write": func(w *world, _ map[string]string) {
			w.call(w.server, "todo_write", encode(object{"groups": []object{{"title": "Large", "todos": numbered(2000)}}}))
		},
		"a restore": func(w *world, backup map[string]string) {
			w.restore(backup)
			w.call(w.server, "add", `{"title":"After"}`)
		},
		"a delete": func(w *world, _ map[string]string) { w.do(w.server, command{Kind: "delete"}, nil) },
		"a write by the library": func(w *world, _ map[string]string) {
			w.server.Mode = ""
			w.call(w.server, "add", `{"title":"Unlisted"}`)
			w.server.Mode = "server"
			w.call(w.server, "add", `{"title":"Listed"}`)
		},
	} {
		w, _, _ := withTrip(t)
		backup := maps.Clone(w.server.Records)
		w.call(w.server, "add", `{"title":"Adapter"}`)
		p, snapshot := &process{bridge: jsbridge.New()}, object{"kind": "snapshot", "mode": "server"}
		p.run(w.server.Records, snapshot)
		meanwhile(w, backup)
		if got := p.run(w.server.Records, snapshot); p.loads != 2 || got.Output != w.do(w.server, command{Kind: "snapshot"}, nil).Output {
			t.Errorf("after %s and %d loads: %.200s", name, p.loads, got.Output)
		}
		if size := stored(w.server, "trail/"); size > 16<<10 {
			t.Errorf("after %s the trail takes %d bytes", name, size)
		}
	}
}

func numbered(count int) (titles []string) {
	for i := range count {
		titles = append(titles, "Step "+strconv.Itoa(i))
	}
	return titles
}
