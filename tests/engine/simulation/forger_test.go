package simulation_test

import (
	"cmp"
	"encoding/json"
	"strconv"
	"strings"

	"github.com/chatplan/chatplan/tests/engine/conformance"
)

type object = map[string]any

func encode(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(text)
}

// forger sends frames that are well formed, and that the package would never send. It has one role, and
// leaves alone the items whose fate is being followed.
type forger struct {
	s *simulation
	device
	seq      int
	striking bool
}

type position struct {
	Epoch, Tag string
	Version    int
}

func (f *forger) send(frame object) {
	frame["format"], frame["client"], frame["secret"] = conformance.FrameFormat, "cforger", "sforger"
	f.s.do(f.s.server, command{Kind: "serve", Args: encode(frame), Roles: f.roles}, &f.device)
}

func (f *forger) strike() {
	s := f.s
	f.roles, f.striking = []string{pick(s, "agent", "agent", "user", "user", "steer", "read")}, true
	defer func() { f.striking = false }()
	if !s.player.Steers && f.roles[0] == "steer" {
		return
	}
	f.seq++
	change := object{"seq": f.seq, "at": "2099-01-01T00:00:00.000Z", "actor": f.roles[0], "loose": s.chance(2)}
	if f.roles[0] == "read" || s.chance(8) {
		change["actor"] = pick(s, "agent", "user", "steer")
	}
	upload := s.chance(2)
	if upload && s.chance(2) {
		f.send(object{"type": "hello", "epoch": "eforged", "version": 1, "tag": "tforged"})
	}
	at := decode[position](cmp.Or(s.server.Records["head"], "{}"))
	var ops []object
	var said []string
	for range 1 + s.random.IntN(3) {
		o := f.op(upload)
		ops, said = append(ops, o), append(said, o["id"].(string))
		if home, has := o["home"].(object); has {
			said = append(said, home["id"].(string))
		}
	}
	if change["ops"] = ops; upload {
		change["upload"], change["from"] = true, pick(s, "", "eforged", "eforged")
		if s.chance(2) {
			change["base"] = "\n" + strconv.Itoa(at.Version) + " " + at.Tag + " "
			change["log"] = "\n9 t" + strconv.Itoa(f.seq) + " " + strings.Join(said, " ") + " "
		}
	}
	f.send(object{"type": "push", "epoch": at.Epoch, "version": at.Version, "tag": at.Tag, "now": *s.server.Clock, "changes": []object{change}})
}

func (f *forger) op(upload bool) object {
	s := f.s
	all := s.read(s.server.Records)
	target := node{record: `{"kind":"step","id":"x","group":"gforged","rank":"a0","title":"Pack","status":"pending",` +
		`"createdAt":"2020-01-01T00:00:00.000Z","updatedAt":"2020-01-01T00:00:00.000Z"}`}
	var items []node
	for _, n := range all.sorted() {
		if n.Kind != "group" && !isFollowed(n) {
			items = append(items, n)
		}
	}
	if len(items) > 0 && !s.chance(8) {
		target = pick(s, items...)
	}
	record := decode[object](target.record)
	if target.ID == "" || s.chance(3) {
		record["id"] = "f" + strconv.Itoa(s.random.IntN(1e6))
	}
	if target.Kind == "dropped" {
		record["id"] = target.ID
	} else {
		f.distort(record)
	}
	if s.player.Steers && s.chance(10) {
		record = object{"kind": "group", "id": record["id"], "rank": "a0", "title": pick(s, "Trip", "Forged"), "pinned": s.chance(2), "held": s.chance(2)}
	}
	o := object{"id": record["id"], "record": record}
	if record["kind"] == "step" {
		home := decode[object](cmp.Or(all[target.Group].record, `{"kind":"group","id":"gforged","rank":"a0","title":"Forged"}`))
		if s.player.Steers && s.chance(3) {
			home[pick(s, "held", "pinned", "ordered")] = s.chance(2)
		}
		o["home"] = home
	}
	kinds := map[string][]string{
		"agent": {"revert", "revert", "revert", "set", "move", "remove", "create", "adopt", "restore", "approve", "cover", "omit", "replace", "work"},
		"user":  {"remove", "remove", "restore", "set", "move", "create", "adopt", "revert", "hold", "check", "work"},
		"steer": {"set", "hold", "approve", "move", "create", "remove", "adopt", "check"},
	}[f.roles[0]]
	if upload || kinds == nil {
		kinds = []string{"adopt", "adopt", "adopt", "revert"}
	}
	o["op"], o["first"] = pick(s, kinds...), s.chance(2)
	o["tool"], o["work"], o["skipped"] = "forged", forgedWork, s.chance(4)
	if o["op"] == "revert" && (upload || s.chance(4)) {
		delete(o, "record")
	}
	if o["op"] == "create" || s.chance(2) {
		o["title"] = pick(s, "Pack", "Pay", "Forged")
	} else {
		o["status"] = pick(s, "pending", "in_progress", "done")
	}
	return o
}

var forgedWork = []object{{"tool": "forged", "runs": 9, "failures": 0}}

// distort keeps a record one that can be read.
func (f *forger) distort(record object) {
	s := f.s
	changes := []object{
		{"title": pick(s, "Pack", "Pay", "Forged")}, {"note": "forged"}, {"rank": pick(s, "Z0", "a5", "b11")},
		{"status": "pending"}, {"status": "done", "blocked": false},
		{"status": "in_progress", "blocked": false, "removal": 0, "barred": false, "withGroup": false},
		{"removal": 0, "barred": false, "withGroup": false}, {"removal": 7, "status": "pending"},
		{"ticks": 0, "ticked": ""}, {"ticks": 9, "ticked": pick(s, "done", "pending")},
	}
	if s.player.Steers {
		changes = append(changes, object{"held": s.chance(2)}, object{"pinned": s.chance(2)}, object{"userNote": pick(s, "", "forged")},
			object{"former": pick(s, nil, []string{"Ship"})}, object{"moves": s.random.IntN(3)})
	}
	record["updatedAt"] = "2099-01-01T00:00:00.000Z"
	for range 1 + s.random.IntN(3) {
		for name, value := range pick(s, changes...) {
			record[name] = value
		}
	}
	if s.chance(3) {
		record["work"], record["lastTool"], record["finishedAt"] = forgedWork, "forged", record["updatedAt"]
	}
	// The role agent is trusted with checks, so with it there is nothing to forge.
	isDone, claim := record["status"] == "done", pick(s, "", "checked", "checked", "skipped")
	record["checked"], record["skipped"] = isDone && claim == "checked" && f.roles[0] != "agent", isDone && claim == "skipped"
}
