package rules

import (
	"github.com/chatplan/chatplan/plan/internal/rank"
	"github.com/chatplan/chatplan/plan/internal/record"
)

// steer applies one of the user's directions to the agent's steps.
func (a *applier) steer(o *record.Op) *record.Refusal {
	if o.Kind == record.OpCreate {
		return a.insert(o)
	}
	old, refusal := a.steered(o)
	if old == nil {
		return refusal
	}
	sendsBack := o.Kind == record.OpSet && o.Status == record.Pending && o.Note != nil && o.Title == "" && old.Kind != record.Group
	if !old.Open() && !sendsBack {
		return isFinished(old)
	}
	n := old.Copy()
	switch {
	case o.Kind == record.OpMove:
		return a.freeingOnlySeen(o, n, func() *record.Refusal { return a.reorder(n, o) })
	case o.Kind == record.OpApprove:
		return a.freeingOnlySeen(o, n, func() *record.Refusal { return a.approve(n, o) })
	case o.Kind == record.OpHold: // S5
		n.Hold()
		n.Omitted = false
		a.holdSuccessors(n, o)
	case sendsBack:
		sendBack(n, *o.Note)
	case o.Kind == record.OpSet && o.Title != "":
		refusal = a.rename(n, o.Title)
	case o.Kind == record.OpSet && o.Note != nil && n.Kind != record.Group:
		comment(n, *o.Note)
	default:
		refusal = noSuchOp(record.Steer, o)
	}
	if refusal != nil {
		return refusal
	}
	n.Pinned = n.Pinned || n.Kind != record.Own && (o.Kind == record.OpHold || n.Content != old.Content)
	return a.putSteered(old, n)
}

// approve lifts a hold (S6). The step is pinned, if it was not, so that a rewind finds the approval to take back.
func (a *applier) approve(n *record.Node, o *record.Op) *record.Refusal {
	if !n.Held {
		return nil
	}
	if !isHoldSeen(n, o) {
		return planChanged()
	}
	n.Held = false
	if n.Kind != record.Group {
		n.LiftedBy, n.Pinned = record.ByApproval, n.Kind == record.Step
	}
	return a.putSteered(a.Node(n.ID), n)
}

func (a *applier) putSteered(old, n *record.Node) *record.Refusal {
	if n.Kind != record.Group {
		return a.edit(old, n)
	}
	refusal := n.CheckTexts()
	if refusal == nil {
		a.put(n)
	}
	return refusal
}

// rename rewords an item or a group (S1).
func (a *applier) rename(n *record.Node, title string) *record.Refusal {
	if other := a.GroupTitled(title); n.Kind == record.Group && other != nil && other.ID != n.ID {
		return titleTaken(other)
	}
	if n.Kind == record.Own {
		n.Title = title
	} else if title != n.Title {
		n.Retitle(title)
	}
	return nil
}

// comment sets the user's note, which on a blocked item is the answer (S4). The answer counts as a tick,
// so that a rewind does not bring the block back.
func comment(n *record.Node, note string) {
	n.UserNote = note
	if n.Blocked && note != "" {
		n.Blocked, n.Ticks = false, record.Ticks{TickCount: n.TickCount + 1, Ticked: record.Pending}
	}
}

// sendBack reopens a done item with the user's reason (V6). One that has been reopened meanwhile only gets the reason.
func sendBack(n *record.Node, note string) {
	if n.UserNote = note; !n.Open() {
		tick(n, record.Ticks{TickCount: n.TickCount + 1, Ticked: record.Pending, SentBack: true})
	}
}

// insert adds a step of the user's to a group (S2).
func (a *applier) insert(o *record.Op) *record.Refusal {
	n := &record.Node{Kind: record.Step, ID: o.ID, CreatedAt: a.change.At, UpdatedAt: a.change.At}
	n.Title, n.Status, n.Origin, n.Pinned = o.Title, record.Pending, record.User, true
	if o.Group == nil {
		return needsGroup()
	}
	if refusal := record.First(n.CheckTexts(), a.checkFree(o.ID)); refusal != nil {
		return refusal
	}
	group, at, after := o.Group, o.Place, a.Node(o.After)
	if after == nil && o.Record != nil {
		after = a.successor(o.Record, o.Group)
	}
	if after != nil && after.Kind == record.Step {
		group, at.After = a.Node(after.Group), after.ID
	}
	if refusal := a.enter(n, group); refusal != nil {
		return refusal
	}
	n.Rank = a.rankAt(n, at)
	if after == nil && o.Record != nil && rank.Valid(o.Record.Rank+rank.Nth(0)) {
		n.Rank = o.Record.Rank + rank.Nth(0) // Right behind where the dropped step stood.
	}
	a.put(n)
	return nil
}

// reorder moves a step within its group, or a group among the groups (S3).
func (a *applier) reorder(n *record.Node, o *record.Op) *record.Refusal {
	if n.Kind == record.Own {
		return NotAStep(n, "id")
	}
	at := o.Place
	if at.Before != "" {
		if at.Before = a.siblingFor(n, o); at.Before == "" {
			return planChanged()
		}
	}
	if at.Before == n.ID || at.After == n.ID {
		return nil
	}
	n.Moves++
	a.putAt(n, at)
	if n.Kind == record.Step {
		group := a.Node(n.Group).Copy()
		group.Ordered = true
		a.put(group)
	}
	return nil
}

// OrderIsUsers reports whether the user has moved any of a group's steps or, for "", any of the groups.
// The agent then keeps them in their order (S8).
func (t *Tree) OrderIsUsers(group string) bool {
	if group == "" {
		return t.movedGroups > 0
	}
	return t.Node(group) != nil && t.Node(group).Ordered
}
