package conformance

import "github.com/chatplan/chatplan/plan"

// steering gives a call that makes a plan format 2, or is about one that is.
func (p *Player) steering(snapshot plan.Snapshot) Call {
	items := Items(snapshot)
	id, before := p.id(items), pick(p.Choose, "", p.id(items), p.id(items))
	title := p.title()
	if len(snapshot.Groups) > 0 {
		switch group := pick(p.Choose, snapshot.Groups...); p.Choose(4) {
		case 0:
			id, before, title = group.ID, pick(p.Choose, "", pick(p.Choose, snapshot.Groups...).ID), p.group()
		case 1:
			id, before = p.id(group.Todos), p.id(group.Todos)
		}
	}
	type choice struct {
		by, name string
		args     object
	}
	chosen := pick(p.Choose,
		choice{"steer", "rename", object{"id": id, "title": title}},
		choice{"steer", "insert", object{"after": id, "title": title}},
		choice{"steer", "move", object{"id": id, "before": before}},
		choice{"steer", "comment", object{"id": id, "text": p.text()}},
		choice{"steer", "sendBack", object{"id": id, "text": p.text()}},
		choice{"steer", "hold", object{"id": id}},
		choice{"steer", "hold", object{"id": id}},
		choice{"steer", "approve", object{"id": id}},
		choice{"steer", "approve", object{}},
		choice{"host", "beginTurn", object{"key": p.key(), "review": true}},
		choice{"host", "attach", object{"title": p.title(), "url": pick(p.Choose, "", "https://example.com/a"), "to": pick(p.Choose, "", id)}},
		choice{"host", pick(p.Choose, "release", "mayWork"), object{}},
	)
	call := Call{By: chosen.by, Name: chosen.name, Args: encode(chosen.args)}
	if call.By == "host" && call.Name != "beginTurn" {
		call.As = p.agent()
	}
	return call
}

func (p *Player) agent() string { return pick(p.Choose, "", "", "", "one", "two") }
