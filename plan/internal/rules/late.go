package rules

import (
	"slices"

	"github.com/chatplan/chatplan/plan/internal/record"
)

// An edit can arrive by sync after the agent has changed the plan. It then has the effect that it would have
// had on time, or is refused (D3).

// saw gives what an operation of the user's must carry of the plan that it has just been made on.
func (t *Tree) saw(o *record.Op) []*record.Sighting {
	n := t.Node(o.ID)
	switch {
	case n.Kind == record.Own:
	case o.Kind == record.OpHold:
		return t.sightPlan(func(other *record.Node) bool { return other == n })
	case o.Kind == record.OpApprove || o.Kind == record.OpMove && n.Kind == record.Step || o.Kind == record.OpRemove && n.Held:
		return t.sightGroup(t.Node(o.Group.ID), isHeld)
	}
	return nil
}

// steered gives the node that an operation is about. If the agent has dropped that, it is about the successor,
// or else brings the step back (S13).
func (a *applier) steered(o *record.Op) (*record.Node, *record.Refusal) {
	n := a.Node(o.ID)
	switch {
	case n.Live() || n != nil && a.Visible(n.ID):
		return n, nil
	case o.Group == nil || n != nil && n.Kind != record.Group || o.Record != nil && o.Record.Kind != record.Step:
		return a.Find(record.User, "id", o.ID)
	case o.Record == nil:
		return a.steeredGroup(o, n)
	}
	successor := a.successor(o.Record, o.Group)
	switch {
	case isOutdated(o, o.Record, successor != nil):
		return nil, planChanged()
	case successor != nil:
		return successor, nil
	}
	return a.bringBack(o)
}

// steeredGroup is steered for a group that has left the plan. remembered is its record, if it has one.
func (a *applier) steeredGroup(o *record.Op, remembered *record.Node) (*record.Node, *record.Refusal) {
	group := a.groupCalled(o.Group.Title)
	if o.Kind == record.OpMove && (group == nil || !a.Visible(group.ID)) {
		group = a.onlyRelative(o.Group)
	}
	switch {
	case isOutdated(o, o.Group, group != nil && a.Visible(group.ID)):
		return nil, planChanged()
	case group != nil:
		return group, nil
	case remembered != nil:
		return remembered, nil
	}
	group = record.NewGroup(o.ID, "", o.Group.Title)
	group.Rank, group.Replaces = a.rankAt(group, record.Place{}), o.Group.Replaces
	a.left = append(a.left, group.ID)
	return group, nil
}

// isOutdated is for an operation on a node that is gone. A move needs a successor. So does an approval, and it
// passes on only if the hold was the user's own, which has then just passed to the successor itself.
func isOutdated(o *record.Op, seen *record.Node, hasSuccessor bool) bool {
	return o.Kind == record.OpMove && !hasSuccessor || o.Kind == record.OpApprove && (!hasSuccessor || !seen.Pinned)
}

func (t *Tree) onlyRelative(named *record.Node) *record.Node {
	if groups := t.relatives(named, nil); len(groups) == 1 {
		return groups[0]
	}
	return nil
}

// bringBack gives a dropped step as the operation carries it, in its group but not yet stored.
func (a *applier) bringBack(o *record.Op) (*record.Node, *record.Refusal) {
	was := o.Record
	n := &record.Node{Kind: record.Step, ID: was.ID, Rank: was.Rank, CreatedAt: was.CreatedAt, UpdatedAt: was.UpdatedAt}
	n.Title, n.Note, n.Status, n.Pinned, n.Omitted = was.Title, was.Note, record.Pending, true, true
	if refusal := record.First(n.CheckTexts(), a.checkFree(n.ID), a.checkTitleNotBarred(o.Group.Title, n.Title)); refusal != nil {
		return nil, refusal
	}
	if refusal := a.enter(n, o.Group); refusal != nil {
		return nil, refusal
	}
	// If the operation is refused after all, the group must not be left without a step.
	a.left = append(a.left, n.Group)
	a.watchUsersEdit(o) // It may have been dropped from under a hold.
	return n, nil
}

// siblingFor gives the id of what n is to go before: the one that a move names, or its successor, or "".
func (a *applier) siblingFor(n *record.Node, o *record.Op) string {
	named := a.Node(o.Before)
	if named != nil && named.Kind == n.Kind && named.Group == n.Group && (n.Kind == record.Step || a.Visible(named.ID)) {
		return named.ID
	}
	if n.Kind == record.Group {
		if group := a.onlyRelative(&record.Node{ID: o.Before}); group != nil {
			return group.ID
		}
		return ""
	}
	seen := slices.IndexFunc(o.Saw, func(s *record.Sighting) bool { return s.ID == o.Before })
	a.looked += len(a.List(n.Group).Nodes)
	for _, other := range a.List(n.Group).Live() {
		if seen >= 0 && a.wordingOf(other.Title) == o.Saw[seen].Wording {
			return other.ID
		}
	}
	return ""
}

// holdSuccessors has a hold cover what the agent has laid out since the user saw the plan, as it would have had
// the hold come first.
func (a *applier) holdSuccessors(held *record.Node, o *record.Op) {
	if len(o.Saw) == 0 {
		return
	}
	c, earlier := newCovering(o.Saw), a.recallLetGo()
	hasLetGo := slices.ContainsFunc(o.Saw, func(s *record.Sighting) bool {
		return s.Cover > record.Free && (a.Node(s.ID) == nil || a.Node(s.ID).Omitted)
	})
	c.laysOut, c.unchecked, c.owed = hasLetGo, true, hasLetGo || earlier.Owed
	c.holds, c.holdGone = a.holdsInForce().With(held.ID), earlier.HoldGone
	c.sightings = append(withoutFree(earlier.Steps), c.sightings...) // They stay remembered.
	a.cover = c
	if held.Kind != record.Group || !hasLetGo {
		return
	}
	for _, group := range a.relatives(o.Group, a.Node(held.ID)) {
		if a.hasUnseenStep(group) {
			a.holdGroup(group)
		}
	}
}

func (a *applier) hasUnseenStep(group *record.Node) bool {
	return slices.ContainsFunc(a.List(group.ID).Nodes, func(n *record.Node) bool {
		_, seen := a.cover.byID[n.ID]
		return n.Live() && n.Open() && !seen
	})
}

// isHoldSeen reports whether a node's hold is the one that an approval was given for.
func isHoldSeen(held *record.Node, o *record.Op) bool {
	seen := o.Record
	if held.Kind == record.Group {
		seen = o.Group
	}
	return seen == nil || seen.HoldCount == held.HoldCount && AnswersTo(seen, held.Title)
}

// freeingOnlySeen applies an approval or a move. It takes that back if it frees a step of the group in a wording
// that the user did not see come free.
func (a *applier) freeingOnlySeen(o *record.Op, steered *record.Node, apply func() *record.Refusal) *record.Refusal {
	group := steered
	if steered.Kind != record.Group {
		group = a.Node(steered.Group)
	}
	if len(o.Saw) == 0 || group == nil { // It is on time, or about no step.
		return apply()
	}
	start, before := a.ledger.Savepoint(), newCovering(a.sightGroup(group, isHeld))
	if refusal := apply(); refusal != nil {
		return refusal
	}
	seenFree := map[string]bool{}
	for _, s := range o.Saw {
		seenFree[s.Wording] = seenFree[s.Wording] || s.Cover == record.Free
	}
	for _, n := range a.List(group.ID).Live() {
		if before.byID[n.ID] > record.Free && a.HoldOn(n) == nil && !seenFree[a.wordingOf(n.Title)] {
			a.ledger.Rollback(start)
			return planChanged()
		}
	}
	return nil
}
