package record

import (
	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/text"
)

// Content is what an item says. Each of its fields has a row in [Fields].
type Content struct {
	Title  string
	Status Status
	// Origin is who made the item. A node has it only where its kind does not tell: on a step of the user's.
	Origin Actor
	Note   string
	// AgentNote is the agent's note on an item of the user's.
	AgentNote string
	// Blocked goes only with the status Pending.
	Blocked bool
	// UserNote is the user's comment.
	UserNote string
	// Pinned is set on a step or a group that the user has made their own. Held means "ask me first".
	Pinned, Held bool
	// Agent is the named agent that started or finished the item. A pending one has none.
	Agent string
	Links Links
	// Skipped and Checked go only with the status Done, and never together.
	Skipped, Checked bool
	// Work counts the runs of the app's tools under the item. The last was of LastTool.
	Work       Work
	LastTool   string
	LastFailed bool
	// StartedAt and FinishedAt are when the agent did so.
	StartedAt, FinishedAt string
}

// Fields declares an item's fields, in the order in which they are written. Storing, sizes, checks of
// text, rewinds, the agent's news and the roles that an upload needs all follow from it.
var Fields = [...]Field{
	{Name: "title", Form: TitleForm, Writer: ByMakerUntilPinned, Rewind: TakesBackUnlessRemoved, text: func(c *Content) *string { return &c.Title }},
	{Name: "status", Form: WordForm, Part: StatusPart, Writer: ByEither, Rewind: TakesBack, text: func(c *Content) *string { return (*string)(&c.Status) }},
	{Name: "origin", Form: WordForm, Writer: BySteering, Untold: true, text: func(c *Content) *string { return (*string)(&c.Origin) }},
	{Name: "note", Form: NoteForm, Writer: ByMaker, Rewind: TakesBack, Label: "Note", text: func(c *Content) *string { return &c.Note }},
	{Name: "agentNote", Form: NoteForm, Writer: ByAgent, Rewind: TakesBack, text: func(c *Content) *string { return &c.AgentNote }},
	{Name: "blocked", Form: FlagForm, Part: StatusPart, Writer: ByAgent, Rewind: TakesBack, flag: func(c *Content) *bool { return &c.Blocked }},
	{Name: "userNote", Form: NoteForm, Writer: BySteering, Label: "Comment", text: func(c *Content) *string { return &c.UserNote }},
	{Name: "pinned", Form: FlagForm, Writer: BySteering, Untold: true, flag: func(c *Content) *bool { return &c.Pinned }},
	{Name: "held", Form: FlagForm, Writer: BySteering, flag: func(c *Content) *bool { return &c.Held }},
	{Name: "agent", Form: NameForm, Part: StatusPart, Writer: ByAgent, Rewind: TakesBack, text: func(c *Content) *string { return &c.Agent }},
	{Name: "links", Form: LinksForm, Writer: ByAgent, Rewind: TakesBack, text: func(c *Content) *string { return (*string)(&c.Links) }},
	{Name: "skipped", Form: FlagForm, Part: StatusPart, Writer: ByAgent, Rewind: TakesBack, flag: func(c *Content) *bool { return &c.Skipped }},
	{Name: "checked", Form: FlagForm, Part: StatusPart, Evidence: true, Writer: ByAgent, Rewind: TakesBack, flag: func(c *Content) *bool { return &c.Checked }},
	{Name: "work", Form: WorkForm, Part: WorkPart, Evidence: true, Writer: ByAgent, Rewind: TakesBack, text: func(c *Content) *string { return (*string)(&c.Work) }},
	{Name: "lastTool", Form: NameForm, Part: WorkPart, Evidence: true, Writer: ByAgent, Rewind: TakesBack, text: func(c *Content) *string { return &c.LastTool }},
	{Name: "lastFailed", Form: FlagForm, Part: WorkPart, Evidence: true, Writer: ByAgent, Rewind: TakesBack, flag: func(c *Content) *bool { return &c.LastFailed }},
	{Name: "startedAt", Form: TimeForm, Part: StatusPart, Evidence: true, Writer: ByAgent, Rewind: TakesBack, text: func(c *Content) *string { return &c.StartedAt }},
	{Name: "finishedAt", Form: TimeForm, Part: StatusPart, Evidence: true, Writer: ByAgent, Rewind: TakesBack, text: func(c *Content) *string { return &c.FinishedAt }},
}

// Field is the declaration of one field of [Content].
type Field struct {
	// Name is the member's name in records, snapshots and exports.
	Name   string
	Form   Form
	Writer Writer
	Rewind Rewind
	// Label goes before the user's new text when the agent is told of it. Without one, the text is not shown.
	Label string
	// Untold says that a change of this field alone is no news to the agent.
	Untold bool
	// Part is set on fields that have a meaning only together, so that a merge takes them from one side.
	Part string
	// Evidence says that only the role agent may bring the field in, even in a refill.
	Evidence bool

	// A field has flag if its form is FlagForm, and else text.
	text func(*Content) *string
	flag func(*Content) *bool
}

// The parts that have several fields.
const (
	StatusPart = "status"
	WorkPart   = "work"
)

// Form is what a field may hold.
type Form byte

// Titles, notes, links and work count towards a plan's size.
const (
	TitleForm Form = iota
	NoteForm
	WordForm
	FlagForm
	NameForm
	LinksForm
	WorkForm
	TimeForm
)

// Writer is who may write a field.
type Writer byte

// ByMaker is the agent on a step, and the user on an item of the user's. With ByMakerUntilPinned, steering
// takes the field over from the agent.
const (
	ByMaker Writer = iota
	ByMakerUntilPinned
	BySteering
	ByAgent
	ByUser
	ByEither
)

// Rewind is what a rewind does to a field. It never takes back one that only the user may write.
type Rewind byte

// A removed step keeps the title that it was removed under, since that is the one barred.
const (
	Keeps Rewind = iota
	TakesBack
	TakesBackUnlessRemoved
)

// Owner gives the one actor who may write the field on this node, or "" if there is not just one.
func (f *Field) Owner(n *Node) Actor {
	byMaker := f.Writer == ByMaker || f.Writer == ByMakerUntilPinned
	switch {
	case f.Writer == ByUser, byMaker && n.Kind == Own:
		return User
	case f.Writer == BySteering, f.Writer == ByMakerUntilPinned && n.Pinned:
		return Steer
	case f.Writer == ByAgent, byMaker:
		return Agent
	}
	return ""
}

// IsUsers reports whether the field, on this node, is the user's to edit or to steer, and no agent's.
func (f *Field) IsUsers(n *Node) bool {
	owner := f.Owner(n)
	return owner == User || owner == Steer
}

// FieldNamed gives the row of a field that there is.
func FieldNamed(name string) *Field {
	i := 0
	for Fields[i].Name != name {
		i++
	}
	return &Fields[i]
}

// UsersTexts gives a hash of each title and note that the user has written in the node, which may be nil.
func (n *Node) UsersTexts() (hashes []string) {
	for i := 0; n != nil && i < len(Fields); i++ {
		if f := &Fields[i]; (f.Form == TitleForm || f.Form == NoteForm) && f.IsUsers(n) && *f.text(&n.Content) != "" {
			hashes = append(hashes, TextHash(f.Name, *f.text(&n.Content)))
		}
	}
	return hashes
}

// TextHash stands for what a field says.
func TextHash(field, text string) string { return Token(Hash(field, text)) }

// Text gives the field's value. A flag is "true" or "".
func (f *Field) Text(c *Content) string {
	switch {
	case f.text != nil:
		return *f.text(c)
	case *f.flag(c):
		return "true"
	}
	return ""
}

// Differs reports whether two items disagree on the field.
func (f *Field) Differs(a, b *Content) bool { return f.Text(a) != f.Text(b) }

// Copy gives to the value that the field has in from.
func (f *Field) Copy(to, from *Content) {
	if f.text != nil {
		*f.text(to) = *f.text(from)
	} else {
		*f.flag(to) = *f.flag(from)
	}
}

// CopyPart takes all the fields of a part from another item.
func (c *Content) CopyPart(part string, from *Content) {
	for i := range Fields {
		if f := &Fields[i]; f.PartName() == part {
			f.Copy(c, from)
		}
	}
}

// PartName names the part that the field is of, which for most is the field alone.
func (f *Field) PartName() string {
	if f.Part != "" {
		return f.Part
	}
	return f.Name
}

// TextSize is the bytes of the titles, notes, links and work.
func (c *Content) TextSize() (size int) {
	for i := range Fields {
		if f := &Fields[i]; f.Form == TitleForm || f.Form == NoteForm || f.Form == LinksForm || f.Form == WorkForm {
			size += len(*f.text(c))
		}
	}
	return size
}

// Tidy makes each title one line, and trims each note.
func (c *Content) Tidy() {
	for i := range Fields {
		switch f := &Fields[i]; f.Form {
		case TitleForm, NameForm:
			*f.text(c) = text.Line(*f.text(c))
		case NoteForm:
			*f.text(c) = text.Note(*f.text(c))
		case LinksForm:
			*f.text(c) = string(Links(*f.text(c)).tidy())
		}
	}
}

// CheckTexts refuses a title, a note, a name or a link that is too long or not tidy.
func (c *Content) CheckTexts() (refusal *Refusal) {
	for i := 0; i < len(Fields) && refusal == nil; i++ {
		switch f := &Fields[i]; {
		case f.Form == TitleForm:
			refusal = CheckTitle(f.Name, *f.text(c))
		case f.text == nil || *f.text(c) == "":
		case f.Form == NoteForm:
			refusal = CheckNote(*f.text(c))
		case f.Form == NameForm:
			refusal = CheckName(*f.text(c))
		case f.Form == LinksForm:
			refusal = Links(*f.text(c)).check()
		}
	}
	return refusal
}

func (c *Content) carry(codec *json.Codec) {
	for i := range Fields {
		switch f := &Fields[i]; f.Form {
		case FlagForm:
			codec.Bool(f.Name, f.flag(c))
		case LinksForm:
			LinksField(codec, f.Name, (*Links)(f.text(c)))
		case WorkForm:
			WorkField(codec, f.Name, (*Work)(f.text(c)))
		case TimeForm:
			codec.Text(f.Name, f.text(c))
			codec.Require(!codec.Reading() || *f.text(c) == "" || validTime(*f.text(c)), f.Name, "a time")
		default:
			codec.Text(f.Name, f.text(c))
		}
	}
}
