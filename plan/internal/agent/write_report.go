package agent

import (
	"strconv"
	"strings"

	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/rules"
)

// maxWritten is how many lines of the plan, and how many titles of each kind, todo_write's text shows.
const maxWritten = 100

// findings are where a write differs from what was stated.
type findings struct {
	// These were not restated: dropped, or kept because they are pinned or another agent's.
	replaced, kept, taken []*record.Node
	// These are why a stated step was not made: removed from its group, or removed or done in one that it replaces.
	skipped, inherited, doneBefore []*record.Node
	// These did not get the status stated: done, not the first to start, another agent's, or covered by a hold.
	alreadyDone, notStarted, busy []*record.Node
	covered                       []string
	// started is the id of the step that won the start.
	started string
}

func (w *writing) report(r *reply, stated []*statedGroup, paused *record.Node) {
	r.say("The plan is now:")
	w.listPlan(r, bareLine)
	if len(r.lines) > maxWritten {
		r.lines = append(r.lines[:maxWritten], "(todo_list shows the rest)")
	}
	if n := w.Tree.Node(w.started); n != nil {
		w.wentOnTo(r, n)
		r.group = n.Group
		if briefing(n) != "" {
			r.say(n.Name() + " is in_progress." + briefing(n))
		}
	}
	if miss := w.missedStart(stated); miss.Refused != "" {
		r.start = miss
	}
	r.namesHold = w.Tree.FirstHold() != nil
	w.reportFindings(r)
	r.hintPaused(paused)
	added, finished := w.effects()
	w.noteMade(added...)
	if len(added) > 0 {
		w.hintDuplicates(r, added)
	}
	w.hintRemovedElsewhere(r, added...)
	grown := make([]string, len(added))
	for i, n := range added {
		grown[i] = n.Group
	}
	w.hintGroupTooBig(r, grown...)
	if finished && len(w.replaced) == 0 { // W10
		w.hintAllDone(r)
	}
	w.hintUnchanged(r)
}

func (w *writing) reportFindings(r *reply) {
	r.hintEach(record.HintReplaced, w.replaced, "Dropped, as they were not restated: ", ". To adjust a plan, use todo_add and todo_update.")
	r.hintEach(record.HintKept, w.kept, "Kept as the user wants them: ", ".")
	r.hintEach(record.HintKept, w.taken, "Kept, as other agents are working on them: ", ".")
	r.hintEach(record.HintSkippedRemoved, w.skipped, "Left out, as the user removed them: ", ".")
	r.hintEach(record.HintSkippedRemoved, w.inherited, "Left out, as the user removed them from the group that this one replaces: ",
		". If the user asks for one again, todo_add adds it.")
	r.hintEach(record.HintAlreadyDone, w.doneBefore, "Not made again, as they are done in the group that this one replaces: ",
		". If this really is other work, todo_add adds the step.")
	r.hintEach(record.HintAlreadyDone, w.alreadyDone, "Already done, and staying done: ", ". Give repeated work a new title.")
	r.hintEach(record.HintNotStarted, w.notStarted, "Not started, as only one item can be in progress: ", ".")
	r.hintEach(record.HintNotStarted, w.busy, "Left as they are, as other agents are working on them: ", ".")
	for _, id := range w.covered[:min(len(w.covered), maxWritten)] {
		if hold := w.Tree.HoldOn(w.Tree.Node(id)); hold != nil {
			r.hintNeedsApproval(hold)
		}
	}
}

// missedStart says why the first step that the write states as in progress is not, if it is not.
func (w *writing) missedStart(stated []*statedGroup) record.Start {
	for _, group := range stated {
		for _, step := range group.steps {
			if step.Status != record.InProgress {
				continue
			}
			switch n := w.Tree.Node(w.meant[step]); {
			case n == nil: // It was left out.
				return record.Start{Refused: record.CodeRemoved}
			case rules.Taken(n, w.agent()) && w.agent() == "": // The lead only repeats what it sees.
			case w.Tree.HoldOn(n) != nil:
				return record.Start{ID: n.ID, Refused: record.CodeNeedsApproval}
			case !n.Open() || rules.Taken(n, w.agent()):
				return record.Start{ID: n.ID, Refused: record.HintNotStarted}
			default: // It has started, or has only lost to another start.
				return record.Start{}
			}
		}
	}
	return record.Start{}
}

// effects gives the steps that the write has made, and whether it has finished any item.
func (w *writing) effects() (added []*record.Node, finished bool) {
	for _, wish := range w.wishes {
		old := w.Tree.BeforeCall(wish.set.ID)
		n := w.Tree.Node(wish.set.ID)
		if old == nil {
			added = append(added, n)
		}
		if !n.Open() && (old == nil || old.Open()) {
			finished = true
			w.History.TakeUp(n)
		}
	}
	return added, finished
}

// hintEach gives a hint for each step, and one line for them all.
func (r *reply) hintEach(code string, steps []*record.Node, before, after string) {
	var titles []string
	for i, n := range steps {
		r.hints = append(r.hints, record.Hint{Code: code, ID: n.ID})
		if i < maxWritten {
			titles = append(titles, `"`+n.Title+`"`)
		}
	}
	if len(steps) > maxWritten {
		titles = append(titles, "and "+strconv.Itoa(len(steps)-maxWritten)+" more")
	}
	if len(steps) > 0 {
		r.say(before + strings.Join(titles, ", ") + after)
	}
}
