package rules

import (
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
	if !old.Open() {
		return isFinished(old)
	}
	n := old.Copy()
	switch {
	case o.Kind == record.OpMove:
		return a.reorder(n, o.Place)
	case o.Kind == record.OpApprove: // S6
		n.Held = false
		return a.putSteered(old, n)
	case o.Kind == record.OpHold: // S5
		n.Held = true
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
	at := o.Place
	if a.Node(at.After) == nil && o.Record != nil {
		if twin := a.standIn(o.Record, o.Group); twin != nil {
			at.After = twin.ID
		}
	}
	if refusal := a.enter(n, o.Group); refusal != nil {
		return refusal
	}
	n.Rank = a.rankAt(n, at)
	a.put(n)
	return nil
}

// reorder moves a step within its group, or a group among the groups (S3).
func (a *applier) reorder(n *record.Node, at record.Place) *record.Refusal {
	if n.Kind == record.Own {
		return NotAStep(n, "id")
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

// steered gives the node that an operation is about. The operation may have come by sync after the agent
// dropped that, and is then about the one in its place, or else brings it back (S13). With neither a node
// nor a refusal, there is nothing left to do.
func (a *applier) steered(o *record.Op) (*record.Node, *record.Refusal) {
	n := a.Node(o.ID)
	switch {
	case n.Live() || n != nil && a.Visible(n.ID):
		return n, nil
	case o.Group == nil || n != nil && n.Kind != record.Group:
		return a.Find(record.User, "id", o.ID)
	case o.Record == nil:
		return a.steeredGroup(o, n), nil
	case o.Record.Kind != record.Step:
		return a.Find(record.User, "id", o.ID)
	}
	if twin := a.standIn(o.Record, o.Group); twin != nil || o.Kind == record.OpMove || o.Kind == record.OpApprove {
		return twin, nil
	}
	return a.bringBack(o)
}

// steeredGroup never lets an approval pass to a group that the user has not seen.
func (a *applier) steeredGroup(o *record.Op, invisible *record.Node) *record.Node {
	if o.Kind == record.OpApprove {
		return invisible
	}
	if other := a.groupCalled(o.Group.Title); other != nil {
		return other
	}
	if invisible != nil || o.Kind == record.OpMove {
		return invisible
	}
	group := record.NewGroup(o.ID, "", o.Group.Title)
	group.Rank = a.rankAt(group, record.Place{})
	a.left = append(a.left, group.ID)
	return group
}

// standIn gives the step that the agent has made in place of a dropped one: an open one if there is any.
func (a *applier) standIn(dropped, named *record.Node) (found *record.Node) {
	group := a.groupNamed(named)
	if group == nil {
		return nil
	}
	for _, likeness := range Likenesses(dropped) {
		a.looked += len(a.List(group.ID).Nodes)
		for _, n := range a.List(group.ID).Nodes {
			if n.Live() && (found == nil || !found.Open()) && a.likenessOf(n.Title) == likeness {
				found = n
			}
		}
	}
	return found
}

// bringBack gives a dropped step as the operation carries it, in its group but not yet stored.
func (a *applier) bringBack(o *record.Op) (*record.Node, *record.Refusal) {
	was := o.Record
	n := &record.Node{Kind: record.Step, ID: was.ID, Rank: was.Rank, CreatedAt: was.CreatedAt, UpdatedAt: was.UpdatedAt}
	n.Title, n.Note, n.Status, n.Pinned = was.Title, was.Note, record.Pending, true
	if refusal := record.First(n.CheckTexts(), a.checkFree(n.ID), a.checkNotBarred(o.Group.Title, n.Title)); refusal != nil {
		return nil, refusal
	}
	if refusal := a.enter(n, o.Group); refusal != nil {
		return nil, refusal
	}
	// If the operation is refused after all, the group must not be left without a step.
	a.left = append(a.left, n.Group)
	return n, nil
}
