package agent

import (
	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/rules"
	"github.com/chatplan/chatplan/plan/internal/text"
)

// What an app's own code asks on an agent's behalf. The model sees none of it.

// MayWork refuses while a hold is in force and the agent has no step to be working on (S12).
func (t *Tools) MayWork() (record.Result, *record.Refusal) {
	hold := t.Tree.FirstHold()
	if hold == nil || t.Tree.InProgress(t.agent()) != nil {
		return record.Result{Text: "The agent may work."}, nil
	}
	refusal := rules.NeedsApproval(hold)
	if next := t.next(""); next != nil {
		refusal.Message += "\nFor other work, first set its item in_progress. Next: " + next.Name() + "."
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
	_, refusal := t.submit(&record.Op{Kind: record.OpSet, ID: n.ID, Status: record.Pending})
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
	if _, refusal := t.submit(o); refusal != nil {
		return record.Result{}, refusal
	}
	n := t.Tree.Node(o.ID)
	return record.Result{Text: `Attached "` + o.Title + `" to ` + n.Name() + ".", Item: n.Item()}, nil
}
