package rules

import (
	"slices"

	"github.com/chatplan/chatplan/plan/internal/rank"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/text"
)

// The user's removing and restoring (U3).

// Removals are remembered up to these bounds. The last two matter only when whole plans are removed again
// and again.
const (
	keptRemovals     = 1000
	keptRemovedItems = 2 * record.MaxItems
	keptRemovedText  = 2 * record.MaxText
)

// RemovalOps gives the operations that remove an item or a group. Each step's carries its record, for a
// server where the agent has dropped the step meanwhile and could otherwise bring it back.
func (t *Tree) RemovalOps(n *record.Node) []*record.Op {
	switch n.Kind {
	case record.Own:
		return []*record.Op{{Kind: record.OpRemove, ID: n.ID}}
	case record.Step:
		o := &record.Op{Kind: record.OpRemove, ID: n.ID, Group: t.Node(n.Group), Record: n}
		if t.ledger.Head.Client != "" {
			t.spare(o)
		}
		return []*record.Op{o}
	}
	ops := []*record.Op{{Kind: record.OpRemove, ID: n.ID, Group: n}}
	for _, step := range t.List(n.ID).Live() {
		ops = append(ops, &record.Op{Kind: record.OpRemove, ID: step.ID, Group: n, Record: step})
	}
	return ops
}

// GroupRemoval gives the number of the group's last removal as a whole, or 0.
func (t *Tree) GroupRemoval(group string) (last int) {
	t.looked += len(t.List(group).Nodes)
	for _, n := range t.List(group).Nodes {
		if n.WithGroup {
			last = max(last, n.Removal)
		}
	}
	return last
}

// targets gives the item that an operation names, or all the steps of its group.
func (a *applier) targets(o *record.Op) []*record.Node {
	n := a.Node(o.ID)
	if n == nil && o.Group != nil {
		n = a.GroupTitled(o.Group.Title)
	}
	if n == nil && o.Group != nil {
		n = a.lastRemovedGroup(o.Group.Title)
	}
	switch {
	case n == nil:
		return nil
	case n.Kind == record.Group:
		a.looked += 2 * len(a.List(n.ID).Nodes)
		return append([]*record.Node(nil), a.List(n.ID).Nodes...)
	}
	return []*record.Node{n}
}

func (t *Tree) lastRemovedGroup(title string) (last *record.Node) {
	for _, id := range t.titled[text.Fold(title)] {
		if last == nil || t.GroupRemoval(id) > t.GroupRemoval(last.ID) {
			last = t.Node(id)
		}
	}
	return last
}

// removeAsUser does nothing to what is removed already: the user has what they wanted.
func (a *applier) removeAsUser(o *record.Op) *record.Refusal {
	if a.removal == 0 {
		for removal := range a.removals {
			a.removal = max(a.removal, removal)
		}
		a.removal++
	}
	carried := o.Record != nil && o.Record.Kind == record.Step
	targets, withGroup := a.targets(o), o.ID != a.change.Ops[0].ID
	if !withGroup && len(targets) > 0 && targets[0].ID != o.ID {
		a.removedGroup = a.Node(targets[0].Group)
	}
	dropped := carried && a.Node(o.ID) == nil
	if dropped {
		step, refusal := a.droppedStep(o)
		if refusal != nil || withGroup && slices.ContainsFunc(a.alikeTo(step, step.Group), a.wentWithGroup) {
			return refusal // Its twin stands for it.
		}
		targets = []*record.Node{step}
	}
	for _, old := range targets {
		if !old.Live() {
			continue
		}
		n, isStep := old.Copy(), old.Kind == record.Step
		n.Removed = record.Removed{Removal: a.removal, WithGroup: isStep && (withGroup || n.ID != o.ID), Barred: isStep && n.Open()}
		if dropped {
			n.Barred = o.Record.Open()
		}
		a.putRemoved(n)
		// A group's removal names no steps as seen, nor does a change that was stored without an id. There the
		// step's own absence says that the agent has been at work.
		mayHaveTwins := len(o.Spared) > 0 || dropped && (withGroup || a.change.ID == "")
		if carried && isStep && o.Record.Open() && mayHaveTwins {
			a.removeTwins(o.Record, n, func(id string) bool { return slices.Contains(o.Spared[:min(len(o.Spared), mostSpared)], id) })
		}
		if isStep && !n.WithGroup {
			a.noteAlone(n.ID)
		}
	}
	return nil
}

func (a *applier) wentWithGroup(n *record.Node) bool { return n.Removal == a.removal && n.WithGroup }

// droppedStep gives the step that a removal carries, in its group but not yet stored. The user vouches for
// its texts and their own ticks, but not for the agent's work on it.
func (a *applier) droppedStep(o *record.Op) (*record.Node, *record.Refusal) {
	n := o.Record.Copy()
	n.Removed, n.Status, n.Blocked, n.Agent, n.Links, n.Maker = record.Removed{}, record.Pending, false, "", "", ""
	if n.Ticked == record.Done {
		n.Status = record.Done
	}
	if refusal := n.CheckTexts(); refusal != nil {
		return nil, refusal
	}
	group := o.Group
	if a.removedGroup != nil {
		group = a.removedGroup
	}
	refusal := a.enter(n, group)
	a.left = append(a.left, n.Group)
	return n, refusal
}

func (a *applier) putRemoved(n *record.Node) {
	if n.Status == record.InProgress {
		n.Status, n.UpdatedAt = record.Pending, a.change.At
	}
	a.put(n)
}

func (a *applier) restore(o *record.Op) *record.Refusal {
	targets := a.targets(o)
	if len(targets) == 0 {
		return NothingToRestore(o.ID)
	}
	last := 0
	if targets[0].ID != o.ID {
		last = a.GroupRemoval(targets[0].Group)
	}
	for _, old := range targets {
		if old.Live() || old.ID != o.ID && (!old.WithGroup || old.Removal != last) {
			continue
		}
		// An earlier step of this loop may have given it a new rank.
		n := a.Node(old.ID).Copy()
		n.Removed = record.Removed{}
		if n.Kind == record.Step {
			a.bringIn(old, n)
		} else {
			a.put(n)
		}
	}
	return nil
}

// bringIn puts a removed step back as n, unless its twin is there for it.
func (a *applier) bringIn(removed, n *record.Node) {
	a.rejoin(n)
	if a.twinIsBack(removed, n.Group) {
		a.drop(removed)
	} else {
		a.put(n)
	}
	a.forgetTwins(removed)
}

// rejoin moves a step that comes back into a matching group, if its own has left the plan.
func (a *applier) rejoin(step *record.Node) {
	if match := a.GroupTitled(a.Node(step.Group).Title); match != nil && match.ID != step.Group {
		step.Group = match.ID
		step.Rank = a.rankAt(step, record.Place{})
	}
}

func (a *applier) forgetOldRemovals() {
	tooMany := func() bool {
		return len(a.removals) > keptRemovals || a.removedItems > keptRemovedItems || a.removedText > keptRemovedText
	}
	if !tooMany() {
		return
	}
	var removed []*record.Node
	for _, n := range a.EveryNode() {
		if n.Removal > 0 {
			removed = append(removed, n)
		}
	}
	rank.Sort(removed, func(a, b *record.Node) int { return a.Removal - b.Removal })
	for i, n := range removed {
		if i > 0 && n.Removal != removed[i-1].Removal && !tooMany() {
			break
		}
		a.drop(n)
	}
}
