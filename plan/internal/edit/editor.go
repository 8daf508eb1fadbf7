package edit

import (
	"github.com/chatplan/chatplan/plan/internal/history"
	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/rules"
)

// Editor makes the user's edits to one plan. Each takes [Args] as JSON.
type Editor struct {
	Tree    *rules.Tree
	History *history.History
}

// Add appends an item to the user's lane.
func (e *Editor) Add(v json.Value) (record.Result, *record.Refusal) {
	args, refusal := readArgs(v)
	if refusal != nil {
		return record.Result{}, refusal
	}
	if args.Title == nil {
		args.Title = new("")
	}
	o := &record.Op{Kind: record.OpCreate, ID: e.Tree.NewID()}
	if refusal := args.word(o); refusal != nil {
		return record.Result{}, refusal
	}
	return e.submit("Added", o.ID, o)
}

// Update ticks, reopens or rewords an item.
func (e *Editor) Update(v json.Value) (record.Result, *record.Refusal) {
	args, refusal := readArgsWithID(v)
	if refusal != nil {
		return record.Result{}, refusal
	}
	o := &record.Op{Kind: record.OpSet, ID: args.ID, Status: args.Status}
	switch {
	case o.Status != "" && o.Status != record.Done && o.Status != record.Pending:
		refusal = rules.BadUserStatus()
	case o.Status == "" && args.Title == nil && args.Note == nil:
		refusal = record.Refuse(record.CodeInvalid, "Say what to change: title, note or status.")
	case e.Tree.Visible(o.ID):
		refusal = rules.IsAgents(e.Tree.Node(o.ID), "id")
	default:
		refusal = args.word(o)
	}
	if refusal != nil {
		return record.Result{}, refusal
	}
	return e.submit("Updated", o.ID, o)
}

// Move puts one of the user's items before another, or at the end.
func (e *Editor) Move(v json.Value) (record.Result, *record.Refusal) {
	args, refusal := readArgsWithID(v)
	if refusal == nil {
		refusal = e.Tree.CheckOwn("id", args.ID)
	}
	if refusal == nil && args.Before != "" {
		refusal = e.Tree.CheckOwn("before", args.Before)
	}
	if refusal != nil {
		return record.Result{}, refusal
	}
	if standsBefore(e.Tree.List("").Live(), e.Tree.Node(args.ID), args.Before) {
		return e.submit("Moved", args.ID)
	}
	return e.submit("Moved", args.ID, &record.Op{Kind: record.OpMove, ID: args.ID, Place: record.Place{Before: args.Before}})
}

// standsBefore reports whether a move would leave n where it is.
func standsBefore(siblings []*record.Node, n *record.Node, before string) bool {
	next := ""
	if i := rules.PlaceOf(siblings, n) + 1; i < len(siblings) {
		next = siblings[i].ID
	}
	return before == next || before == n.ID
}

// Remove takes out an item, or a group with its steps.
func (e *Editor) Remove(v json.Value) (record.Result, *record.Refusal) {
	args, refusal := readArgsWithID(v)
	if refusal == nil {
		_, refusal = e.find("id", args.ID)
	}
	if refusal != nil {
		return record.Result{}, refusal
	}
	return e.submit("Removed", args.ID, e.Tree.RemovalOps(e.Tree.Node(args.ID))...)
}

// Restore puts back what Remove took out, or a step that an agent dropped.
func (e *Editor) Restore(v json.Value) (record.Result, *record.Refusal) {
	args, refusal := readArgsWithID(v)
	if refusal != nil {
		return record.Result{}, refusal
	}
	o, n := &record.Op{Kind: record.OpRestore, ID: args.ID}, e.Tree.Node(args.ID)
	switch trace := e.Tree.TraceOf(o.ID); {
	case e.Tree.GroupRemoval(o.ID) > 0:
		o.Group = n
	case trace != nil:
		o.Name = trace.Title
	case n == nil || n.Removal == 0:
		return record.Result{}, rules.NothingToRestore(o.ID)
	}
	return e.submit("Restored", o.ID, o)
}

// find gives an item or a group that is in the plan.
func (e *Editor) find(field, id string) (*record.Node, *record.Refusal) {
	if e.Tree.Visible(id) {
		return e.Tree.Node(id), nil
	}
	return e.Tree.Find(record.User, field, id)
}

// submit applies the operations, if there are any, and says what was done to the node with that id.
func (e *Editor) submit(verb, id string, ops ...*record.Op) (record.Result, *record.Refusal) {
	return e.submitAs(record.User, verb, id, ops...)
}

func (e *Editor) submitAs(actor record.Actor, verb, id string, ops ...*record.Op) (record.Result, *record.Refusal) {
	subject := e.Tree.Node(id)
	if len(ops) > 0 {
		if _, refusal := e.Tree.Submit(&record.Change{Actor: actor, Ops: ops}); refusal != nil {
			return record.Result{}, refusal
		}
	}
	e.History.NoticeUserEdits()
	result := record.Result{OK: true}
	if n := e.Tree.Node(id); n.Live() {
		subject, result.Item = n, n.Item()
	} else if e.Tree.Visible(id) {
		subject = n
	}
	result.Text = verb + ` "` + subject.Title + `".`
	return result, nil
}
