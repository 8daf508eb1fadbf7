package simulation_test

import (
	"maps"
	"testing"

	"github.com/chatplan/chatplan/tests/engine/conformance"
)

// FuzzFrames changes real frames, and feeds them to a server and to a client that are in mid-sync.
func FuzzFrames(f *testing.F) {
	w := newWorld(f, 1, 1)
	d := w.devices[0]
	w.call(w.server, "todo_write", trip)
	w.sync(d)
	w.call(d.Replica, "checkpoint", `{"key":"turn"}`)
	w.call(d.Replica, "todo_write", `{"groups":[{"title":"New","todos":["a"]},{"title":"Trip","todos":["Tickets","Dates"]}]}`)
	w.call(d.Replica, "add", `{"title":"Mine"}`)
	w.call(d.Replica, "update", `{"id":"@a","status":"done"}`)
	w.call(d.Replica, "remove", `{"id":"@Trip"}`)
	w.call(d.Replica, "rewind", `{"key":"turn"}`)
	server, client := maps.Clone(w.server.Records), maps.Clone(d.Records)
	f.Add(d.Do(command{Kind: "push"}).Output)
	w.watch = func(*conformance.Replica, command, *device) func(conformance.Reply) {
		return func(reply conformance.Reply) { f.Add(reply.Output) }
	}
	w.sync(d)
	clear(w.server.Records)
	w.connect(d)
	w.sync()

	f.Fuzz(func(t *testing.T, frame string) {
		w := newWorld(t, 2, 2)
		w.server.Records, w.devices[0].Records, w.devices[1].Mode = maps.Clone(server), maps.Clone(client), "server"
		for replica, kind := range map[*conformance.Replica]string{w.server: "serve", w.devices[0].Replica: "receive", w.devices[1].Replica: "serve"} {
			if reply := replica.Do(command{Kind: kind, Args: frame, Roles: everyRole}); reply.Error != nil && reply.Error.Code != "outdated" {
				t.Fatal(reply.Error.Message)
			}
			// What was stored must load again. Only a server answers for the rules.
			restart(replica)
			if err := conformance.CheckShape(replica.Snapshot()); err != nil && kind == "serve" {
				t.Fatal(err)
			}
		}
	})
}
