package agent

import (
	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/rules"
	"github.com/chatplan/chatplan/plan/internal/text"
)

// writing resolves todo_write to the operations that lead from the plan as it is to the one stated.
type writing struct {
	*Tools
	merge bool
	// drops apply first, then places, which make and move steps. Only then is it known what holds cover,
	// and so which of the wishes can be granted.
	drops, places []*record.Op
	wishes        []wish
	// byID holds the items that a stated id has restated.
	byID map[string]bool
	// meant holds the id of the item that each stated step has come to mean.
	meant map[*record.Op]string
	findings

	// named holds the targets by their group's id, and states the likenesses of all their steps.
	named  map[string]*target
	states map[string]bool
	// These are for what the targets inherit. done holds the done steps of replaced groups, by group and likeness.
	patterns map[string]*pattern
	done     map[string]map[string]*record.Node
	carried  map[string]bool
	// retitled holds the ids that are stated with another title. Those steps are not carried over, since
	// the id would mean them only once they were there.
	retitled map[string]bool
	// newGroups holds the new groups that have a pattern, each with that one's rank.
	newGroups []*record.Node
}

func newWriting(t *Tools, merge bool) *writing {
	return &writing{
		Tools: t, merge: merge, byID: map[string]bool{}, meant: map[*record.Op]string{}, named: map[string]*target{},
		states: map[string]bool{}, done: map[string]map[string]*record.Node{}, carried: map[string]bool{}, retitled: map[string]bool{},
	}
}

// write is todo_write.
func (t *Tools) write(in *input, args json.Value, r *reply) *record.Refusal {
	stated, merge := in.outline(args)
	if in.refusal != nil {
		return in.refusal
	}
	w := newWriting(t, merge)
	present, targets := idsOf(t.Tree.VisibleGroups()), w.targets(stated)
	w.noteLosses()
	claimed := t.relate(targets)
	w.findPatterns(targets)
	order := w.resolve(targets, present)
	ch := t.change()
	ch.Partial = true
	paused, refusal := t.Tree.Compose(ch, func(do rules.Do) *record.Refusal {
		for _, o := range append(w.drops, w.places...) {
			if refusal := do(o); refusal != nil {
				return refusal
			}
		}
		return record.First(w.orderGroups(do, order, present), w.settleTargets(do, targets, claimed), w.grantWishes(do))
	})
	if refusal == nil {
		w.report(r, stated, paused)
	}
	return refusal
}

// targets merges the stated groups that mean the same one.
func (w *writing) targets(stated []*statedGroup) (targets []*target) {
	byTitle := map[string]*target{}
	for _, s := range stated {
		group := w.Tree.GroupFor(s.title)
		title := text.Fold(group.Title)
		if byTitle[title] == nil {
			byTitle[title] = w.newTarget(group)
			targets = append(targets, byTitle[title])
		}
		named := byTitle[title]
		if group.Reworded() { // Of two remembered namesakes, this one answers to both of the stated titles.
			named.group = group.Copy()
		}
		named.stated, w.named[group.ID] = append(named.stated, s.steps...), named
		for _, step := range s.steps {
			if n := w.Tree.Node(step.ID); n != nil && !rules.AnswersTo(n, step.Title) {
				w.retitled[n.ID] = true
			}
		}
	}
	return targets
}

// resolve gives the order of the groups. Those that are not named, but keep steps, come first (W2), or in
// a merge stay where they are (W9).
func (w *writing) resolve(targets []*target, present []string) []string {
	var named, order, staying []string
	keeps := map[string]bool{}
	for _, target := range targets {
		keeps[target.group.ID] = w.restate(target)
		if keeps[target.group.ID] {
			named = append(named, target.group.ID)
		}
	}
	for _, id := range present {
		kept, isNamed := keeps[id]
		if !isNamed && len(w.dropUnstated(w.Tree.List(id).Live(), nil)) > 0 {
			kept, order = true, append(order, id)
		}
		if kept {
			staying = append(staying, id)
		}
	}
	order = append(order, named...)
	if w.merge {
		order = weave(named, staying)
	}
	if w.Tree.OrderIsUsers("") {
		order = weave(w.usersOrder(staying), order)
	}
	return order
}

// restate resolves one named group, and reports whether it has any steps left.
func (w *writing) restate(target *target) bool {
	existing := w.Tree.List(target.group.ID).Live()
	stated, matches, exact := w.match(target, existing)
	restated, inherited := restatedBy(matches), w.inheritanceOf(target, existing)
	staying := w.dropUnstated(existing, restated)
	var steps []wish
	for i, step := range stated {
		if n := matches[i]; n != nil {
			steps = append(steps, w.wishFor(n, step))
		} else if made, ok := w.wishForUnmatched(target, step, inherited); ok {
			steps, restated[made.set.ID] = append(steps, made), true
		}
	}
	staying = inherited.among(staying, target.group)
	order := w.orderOf(target.group, steps, staying, restated, w.namesakes(staying, steps, exact))
	w.placeSteps(target, order, steps)
	if len(order) > 0 && inherited.pattern != nil && target.isNew {
		w.newGroups = append(w.newGroups, &record.Node{ID: target.group.ID, Rank: inherited.group.Rank})
	}
	return len(order) > 0
}

// dropUnstated drops the open steps that are not restated (W4), and gives the steps that stay. Done ones
// always do (W1).
func (w *writing) dropUnstated(existing []*record.Node, restated map[string]bool) (staying []*record.Node) {
	for _, n := range existing {
		switch {
		case w.carried[n.ID]:
			continue
		case restated[n.ID] || !n.Open() || w.merge || w.agent() != "" && n.Maker != w.agent():
		case n.Pinned:
			w.keepPinned(n)
		case rules.Taken(n, w.agent()):
			w.taken = append(w.taken, n)
		default:
			w.drops, w.replaced = append(w.drops, &record.Op{Kind: record.OpRemove, ID: n.ID}), append(w.replaced, n)
			continue
		}
		staying = append(staying, n)
	}
	return staying
}

// keepPinned is for a pinned step that the write does not restate.
func (w *writing) keepPinned(n *record.Node) {
	w.kept = append(w.kept, n)
	if !n.Omitted {
		w.drops = append(w.drops, &record.Op{Kind: record.OpOmit, ID: n.ID})
	}
}

// leavesOut reports whether the user has removed a step of that title (W5).
func (w *writing) leavesOut(group *record.Node, title string) bool {
	if barred := w.Tree.BarredStep(group.Title, title); barred != nil {
		w.skipped = append(w.skipped, barred)
	} else if barred := w.Tree.InheritedBar(group, title); barred != nil {
		w.inherited = append(w.inherited, barred)
	} else {
		return false
	}
	return true
}

func idsOf(nodes []*record.Node) []string {
	ids := make([]string, len(nodes))
	for i, n := range nodes {
		ids[i] = n.ID
	}
	return ids
}
