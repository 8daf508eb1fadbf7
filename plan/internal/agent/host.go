package agent

import (
	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/rules"
	"github.com/chatplan/chatplan/plan/internal/text"
)

// What an app's own code asks on an agent's behalf. The model sees none of it.

// MayWork refuses while the agent has no step to be working on, and a hold or a review is in force (S12).
func (t *Tools) MayWork() (record.Result, *record.Refusal) {
	hold, inReview := t.Tree.FirstHold(), t.History.InReview()
	if t.Tree.InProgress(t.agent()) != nil || hold == nil && !inReview {
		return record.Result{Text: "The agent may work."}, nil
	}
	refusal := record.Refuse(record.CodeNeedsApproval, "The user reviews the plan before any work. Lay out its steps, and ask. "+rules.HowToApprove)
	if hold != nil {
		refusal = rules.NeedsApproval(hold)
	}
	if next, _ := t.Tree.Next(t.search("")); next != nil {
		refusal.Message += "\nFor work on an item that is not held, start that item first. " + offerNext(next)
	}
	if !inReview {
		refusal.Message += "\nIf the user has asked for something else, first call todo_add with a new group and the status in_progress."
	}
	return record.Result{}, refusal
}

// Release returns a named agent's item in progress to pending (G6).
func (t *Tools) Release(json.Value) (record.Result, *record.Refusal) {
	if t.agent() == "" {
		return record.Result{}, record.RefuseField(record.CodeInvalid, "agent", "Only a named agent can be released.")
	}
	n := t.Tree.InProgress(t.agent())
	if n == nil {
		return record.Result{Text: "The agent has nothing in progress."}, nil
	}
	_, refusal := t.Submit(&record.Op{Kind: record.OpSet, ID: n.ID, Status: record.Pending})
	return record.Result{Text: n.Name() + " is pending.", Item: t.Tree.Node(n.ID).Item()}, refusal
}

// Attach adds a link to an item. Its arguments are title, url and to.
func (t *Tools) Attach(args json.Value) (record.Result, *record.Refusal) {
	o := &record.Op{Kind: record.OpAttach}
	fault := json.Decode(args, json.Func(func(c *json.Codec) {
		c.Text("title", &o.Title)
		c.Text("url", &o.URL)
		c.Text("to", &o.ID)
	}))
	if fault != nil {
		return record.Result{}, record.RefuseField(record.CodeInvalid, fault.Path, "The link cannot be read: "+fault.String()+".")
	}
	o.Title, o.URL, o.ID = text.Line(o.Title), text.Line(o.URL), record.ReadID(o.ID)
	if o.ID == "" {
		current := t.Tree.InProgress(t.agent())
		if current == nil {
			return record.Result{}, record.RefuseField(record.CodeNotFound, "to",
				"The agent has nothing in progress. Say which item the link is for.")
		}
		o.ID = current.ID
	}
	if _, refusal := t.Submit(o); refusal != nil {
		return record.Result{}, refusal
	}
	n := t.Tree.Node(o.ID)
	return record.Result{Text: `Attached "` + o.Title + `" to ` + n.Name() + ".", Item: n.Item()}, nil
}
