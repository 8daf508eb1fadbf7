package conformance

import (
	"slices"
	"strconv"
	"strings"

	"github.com/chatplan/chatplan/plan"
)

// Chooser gives a number from 0 to n-1.
type Chooser func(n int) int

func pick[T any](choose Chooser, options ...T) T { return options[choose(len(options))] }

type object = map[string]any

// Player makes random calls. Its few titles and keys make calls run into each other and into the rules.
type Player struct {
	Choose Chooser
	// Varied adds next, ids, merges, news and titles that are only alike. Steers adds all that needs format 2.
	Varied, Steers bool
	// ids holds every id seen so far, so that removed and dropped ones are named too.
	ids  []string
	seen map[string]bool
}

// Next gives a call that mostly makes sense for the plan as it is.
func (p *Player) Next(snapshot plan.Snapshot) Call {
	p.note(snapshot)
	if p.Steers && p.Choose(4) == 0 {
		return p.steering(snapshot)
	}
	if p.Varied && p.Choose(30) == 0 {
		return Call{By: "host", Name: "news", CallID: pick(p.Choose, "", "news")}
	}
	call := Call{By: "agent"}
	id, args := p.id(Items(snapshot)), object{}
	switch n := p.Choose(24); {
	case n < 1:
		call.Name = "todo_list"
	case n < 4:
		call.Name, args = "todo_add", object{"title": p.title(), "group": p.group(), "note": p.text()}
		if p.Choose(2) == 0 {
			args["after"] = id
		}
	case n < 9:
		call.Name, args = "todo_update", p.step()
		if args["id"] = id; p.Choose(4) > 0 {
			delete(args, "title")
		}
	case n < 10:
		call.Name, args = "todo_remove", object{"id": id}
	case n < 13:
		call.Name, args = "todo_write", object{"groups": p.groups()}
	case n < 21:
		call.By = "user"
		call.Name, args = p.edit(id, snapshot)
	default:
		call.By, call.Name = "host", pick(p.Choose, "beginTurn", "checkpoint", "rewind")
		args["key"] = p.key()
	}
	if p.Varied {
		p.vary(call.Name, args, snapshot)
	}
	if p.Steers && call.By == "agent" {
		call.As = p.agent()
	}
	if call.Args = encode(args); call.By == "agent" && p.Choose(2) == 0 {
		call.CallID = "call_" + strconv.Itoa(p.Choose(300))
	}
	return call
}

func (p *Player) vary(tool string, args object, snapshot plan.Snapshot) {
	switch tool {
	case "todo_add":
		args["status"] = pick(p.Choose, "", "", "in_progress", "done")
	case "todo_update":
		args["next"] = pick(p.Choose, "", p.id(Items(snapshot)))
	case "todo_write":
		args["merge"] = p.Choose(4) == 0
		if len(snapshot.Groups) > 0 && p.Choose(2) == 0 {
			args["groups"] = []object{p.restated(pick(p.Choose, snapshot.Groups...))}
		}
	}
}

// restated is a group as a model remembers it: reworded, shuffled, and with steps missing and added.
func (p *Player) restated(group plan.Group) object {
	steps := []object{p.step()}
	for _, item := range group.Todos {
		step := object{"title": pick(p.Choose, item.Title, item.Title, item.Title+".", p.title())}
		step["status"] = pick(p.Choose, "", "", string(item.Status), "done", "in_progress")
		step["id"] = pick(p.Choose, "", "", item.ID, item.ID, p.id(nil))
		if at := p.Choose(2*len(steps) + 2); at > 0 {
			steps = slices.Insert(steps, min(at-1, len(steps)), step)
		}
	}
	return object{"title": pick(p.Choose, group.Title, group.Title, p.group()), "todos": steps}
}

func (p *Player) key() string { return "m" + strconv.Itoa(p.Choose(4)) }

func (p *Player) edit(id string, snapshot plan.Snapshot) (string, object) {
	switch p.Choose(9) {
	case 0, 1:
		return "add", object{"title": p.title(), "note": p.text()}
	case 2:
		return "update", object{"id": id, "status": pick(p.Choose, "done", "pending")}
	case 3:
		return "update", object{"id": p.id(snapshot.Todos), "title": p.title(), "note": p.text()}
	case 4:
		return "move", object{"id": p.id(snapshot.Todos), "before": pick(p.Choose, "", p.id(snapshot.Todos))}
	case 5, 6:
		if len(snapshot.Groups) > 0 && p.Choose(3) == 0 {
			id = pick(p.Choose, snapshot.Groups...).ID
		}
		return "remove", object{"id": id}
	}
	return "restore", object{"id": p.id(nil)}
}

func (p *Player) note(snapshot plan.Snapshot) {
	if p.seen == nil {
		p.seen, p.ids = map[string]bool{}, []string{"nosuch"}
	}
	add := func(id string) {
		if !p.seen[id] {
			p.seen[id], p.ids = true, append(p.ids, id)
		}
	}
	for _, group := range snapshot.Groups {
		add(group.ID)
	}
	for _, item := range Items(snapshot) {
		add(item.ID)
	}
}

func (p *Player) id(items []plan.Item) string {
	if len(items) == 0 || p.Choose(8) == 0 {
		return pick(p.Choose, p.ids[max(0, len(p.ids)-20):]...)
	}
	return pick(p.Choose, items...).ID
}

func (p *Player) title() string {
	return p.dress(pick(p.Choose, "Pack", "pack", "Pay", "Test", "Ship", "Read", "Plan", "Call", "Revisión 🚀", `Say "<b>"`))
}

func (p *Player) group() string {
	return p.dress(pick(p.Choose, "Trip", "TRIP", "Taxes", "Move", "Größe"))
}

func (p *Player) dress(title string) string {
	if !p.Varied || p.Choose(4) > 0 {
		return title
	}
	return pick(p.Choose, title+".", "2. "+title, title+"\u200b")
}

// Undressed gives the same for those of a Player's titles that are alike.
func Undressed(title string) string {
	return strings.ToLower(strings.TrimRight(strings.TrimPrefix(title, "2. "), ".\u200b"))
}

func (p *Player) text() string { return pick(p.Choose, "", "", "soon", "two\n\tlines") }

func (p *Player) step() object {
	return object{
		"title": p.title(), "note": p.text(),
		"status": pick(p.Choose, "", "pending", "in_progress", "in_progress", "done", "completed", "blocked", "skipped"),
	}
}

func (p *Player) groups() []object {
	groups := make([]object, p.Choose(4))
	for i := range groups {
		steps := make([]any, 1+p.Choose(4))
		for j := range steps {
			steps[j] = pick[any](p.Choose, p.title(), p.title(), p.step())
		}
		groups[i] = object{"title": p.group(), "todos": steps}
	}
	return groups
}
