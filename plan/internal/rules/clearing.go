package rules

import (
	"slices"

	"github.com/chatplan/chatplan/plan/internal/record"
)

// Clearing is the user's removal of all that is finished (U4). Each operation has the status done as its
// condition, since a task can have been reopened by the time that the change reaches a server.

// ClearingOps gives an operation for each finished group, and for each done item of the user's.
func (t *Tree) ClearingOps() (ops []*record.Op) {
	for _, group := range t.VisibleGroups() {
		if !slices.ContainsFunc(t.List(group.ID).Nodes, t.outlastsClearing) {
			ops = append(ops, &record.Op{Kind: record.OpRemove, ID: group.ID, Group: group, Status: record.Done})
		}
	}
	for _, n := range t.List("").Live() {
		if !t.outlastsClearing(n) {
			ops = append(ops, &record.Op{Kind: record.OpRemove, ID: n.ID, Status: record.Done})
		}
	}
	return ops
}

// outlastsClearing is true in a held group too, whose hold is for the steps that it may yet get.
func (t *Tree) outlastsClearing(n *record.Node) bool {
	return n.Live() && (n.Open() || n.Kind == record.Step && t.Node(n.Group).Held)
}
