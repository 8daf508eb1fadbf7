package rules

import "github.com/chatplan/chatplan/plan/internal/record"

// Who has what in progress. The lead's name is "".

// InProgress gives the item that an agent has in progress, or nil.
func (t *Tree) InProgress(agent string) *record.Node {
	if ids := t.started[agent]; len(ids) > 0 {
		return t.Node(ids[0])
	}
	return nil
}

// Started gives every item in progress, in plan order.
func (t *Tree) Started() (items []*record.Node) {
	for agent := range t.started {
		items = append(items, t.InProgress(agent))
	}
	if len(items) > 1 {
		t.Sort(items)
	}
	return items
}

// Taken reports whether another agent has the item in progress.
func Taken(n *record.Node, agent string) bool {
	return n.Status == record.InProgress && n.Agent != agent
}

// makeWay keeps at most one item in progress (M4) for each agent (G2).
func (a *applier) makeWay(n *record.Node) {
	if n.Status != record.InProgress {
		return
	}
	if other := a.InProgress(n.Agent); other != nil && other.ID != n.ID {
		a.paused = a.pause(other)
	}
}

func (a *applier) pause(n *record.Node) *record.Node {
	paused := n.Copy()
	paused.Status, paused.Agent, paused.UpdatedAt = record.Pending, "", a.change.At
	a.setNode(n.ID, paused)
	return paused
}

// checkNotTaken keeps a named agent off another's item in progress. The lead may take it over (G3).
func (a *applier) checkNotTaken(n *record.Node) *record.Refusal {
	if a.change.Agent != "" && Taken(n, a.change.Agent) {
		return IsTaken(n)
	}
	return nil
}
