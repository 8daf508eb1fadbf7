package agent

import (
	"strings"

	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/rules"
	"github.com/chatplan/chatplan/plan/internal/text"
)

// update is todo_update.
func (t *Tools) update(in *input, v json.Value, r *reply) *record.Refusal {
	o, next := in.update(in.object("", v))
	old, notFound := t.Tree.Find(record.Agent, keyID, o.ID)
	if refusal := record.First(in.refusal, notFound); refusal != nil {
		return refusal
	}
	// A user's title may hold a literal escape, which the agent cannot repeat without its being decoded.
	if (old.Kind == record.Own || old.Pinned) && text.Match(o.Title, agentLine(old.Title)) {
		o.Title = ""
	}
	if old.Kind == record.Step && o.Title != "" {
		o.HoldsGroup, o.Insists = t.History.UnderReview(old.Group), t.mayInsist(t.Tree.Node(old.Group), o.Title)
	}
	asked := o.Status
	if o.Status == "" && rules.Taken(old, t.agent()) && (o.Title != "" || o.Note != nil) {
		o.Status = record.InProgress // The lead takes it over, and a named agent is refused.
	}
	ch := t.change()
	ch.Partial = next != ""
	var notStarted *record.Refusal
	paused, refusal := t.Tree.Compose(ch, func(do rules.Do) *record.Refusal {
		if refusal := do(o); refusal != nil || next == "" {
			return refusal
		}
		notStarted = t.startNext(do, next)
		return nil
	})
	if refusal != nil {
		return refusal
	}
	n := t.Tree.Node(o.ID)
	r.noted = o.Note != nil
	t.reportUpdate(r, old, n, asked)
	if next != "" {
		t.reportNext(r, next, notStarted)
	}
	r.hintPaused(paused)
	if asked == record.Done || o.Blocked {
		t.hintNext(r, n)
		if old.Open() {
			t.hintAllDone(r)
		}
	}
	t.hintUnchanged(r)
	return nil
}

// update reads the arguments of todo_update. next is "" if no other item is to be started.
func (in *input) update(args arguments) (o *record.Op, next string) {
	in.updating = true
	o = &record.Op{Kind: record.OpSet, ID: in.id(args, keyID), Title: in.line(args.optional(), keyTitle)}
	in.progress(args, o)
	next = looseID(args, keyNext)
	if o.Status == record.InProgress || next == o.ID {
		next = ""
	}
	switch {
	case o.ID == "":
		in.invalid(keyID, "Name the item by its id, which todo_list shows.")
	case o.Title != "" || o.Status != "" || o.Note != nil || next != "":
	case args.hasEmpty(keyNote):
		o.Note = new("")
	case args.standIn(keyTask, keyTitle, isText):
		// Beside anything else, task more often only repeats which item is meant.
		o.Title = in.line(args, keyTitle)
	default:
		in.invalid("", "Say what to change: status, title or note.")
	}
	return o, next
}

// startNext starts an item in the same change as the update, which stands even if that fails (N1).
func (t *Tools) startNext(do rules.Do, id string) *record.Refusal {
	if n := t.Tree.Node(id); n.Live() && rules.Taken(n, t.agent()) {
		return rules.IsTaken(n)
	}
	return do(&record.Op{Kind: record.OpSet, ID: id, Status: record.InProgress})
}

func (t *Tools) reportUpdate(r *reply, old, n *record.Node, asked record.Status) {
	r.item, r.group = n.Item(), n.Group
	switch asked {
	case "":
		r.say("Updated " + n.Name() + ".")
	case record.InProgress:
		r.say(n.Name() + " is in_progress." + briefing(n))
		t.wentOnTo(r, n)
		if old.Status != record.InProgress {
			t.hintOutOfOrder(r, n)
		}
	default:
		r.say(n.Name() + " is " + n.StatusWord() + ".")
	}
	if asked == record.Done && old.Open() {
		t.History.TakeUp(n)
	}
}

func (t *Tools) reportNext(r *reply, id string, notStarted *record.Refusal) {
	n := t.Tree.Node(id)
	if notStarted == nil {
		r.say(n.Name() + " is in_progress." + briefing(n))
		t.wentOnTo(r, n)
		t.hintOutOfOrder(r, n)
		return
	}
	if n == nil {
		id = ""
	}
	r.start = record.Start{ID: id, Refused: notStarted.Code}
	if notStarted.Code == record.CodeNeedsApproval {
		r.hint(record.HintNotStarted, id, "Not started: "+n.Name()+" needs approval.")
		r.hintNeedsApproval(t.Tree.HoldOn(n))
		return
	}
	why, _, _ := strings.Cut(notStarted.Message, "\n")
	r.hint(record.HintNotStarted, id, "Not started: "+why)
}
