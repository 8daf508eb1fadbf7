package agent

import (
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/rules"
	"github.com/chatplan/chatplan/plan/internal/text"
)

// wish is what a write says of one item's title, note and status.
type wish struct {
	set *record.Op
	// create makes the step, if it is new.
	create *record.Op
}

// wishFor notes what is stated of an item that exists. Only one that is named by its id takes a new title.
func (w *writing) wishFor(n *record.Node, stated *record.Op) wish {
	o := &record.Op{Kind: record.OpSet, ID: n.ID, Note: stated.Note}
	if n.Open() {
		o.Status, o.Blocked, o.Skipped = stated.Status, stated.Blocked, stated.Skipped
	} else if stated.Status != record.Done {
		w.alreadyDone = append(w.alreadyDone, n)
	}
	if stated.ID != "" && n.Kind == record.Step && n.Open() && !text.Match(stated.Title, n.Title) {
		o.Title, o.HoldsGroup = w.allowedTitle(n, stated.Title), w.History.UnderReview(n.Group)
	}
	if n.Omitted {
		w.places = append(w.places, &record.Op{Kind: record.OpRestate, ID: n.ID})
	}
	w.wishes, w.meant[stated] = append(w.wishes, wish{set: o}), n.ID
	return wish{set: o}
}

// allowedTitle gives "" if the step must keep the title that it has.
func (w *writing) allowedTitle(n *record.Node, title string) string {
	if n.Pinned {
		if !rules.AnswersTo(n, title) {
			w.kept = append(w.kept, n)
		}
		return ""
	}
	if w.leavesOut(w.named[n.Group].group, title) {
		return ""
	}
	return title
}

// wishForNew makes a step with its note and any status but in progress, for which the steps compete.
func (w *writing) wishForNew(target *target, stated *record.Op) wish {
	create := *stated
	create.Kind, create.ID, create.Group = record.OpCreate, w.Tree.NewID(), target.group
	create.HoldsGroup = w.holdsGroup(target)
	if create.Status == record.InProgress {
		create.Status = ""
	}
	made := wish{&record.Op{Kind: record.OpSet, ID: create.ID, Status: stated.Status, Blocked: stated.Blocked, Skipped: stated.Skipped}, &create}
	w.wishes, w.meant[stated] = append(w.wishes, made), create.ID
	return made
}

// grantWishes starts a step last, so that another is paused only if the write says nothing else about it.
// Only the first start that can be granted counts (W6).
func (w *writing) grantWishes(do rules.Do) *record.Refusal {
	var starts []*record.Op
	for _, wish := range w.wishes {
		o := wish.set
		if o.Status == record.InProgress {
			starts = append(starts, o)
		} else if refusal := w.grant(do, o); refusal != nil {
			return refusal
		}
	}
	for _, o := range starts {
		n := w.Tree.Node(o.ID)
		switch {
		case rules.Taken(n, w.agent()) && w.agent() == "":
			o.Status = "" // The lead only repeats what it sees.
		case w.started != "" && !rules.Taken(n, w.agent()) && w.Tree.HoldOn(n) == nil:
			o.Status, w.notStarted = record.Pending, append(w.notStarted, n)
		}
		if refusal := w.grant(do, o); refusal != nil {
			return refusal
		}
		if n = w.Tree.Node(o.ID); n == w.Tree.InProgress(w.agent()) {
			w.started = n.ID
		}
	}
	return nil
}

// grant applies as much of an operation as the user's holds and the other agents allow.
func (w *writing) grant(do rules.Do, o *record.Op) *record.Refusal {
	n := w.Tree.Node(o.ID)
	if o.Status == n.Status && o.Blocked == n.Blocked && !rules.Taken(n, w.agent()) {
		o.Status, o.Blocked, o.Skipped = "", false, false
	}
	if o.Note != nil && (n.Kind == record.Step && *o.Note == n.Note || n.Kind == record.Own && *o.Note == n.AgentNote) {
		o.Note = nil
	}
	if o.Status == "" && o.Note == nil && o.Title == "" {
		return nil
	}
	refusal := do(o)
	switch {
	case refusal == nil:
		return nil
	case refusal.Code == record.CodeTaken:
		w.busy = append(w.busy, n)
		return nil
	case refusal.Code == record.CodeNeedsApproval:
		o.Status, w.covered = "", append(w.covered, n.ID)
		return w.grant(do, o)
	}
	return refusal
}
