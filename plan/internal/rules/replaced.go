package rules

import (
	"slices"

	"github.com/chatplan/chatplan/plan/internal/record"
)

// A group's Replaces says whose place it has taken. A step's successors are the alike steps in its group, or in
// one related to that, which the agent has made in its place.

// mostAlike bounds the alike steps that are looked at for one step, and that its removal names as seen.
const mostAlike = 40

// related reports whether one of two groups replaces the other.
func related(a, b *record.Node) bool { return a.Replaces.Has(b.ID) || b.Replaces.Has(a.ID) }

// Lineage joins lists of replaced groups, newest last. Past the limit it forgets the oldest of those from which
// the user has removed nothing, and only then the oldest of the others.
func (t *Tree) Lineage(lists ...record.Names) (all record.Names) {
	listed := map[string]bool{}
	for _, list := range lists {
		for _, id := range list {
			if !listed[id] {
				listed[id], all = true, append(all, id)
			}
		}
	}
	var kept record.Names
	excess := len(all) - record.MaxReplaces
	for _, id := range all {
		if excess > 0 && t.List(id).Barred == 0 {
			excess--
		} else {
			kept = append(kept, id)
		}
	}
	return kept.Newest(record.MaxReplaces)
}

// RemovedNamesakes gives the groups outside the plan that are alike to a title and bar a step, and those that
// they replace.
func (t *Tree) RemovedNamesakes(title string) (ids record.Names) {
	for _, id := range t.alikeGroups[t.likenessOf(title)] {
		if !t.Visible(id) && t.List(id).Barred > 0 {
			ids = append(append(ids, t.Node(id).Replaces...), id)
		}
	}
	return ids
}

// BarringReplacements gives the groups that replace one, and that bar a step.
func (t *Tree) BarringReplacements(replaced *record.Node) (ids record.Names) {
	for _, group := range t.groups {
		if t.List(group.ID).Barred > 0 && group.Replaces.Has(replaced.ID) {
			ids = append(ids, group.ID)
		}
	}
	return ids
}

// noteReplaces adds to a group what a write has found that it replaces, and the user's order with that.
func (a *applier) noteReplaces(named *record.Node) {
	if named == nil {
		return
	}
	if old := a.groupNamed(named); old != nil && old.Kind == record.Group {
		group := old.Copy()
		group.Replaces = a.Lineage(old.Replaces, named.Replaces.Without(record.Names{old.ID}))
		group.Ordered = old.Ordered || named.Ordered
		a.put(group)
	}
}

// carryOver moves an open step that the user has made their own into the group that replaces its own.
func (a *applier) carryOver(old *record.Node, o *record.Op) *record.Refusal {
	if old.Kind != record.Step || !old.Pinned || !old.Open() {
		return nil // Another replica was first.
	}
	n := old.Copy()
	if refusal := a.enter(n, o.Group); refusal != nil {
		return refusal
	}
	if o.HoldsGroup {
		a.holdGroup(a.Node(n.Group))
	}
	if n.Group != old.Group { // Within a group, only a plain move keeps to the holds and the user's order.
		n.Rank = a.rankAt(n, o.Place)
		a.put(n)
	}
	return nil
}

// relatives gives the groups in the plan that a named one is related to. own is what that is here, or nil.
func (t *Tree) relatives(named, own *record.Node) (groups []*record.Node) {
	t.looked += len(t.groups)
	for _, group := range t.VisibleGroups() {
		if group != own && (related(group, named) || own != nil && related(group, own)) {
			groups = append(groups, group)
		}
	}
	return groups
}

// takeOverRelatives is for a group that stands for the named one, and so gets its removed steps.
func (a *applier) takeOverRelatives(group, named *record.Node) {
	n := group.Copy()
	for _, relative := range a.relatives(named, group) {
		n.Replaces = a.Lineage(n.Replaces, record.Names{relative.ID})
	}
	a.put(n)
}

// alikeSteps holds the ids of steps, by likeness.
type alikeSteps map[string][]string

// to gives those that answer to any of a step's titles.
func (alike alikeSteps) to(step *record.Node) (ids []string) {
	for _, likeness := range Likenesses(step) {
		ids = append(ids, alike[likeness][:min(len(alike[likeness]), mostAlike+1)]...)
	}
	return ids
}

// lineageOf gives the steps of a named group, removed ones too, and then those of its relatives.
func (t *Tree) lineageOf(named, own *record.Node) alikeSteps {
	alike, groups := alikeSteps{}, t.relatives(named, own)
	if own != nil {
		groups = append([]*record.Node{own}, groups...)
	}
	for _, group := range groups {
		t.looked += 2 * len(t.List(group.ID).Nodes)
		for _, n := range t.List(group.ID).Nodes {
			likeness := t.likenessOf(n.Title)
			alike[likeness] = append(alike[likeness], n.ID)
		}
	}
	return alike
}

// successors gives the other steps that are alike to one of a named group's, as of when the change first asked.
func (a *applier) successors(step, named *record.Node) (others []*record.Node) {
	if a.lineages == nil {
		a.lineages = map[string]alikeSteps{}
	}
	if a.lineages[named.ID] == nil {
		own := a.removedGroup
		if own == nil {
			own = a.groupNamed(named)
		}
		a.lineages[named.ID] = a.lineageOf(named, own)
	}
	for _, id := range a.lineages[named.ID].to(step) {
		if n := a.Node(id); n != nil && id != step.ID {
			others = append(others, n)
		}
	}
	return others
}

// successor gives the first that is open, or else one that is done, or nil.
func (a *applier) successor(step, named *record.Node) *record.Node {
	others := slices.DeleteFunc(a.successors(step, named), func(n *record.Node) bool { return !n.Live() })
	if len(others) == 0 {
		return nil
	}
	return others[max(0, slices.IndexFunc(others, (*record.Node).Open))]
}

// removeSuccessors takes out, with a step that has been removed, the open ones that its remover had not seen (T5).
func (a *applier) removeSuccessors(step, named *record.Node, wasSeen func(id string) bool) {
	for _, n := range a.successors(step, named) {
		if n.Live() && n.Open() && n.Origin == "" && !wasSeen(n.ID) {
			// One that the user has steered stays on the list, or an undo would erase that.
			a.markRemoved(n, record.Removed{Removal: a.Node(step.ID).Removal, Barred: true, Unlisted: !n.Pinned})
		}
	}
}
