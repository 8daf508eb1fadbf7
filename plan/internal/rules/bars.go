package rules

import (
	"slices"

	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/text"
)

// BarredStep gives the step that the user removed, open, if the agent would be bringing it back (A4): its
// title and its group's are alike to these (T2). Former titles count on both sides.
func (t *Tree) BarredStep(group, title string) *record.Node {
	if len(t.bars) == 0 {
		return nil
	}
	byGroup := t.bars[text.Likeness(title)]
	if len(byGroup) == 0 {
		return nil
	}
	titles := []string{group}
	if called := t.groupCalled(group); called != nil {
		titles = append(titles, called.Titles()...)
		if !t.Visible(called.ID) { // Several that have left the plan may answer to the title.
			for _, id := range t.renamedGroups[text.Likeness(group)] {
				titles = append(titles, t.Node(id).Titles()...)
			}
		}
	}
	for _, title := range titles {
		if id := firstIn(byGroup, t.alikeGroups[text.Likeness(title)]); id != "" {
			return t.Node(byGroup[id][0])
		}
	}
	return nil
}

// firstIn gives the first of some sorted ids that is a key, or "". Either side may be long, so it walks the shorter.
func firstIn(keys idSets, ids []string) (first string) {
	if len(ids) <= len(keys) {
		for _, id := range ids {
			if keys[id] != nil {
				return id
			}
		}
		return ""
	}
	for id := range keys {
		if _, found := slices.BinarySearch(ids, id); found && (first == "" || id < first) {
			first = id
		}
	}
	return first
}

// InheritedBar is BarredStep for the groups that this one replaces. A rewind or a write can go back to a
// replaced group, so the bars of those that replace this one count too.
func (t *Tree) InheritedBar(group *record.Node, title string) *record.Node {
	return t.firstBar(title, func(from string) bool { return related(group, t.Node(from)) })
}

// BarredAnywhere gives a step with an alike title that the user removed, open, from any group.
func (t *Tree) BarredAnywhere(title string) *record.Node {
	return t.firstBar(title, func(string) bool { return true })
}

func (t *Tree) firstBar(title string, counts func(group string) bool) *record.Node {
	if len(t.bars) == 0 {
		return nil
	}
	first := ""
	for group, steps := range t.bars[text.Likeness(title)] {
		t.looked++
		if (first == "" || steps[0] < first) && counts(group) {
			first = steps[0]
		}
	}
	return t.Node(first)
}

// CheckNoBarHolds is checkNotBarred for inherited bars too.
func (t *Tree) CheckNoBarHolds(named *record.Node, title string) *record.Refusal {
	if step := t.InheritedBar(named, title); step != nil {
		return wasRemoved(step, "title")
	}
	return t.checkNotBarred(named, title)
}

// checkMayLayOut is for the title that an agent's operation gives a step.
func (t *Tree) checkMayLayOut(named *record.Node, o *record.Op) *record.Refusal {
	if o.Insists {
		return t.checkNotBarred(named, o.Title)
	}
	return t.CheckNoBarHolds(named, o.Title)
}

// checkNotBarred refuses a title that is barred in the group that an operation names.
func (t *Tree) checkNotBarred(named *record.Node, title string) *record.Refusal {
	if group := t.groupNamed(named); group != nil {
		named = group
	}
	return t.checkTitleNotBarred(named.Title, title)
}

func (t *Tree) checkTitleNotBarred(group, title string) *record.Refusal {
	if step := t.BarredStep(group, title); step != nil {
		return wasRemoved(step, "title")
	}
	return nil
}
