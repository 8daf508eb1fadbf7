package record

import (
	"strconv"

	"github.com/chatplan/chatplan/plan/internal/json"
)

// Change is what a command resolves to, and what sync carries. Mending and matching are over by now.
type Change struct {
	// Seq is its number in a client's outbox.
	Seq int
	// ID is random, and stays the same under a new number. A change that was stored in format 1 has none.
	ID    string
	Actor Actor
	// Agent is the name of the agent that makes it, and "" for the lead.
	Agent string
	At    string
	Ops   []*Op
	// Partial lets a server skip, and report, the operations that another replica has made impossible,
	// rather than refuse a whole plan for one step.
	Partial bool
	// Upload says that this is what a client held before it met this server. It merges with what is there.
	Upload bool
	// From is the epoch that an upload was confirmed in, if it ever was.
	From string
	// Log is what the history of that epoch did after Base, its last line in the server's log too. More is
	// set on every part of an upload but the last.
	Base, Log string
	More      bool
}

// Key names the change wherever it turns up. The arguments are its client's.
func (ch *Change) Key(client, secret string) string {
	if ch.ID != "" {
		return ch.ID
	}
	return "i" + Token(Hash(client, secret, strconv.Itoa(ch.Seq)))
}

// ReportWhole reports the refusal of a whole change by one operation, and by every other that would take
// an item of the user's with it.
func (ch *Change) ReportWhole(culprit *Op, refusal *Refusal, report func(*Op, *Refusal)) {
	report(culprit, refusal)
	for _, o := range ch.Ops {
		if o != culprit && (ch.Upload || o.Kind == OpCreate && ch.Actor == User) {
			report(o, refusal)
		}
	}
}

// The kinds of operation.
const (
	OpCreate  = "create"
	OpSet     = "set"
	OpMove    = "move"
	OpRemove  = "remove"
	OpRestore = "restore"
	// OpRevert takes the agent's side of a node back to an earlier record, or to none.
	OpRevert = "revert"
	// OpAdopt brings in a whole record, for an import, a fork or an upload.
	OpAdopt = "adopt"
	// OpHold and OpApprove are steering's alone. Its OpSet has a new title, or a comment in Note, and
	// with a Status too it sends the item back.
	OpHold    = "hold"
	OpApprove = "approve"
	OpAttach  = "attach"
	// OpWork counts runs of the app's tools under an item. OpCheck says that it has passed the app's check, as
	// the opening in Seen.
	OpWork  = "work"
	OpCheck = "check"
	// OpCover holds a step that the agent has laid out in place of covered work.
	OpCover = "cover"
	// OpOmit says that a write has left out a pinned step, which stays, and OpRestate that one has it again.
	OpOmit    = "omit"
	OpRestate = "restate"
	// OpReplace gives a group the Replaces and the Ordered that it carries.
	OpReplace = "replace"
)

// Op is one operation on one node.
type Op struct {
	Kind, ID string
	// Group is the group of a step that is being made or carried over, or the group that the operation is
	// about. It has the title because the server may know the group under another id.
	Group *Node
	Place

	// For OpCreate and OpSet. What is zero stays as it is. The user's OpRemove with Done takes only what is finished.
	Title  string
	Note   *string
	Status Status
	// Blocked counts only with Pending, and Skipped with Done.
	Blocked, Skipped bool
	// HoldsGroup, where the agent makes or rewords a step, holds the step's group.
	HoldsGroup bool
	// Insists gives a step its title though the group has inherited a bar on that.
	Insists bool
	// URL and Title are OpAttach's link.
	URL string
	// Work is what OpWork adds. Its last run was of Tool.
	Work   Work
	Tool   string
	Failed bool

	// Unlisted is for the OpRemove that undoes a paste.
	Unlisted bool

	// Record is for OpRevert and OpAdopt, and for the user's removal or steering of a step. Steering's
	// OpCreate has the step that the new one follows.
	Record *Node

	// The rest is only for sync. Name is the item's title, where nothing above has it. Seen holds the
	// hashes of the user's texts that an edit was made over. Spared holds the ids of a removed step and of
	// the alike ones that its replica held. Saw holds the steps that the user had before them as they steered.
	Name         string
	Seen, Spared []string
	Saw          []*Sighting
}

// Place is a spot among siblings. With no anchor, or one that is gone, it is the end.
type Place struct {
	After, Before string
	First         bool
}

// Fields reads and writes the change.
func (ch *Change) Fields(c *json.Codec) {
	c.Int("seq", &ch.Seq)
	c.Text("id", &ch.ID)
	c.Text("actor", (*string)(&ch.Actor))
	c.Text("agent", &ch.Agent)
	c.Text("at", &ch.At)
	c.Bool("loose", &ch.Partial)
	c.Bool("upload", &ch.Upload)
	c.Text("from", &ch.From)
	c.Text("base", &ch.Base)
	c.Text("log", &ch.Log)
	c.Bool("more", &ch.More)
	OpsField(c, &ch.Ops)
	c.Require(ch.ID == "" || ValidID(ch.ID), "id", "an id")
	c.Require(ch.Seq > 0, "seq", "a number from 1")
	c.Require(ch.Actor == Agent || ch.Actor == User || ch.Actor == Steer, "actor", "agent, user or steer")
	c.Require(ch.Agent == "" || ch.Actor == Agent && CheckName(ch.Agent) == nil, "agent", "an agent's name")
	c.Require(validTime(ch.At), "at", "a time")
	c.Require(ch.From == "" || ValidID(ch.From), "from", "an epoch")
}

// OpsField carries a list of operations.
func OpsField(c *json.Codec, ops *[]*Op) {
	var lastGroup *Node
	c.List("ops", len(*ops), func(i int) json.Shape {
		return json.Func(func(c *json.Codec) { json.At(ops, i).fields(c, &lastGroup) })
	})
}

// fields writes a group in full only where it differs from the last, so that a long title is not repeated
// for every step.
func (o *Op) fields(c *json.Codec, lastGroup **Node) {
	c.Text("op", &o.Kind)
	c.Text("id", &o.ID)
	again := o.Group != nil && Same(o.Group, *lastGroup)
	c.Bool("sameHome", &again)
	if again {
		o.Group = *lastGroup
	} else {
		NodeField(c, "home", &o.Group)
	}
	if o.Group != nil {
		*lastGroup = o.Group
	}
	c.Text("after", &o.After)
	c.Text("before", &o.Before)
	c.Bool("first", &o.First)
	c.Text("title", &o.Title)
	c.OptionalText("note", &o.Note)
	c.Text("status", (*string)(&o.Status))
	c.Bool("blocked", &o.Blocked)
	c.Bool("skipped", &o.Skipped)
	WorkField(c, "work", &o.Work)
	c.Text("tool", &o.Tool)
	c.Bool("failed", &o.Failed)
	c.Bool("unlisted", &o.Unlisted)
	c.Bool("review", &o.HoldsGroup)
	c.Bool("insists", &o.Insists)
	c.Text("url", &o.URL)
	NodeField(c, "record", &o.Record)
	c.Text("name", &o.Name)
	c.Texts("seen", &o.Seen)
	c.Texts("spared", &o.Spared)
	SightingsField(c, "saw", &o.Saw)
	if c.Reading() {
		o.checkShape(c)
	}
}

func (o *Op) checkShape(c *json.Codec) {
	c.Require(ValidID(o.ID), "id", "an id")
	c.Require(o.Group == nil || o.Group.Kind == Group, "home", "a group")
	c.Require(o.Status == Pending || !o.Blocked && (o.Status == "" || o.Status == InProgress || o.Status == Done),
		"status", "pending, in_progress or done")
	if r := o.Record; r != nil || o.Kind == OpAdopt {
		c.Require(r != nil && (r.ID == o.ID || o.Kind == OpCreate) && (r.Kind != Step || o.Group != nil), "record", "that of the id, with its home")
		c.Require(r == nil || r.Removal < MaxCount && r.TickCount < MaxCount, "record", "within bounds")
	}
}

// Adoptions makes the operations that bring in these records. Each group must come before its steps. It
// travels with them, and has an operation of its own only if it is remembered without any.
func Adoptions(nodes []*Node) []*Op {
	var ops []*Op
	var group *Node
	for i, n := range nodes {
		switch n.Kind {
		case Group:
			group = n
			if hasSteps := i+1 < len(nodes) && nodes[i+1].Kind == Step; !hasSteps && n.SteeredItself() {
				ops = append(ops, &Op{Kind: OpAdopt, ID: n.ID, Record: n})
			}
		case Step:
			ops = append(ops, &Op{Kind: OpAdopt, ID: n.ID, Group: group, Record: n})
		default:
			ops = append(ops, &Op{Kind: OpAdopt, ID: n.ID, Record: n})
		}
	}
	return ops
}
