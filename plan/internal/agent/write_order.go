package agent

import (
	"slices"

	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/rules"
)

// orderOf gives the order of a group's steps: the done ones that are not restated, then those stated. An
// open one that stays without being restated follows the step that it followed, or leads the open ones.
func (w *writing) orderOf(group *record.Node, steps []wish, staying []*record.Node, restated map[string]bool, precedence rules.Precedence) []string {
	var followers, order, leader []string
	inPlace := w.merge || w.agent() != ""
	for i, n := range staying {
		switch {
		case restated[n.ID]:
		case !n.Open() && !inPlace:
			order = append(order, n.ID)
		case i == 0:
			leader = []string{n.ID}
		default:
			precedence.Add(staying[i-1].ID, n.ID)
			followers = append(followers, n.ID)
		}
	}
	for _, step := range steps {
		if n := w.Tree.Node(step.set.ID); inPlace || step.set.Status != record.Done && (n == nil || n.Open()) {
			order, leader = append(order, leader...), nil
		}
		order = append(order, step.set.ID)
	}
	// Wanting the followers first puts each right behind the step that it waits for.
	order = append(append(followers, order...), leader...)
	order = precedence.WithHolds(staying, order).Mend(order)
	if group.Ordered {
		order = precedence.Mend(weave(idsOf(staying), order))
	}
	return order
}

// weave adds to base the ids that only source has, each behind the one that it follows there. Those that
// follow none of base's come first.
func weave(base, source []string) []string {
	followers := make(map[string][]string, len(base))
	for _, id := range base {
		followers[id] = nil
	}
	last := ""
	for _, id := range source {
		if _, inBase := followers[id]; inBase {
			last = id
		} else {
			followers[last] = append(followers[last], id)
		}
	}
	woven := followers[""]
	for _, id := range base {
		woven = append(append(woven, id), followers[id]...)
	}
	return woven
}

// placesFor gives, by id, where each must go to reach an order. It leaves out those that stood in order
// before. Those behind the last of them get the zero place: the end.
func (w *writing) placesFor(order []string, stood func(id string) bool) map[string]record.Place {
	stays, lastStaying := make([]bool, len(order)), -1
	for i, id := range order {
		if stood(id) && (lastStaying < 0 || record.BySiblingOrder(w.Tree.Node(order[lastStaying]), w.Tree.Node(id)) < 0) {
			stays[i], lastStaying = true, i
		}
	}
	places := map[string]record.Place{}
	for i, id := range order {
		switch {
		case stays[i]:
		case i > lastStaying: // Behind what the user has removed from there.
			places[id] = record.Place{}
		case i == 0:
			places[id] = record.Place{First: true}
		default:
			places[id] = record.Place{After: order[i-1]}
		}
	}
	return places
}

// placeSteps makes the new steps, and moves the others.
func (w *writing) placeSteps(target *target, order []string, steps []wish) {
	creates := map[string]*record.Op{}
	for _, step := range steps {
		creates[step.set.ID] = step.create
	}
	places := w.placesFor(order, func(id string) bool { return creates[id] == nil && !w.carried[id] })
	for _, id := range order {
		if at, moves := places[id]; moves {
			o := creates[id]
			if o == nil {
				o = &record.Op{Kind: record.OpMove, ID: id}
			}
			if w.carried[id] {
				o.Group, o.HoldsGroup = target.group, target.inheritsHold
			}
			o.Place, w.places = at, append(w.places, o)
		}
	}
}

// orderGroups comes when the new groups stand at the end, in the order stated. A named agent's stay there.
func (w *writing) orderGroups(do rules.Do, order, present []string) *record.Refusal {
	if w.agent() != "" {
		return nil
	}
	// A new group may have merged with one that came back.
	order = slices.DeleteFunc(order, func(id string) bool { return !w.Tree.Visible(id) })
	stood := map[string]bool{}
	for _, id := range present {
		stood[id] = true
	}
	places := w.placesFor(order, func(id string) bool { return stood[id] })
	for i, id := range order {
		at, moves := places[id]
		if moves && at == (record.Place{}) {
			if moves = i > 0 && record.BySiblingOrder(w.Tree.Node(id), w.Tree.Node(order[i-1])) < 0; moves {
				at.After = order[i-1]
			}
		}
		if !moves {
			continue
		}
		if refusal := do(&record.Op{Kind: record.OpMove, ID: id, Place: at}); refusal != nil {
			return refusal
		}
	}
	return nil
}
