package rules

import (
	"slices"

	"github.com/chatplan/chatplan/plan/internal/record"
)

// What an item shows of the agent's work on it. Only the agent's operations write that, and a rewind takes it back (V7).

// advance gives an open item the status that the agent asks for, and notes when.
func (a *applier) advance(n *record.Node, o *record.Op) {
	if o.Status == "" || !n.Open() {
		return
	}
	if o.Status == record.InProgress && n.Status != record.InProgress && n.StartedAt == "" {
		n.StartedAt = a.change.At
	}
	if o.Status == record.Done {
		n.Skipped, n.FinishedAt = o.Skipped, max(a.change.At, n.StartedAt)
	}
	n.Status, n.Blocked, n.Agent = o.Status, o.Blocked, a.change.Agent
}

// addWork counts runs under an item, whatever has become of that while they ran, unless it has left the plan.
func (a *applier) addWork(o *record.Op) *record.Refusal {
	old := a.Node(o.ID)
	if !old.Live() {
		return nil
	}
	n := old.Copy()
	n.Work, n.LastTool, n.LastFailed = n.Work.With(o.Work.All()...), o.Tool, o.Failed
	return a.edit(old, n)
}

// markChecked does nothing if the item that passed is no longer the one that is here.
func (a *applier) markChecked(o *record.Op) *record.Refusal {
	old := a.Node(o.ID)
	if !old.Live() || old.Open() || !slices.Contains(o.Seen, old.Opening()) {
		return nil
	}
	n := old.Copy()
	n.Checked = true
	return a.edit(old, n)
}
