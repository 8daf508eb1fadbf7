package agent

import (
	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
)

// remove is todo_remove.
func (t *Tools) remove(in *input, args json.Value, r *reply) *record.Refusal {
	id := in.id(in.object("", args), keyID)
	if id == "" {
		in.invalid(keyID, "Name the step by its id, which todo_list shows.")
	}
	if in.refusal != nil {
		return in.refusal
	}
	n, refusal := t.Tree.Find(record.Agent, keyID, id)
	if refusal != nil && refusal.Code == record.CodeRemoved { // A7
		r.say("The user has already removed it.")
		t.hintUnchanged(r)
		return nil
	}
	if refusal != nil {
		return refusal
	}
	if n.Kind == record.Step {
		t.History.NoteLost(t.Tree.Node(n.Group), n)
	}
	r.say("Removed " + n.Name() + ".")
	_, refusal = t.Submit(&record.Op{Kind: record.OpRemove, ID: id})
	return refusal
}
