package rules

import (
	"slices"
	"strconv"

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
	if n.Kind == record.Own {
		return []*record.Op{{Kind: record.OpRemove, ID: n.ID}}
	}
	var ops []*record.Op
	group, steps := t.Node(n.Group), []*record.Node{n}
	if n.Kind == record.Group {
		group, steps = n, t.List(n.ID).Live()
		ops = append(ops, &record.Op{Kind: record.OpRemove, ID: n.ID, Group: n})
	}
	var held alikeSteps
	if t.ledger.Head.Client != "" {
		held = t.lineageOf(group, group)
	}
	for _, step := range steps {
		o := &record.Op{Kind: record.OpRemove, ID: step.ID, Group: group, Record: step}
		if alike := held.to(step); len(alike) <= mostAlike {
			o.Spared = alike
		}
		ops = append(ops, o)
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
	case n == nil || n.Kind == record.Dropped:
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
	withGroup := o.ID != a.change.Ops[0].ID
	if o.Record != nil && o.Record.Kind == record.Step {
		return a.removeStep(o, withGroup)
	}
	targets := a.targets(o)
	if o.Status == record.Done && slices.ContainsFunc(targets, a.outlastsClearing) {
		return nil
	}
	if !withGroup && len(targets) > 0 && targets[0].ID != o.ID {
		a.removedGroup = a.Node(targets[0].Group)
	}
	for _, n := range targets {
		if n.Live() {
			a.markRemoved(n, record.Removed{WithGroup: n.Kind == record.Step && (withGroup || n.ID != o.ID), Barred: n.Open()})
		}
	}
	return nil
}

// removeStep removes the step that the operation carries, and those that the agent has since made in its place.
func (a *applier) removeStep(o *record.Op, withGroup bool) (refusal *record.Refusal) {
	seen, n := o.Record, a.Node(o.ID)
	if !withGroup {
		a.watchUsersEdit(o) // It may hold up steps that the user did not see come free.
	}
	wasSeen := func(id string) bool { return slices.Contains(o.Spared[:min(len(o.Spared), mostAlike)], id) }
	// With no list of the steps that were seen, only the step's absence shows that the agent has been at work.
	hasSuccessors := seen.Open() && (n == nil || len(o.Spared) > 0)
	if n == nil {
		if n, refusal = a.droppedStep(o); refusal != nil {
			return refusal
		}
		for _, other := range a.successors(seen, o.Group) {
			switch {
			case withGroup && other.WithGroup && other.Removal == a.removal:
				// That one has gone with the group and stands for it, or a restore would bring back both.
				a.markRemoved(other, record.Removed{WithGroup: true, Barred: other.Barred || seen.Open()})
				a.markRemoved(n, record.Removed{Barred: seen.Open(), Unlisted: true}) // So that no refill brings it back.
				return nil
			case !withGroup && hasSuccessors && other.Live() && !other.Open() && !wasSeen(other.ID):
				return isFinished(other)
			}
		}
	}
	if n.Kind != record.Step {
		return idTaken(o.ID)
	}
	if n.Live() || n.Removal == a.removal {
		how := record.Removed{WithGroup: withGroup, Barred: seen.Open() || n.Open()}
		if !AnswersTo(n, seen.Title) && record.CheckTitle("", seen.Title) == nil {
			how.SeenAs = seen.Title
		}
		a.markRemoved(n, how)
	}
	if hasSuccessors {
		a.removeSuccessors(seen, o.Group, wasSeen)
	}
	return nil
}

// markRemoved gives an item this change's number, unless the mark has one. Only a step is barred.
func (a *applier) markRemoved(old *record.Node, how record.Removed) {
	n := old.Copy()
	n.Removed = how
	n.Barred = how.Barred && n.Kind == record.Step
	if n.Removal == 0 {
		n.Removal = a.removal
	}
	if n.Status == record.InProgress {
		n.Status, n.UpdatedAt = record.Pending, a.change.At
	}
	a.put(n)
}

// droppedStep gives the step that a removal carries, in its group but not yet stored. The user vouches for
// its texts and their own ticks, but not for the agent's work on it.
func (a *applier) droppedStep(o *record.Op) (*record.Node, *record.Refusal) {
	n := o.Record.WithoutEvidence()
	n.Removed, n.Status, n.Blocked, n.Skipped = record.Removed{}, record.Pending, false, false
	n.Agent, n.Links, n.Maker = "", "", ""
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
	if isFirst := a.lineages[o.Group.ID] == nil; refusal == nil && isFirst && n.Group != o.Group.ID {
		a.takeOverRelatives(a.Node(n.Group), o.Group)
	}
	return n, refusal
}

func (a *applier) restore(o *record.Op) *record.Refusal {
	if trace := a.TraceOf(o.ID); trace != nil && a.Node(o.ID) == nil {
		return a.restoreDropped(trace)
	}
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

// bringIn puts a removed step back as n, and lifts the bars of the successors that went with it.
func (a *applier) bringIn(removed, n *record.Node) {
	a.rejoin(n)
	a.put(n)
	for _, id := range slices.Clone(a.unlistedSteps[strconv.Itoa(removed.Removal)]) {
		if other := a.Node(id); removed.WithGroup || AnswersTo(removed, other.Title) {
			a.drop(other)
		}
	}
}

// rejoin moves a step that comes back into a matching group, if its own has left the plan.
func (a *applier) rejoin(step *record.Node) {
	if match := a.GroupTitled(a.Node(step.Group).Title); match != nil && match.ID != step.Group {
		step.Group = match.ID
		step.Rank = a.rankAt(step, record.Place{})
	}
}

func (a *applier) forgetOldRemovals() {
	// Finished work gives up its room first, or a few clearings would lift every bar.
	a.forgetRemovalsWhile(a.removalsTooLarge, true)
	a.forgetRemovalsWhile(func() bool { return len(a.removals) > keptRemovals || a.removalsTooLarge() }, false)
}

func (a *applier) removalsTooLarge() bool {
	return a.removedItems > keptRemovedItems || a.removedText > keptRemovedText || a.isOverBudget()
}

// forgetRemovalsWhile forgets whole removals, oldest first. With onlyFinished it passes over those that took
// open work, and over this change's own.
func (a *applier) forgetRemovalsWhile(tooMany func() bool, onlyFinished bool) {
	if !tooMany() {
		return
	}
	var removed []*record.Node
	spared := map[int]bool{a.removal: onlyFinished}
	for _, n := range a.EveryNode() {
		if n.Removal > 0 {
			removed = append(removed, n)
			spared[n.Removal] = spared[n.Removal] || onlyFinished && (n.Open() || n.Barred)
		}
	}
	rank.Sort(removed, func(a, b *record.Node) int { return a.Removal - b.Removal })
	for i, n := range removed {
		if i > 0 && n.Removal != removed[i-1].Removal && !tooMany() {
			break
		}
		if !spared[n.Removal] {
			a.drop(n)
		}
	}
}
