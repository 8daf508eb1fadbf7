package agent

import (
	"slices"

	"github.com/chatplan/chatplan/plan/internal/history"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/rules"
	"github.com/chatplan/chatplan/plan/internal/text"
)

// A write's part in replacing tasks: which it loses, and the done work that it does not make again.

// noteLosses counts a group as lost if the write takes an open step from it, or would but for the step's pin.
func (w *writing) noteLosses() {
	for _, group := range w.Tree.VisibleGroups() {
		if w.merge || w.Tree.List(group.ID).Open() == 0 {
			continue
		}
		trial, existing := newWriting(w.Tools, false), w.Tree.List(group.ID).Live()
		var restated map[string]bool
		if target := w.named[group.ID]; target != nil {
			_, matches, _ := trial.match(new(*target), existing)
			restated = restatedBy(matches)
		}
		if trial.dropUnstated(existing, restated); len(trial.drops) > 0 {
			w.History.NoteLost(group, trial.replaced...)
		}
	}
}

// withoutDoneBefore leaves out the steps that are stated as done, and are done in a group that this one
// replaces, unless this one has such a step to spare for them to restate.
func (w *writing) withoutDoneBefore(target *target, existing []*record.Node) (stated []*record.Op) {
	if len(target.group.Replaces) == 0 {
		return target.stated
	}
	// surplus counts how many more steps of each likeness are stated than the group has, those with an id aside.
	surplus, byID := map[string]int{}, map[string]*record.Op{}
	for _, step := range target.stated {
		if n := w.Tree.Node(step.ID); n.Live() && n.Group == target.group.ID && byID[n.ID] == nil {
			byID[n.ID] = step
		} else if !isUsersItem(n) {
			surplus[text.Likeness(step.Title)]++
		}
	}
	for _, n := range existing {
		if byID[n.ID] == nil {
			surplus[text.Likeness(n.Title)]--
		}
	}
	for _, step := range target.stated {
		likeness, named := text.Likeness(step.Title), w.Tree.Node(step.ID)
		namesItsStep := byID[step.ID] == step || named.Live() && !named.Open() || isUsersItem(named)
		if step.Status == record.Done && surplus[likeness] > 0 && !namesItsStep {
			if done := w.doneIn(target.group.Replaces, likeness); done != nil {
				surplus[likeness]--
				w.doneBefore, target.grows = append(w.doneBefore, done), true
				continue
			}
		}
		stated = append(stated, step)
	}
	return stated
}

// isUsersItem takes what a stated id names, which may be nil. Such a step stays in the user's lane, and so is
// none of the group's.
func isUsersItem(n *record.Node) bool { return n.Live() && n.Kind == record.Own }

func (w *writing) doneIn(groups record.Names, likeness string) *record.Node {
	for _, id := range groups {
		if w.done[id] == nil {
			w.done[id] = map[string]*record.Node{}
			for _, n := range w.Tree.List(id).Live() {
				if n.Open() {
					continue
				}
				for _, likeness := range rules.Likenesses(n) {
					w.done[id][likeness] = n
				}
			}
		}
		if n := w.done[id][likeness]; n != nil {
			return n
		}
	}
	return nil
}

// settleTargets stores what the targets have inherited, once their steps are made.
func (w *writing) settleTargets(do rules.Do, targets []*target, claimed record.Names) *record.Refusal {
	if slices.ContainsFunc(w.places, func(o *record.Op) bool { return o.Group != nil }) {
		w.History.NoteLaidOut(claimed)
	}
	for _, target := range targets {
		// After a rewind, a task can be back in the place of one that had replaced it.
		isBack := slices.ContainsFunc(target.replaced, func(task *history.LostTask) bool { return task.Group.Replaces.Has(target.group.ID) })
		if !target.grows && !isBack {
			continue
		}
		if refusal := w.storeInherited(do, target); refusal != nil {
			return refusal
		}
		if !w.Tree.Visible(target.group.ID) && len(target.lasting.Replaces) > 0 {
			w.History.NoteUnmade(target.lasting)
		}
	}
	return nil
}
