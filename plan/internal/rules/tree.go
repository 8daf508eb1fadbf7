package rules

import (
	"github.com/chatplan/chatplan/plan/internal/rank"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/text"
)

// Tree is a plan's nodes, in order.
type Tree struct {
	ledger *record.Ledger
	nodes  *record.Table[*record.Node]
	index

	// letGo has one row at most.
	letGo *record.Table[*LetGo]
	// A client's unsent changes, and the server's copy of each node that they have changed.
	outbox    *record.Table[*record.Change]
	confirmed *record.Table[*record.Earlier]
	// speculating is set while a change that the server has yet to confirm is being applied.
	speculating bool
	// looked counts the nodes that have been gone over without being written.
	looked     int
	likenesses map[string]string
	// beforeCall holds the nodes that the running tool call has set, as it found them. It is nil outside one.
	beforeCall map[string]*record.Node
	// pasted holds the items that came in a pasted list, until TakePasted.
	pasted map[string]bool
}

// New makes an empty tree, whose tables are in the ledger.
func New(ledger *record.Ledger) *Tree {
	t := &Tree{
		ledger:    ledger,
		nodes:     record.NewTable(ledger, record.Nodes, func() *record.Node { return &record.Node{} }),
		index:     newIndex(),
		letGo:     record.NewTable(ledger, record.LetGo, func() *LetGo { return &LetGo{} }),
		outbox:    record.NewTable(ledger, record.Outbox, func() *record.Change { return &record.Change{} }),
		confirmed: record.NewTable(ledger, record.Confirmed, func() *record.Earlier { return &record.Earlier{} }),
	}
	t.nodes.Index, t.nodes.Same, t.confirmed.Same = t.update, record.Same, record.SameEarlier
	t.letGo.Shorten = (*LetGo).newerHalf
	return t
}

// Node gives the node with that id, or nil. It must not be changed.
func (t *Tree) Node(id string) *record.Node { return t.nodes.Rows[id] }

// NodeCount counts the groups and items, removed ones too, and the traces.
func (t *Tree) NodeCount() int { return len(t.nodes.Rows) }

// Counts counts the items of the whole plan.
func (t *Tree) Counts() Counts { return t.all }

// TextSize is the bytes of all titles and notes, removed ones too.
func (t *Tree) TextSize() int { return t.liveText + t.groupText + t.removedText }

// Bytes is the size of the nodes' records.
func (t *Tree) Bytes() int { return t.nodes.Bytes() }

// List gives a group's steps, or for "" the user's lane.
func (t *Tree) List(group string) List {
	if found := t.lists[group]; found != nil {
		return *found
	}
	return List{}
}

// Visible reports whether a group is in the plan.
func (t *Tree) Visible(group string) bool { return t.List(group).Total > 0 }

// Groups gives every group that has a record, in order. The slice must not be changed or kept.
func (t *Tree) Groups() []*record.Node { return t.groups }

// VisibleGroups gives the groups that are in the plan, in order.
func (t *Tree) VisibleGroups() []*record.Node {
	var groups []*record.Node
	for _, group := range t.groups {
		if t.Visible(group.ID) {
			groups = append(groups, group)
		}
	}
	return groups
}

// EveryNode gives all nodes in plan order, each group before its steps, removed ones too, and then the traces.
func (t *Tree) EveryNode() []*record.Node {
	var nodes []*record.Node
	t.looked += t.NodeCount()
	for _, group := range t.groups {
		nodes = append(append(nodes, group), t.List(group.ID).Nodes...)
	}
	return append(append(nodes, t.List("").Nodes...), t.traces...)
}

// GroupTitled gives the group in the plan whose title matches, or nil.
func (t *Tree) GroupTitled(title string) *record.Node {
	for _, id := range t.titled[text.Fold(title)] {
		if t.Visible(id) {
			return t.Node(id)
		}
	}
	return nil
}

// GroupStatus follows from the group's steps (M3).
func (t *Tree) GroupStatus(group string) record.Status {
	if t.List(group).InProgress > 0 {
		return record.Active
	}
	if t.List(group).Open() == 0 {
		return record.Done
	}
	return record.Pending
}

// Sort puts nodes in plan order, those of groups that the plan lacks first.
func (t *Tree) Sort(nodes []*record.Node) {
	groupOf := func(n *record.Node) *record.Node {
		if n.Kind == record.Group {
			return n
		}
		if group := t.Node(n.Group); group != nil {
			return group
		}
		return &record.Node{ID: n.Group}
	}
	rank.Sort(nodes, func(a, b *record.Node) int {
		switch {
		case a.Kind == b.Kind && a.Group == b.Group:
			return record.BySiblingOrder(a, b)
		case a.Kind == record.Own || a.Group == b.ID:
			return 1
		case b.Kind == record.Own || b.Group == a.ID:
			return -1
		}
		return record.BySiblingOrder(groupOf(a), groupOf(b))
	})
}

// NewID gives an id that no node has.
func (t *Tree) NewID() string {
	for {
		if id := t.ledger.NextID(); t.Node(id) == nil {
			return id
		}
	}
}

// Sound checks what the rest of the engine takes for granted of nodes that came from outside it.
func (t *Tree) Sound() bool {
	for id := range t.lists {
		if group := t.Node(id); id != "" && (group == nil || group.Kind != record.Group) {
			return false
		}
	}
	for _, ids := range t.started {
		if len(ids) > 1 {
			return false
		}
	}
	return true
}
