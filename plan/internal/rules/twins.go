package rules

import (
	"slices"
	"strconv"

	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/text"
)

// A step's twin is an open, alike step in its group that the user had not seen when they removed it, as when
// the agent regenerated meanwhile. The removal takes it out too, and a restore does not double it (T5).

// mostSpared bounds the list of alike steps that a removal names as seen. Past it, it takes no twin.
const mostSpared = 20

// likenessOf remembers text.Likeness, since every removal asks it of a whole group.
func (t *Tree) likenessOf(title string) string {
	likeness, known := t.likenesses[title]
	if !known {
		if len(t.likenesses) > t.NodeCount() || t.likenesses == nil {
			t.likenesses = map[string]string{}
		}
		likeness = text.Likeness(title)
		t.likenesses[title] = likeness
	}
	return likeness
}

// alikeSteps holds the ids of a group's steps, by likeness.
type alikeSteps map[string][]string

// alikeIn goes over the steps that are in the plan, or were until the removal with that number.
func (t *Tree) alikeIn(group string, removal int) alikeSteps {
	steps, alike := t.List(group).Nodes, alikeSteps{}
	t.looked += 2 * len(steps)
	for _, n := range steps {
		if n.Removal == 0 || n.Removal == removal {
			likeness := t.likenessOf(n.Title)
			alike[likeness] = append(alike[likeness], n.ID)
		}
	}
	return alike
}

// alikeTo gives the other steps of a group that answer to a step's titles, and that were in the plan when
// the change first asked.
func (a *applier) alikeTo(step *record.Node, group string) (others []*record.Node) {
	if a.alike[group] == nil {
		if a.alike == nil {
			a.alike = map[string]alikeSteps{}
		}
		a.alike[group] = a.alikeIn(group, a.removal)
	}
	for _, likeness := range Likenesses(step) {
		ids := a.alike[group][likeness]
		for _, id := range ids[:min(len(ids), 2*mostSpared)] {
			if n := a.Node(id); n != nil && id != step.ID {
				others = append(others, n)
			}
		}
	}
	return others
}

// spare makes a step's removal name the alike steps that this replica holds beside it.
func (t *Tree) spare(o *record.Op) {
	alike := t.alikeIn(o.Record.Group, 0)
	for _, likeness := range Likenesses(o.Record) {
		o.Spared = append(o.Spared, alike[likeness]...)
	}
	if len(o.Spared) > mostSpared {
		o.Spared = nil
	}
}

// removeTwins follows a step's removal. seen is the step as the user saw it.
func (a *applier) removeTwins(seen, removed *record.Node, held func(id string) bool) {
	if a.List(removed.Group).Total == 0 {
		return
	}
	for _, n := range a.alikeTo(seen, removed.Group) {
		if n.Live() && n.Open() && n.Origin == "" && !held(n.ID) {
			twin := n.Copy()
			// One that the user has steered stays on the list, or an undo would erase that.
			twin.Removed = record.Removed{Removal: removed.Removal, Barred: true, Unlisted: !n.Pinned}
			a.putRemoved(twin)
		}
	}
}

// noteAlone marks a removed step if nothing alike is left. Anything alike that appears there is then a twin.
func (a *applier) noteAlone(id string) {
	n := a.Node(id)
	if !slices.ContainsFunc(a.alikeTo(n, n.Group), (*record.Node).Live) {
		n = n.Copy()
		n.Alone = true
		a.put(n)
	}
}

// twinIsBack reports whether the plan has the twin of a removed step, in the group that it would return to.
func (a *applier) twinIsBack(removed *record.Node, group string) bool {
	return removed.Alone && removed.Open() &&
		slices.ContainsFunc(a.alikeTo(removed, group), func(n *record.Node) bool { return n.Live() && n.Open() })
}

// forgetTwins lifts the bars of the twins that went with a removal which is being undone.
func (a *applier) forgetTwins(removed *record.Node) {
	for _, id := range slices.Clone(a.unlistedSteps[strconv.Itoa(removed.Removal)]) {
		if n := a.Node(id); n.Group == removed.Group && (removed.WithGroup || AnswersTo(removed, n.Title)) {
			a.drop(n)
		}
	}
}
