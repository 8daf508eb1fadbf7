package history

import (
	"strconv"

	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/text"
)

// RewindTo takes the agent's work back to a checkpoint, and has the user's edits since be told again (L2).
// field names the argument that the key came in.
func (h *History) RewindTo(field, key string) *record.Refusal {
	cp := h.checkpointNamed(key)
	if cp == nil {
		return record.RefuseField(record.CodeNotFound, field, "There is no checkpoint "+text.Excerpt(key)+". The last "+
			strconv.Itoa(keptCheckpoints)+" are kept, or as many as fit beside the plan in 12 MiB, on the replica where they were made.")
	}
	then := h.savedSince(cp)
	ids := sortedIDs(then)
	ops := h.reverts(ids, then)
	h.noteRewound(ops)
	if _, refusal := h.tree.Submit(&record.Change{Actor: record.Agent, Partial: true, Ops: ops}); refusal != nil {
		return refusal
	}
	for _, id := range ids {
		h.retell(id, then[id])
	}
	for _, id := range h.tree.Touched() {
		h.noticeUnmade(id)
	}
	h.ledger.Head.Forgotten = h.ledger.Head.Calls
	h.restartTurn()
	return nil
}

// reverts takes nodes away before it brings any back, so that a group which returns meets no namesake
// that is about to leave.
func (h *History) reverts(ids []string, then map[string]*save) []*record.Op {
	var leaving, items, groups []*record.Op
	for _, id := range ids {
		old, now := then[id].node, h.tree.Node(id)
		o := &record.Op{Kind: record.OpRevert, ID: id, Record: old}
		switch {
		case record.Same(old, now):
		case old == nil:
			leaving = append(leaving, o)
		case old.Kind == record.Group:
			groups = append(groups, o)
		case old.Kind != record.Step:
			items = append(items, o)
		default:
			o.Group = h.tree.Node(old.Group)
			if saved := then[old.Group]; saved != nil && saved.node != nil {
				o.Group = saved.node
			}
			if o.Group != nil && (now != nil || !old.Open() || h.tree.CheckNoBarHolds(o.Group, old.Title) == nil) {
				items = append(items, o)
			}
		}
	}
	return append(append(leaving, items...), groups...)
}

// retell puts back what the agent knew of an item at a checkpoint that has just been rewound to.
func (h *History) retell(id string, then *save) {
	known, now := then.node, h.tree.Node(id)
	if then.known != nil {
		known = then.known.Node
	}
	switch {
	case now == nil:
		known = nil
	case known == nil && now.Kind == record.Group && !now.Pinned:
		known = now
	case known == nil && now.Kind == record.Step && now.Origin == "":
		// The step was made since, and is still here because the user ticked, steered or removed it.
		known = now.Unsteered()
		known.Removed, known.Ticks, known.Status = record.Removed{}, record.Ticks{}, record.Pending
		known.Unfinish()
	case then.known == nil && !userEdited(known, now):
		known = now
	}
	h.setKnown(id, &record.Earlier{Node: known})
}
