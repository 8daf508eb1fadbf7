package agent

import (
	"slices"

	"github.com/chatplan/chatplan/plan/internal/history"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/rules"
	"github.com/chatplan/chatplan/plan/internal/text"
)

// A model that lays out its plan again often rewords it. So which task replaces which goes by what happened:
// one that an agent makes replaces those that have just been lost (D1).

// target is a group that a call names, with all the steps that it states for it.
type target struct {
	// group is a copy, with what the group inherits.
	group  *record.Node
	stated []*record.Op
	// isNew says that the group is not in the plan, and grows that the call states steps which it lacks.
	isNew, grows bool
	// replaced holds the lost tasks that it replaces directly, and inheritsHold says that one of them is held.
	replaced     []*history.LostTask
	inheritsHold bool
	// lasting is the group with what it has from lost tasks alone, which must be remembered if it gets no step.
	lasting *record.Node
}

func (t *Tools) newTarget(group *record.Node) *target {
	return &target{group: group.Copy(), isNew: !t.Tree.Visible(group.ID)}
}

// legacy is some lost tasks, and what they leave to a group that replaces them.
type legacy struct {
	tasks   []*history.LostTask
	lineage record.Names
	held    bool
}

func (t *Tools) legacyOf(tasks []*history.LostTask) legacy {
	left := legacy{tasks: tasks}
	var lists []record.Names
	for _, task := range tasks {
		group := t.presentState(task)
		lists = append(lists, task.Group.Replaces, group.Replaces, t.Tree.BarringReplacements(group), record.Names{group.ID})
		left.held = left.held || group.Held
	}
	left.lineage = t.Tree.Lineage(lists...)
	return left
}

// presentState gives a lost task's group as the user has steered it since, if it still has a record.
func (t *Tools) presentState(task *history.LostTask) *record.Node {
	if group := t.Tree.Node(task.Group.ID); group != nil && group.Kind == record.Group {
		return group
	}
	return task.Group
}

// relate finds what each target replaces. It gives the ids of the lost tasks that a new one has claimed by
// an alike title.
func (t *Tools) relate(targets []*target) (claimed record.Names) {
	lost, named := t.History.Lost(), map[string]bool{}
	namesakes := t.namesakesAmong(lost, targets)
	for i, target := range targets {
		named[target.group.ID] = true
		for _, task := range namesakes[i] {
			claimed = claimed.With(task.Group.ID)
		}
	}
	var unclaimed, vanished []*history.LostTask
	for _, task := range lost {
		if !awaitsReplacement(task) || claimed.Has(task.Group.ID) {
			continue
		}
		unclaimed = append(unclaimed, task)
		if !task.Answered && !named[task.Group.ID] {
			vanished = append(vanished, task)
		}
	}
	forNew, forPresent, removedWhole := t.legacyOf(unclaimed), t.legacyOf(vanished), t.removedWhole(named)
	forPresent.held = false // The task is not in their place, though their steps may have been merged into it.
	for i, target := range targets {
		if !target.isNew {
			t.inherit(target, forPresent)
		} else if !slices.ContainsFunc(namesakes[i], awaitsReplacement) {
			t.inherit(target, forNew)
		}
		t.inherit(target, t.legacyOf(namesakes[i]))
		target.lasting = target.group.Copy()
		target.lasting.Held = target.group.Held || target.inheritsHold
		if target.isNew {
			t.inherit(target, legacy{lineage: t.Tree.RemovedNamesakes(target.group.Title)})
			t.inherit(target, t.legacyOf(removedWhole.repeatedBy(target)))
		}
	}
	return claimed
}

func awaitsReplacement(task *history.LostTask) bool { return !task.Claimed && !task.Unmade }

// namesakesAmong gives, for each target that is new, the lost tasks with an alike title. It passes over one that
// another has replaced, since the model gave up that title.
func (t *Tools) namesakesAmong(lost []*history.LostTask, targets []*target) [][]*history.LostTask {
	replaced, byTitle := map[string]bool{}, map[string][]*history.LostTask{}
	for _, task := range lost {
		for _, id := range task.Group.Replaces {
			replaced[id] = replaced[id] || !task.Unmade
		}
	}
	for _, task := range lost {
		for _, likeness := range rules.Likenesses(t.presentState(task)) {
			if task.Unmade || !replaced[task.Group.ID] {
				byTitle[likeness] = append(byTitle[likeness], task)
			}
		}
	}
	namesakes := make([][]*history.LostTask, len(targets))
	for i, target := range targets {
		if target.isNew {
			namesakes[i] = byTitle[text.Likeness(target.group.Title)]
		}
	}
	return namesakes
}

func (t *Tools) inherit(target *target, left legacy) {
	if group := target.group; len(left.lineage) > 0 {
		group.Replaces = t.Tree.Lineage(group.Replaces, left.lineage.Without(record.Names{group.ID}))
	}
	if target.replaced == nil {
		target.replaced = left.tasks
	}
	target.inheritsHold = target.inheritsHold || left.held
}

// removedTasks holds the tasks that the user has removed whole, by the likenesses of their steps.
type removedTasks map[string][]*history.LostTask

func (t *Tools) removedWhole(named map[string]bool) removedTasks {
	removed := removedTasks{}
	for _, group := range t.History.RemovedWhole() {
		task := &history.LostTask{Group: group}
		for _, n := range t.Tree.List(group.ID).Nodes {
			for _, likeness := range rules.Likenesses(n) {
				if !named[group.ID] && !slices.Contains(removed[likeness], task) {
					removed[likeness] = append(removed[likeness], task)
				}
			}
		}
	}
	return removed
}

// repeatedBy goes by the steps, since nothing was lost and the next task is as likely to be another ask (T3).
func (removed removedTasks) repeatedBy(target *target) (tasks []*history.LostTask) {
	if len(removed) == 0 {
		return nil
	}
	shared := map[*history.LostTask]int{}
	for _, step := range target.stated {
		for _, task := range removed[text.Likeness(step.Title)] {
			if shared[task]++; shared[task] == max(2, len(target.stated)/2+1) {
				tasks = append(tasks, task)
			}
		}
	}
	return tasks
}

// holdsGroup reports whether making a step in the target holds it.
func (t *Tools) holdsGroup(target *target) bool {
	return target.inheritsHold || t.History.UnderReview(target.group.ID)
}

// mayInsist reports whether a call for one step may give it a title whose bar its group has inherited. It may in
// a later turn than the removal's, since the user may have asked for the step again.
func (t *Tools) mayInsist(group *record.Node, title string) bool {
	step := t.Tree.InheritedBar(group, title)
	return step != nil && !t.History.RemovedInTurn(step)
}

// storeInherited brings the record of a target that is in the plan up to what it has inherited.
func (t *Tools) storeInherited(do rules.Do, target *target) *record.Refusal {
	group, stored := target.group, t.Tree.Node(target.group.ID)
	if !t.Tree.Visible(group.ID) || slices.Equal(stored.Replaces, group.Replaces) && stored.Ordered == group.Ordered {
		return nil
	}
	return do(&record.Op{Kind: record.OpReplace, ID: group.ID, Group: group})
}
