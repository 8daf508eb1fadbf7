package rules

import (
	"github.com/chatplan/chatplan/plan/internal/rank"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/text"
)

// Which group a step goes into, and how long a group's record lasts.

// keptEmptyGroups bounds the groups that are remembered without a step.
const keptEmptyGroups = 100

// GroupFor gives the group that the agent means by a title, or else a new one for an operation to name.
// That one gets its record, and its real rank, with its first step.
func (t *Tree) GroupFor(title string) *record.Node {
	if group := t.groupCalled(title); group != nil {
		return group
	}
	return record.NewGroup(t.NewID(), rank.Nth(0), title)
}

// groupCalled gives the group in the plan whose title matches, else one that had the title before the user
// renamed it. Failing those it gives one that has left the plan and is remembered, so that the agent does
// not shake off the user's word by dropping a group and making it again.
func (t *Tree) groupCalled(title string) (found *record.Node) {
	if group := t.GroupTitled(title); group != nil {
		return group
	}
	for _, ids := range [...][]string{t.titled[text.Fold(title)], t.renamedGroups[text.Likeness(title)]} {
		for _, id := range ids {
			if t.Visible(id) {
				return t.Node(id)
			}
			if found == nil && outlastsSteps(t.Node(id)) {
				found = t.Node(id)
			}
		}
	}
	if found != nil && t.GroupTitled(found.Title) != nil {
		return t.GroupTitled(found.Title)
	}
	return found
}

// groupNamed gives this replica's record of a group that an operation names, or nil.
func (t *Tree) groupNamed(named *record.Node) *record.Node {
	group := t.Node(named.ID)
	if group != nil && t.Visible(named.ID) {
		return group
	}
	if group == nil {
		if called := t.groupCalled(named.Title); called != nil && (t.Visible(called.ID) || called.SteeredItself()) {
			return called
		}
		return nil
	}
	if match := t.GroupTitled(group.Title); match != nil {
		return match
	}
	return group
}

// enter gives a step its group: the one in the plan whose title matches, else the one with the named
// one's id, else a new one at the end. So no two groups in the plan ever match (M5).
func (a *applier) enter(step, named *record.Node) *record.Refusal {
	group := a.groupNamed(named)
	if group == nil && named.ID != step.ID {
		// The user's word on a group comes only by steering, or with a whole record.
		group = record.NewGroup(named.ID, "", named.Title)
		group.Held, group.HoldCount, group.Replaces = named.Held, named.HoldCount, named.Replaces
		group.Rank = a.rankAt(group, record.Place{})
		a.put(group)
	}
	if group == nil || group.Kind != record.Group {
		return idTaken(named.ID)
	}
	retitled := group.ID == named.ID && group.Title != named.Title
	if retitled && !group.Reworded() && !named.Reworded() {
		return idTaken(named.ID)
	}
	if !a.Visible(group.ID) && !a.emptied[group.ID] {
		a.arrived = with(a.arrived, group.ID)
	}
	step.Group = group.ID
	return nil
}

// outlastsSteps reports whether a group carries the user's word: a wording, a place or a hold.
func outlastsSteps(group *record.Node) bool { return group.SteeredItself() || group.Held }

// forgetEmptyGroups keeps, through a rewind, only what the user did to the group itself.
func (a *applier) forgetEmptyGroups() {
	for _, id := range a.left {
		if group := a.Node(id); group != nil && a.lists[id] == nil && !group.SteeredItself() && (a.rewinds || !outlastsSteps(group)) {
			a.setNode(id, nil)
		}
	}
	for i := 0; i < len(a.groups) && len(a.groups)-len(a.lists) > keptEmptyGroups; {
		if id := a.groups[i].ID; a.lists[id] == nil {
			a.setNode(id, nil)
		} else {
			i++
		}
	}
}
