package rules

import (
	"github.com/chatplan/chatplan/plan/internal/rank"
	"github.com/chatplan/chatplan/plan/internal/record"
)

// RawWrites writes nodes past the rules. It is for nodes that have been through them before: those that
// were stored, and those that the server has confirmed. The caller must ask [Tree.Sound] afterwards.
type RawWrites struct{ tree *Tree }

// Raw is the one way in for a load and a rebase.
func (t *Tree) Raw() RawWrites { return RawWrites{t} }

// Load takes in stored nodes.
func (r RawWrites) Load(nodes []*record.Node) {
	// In this order each node goes at the end of its list, which moves no other.
	rank.Sort(nodes, record.BySiblingOrder)
	for _, n := range nodes {
		r.tree.nodes.Fill(n.ID, n)
	}
}

// Set stores the server's copy of a node, or deletes the node if that is nil.
func (r RawWrites) Set(id string, n *record.Node) { r.tree.nodes.Set(id, n) }

// UndoUnsent goes back to the plan that the server last confirmed.
func (r RawWrites) UndoUnsent() {
	t := r.tree
	for _, id := range t.confirmed.IDs() {
		t.nodes.Set(id, t.confirmed.Rows[id].Node)
	}
	t.confirmed.Clear()
}

// Confirm takes in the server's copy of nodes, and the ids of those that it has deleted, without showing
// them until the next UndoUnsent.
func (r RawWrites) Confirm(nodes []*record.Node, gone []string) {
	for _, n := range nodes {
		r.tree.confirmed.Set(n.ID, &record.Earlier{Node: n})
	}
	for _, id := range gone {
		r.tree.confirmed.Set(id, &record.Earlier{})
	}
}
