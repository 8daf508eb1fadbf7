package agent

import (
	"strconv"

	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/text"
)

// Every line of a listing starts with something that the engine chose, so no title can pass for another
// kind of line.
const laneHeading = "User's items:"

const heldMark = ", held"

// shownFinished is how many finished groups, and done items of the user's, keep a line of their own.
const shownFinished = 3

// list is todo_list.
func (t *Tools) list(in *input, args json.Value, r *reply) *record.Refusal {
	word := in.statusWord(in.object("", args))
	r.namesHold = t.Tree.FirstHold() != nil
	if word == "" {
		t.listPlan(r, fullLine)
		return in.refusal
	}
	t.listWhere(r, func(n *record.Node) bool { return n.StatusWord() == word || string(n.Status) == word })
	if len(r.lines) == 0 {
		r.say("No item is " + word + ".")
	}
	return in.refusal
}

func bareLine(n *record.Node) string {
	line := n.ID + " " + n.StatusWord()
	if n.Held {
		line += heldMark
	}
	if n.Agent != "" && n.Open() {
		line += ` by "` + n.Agent + `"`
	}
	return line + ": " + n.Title
}

func fullLine(n *record.Node) string {
	line := bareLine(n)
	if n.Note != "" {
		line += " — " + text.Line(n.Note)
	}
	if n.AgentNote != "" {
		line += " — your note: " + text.Line(n.AgentNote)
	}
	if n.UserNote != "" {
		line += " — the user's comment: " + text.Line(n.UserNote)
	}
	return line
}

func (t *Tools) groupLine(group *record.Node) string {
	steps, status := t.Tree.List(group.ID), string(t.Tree.GroupStatus(group.ID))
	if steps.Blocked > 0 {
		status += ", " + record.BlockedWord
	}
	if group.Held && steps.Open() > 0 {
		status += heldMark
	}
	status += ", " + strconv.Itoa(steps.Done-steps.Skipped) + "/" + strconv.Itoa(steps.Total) + " done"
	if steps.Skipped > 0 {
		status += ", " + strconv.Itoa(steps.Skipped) + " skipped"
	}
	return "# " + group.Title + " (" + status + ")"
}

// listPlan shows the open work in full and folds what is finished (A6).
func (t *Tools) listPlan(r *reply, line func(*record.Node) string) {
	if t.Tree.Counts().Total == 0 {
		r.say("The plan is empty.")
	}
	groups, toFold := t.Tree.VisibleGroups(), -shownFinished
	for _, group := range groups {
		if t.Tree.List(group.ID).Open() == 0 {
			toFold++
		}
	}
	if toFold > 0 {
		r.say("(" + text.Counted(toFold, "earlier group") + " done)")
	}
	for _, group := range groups {
		switch steps := t.Tree.List(group.ID); {
		case steps.Open() > 0:
			r.say(t.groupLine(group))
			for _, n := range steps.Live() {
				r.say(line(n))
			}
		case toFold > 0:
			toFold--
		default:
			r.say(t.groupLine(group))
		}
	}
	t.listLane(r, line)
}

func (t *Tools) listLane(r *reply, line func(*record.Node) string) {
	lane := t.Tree.List("")
	if lane.Total > 0 {
		r.say(laneHeading)
	}
	toFold := lane.Done - shownFinished
	if toFold > 0 {
		r.say("(" + text.Counted(toFold, "earlier item") + " done)")
	}
	for _, n := range lane.Live() {
		switch {
		case n.Open():
			r.say(line(n))
		case toFold > 0:
			toFold--
		default:
			r.say(bareLine(n))
		}
	}
}

// listWhere shows every item that is wanted, under its heading.
func (t *Tools) listWhere(r *reply, wanted func(*record.Node) bool) {
	var last *record.Node
	for _, n := range t.Tree.EveryNode() {
		if !n.Live() || !wanted(n) {
			continue
		}
		if n.Kind == record.Own && (last == nil || last.Kind != record.Own) {
			r.say(laneHeading)
		} else if last == nil || last.Group != n.Group {
			r.say(t.groupLine(t.Tree.Node(n.Group)))
		}
		r.say(fullLine(n))
		last = n
	}
}
