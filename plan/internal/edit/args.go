package edit

import (
	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/text"
)

// Args are the arguments of any of the user's edits.
type Args struct {
	ID, Before, After string
	Title, Note, Text *string
	Status            record.Status
}

// Fields reads and writes the arguments.
func (args *Args) Fields(c *json.Codec) {
	c.Text("id", &args.ID)
	c.OptionalText("title", &args.Title)
	c.OptionalText("note", &args.Note)
	c.Text("status", (*string)(&args.Status))
	c.Text("before", &args.Before)
	c.Text("after", &args.After)
	c.OptionalText("text", &args.Text)
}

func readArgs(v json.Value) (*Args, *record.Refusal) {
	args := &Args{}
	if fault := json.Decode(v, args); fault != nil {
		return nil, record.RefuseField(record.CodeInvalid, fault.Path, "The edit cannot be read: "+fault.String()+".")
	}
	args.ID, args.Before, args.After = record.ReadID(args.ID), record.ReadID(args.Before), record.ReadID(args.After)
	return args, nil
}

// readArgsWithID is for an edit of something that exists.
func readArgsWithID(v json.Value) (*Args, *record.Refusal) {
	args, refusal := readArgs(v)
	if refusal == nil && args.ID == "" {
		return nil, record.RefuseField(record.CodeInvalid, "id", "The edit needs an id.")
	}
	return args, refusal
}

// word gives the operation the title and the note, if they are there.
func (args *Args) word(o *record.Op) *record.Refusal {
	if args.Note != nil {
		o.Note = new(text.Note(*args.Note))
	}
	if args.Title == nil {
		return nil
	}
	var refusal *record.Refusal
	o.Title, refusal = args.neededTitle()
	return refusal
}

func (args *Args) neededTitle() (title string, refusal *record.Refusal) {
	if args.Title != nil {
		title = text.Line(*args.Title)
	}
	return title, record.CheckTitle("title", title)
}
