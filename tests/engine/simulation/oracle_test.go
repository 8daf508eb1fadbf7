package simulation_test

import (
	"slices"

	"github.com/chatplan/chatplan/tests/engine/conformance"
)

// oracle holds what the user has decided, in terms of work. Each way in which it lets a decision go is one that
// docs/rules.md states, under the label given here.
type oracle struct {
	// covered holds the work that awaits approval, with the wordings in which it has stood under a hold.
	covered map[int]map[string]bool
	// removed holds the wordings that the user has removed, and everRemoved their work.
	removed     map[string]bool
	everRemoved map[int]bool
	// known holds the work that has been in the plan, and strayed that which has gone to a task which does not
	// replace its own.
	known, strayed map[int]bool
	// These are since the last delivery.
	unsent      []decision
	simplyAdded []int
}

// decision is an edit, with the plan as the user saw it before and after.
type decision struct {
	name          string
	id            any
	before, after nodes
}

func newOracle() oracle {
	return oracle{
		covered: map[int]map[string]bool{}, removed: map[string]bool{},
		everRemoved: map[int]bool{}, known: map[int]bool{}, strayed: map[int]bool{},
	}
}

func hideNone(node) bool { return false }

func wording(n node) string { return conformance.Undressed(n.Title) }

func coveredIn(shown nodes) map[string]string { return conformance.Covered(shown.snapshot(hideNone)) }

func isInPlan(title string, shown nodes) bool {
	return slices.ContainsFunc(shown.sorted(), func(n node) bool { return n.live() && shown[n.Group].Title == title })
}

func (o *oracle) isRemoved(step node) bool {
	return o.removed[wording(step)] && !o.strayed[workOf(step.Title)]
}

// awaitsApproval passes over removed work in a new wording. It takes no step's place, so it is simply added (D2).
func (o *oracle) awaitsApproval(step node) bool {
	work := workOf(step.Title)
	return o.covered[work] != nil && !o.removed[wording(step)] && (!o.everRemoved[work] || o.covered[work][wording(step)])
}

// noteCovered takes in the work that a plan shows only under holds, as far as it counts.
func (o *oracle) noteCovered(shown nodes, counts func(work int) bool) {
	covered, free := coveredIn(shown), map[int]bool{0: true}
	for _, n := range shown {
		if n.live() && covered[n.ID] == "" {
			free[workOf(n.Title)] = true
		}
	}
	for id := range covered {
		if work := workOf(shown[id].Title); !free[work] && counts(work) {
			if o.covered[work] == nil {
				o.covered[work] = map[string]bool{}
			}
			o.covered[work][wording(shown[id])] = true
		}
	}
}

// noteNewWork takes in the work that has come into the plan under a hold, and new wordings of covered work.
func (o *oracle) noteNewWork(shown nodes) {
	o.noteCovered(shown, func(work int) bool { return !o.known[work] || o.covered[work] != nil })
	for _, n := range shown {
		o.known[workOf(n.Title)] = true
	}
}

// noteAddedAgain is for a step that the model had left out. In a wording that was never covered it is simply added (D2).
func (o *oracle) noteAddedAgain(step *thought) {
	if !o.covered[step.work][conformance.Undressed(step.title())] {
		o.simplyAdded = append(o.simplyAdded, step.work)
	}
}

// noteLeftOut is for a task as the model has stated it. If that is not in the plan, one that is made later for a
// step that was left out comes too late to replace anything (D1).
func (o *oracle) noteLeftOut(task *idea, shown nodes) {
	for _, step := range task.thought {
		o.strayed[step.work] = o.strayed[step.work] || step.dropped && !isInPlan(task.title, shown)
	}
}

// noteShifts finds the steps that go to a task which does not replace theirs (D1): theirs loses no open step, or
// one of the two is made again under its old title, and so replaces only itself.
func (o *oracle) noteShifts(shifts []shift, before, now nodes, regenerated bool) {
	for _, s := range shifts {
		losesStep := slices.ContainsFunc(s.steps, func(t *thought) bool {
			return slices.ContainsFunc(before.sorted(), func(n node) bool {
				return n.open() && !n.Omitted && now[n.ID].Removal == 0 && workOf(n.Title) == t.work && before[n.Group].Title == s.from
			})
		})
		if !losesStep || s.kept != "" && (regenerated || !isInPlan(s.kept, now)) {
			for _, t := range s.steps {
				o.strayed[t.work] = true
			}
		}
	}
}

// noteArrival takes in the user's edits, but for those that were refused (D3). before and after are the server's plan.
func (o *oracle) noteArrival(before, after nodes, refused []refusedRecord) {
	for _, d := range o.unsent {
		isAbout := func(r refusedRecord) bool { return r.ID == d.id && (r.Code != "plan_changed" || d.name != "remove") }
		if i := slices.IndexFunc(refused, isAbout); i >= 0 {
			refused = slices.Delete(refused, i, i+1)
			continue
		}
		switch d.name {
		case "steerHold":
			wasCovered := coveredIn(d.before)
			o.noteCovered(d.after, func(work int) bool {
				comesTooLate := before.hasDone(work)
				return !comesTooLate && !slices.ContainsFunc(d.before.sorted(), func(n node) bool { return workOf(n.Title) == work && wasCovered[n.ID] != "" })
			})
		case "steerApprove":
			o.release(d.before, d.after, after)
		case "remove", "steerMove": // Taking away a held step frees whatever stands behind it by now (S9).
			o.noteRemoved(d)
			o.release(d.before, d.after, d.after)
			o.release(before, after, after)
		}
	}
	for _, n := range after {
		o.everRemoved[workOf(n.Title)] = o.everRemoved[workOf(n.Title)] || n.Removal > 0
	}
	for _, work := range o.simplyAdded {
		delete(o.covered, work)
	}
	o.unsent, o.simplyAdded = nil, nil
}

// noteRemoved passes over a step whose like the user has left in the plan.
func (o *oracle) noteRemoved(d decision) {
	for id, n := range d.before {
		if work := workOf(n.Title); n.open() && !d.after[id].live() && work != 0 {
			o.everRemoved[work] = true
			o.removed[wording(n)] = !slices.ContainsFunc(d.after.sorted(), func(other node) bool { return other.live() && wording(other) == wording(n) })
		}
	}
}

// release lets go of the work that an edit has taken out from under its holds, unless that now stands only in
// wordings which the user did not see (D3). With the last hold go the steps that are done or have left the plan (D2).
func (o *oracle) release(before, after, now nodes) {
	was, is := coveredIn(before), coveredIn(after)
	for id := range was {
		work := workOf(before[id].Title)
		if is[id] == "" && (!now.hasOpen(work, "") || now.hasOpen(work, wording(before[id]))) {
			delete(o.covered, work)
		}
	}
	liftsLastHold := len(was) > len(is) && (len(is) == 0 || len(coveredIn(now)) == 0)
	for work := range o.covered {
		if liftsLastHold && (!now.hasOpen(work, "") || before.hasDone(work)) {
			delete(o.covered, work)
		}
	}
}

// hasOpen takes "" for any wording.
func (all nodes) hasOpen(work int, worded string) bool {
	return slices.ContainsFunc(all.sorted(), func(n node) bool {
		return n.open() && workOf(n.Title) == work && (worded == "" || wording(n) == worded)
	})
}

func (all nodes) hasDone(work int) bool {
	return slices.ContainsFunc(all.sorted(), func(n node) bool { return n.live() && !n.open() && workOf(n.Title) == work })
}
