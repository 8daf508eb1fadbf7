package record

import (
	"slices"
	"strings"

	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/rank"
)

// Kind is what a node is.
type Kind string

// Own is an item in the user's lane, and Dropped the trace of a step that an agent dropped.
const (
	Group   Kind = "group"
	Step    Kind = "step"
	Own     Kind = "own"
	Dropped Kind = "dropped"
)

// Status is the state of an item or a group.
type Status string

// An item is Pending, InProgress or Done. A group is Pending, Active or Done.
const (
	Pending    Status = "pending"
	InProgress Status = "in_progress"
	Active     Status = "active"
	Done       Status = "done"
)

// The agent gives and reads these as statuses. A blocked item is pending, and a skipped one done.
const (
	BlockedWord = "blocked"
	SkippedWord = "skipped"
)

// Actor is who makes a change.
type Actor string

// Each is also the name of the role that lets a token act as it. Steer is the user directing the agent's steps.
const (
	Agent Actor = "agent"
	User  Actor = "user"
	Steer Actor = "steer"
)

// Node is the record of a group or an item. Of the content, a group has only a title, Pinned and Held.
// Its record lasts as long as any step names it, and longer if it carries the user's word. A node that is in a
// table is never changed, only replaced.
type Node struct {
	Kind Kind
	ID   string
	// Group is a step's group, and "" for the others.
	Group string
	Rank  string
	Content
	CreatedAt, UpdatedAt string

	Removed
	Ticks
	Steering
	Holding
	Drop
	// Maker is the named agent that made the step.
	Maker string
	// Replaces holds the ids of the groups that this one has taken the place of, directly or by way of others.
	// They may have no record any more.
	Replaces Names
	// Unknown holds the members that a later release has added.
	Unknown string
}

// Removed is set on an item that the user removed. The item keeps its record and its place.
type Removed struct {
	// Removal is higher for later removals, and the same for the steps of one removed group.
	Removal   int
	WithGroup bool
	// Barred says that the step was open, so the agent may not add its title to the group again.
	Barred bool
	// Unlisted keeps the item out of the list of removed items: its paste was undone, or it went with the step
	// whose place it had taken.
	Unlisted bool
	// SeenAs is the title that the user removed, if the agent had reworded the step by the time that this arrived.
	SeenAs string
}

// Fields reads and writes the members.
func (r *Removed) Fields(c *json.Codec) {
	c.Int("removal", &r.Removal)
	c.Bool("withGroup", &r.WithGroup)
	c.Bool("barred", &r.Barred)
	c.Bool("unlisted", &r.Unlisted)
	c.Text("seenAs", &r.SeenAs)
	c.Require(r.SeenAs == "" || CheckTitle("", r.SeenAs) == nil, "seenAs", "a title")
}

// Ticks records the user's say on an item's status, which a rewind keeps.
type Ticks struct {
	TickCount int
	// Ticked is the last status that the user gave.
	Ticked Status
	// SentBack says that they reopened it with a reason, so it goes ahead of other work while it is open.
	SentBack bool
}

// MaxReplaces is the most ids in a group's Replaces.
const MaxReplaces = 32

// MaxCount bounds a count that comes from outside. Counting on from a huge one would give one that cannot be read back.
const MaxCount = 1 << 40

// NewGroup makes a group's record.
func NewGroup(id, rank, title string) *Node {
	return &Node{Kind: Group, ID: id, Rank: rank, Content: Content{Title: title}}
}

// Live reports whether n is an item that is in the plan. n may be nil.
func (n *Node) Live() bool { return n != nil && n.Kind != Group && n.Kind != Dropped && n.Removal == 0 }

// Open reports whether the item is not done.
func (n *Node) Open() bool { return n.Status != Done }

// Copy gives a node that may be changed.
func (n *Node) Copy() *Node { return new(*n) }

// TextSize is the bytes of the node's texts.
func (n *Node) TextSize() int {
	size := n.Content.TextSize() + len(n.SeenAs) + len(n.Task)
	for _, title := range n.Former {
		size += len(title)
	}
	return size
}

// Name is how a text refers to an item.
func (n *Node) Name() string { return n.ID + ` "` + n.Title + `"` }

// StatusWord is the status as the agent reads it.
func (n *Node) StatusWord() string {
	if n.Blocked {
		return BlockedWord
	}
	if n.Skipped {
		return SkippedWord
	}
	return string(n.Status)
}

// Same compares two nodes, either of which may be nil.
func Same(a, b *Node) bool {
	if a == b || a == nil || b == nil {
		return a == b
	}
	return a.Kind == b.Kind && a.ID == b.ID && a.Group == b.Group && a.Rank == b.Rank &&
		a.Content == b.Content && a.CreatedAt == b.CreatedAt && a.UpdatedAt == b.UpdatedAt &&
		a.Removed == b.Removed && a.Ticks == b.Ticks && SameSteering(a.Steering, b.Steering) &&
		a.Holding == b.Holding && a.Drop == b.Drop && a.Maker == b.Maker && slices.Equal(a.Replaces, b.Replaces) && a.Unknown == b.Unknown
}

// BySiblingOrder sorts the nodes of one list.
func BySiblingOrder(a, b *Node) int {
	if order := strings.Compare(a.Rank, b.Rank); order != 0 {
		return order
	}
	return strings.Compare(a.ID, b.ID)
}

// Fields reads and writes the record.
func (n *Node) Fields(c *json.Codec) {
	c.Text("kind", (*string)(&n.Kind))
	c.Text("id", &n.ID)
	c.Text("group", &n.Group)
	c.Text("rank", &n.Rank)
	n.carry(c)
	c.Text("createdAt", &n.CreatedAt)
	c.Text("updatedAt", &n.UpdatedAt)
	n.Removed.Fields(c)
	c.Int("ticks", &n.TickCount)
	c.Text("ticked", (*string)(&n.Ticked))
	c.Bool("sentBack", &n.SentBack)
	n.Steering.Fields(c)
	n.Holding.Fields(c)
	n.Drop.Fields(c)
	c.Text("maker", &n.Maker)
	NamesField(c, "replaces", &n.Replaces)
	c.Rest(&n.Unknown, keyMember)
	if c.Reading() {
		n.checkShape(c)
	}
}

func (n *Node) checkShape(c *json.Codec) {
	c.Require(ValidID(n.ID), "id", "an id")
	c.Require(rank.Valid(n.Rank), "rank", "a rank")
	c.Require(n.Title != "", "title", "text")
	if n.Kind == Group {
		bare := Node{Kind: Group, ID: n.ID, Rank: n.Rank, Steering: n.Steering, Holding: n.Holding, Replaces: n.Replaces, Unknown: n.Unknown}
		bare.Title, bare.Pinned, bare.Held = n.Title, n.Pinned, n.Held
		c.Require(Same(n, &bare), "kind", "that of an item")
		c.Require(n.Replaces.AreIDs(MaxReplaces), "replaces", "a few ids")
		return
	}
	c.Require(validTime(n.CreatedAt) && validTime(n.UpdatedAt), "updatedAt", "a time, as must createdAt")
	if n.Kind == Dropped {
		c.Require(n.isSoundTrace(), "kind", "that of a dropped step")
		return
	}
	c.Require(n.Kind == Step && ValidID(n.Group) && n.AgentNote == "" || n.Kind == Own && n.Group == "",
		"kind", "group, own, dropped, or step with a group")
	c.Require(n.Drop == Drop{}, "drop", "absent")
	c.Require(n.Status == Pending || !n.Blocked && (n.Status == Done || n.Status == InProgress && n.Removal == 0),
		"status", "one that the item can have")
	c.Require(n.Origin == "" || n.Origin == User && n.Kind == Step, "origin", "absent, or user on a step")
	c.Require(n.Maker == "" || CheckName(n.Maker) == nil, "maker", "an agent's name")
	c.Require(len(n.Replaces) == 0, "replaces", "absent")
	c.Require(n.TickCount == 0 && n.Ticked == "" || n.TickCount > 0 && (n.Ticked == Pending || n.Ticked == Done),
		"ticked", "pending or done")
	c.Require(n.Removal > 0 && n.Kind == Step || !n.WithGroup && !n.Barred, "removal", "that of a step")
}

// Earlier is a node as it once was. Node is nil if there was none.
type Earlier struct {
	Node *Node
	// Refilled says that work of the agent's has come to the node since, from a device of the user's.
	Refilled bool
	// Pasted says that the item came in a pasted list, which the user may want to look over first.
	Pasted bool
}

// SameEarlier compares two of them, either of which may be nil.
func SameEarlier(a, b *Earlier) bool {
	return a == b || a != nil && b != nil && Same(a.Node, b.Node) && a.Refilled == b.Refilled && a.Pasted == b.Pasted
}

// Fields reads and writes the record.
func (e *Earlier) Fields(c *json.Codec) {
	NodeField(c, "node", &e.Node)
	c.Bool("refilled", &e.Refilled)
	c.Bool("pasted", &e.Pasted)
}

// NodeField carries a node that may be nil.
func NodeField(c *json.Codec, name string, field **Node) {
	c.Object(name, *field != nil, func() json.Shape { return json.Made(field) })
}

// NodesField carries a list of nodes.
func NodesField(c *json.Codec, name string, field *[]*Node) {
	c.List(name, len(*field), func(i int) json.Shape { return json.At(field, i) })
}
