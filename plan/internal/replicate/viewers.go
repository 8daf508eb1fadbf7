package replicate

import (
	"slices"

	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
)

// A viewer is a caller that may only read. It gets what the plan shows, and none of what the user has removed
// or reworded or the agent has dropped, which may be from before the chat was shared. A copy without those is trimmed.

// IsViewer reports whether the running command came with a token that may only read.
func (r *Replica) IsViewer() bool { return len(r.ledger.Request.Roles) > 0 && !r.roles().Writes() }

// forCaller gives a node, which may be nil, as the running command's token may have it.
func (r *Replica) forCaller(n *record.Node) *record.Node {
	if n == nil || !r.IsViewer() {
		return n
	}
	return r.forViewer(n)
}

// forViewer gives a node as a viewer may have it, which is the node itself if it hides nothing, or nil.
func (r *Replica) forViewer(n *record.Node) *record.Node {
	if n.Kind == record.Dropped && !n.Unlisted { // A viewer may count them.
		blank := &record.Node{Group: n.Group, Rank: n.Rank, Content: record.Content{Title: "…"}, CreatedAt: n.CreatedAt, UpdatedAt: n.UpdatedAt}
		return record.Trace(blank, record.Drop{Number: n.Number, StepID: n.StepID})
	}
	if !n.Live() && !r.tree.Visible(n.ID) {
		return nil
	}
	if n.Reworded() {
		n = n.Copy()
		n.Former = nil
	}
	return n
}

// Dropped gives the dropped steps as the caller may have them, newest first.
func (r *Replica) Dropped() []*DroppedStep {
	var steps []*DroppedStep
	for _, trace := range r.tree.Dropped() {
		step := &DroppedStep{trace.StepID, trace.Title, r.tree.TaskOf(trace).Title}
		if r.IsViewer() {
			if step.Title = r.forViewer(trace).Title; !r.tree.Visible(trace.Group) {
				step.Group = ""
			}
		}
		steps = append(steps, step)
	}
	return steps
}

// DroppedStep is an entry of that list. Group is its task's title.
type DroppedStep struct{ ID, Title, Group string }

// Fields writes the entry.
func (s *DroppedStep) Fields(c *json.Codec) {
	c.Text("id", &s.ID)
	c.Text("title", &s.Title)
	c.Text("group", &s.Group)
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
