package rules

import "github.com/chatplan/chatplan/plan/internal/record"

// What the running command has done to the tree.

// Touched gives the ids of the nodes that it has set, even if only back to what they were.
func (t *Tree) Touched() []string { return t.nodes.Touched }

// Was gives a node as it was when the command began, and whether the command has set it.
func (t *Tree) Was(id string) (n *record.Node, touched bool) { return t.nodes.Was(id) }

// Changed gives the ids of the nodes that differ from when the command began.
func (t *Tree) Changed() (ids []string) {
	for _, id := range t.nodes.Touched {
		if old, _ := t.nodes.Was(id); !record.Same(old, t.Node(id)) {
			ids = append(ids, id)
		}
	}
	return ids
}

// Shows reports whether the change to any of these nodes can be seen in a snapshot.
func (t *Tree) Shows(changed []string) bool {
	for _, id := range changed {
		old, _ := t.nodes.Was(id)
		now := t.Node(id)
		switch {
		case old.Live() && now.Live():
			if old.Content != now.Content || old.CreatedAt != now.CreatedAt || old.UpdatedAt != now.UpdatedAt ||
				old.Rank != now.Rank || old.Group != now.Group {
				return true
			}
		case old.Live() || now.Live() || t.Visible(id):
			return true
		}
	}
	return false
}

// TakePasted gives the items that have come in a pasted list since it was last called.
func (t *Tree) TakePasted() map[string]bool {
	pasted := t.pasted
	t.pasted = nil
	return pasted
}

// BeginCall marks the start of a tool call, since one command can hold several. EndCall must follow.
func (t *Tree) BeginCall() { t.beforeCall = map[string]*record.Node{} }

// EndCall marks its end.
func (t *Tree) EndCall() { t.beforeCall = nil }

// BeforeCall gives a node as the running tool call found it, or outside one, as the command did.
func (t *Tree) BeforeCall(id string) *record.Node {
	old, touched := t.beforeCall[id]
	if t.beforeCall == nil {
		old, touched = t.nodes.Was(id)
	}
	if !touched {
		return t.Node(id)
	}
	return old
}

// CallChanged reports whether the running tool call has changed any node.
func (t *Tree) CallChanged() bool {
	for id, old := range t.beforeCall {
		if !record.Same(old, t.Node(id)) {
			return true
		}
	}
	return false
}

// FinishedInCall gives the items that the running tool call has finished and not skipped, in plan order.
func (t *Tree) FinishedInCall() (items []*record.Node) {
	for id, old := range t.beforeCall {
		if n := t.Node(id); n.Live() && !n.Open() && !n.Skipped && (old == nil || old.Open()) {
			items = append(items, n)
		}
	}
	t.Sort(items)
	return items
}
