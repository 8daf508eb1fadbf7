package rules

import (
	"slices"

	"github.com/chatplan/chatplan/plan/internal/rank"
	"github.com/chatplan/chatplan/plan/internal/record"
)

// An open step that an agent drops leaves a trace, so that the user can see it and bring it back (V5).

// Dropped gives the traces that the user is shown, newest first.
func (t *Tree) Dropped() []*record.Node {
	return slices.DeleteFunc(t.newestTraces(), func(trace *record.Node) bool { return trace.Unlisted })
}

// DroppedCount counts those.
func (t *Tree) DroppedCount() (n int) {
	for _, trace := range t.traces {
		if !trace.Unlisted {
			n++
		}
	}
	return n
}

func (t *Tree) newestTraces() []*record.Node {
	traces := slices.Clone(t.traces)
	rank.Sort(traces, newestFirst)
	return traces
}

func newestFirst(a, b *record.Node) int { return b.Number - a.Number }

// TaskOf gives the group that a dropped step would go back to.
func (t *Tree) TaskOf(trace *record.Node) *record.Node {
	if group := t.Node(trace.Group); group != nil && group.Kind == record.Group {
		return group
	}
	return record.NewGroup(trace.Group, "", trace.Task)
}

// TraceOf gives the trace of the step with that id, or nil.
func (t *Tree) TraceOf(step string) *record.Node {
	if trace := t.Node(record.TraceID(step)); trace != nil && trace.Kind == record.Dropped {
		return trace
	}
	return nil
}

// restoreDropped brings a step back as the user's own, to where it stood. If it was covered, it is again.
func (a *applier) restoreDropped(trace *record.Node) *record.Refusal {
	n := &record.Node{Kind: record.Step, ID: trace.StepID, Rank: trace.Rank, Content: trace.Content}
	n.CreatedAt, n.UpdatedAt, n.Pinned, n.Omitted = trace.CreatedAt, a.change.At, true, true
	if a.cover == nil {
		a.cover = a.coverNow()
	}
	if refusal := a.enter(n, a.TaskOf(trace)); refusal != nil {
		return refusal
	}
	if a.cover != nil {
		a.cover.unchecked = true
	}
	a.put(n)
	return nil
}
