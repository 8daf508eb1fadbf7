package replicate

import (
	"slices"

	"github.com/chatplan/chatplan/plan/internal/record"
)

// A viewer is a caller that may only read. It gets what the plan shows, and none of what the user has removed
// or reworded, which may be from before the chat was shared. A copy without those is trimmed.

// IsViewer reports whether the running command came with a token that may only read.
func (r *Replica) IsViewer() bool { return len(r.ledger.Request.Roles) > 0 && !r.roles().Writes() }

// forViewer gives a node as a viewer may have it, which is the node itself if it hides nothing, or nil.
func (r *Replica) forViewer(n *record.Node) *record.Node {
	if !n.Live() && !r.tree.Visible(n.ID) {
		return nil
	}
	if n.Reworded() {
		n = n.Copy()
		n.Former = nil
	}
	return n
}

// trim takes out of a state what a viewer may not have.
func (r *Replica) trim(state *stateFrame) {
	var shown []*record.Node
	for _, n := range state.nodes {
		allowed := r.forViewer(n)
		if allowed != nil {
			shown = append(shown, allowed)
		}
		state.trimmed = state.trimmed || allowed != n
	}
	state.nodes = shown
}

// isPrivate reports whether a delta holds what a viewer may not have, or builds on it.
func (r *Replica) isPrivate(delta *deltaFrame) bool {
	groups := map[string]bool{}
	for _, n := range delta.nodes {
		if r.forViewer(n) != n || n.Kind == record.Step && !groups[n.Group] && r.wasHidden(n.Group) {
			return true
		}
		groups[n.Group] = true
	}
	return len(delta.refusals) > 0
}

// wasHidden reports whether a group may have had a record, and no step in the plan, before the running command.
func (r *Replica) wasHidden(group string) bool {
	wasShown := func(step *record.Node) bool {
		old, _ := r.tree.Was(step.ID)
		return old.Live() && old.Group == group
	}
	old, _ := r.tree.Was(group)
	return old != nil && !slices.ContainsFunc(r.tree.List(group).Nodes, wasShown)
}
