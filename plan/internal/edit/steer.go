package edit

import (
	"strings"

	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/rules"
	"github.com/chatplan/chatplan/plan/internal/text"
)

// The user's directions to the agent's steps.

// Rename rewords an open item or a group.
func (e *Editor) Rename(v json.Value) (record.Result, *record.Refusal) {
	args, o, refusal := e.steering(v, record.OpSet)
	if refusal == nil {
		o.Title, refusal = args.neededTitle()
	}
	return e.steer(refusal, "Reworded", o)
}

// ListInserter adds the steps of a list behind a step.
type ListInserter func(list string, after *record.Node) (record.Result, *record.Refusal)

// Insert adds a step behind another. A title of several lines is a list, and goes to insertList.
func (e *Editor) Insert(v json.Value, insertList ListInserter) (record.Result, *record.Refusal) {
	args, refusal := readArgs(v)
	if refusal != nil {
		return record.Result{}, refusal
	}
	if args.After == "" {
		return record.Result{}, record.RefuseField(record.CodeInvalid, "after", "Say which step the new one follows.")
	}
	after, refusal := e.Tree.Find(record.User, "after", args.After)
	switch {
	case refusal != nil:
		return record.Result{}, refusal
	case after.Kind == record.Own:
		return record.Result{}, rules.NotAStep(after, "after")
	case args.Title != nil && strings.Contains(strings.TrimSpace(*args.Title), "\n"):
		return insertList(*args.Title, after)
	}
	o := e.opOn(after, record.OpCreate)
	o.ID, o.After = e.Tree.NewID(), after.ID
	o.Title, refusal = args.neededTitle()
	return e.steer(refusal, "Added", o)
}

// Reorder puts an open step before another of its group, or a group before another, or else at the end.
func (e *Editor) Reorder(v json.Value) (record.Result, *record.Refusal) {
	args, o, refusal := e.steering(v, record.OpMove)
	if refusal != nil {
		return record.Result{}, refusal
	}
	n := e.Tree.Node(o.ID)
	if args.Before != "" {
		refusal = e.checkSibling(n, args.Before)
	}
	siblings := e.Tree.List(n.Group).Live()
	if n.Kind == record.Group {
		siblings = e.Tree.VisibleGroups()
	}
	if refusal == nil && n.Kind != record.Own && n.Open() && standsBefore(siblings, n, args.Before) {
		return e.submit("Moved", n.ID)
	}
	o.Before = args.Before
	return e.steer(refusal, "Moved", o)
}

func (e *Editor) checkSibling(n *record.Node, id string) *record.Refusal {
	other, refusal := e.find("before", id)
	if refusal == nil && (other.Kind != n.Kind || other.Group != n.Group) {
		return record.RefuseField(record.CodeInvalid, "before", "A step moves only within its task, and a task among the tasks.")
	}
	return refusal
}

// Comment sets or clears the user's note on an open item.
func (e *Editor) Comment(v json.Value) (record.Result, *record.Refusal) {
	o, n, refusal := e.commenting(v)
	if refusal == nil && n.Blocked && *o.Note != "" { // D7
		o.Note = addedTo(n.UserNote, *o.Note)
	}
	return e.submitComment(refusal, "Commented on", o)
}

// SendBack reopens a done item, and adds the reason to the user's note.
func (e *Editor) SendBack(v json.Value) (record.Result, *record.Refusal) {
	o, n, refusal := e.commenting(v)
	switch {
	case refusal != nil:
	case *o.Note == "":
		refusal = record.RefuseField(record.CodeInvalid, "text", "Say why it is sent back.")
	case n.Open():
		refusal = record.RefuseField(record.CodeInvalid, "id", `"`+n.Title+`" is not done, so it cannot be sent back. Comment on it instead.`)
	default:
		o.Status, o.Note = record.Pending, addedTo(n.UserNote, *o.Note)
	}
	return e.submitComment(refusal, "Sent back", o)
}

// commenting begins an operation that has the given text as its note.
func (e *Editor) commenting(v json.Value) (*record.Op, *record.Node, *record.Refusal) {
	args, o, refusal := e.steering(v, record.OpSet)
	switch {
	case refusal != nil:
		return nil, nil, refusal
	case e.Tree.Visible(o.ID):
		return nil, nil, record.RefuseField(record.CodeInvalid, "id", "That is for a step or an item, and this is a task.")
	case args.Text == nil:
		return nil, nil, record.RefuseField(record.CodeInvalid, "text", "The text is missing.")
	}
	o.Note = new(text.Note(*args.Text))
	return o, e.Tree.Node(o.ID), nil
}

// addedTo puts a line under a comment. One that was lost and is put back has the comment in it already.
func addedTo(comment, line string) *string {
	return new(text.Note(comment + "\n" + strings.TrimPrefix(line, comment+"\n")))
}

func (e *Editor) submitComment(refusal *record.Refusal, verb string, o *record.Op) (record.Result, *record.Refusal) {
	if refusal == nil {
		if refusal = record.CheckNote(*o.Note); refusal != nil {
			refusal.Field = "text"
		}
	}
	return e.steer(refusal, verb, o)
}

// Hold has the agent ask before it starts an open item, or any step of a group.
func (e *Editor) Hold(v json.Value) (record.Result, *record.Refusal) {
	_, o, refusal := e.steering(v, record.OpHold)
	return e.steer(refusal, "Held", o)
}

// Approve lifts a hold or, with no id, that of every group in the plan. It names each, so that it cannot
// approve one that the user has not seen.
func (e *Editor) Approve(v json.Value) (record.Result, *record.Refusal) {
	// An id that is there but blank is a caller's slip, and must not approve everything.
	var id *string
	if json.Decode(v, json.Func(func(c *json.Codec) { c.OptionalText("id", &id) })) != nil || id != nil {
		_, o, refusal := e.steering(v, record.OpApprove)
		if refusal == nil && !e.Tree.Node(o.ID).Held {
			return e.submit("There is no hold on", o.ID)
		}
		return e.steer(refusal, "Approved", o)
	}
	var ops []*record.Op
	for _, group := range e.Tree.VisibleGroups() {
		if group.Held {
			ops = append(ops, e.opOn(group, record.OpApprove))
		}
	}
	_, refusal := e.Tree.Submit(&record.Change{Actor: record.Steer, Partial: true, Ops: ops})
	e.History.NoticeUserEdits()
	return record.Result{OK: true, Text: "Approved " + text.Counted(len(ops), "task") + "."}, refusal
}

// steering reads the arguments, and begins an operation on what they name.
func (e *Editor) steering(v json.Value, kind string) (*Args, *record.Op, *record.Refusal) {
	args, refusal := readArgsWithID(v)
	if refusal != nil {
		return nil, nil, refusal
	}
	n, refusal := e.find("id", args.ID)
	if refusal != nil {
		return nil, nil, refusal
	}
	return args, e.opOn(n, kind), nil
}

// opOn has the operation carry its step or group, for a server where the agent has dropped that meanwhile.
func (e *Editor) opOn(n *record.Node, kind string) *record.Op {
	o := &record.Op{Kind: kind, ID: n.ID}
	switch n.Kind {
	case record.Group:
		o.Group = n
	case record.Step:
		o.Group, o.Record = e.Tree.Node(n.Group), n
	default:
		if kind == record.OpApprove { // It says which hold was seen.
			o.Record = n
		}
	}
	return o
}

// steer applies the operation, unless its making was refused.
func (e *Editor) steer(refusal *record.Refusal, verb string, o *record.Op) (record.Result, *record.Refusal) {
	if refusal != nil {
		return record.Result{}, refusal
	}
	return e.submitAs(record.Steer, verb, o.ID, o)
}
