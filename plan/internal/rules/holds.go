package rules

import (
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/text"
)

// What a hold covers, and how it stays in force whatever the agent does (S9).

// hasHolds reports whether anything may be covered.
func (t *Tree) hasHolds() bool { return t.heldItems+len(t.heldGroups) > 0 }

// HoldOn gives the held group or item that covers an item, or nil.
func (t *Tree) HoldOn(n *record.Node) *record.Node {
	if !t.hasHolds() || !n.Open() {
		return nil
	}
	if n.Kind == record.Step {
		if group := t.Node(n.Group); group.Held {
			return group
		}
		if held := t.List(n.Group).Held; len(held) > 0 && record.BySiblingOrder(held[0], n) < 0 {
			return held[0]
		}
	}
	if n.Held {
		return n
	}
	return nil
}

// FirstHold gives the first hold in the plan that covers an open item, or nil.
func (t *Tree) FirstHold() *record.Node {
	if holds := t.Holds(1); len(holds) > 0 {
		return holds[0]
	}
	return nil
}

// Holds gives the first holds that cover an open item, in plan order.
func (t *Tree) Holds(limit int) (holds []*record.Node) {
	if !t.hasHolds() {
		return nil
	}
	for _, group := range t.groups {
		steps := t.List(group.ID)
		if group.Held && steps.Open() > 0 {
			holds = append(holds, group)
		}
		if holds = append(holds, steps.Held...); len(holds) >= limit {
			return holds[:limit]
		}
	}
	holds = append(holds, t.List("").Held...)
	return holds[:min(len(holds), limit)]
}

// ordering holds the steps of groups with a held one, as they stood before the agent moved any.
type ordering struct {
	reordered [][]*record.Node
	noted     map[string]bool
}

func (a *applier) noteOrder(group string) {
	if steps := a.List(group); len(steps.Held) > 0 && !a.noted[group] {
		a.reordered, a.noted = append(a.reordered, steps.Live()), with(a.noted, group)
	}
}

// settleOrder puts back the steps that the agent's moves, taken together, have brought ahead of a hold.
func (a *applier) settleOrder() {
	for _, before := range a.reordered {
		a.looked += 4 * len(before)
		var order []string
		for _, n := range a.List(before[0].Group).Live() {
			order = append(order, n.ID)
		}
		order = Precedence{}.WithHolds(before, order).Mend(order)
		for i := 1; i < len(order); i++ {
			if n := a.Node(order[i]); record.BySiblingOrder(n, a.Node(order[i-1])) < 0 {
				a.putAt(n, record.Place{After: order[i-1]})
			}
		}
	}
	a.reordered, a.noted = nil, nil
}

func (a *applier) holdGroup(group *record.Node) {
	if !group.Held {
		held := group.Copy()
		held.Hold()
		a.put(held)
	}
}

// holdStep takes any node, or nil, and holds only an open step.
func (a *applier) holdStep(n *record.Node) {
	if n.Live() && n.Kind == record.Step && n.Open() && !n.Held {
		held := n.Copy()
		held.Hold()
		a.put(held)
	}
}

func (t *Tree) isAlikeToHeld(group *record.Node) bool {
	return len(t.heldGroups) > 0 && t.heldGroups[text.Likeness(group.Title)] != nil
}

// followTick ends the hold on an item that the user has ticked, and brings it back if they untick it (D6).
func followTick(n *record.Node) {
	switch {
	case n.Held && !n.Open():
		n.Held, n.LiftedBy = false, record.ByTick
	case n.LiftedBy == record.ByTick && n.Open():
		n.Hold()
	}
}

// stopCovered returns to pending whatever is in progress and covered.
func (a *applier) stopCovered() {
	if !a.hasHolds() {
		return
	}
	for _, n := range a.Started() {
		if a.HoldOn(n) != nil {
			a.pause(n)
		}
	}
}

func with(set map[string]bool, key string) map[string]bool {
	if set == nil {
		set = map[string]bool{}
	}
	set[key] = true
	return set
}
