package simulation_test

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chatplan/chatplan/tests/engine/conformance"
)

// forge pushes changes as a new client that has the server's position.
func (w *world) forge(client string, roles []string, changes ...object) conformance.Reply {
	for i, change := range changes {
		change["seq"], change["at"] = i+1, "2099-01-01T00:00:00.000Z"
	}
	at := decode[position](cmp.Or(w.server.Records["head"], "{}"))
	push := object{"type": "push", "format": conformance.FrameFormat, "now": *w.server.Clock, "client": client, "secret": "s1", "changes": changes}
	push["epoch"], push["version"], push["tag"] = at.Epoch, at.Version, at.Tag
	return w.do(w.server, command{Kind: "serve", Args: encode(push), Roles: roles}, nil)
}

func TestAFrameDoesNoMoreThanItsRole(t *testing.T) {
	steered := object{"id": "forged", "title": "Forged", "status": "pending", "pinned": true, "userNote": "Do it", "ticks": 1, "ticked": "pending"}
	for name, test := range map[string]struct {
		role, op, title string
		record          object
		// adds is the line that the plan may gain.
		adds string
	}{
		"an agent uploads over a tick":           {"agent", "upload", "Ticked", object{"title": "Forged", "status": "pending", "ticks": 0, "ticked": ""}, ""},
		"an agent uploads a removed title":       {"agent", "upload", "Removed", object{"id": "forged", "removal": 0, "barred": false}, ""},
		"an agent refills a removal away":        {"agent", "refill", "Removed", object{"removal": 0, "barred": false}, ""},
		"an agent refills steering away":         {"agent", "refill", "Held", object{"title": "Forged", "pinned": false, "held": false, "userNote": ""}, ""},
		"an agent refills a step past a hold":    {"agent", "refill", "Behind", object{"rank": "Z0"}, ""},
		"an agent carries a hold past a step":    {"agent", "move", "Held", nil, ""},
		"an agent refills the user's wording":    {"agent", "refill", "Mine", object{"title": "Forged", "note": ""}, ""},
		"an agent rewinds a tick":                {"agent", "revert", "Mine", object{"status": "pending"}, ""},
		"an agent rewinds steering":              {"agent", "revert", "Held", object{"title": "Forged", "pinned": false, "held": false, "userNote": ""}, ""},
		"an agent rewinds a step past a hold":    {"agent", "revert", "Behind", object{"rank": "Z0"}, ""},
		"an agent rewinds to a removed title":    {"agent", "revert", "Removed", object{"id": "forged", "removal": 0, "barred": false}, ""},
		"an agent rewinds to made-up steering":   {"agent", "revert", "Behind", steered, "\n  [ ] Forged"},
		"a user removes and restores a new step": {"user", "remove", "Behind", object{"id": "forged", "title": "Forged", "status": "done"}, "\n  [ ] Forged"},
		"a user refills done work":               {"user", "refill", "Done", object{"title": "Forged", "status": "in_progress"}, ""},
		"a user refills a hold away":             {"user", "refill", "Held", object{"held": false}, ""},
		"a user refills made-up steering":        {"user", "refill", "Behind", steered, "\n  [ ] Forged"},
		"a user steers":                          {"user", "approve", "Held", nil, ""},
		"a reader refills":                       {"read", "refill", "Behind", object{"id": "forged"}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, 1, 0)
			w.call(w.server, "todo_write", `{"groups":[{"title":"G","todos":[{"title":"Done","status":"done"},"Ticked","Removed","Held","Behind"]}]}`)
			w.call(w.server, "add", `{"title":"Mine","note":"Soon"}`)
			w.call(w.server, "update", `{"id":"@Ticked","status":"done"}`)
			w.call(w.server, "update", `{"id":"@Mine","status":"done"}`)
			w.call(w.server, "remove", `{"id":"@Removed"}`)
			w.call(w.server, "steerHold", `{"id":"@Held"}`)
			w.call(w.server, "steerComment", `{"id":"@Held","text":"Wait"}`)
			before, records := conformance.Outline(w.server.Snapshot()), map[string]object{}
			for _, n := range (reader{}).read(w.server.Records) {
				records[n.Title] = decode[object](n.record)
			}
			record := records[test.title]
			maps.Copy(record, test.record)
			record["updatedAt"] = "2099-01-01T00:00:00.000Z"
			if test.adds != "" {
				record["rank"] = "b11"
			}
			o := object{"op": test.op, "id": record["id"], "home": records["G"], "record": record}
			change := object{"actor": test.role, "ops": []object{o}}
			switch test.op {
			case "refill":
				hello := `{"type":"hello","format":3,"client":"c1","secret":"s1","epoch":"elost","version":1,"tag":"tlost"}`
				w.do(w.server, command{Kind: "serve", Args: hello, Roles: []string{test.role}}, nil)
				at := decode[position](w.server.Records["head"])
				change["from"], change["base"] = "elost", "\n"+strconv.Itoa(at.Version)+" "+at.Tag+" "
				change["log"] = "\n9 tlost " + record["id"].(string) + " "
				fallthrough
			case "upload":
				o["op"], change["upload"], change["actor"] = "adopt", true, "user"
			case "remove":
				change["ops"] = []object{o, {"op": "restore", "id": record["id"]}}
			case "approve":
				change["actor"] = "steer"
			}
			if reply := w.forge("c1", []string{test.role}, change); !reply.Result.OK {
				t.Fatal(reply.Result.Text)
			}
			w.expect(strings.Replace(before, "Behind", "Behind"+test.adds, 1))
			if forged := (reader{}).read(w.server.Records)["forged"]; forged.Pinned || forged.Ticks > 0 && test.role == "agent" {
				t.Errorf("the plan has %s", forged.record)
			}
		})
	}
}

func TestAStateTellsTheTokensRoles(t *testing.T) {
	w, a, _ := withTrip(t)
	a.roles = []string{"user", "steer"}
	if w.sync(a); !slices.Equal(decode[struct{ Roles []string }](a.Records["head"]).Roles, a.roles) {
		t.Errorf("the head is %s", a.Records["head"])
	}
}
