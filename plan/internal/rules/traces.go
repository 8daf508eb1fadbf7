package rules

import (
	"slices"

	"github.com/chatplan/chatplan/plan/internal/rank"
	"github.com/chatplan/chatplan/plan/internal/record"
)

// Which traces of dropped steps a change leaves.

// keptTraceText bounds the traces, beside their number.
const keptTraceText = 1 << 20

// dropping gathers what a change does to the traces. They are settled at its end, since a write drops
// a step before it makes the one that states it again.
type dropping struct {
	// newTraces are those that are to be stored. One with no number is of a step that this change has dropped.
	newTraces []*record.Node
	// stated holds the steps that have been made or reworded.
	stated []*record.Node
}

func (a *applier) leaveTrace(step *record.Node) {
	a.newTraces = append(a.newTraces, record.Trace(step, record.Drop{StepID: step.ID, Task: a.Node(step.Group).Title}))
}

// takeTrace is for one that comes whole: by a rewind, an import or an upload.
func (a *applier) takeTrace(trace *record.Node) *record.Refusal {
	refusal := trace.CheckTexts()
	if refusal == nil && trace.Task != "" {
		a.newTraces = append(a.newTraces, trace)
	}
	return refusal
}

// noteStated comes before a step is stored. What a rewind brings back has been stated before.
func (a *applier) noteStated(old, n *record.Node) {
	if n.Kind != record.Step || len(a.traces)+len(a.newTraces) == 0 {
		return
	}
	if old == nil && a.TraceOf(n.ID) != nil {
		a.setNode(record.TraceID(n.ID), nil)
	} else if n.Live() && !a.rewinds && (old == nil || old.Title != n.Title) {
		a.stated = append(a.stated, n)
	}
}

// settleTraces ends a change.
func (a *applier) settleTraces() {
	isListedWrongly := func(trace *record.Node) bool { return trace.Unlisted != a.isUnlisted(trace) }
	if len(a.stated)+len(a.newTraces) == 0 && (a.change.Actor != record.User || !slices.ContainsFunc(a.traces, isListedWrongly)) {
		return
	}
	stored := a.newestTraces()
	a.looked += len(stored)
	traces := a.withoutRestated(append(a.newTraces, stored...))
	number := len(traces)
	if len(stored) > 0 {
		number += stored[0].Number
	}
	for i, old := range traces {
		traces[i] = old.Copy()
		if old.Number == 0 {
			traces[i].Number = min(number-i, record.MaxCount-1)
		}
		traces[i].Unlisted = a.isUnlisted(old)
	}
	a.storeNewest(traces, stored)
}

// isUnlisted has a trace go with a task that the user removes, and come back with it.
func (t *Tree) isUnlisted(trace *record.Node) bool {
	return !t.Visible(trace.Group) && (trace.Unlisted || t.GroupRemoval(trace.Group) > 0)
}

// withoutRestated leaves out one trace for each step that states it again: anywhere in the change that dropped it,
// and later in its own task or one that replaces that. The other traces of a task that is gone follow it there.
func (a *applier) withoutRestated(traces []*record.Node) (rest []*record.Node) {
	stated, movedTo := map[string][]*record.Node{}, map[string]*record.Node{}
	for _, n := range a.stated {
		if n = a.Node(n.ID); n != nil {
			stated[a.likenessOf(n.Title)] = append(stated[a.likenessOf(n.Title)], n)
		}
	}
	for _, trace := range traces {
		likeness := a.likenessOf(trace.Title)
		i := slices.IndexFunc(stated[likeness], func(n *record.Node) bool { return trace.Number == 0 || a.isOfTask(n, trace) })
		if i < 0 {
			rest = append(rest, trace)
			continue
		}
		a.inheritWork(stated[likeness][i], trace)
		movedTo[trace.Group] = a.Node(stated[likeness][i].Group)
		stated[likeness][i] = stated[likeness][0]
		stated[likeness] = stated[likeness][1:]
	}
	for i, trace := range rest {
		if group := movedTo[trace.Group]; group != nil && !a.Visible(trace.Group) {
			rest[i] = trace.Copy()
			rest[i].Group, rest[i].Task = group.ID, group.Title
		}
	}
	return rest
}

// inheritWork keeps an agent from shedding a failure by stating the step again, as under a new title of its task.
func (a *applier) inheritWork(step, trace *record.Node) {
	if a.change.Actor == record.Agent && step.LastTool == "" && trace.LastTool != "" {
		n := a.Node(step.ID).Copy()
		n.CopyPart(record.WorkPart, &trace.Content)
		a.setNode(n.ID, n)
	}
}

func (a *applier) isOfTask(step, trace *record.Node) bool {
	group := a.Node(step.Group)
	return group.ID == trace.Group || group.Replaces.Has(trace.Group) || a.likenessOf(group.Title) == a.likenessOf(trace.Task)
}

// storeNewest stores as many of the traces as are kept, in place of those that were.
func (a *applier) storeNewest(traces, stored []*record.Node) {
	rank.Sort(traces, newestFirst)
	kept, size := map[string]bool{}, 0
	for _, trace := range traces {
		old := a.Node(trace.ID)
		if kept[trace.ID] || a.Node(trace.StepID) != nil || old != nil && old.Kind != record.Dropped {
			continue
		}
		if size += trace.TextSize(); len(kept) == record.MaxDropped || size > keptTraceText {
			break
		}
		if kept[trace.ID] = true; !record.Same(old, trace) {
			a.setNode(trace.ID, trace)
		}
	}
	for _, trace := range stored {
		if !kept[trace.ID] {
			a.setNode(trace.ID, nil)
		}
	}
}
