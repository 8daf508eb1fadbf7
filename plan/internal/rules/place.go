package rules

import (
	"github.com/chatplan/chatplan/plan/internal/rank"
	"github.com/chatplan/chatplan/plan/internal/record"
)

func (a *applier) move(o *record.Op) *record.Refusal {
	n := a.Node(o.ID)
	if a.change.Actor == record.Agent {
		if n != nil && n.Kind == record.Own {
			return IsUsers(n, "id")
		}
		if n == nil || n.Removal > 0 || n.Kind == record.Dropped { // Another replica was first.
			return nil
		}
		if o.Group != nil {
			return a.carryOver(n, o)
		}
		if a.OrderIsUsers(n.Group) && !a.arrived[n.ID] {
			return nil
		}
		if n.Kind == record.Step {
			a.noteOrder(n.Group)
		}
	} else if refusal := a.CheckOwn("id", o.ID); refusal != nil {
		return refusal
	}
	if o.After != n.ID && o.Before != n.ID {
		a.putAt(n, o.Place)
	}
	return nil
}

func (a *applier) putAt(n *record.Node, at record.Place) {
	moved := n.Copy()
	moved.Rank = a.rankAt(n, at)
	a.put(moved)
}

// CheckOwn refuses an id that is not in the user's lane, which is all that the user orders (U1).
func (t *Tree) CheckOwn(field, id string) *record.Refusal {
	if n := t.Node(id); n.Live() && n.Kind == record.Step || n != nil && t.Visible(id) {
		return IsAgents(n, field)
	}
	_, refusal := t.Find(record.User, field, id)
	return refusal
}

func (t *Tree) siblingsOf(n *record.Node) []*record.Node {
	if n.Kind == record.Group {
		return t.groups
	}
	return t.List(n.Group).Nodes
}

// rankAt gives the rank that puts n at a place among its siblings. It may give the siblings new ranks
// to make room.
func (a *applier) rankAt(n *record.Node, at record.Place) string {
	for {
		siblings := a.siblingsOf(n)
		i := a.spot(n, siblings, at)
		var low, high string
		if i > 0 {
			low = siblings[i-1].Rank
		}
		if i < len(siblings) {
			high = siblings[i].Rank
		}
		if found := rank.Between(low, high); found != "" {
			return found
		}
		a.respace(siblings)
	}
}

func (a *applier) spot(n *record.Node, siblings []*record.Node, at record.Place) int {
	sibling := func(id string) *record.Node {
		if anchor := a.Node(id); anchor != nil && anchor.Kind == n.Kind && anchor.Group == n.Group {
			return anchor
		}
		return nil
	}
	if anchor := sibling(at.After); anchor != nil {
		return PlaceOf(siblings, anchor) + 1
	}
	if anchor := sibling(at.Before); anchor != nil {
		return PlaceOf(siblings, anchor)
	}
	if at.First {
		return 0
	}
	return len(siblings)
}

func (a *applier) respace(siblings []*record.Node) {
	for i, old := range append([]*record.Node(nil), siblings...) {
		n := old.Copy()
		n.Rank = rank.Nth(i)
		a.put(n)
	}
}

// rankLast keeps a record's own rank if that puts it last, and else gives it one that does.
func (a *applier) rankLast(n *record.Node) {
	if siblings := a.siblingsOf(n); len(siblings) > 0 && siblings[len(siblings)-1].Rank >= n.Rank {
		n.Rank = a.rankAt(n, record.Place{})
	}
}
