package rules

import "github.com/chatplan/chatplan/plan/internal/record"

// An upload brings what a client held before it met this server. Each of its operations has the record that
// the client wants a node to have, or none to drop the node. The rules say how much of that it gets.

// Uploader is the client that sent an upload.
type Uploader struct {
	record.Roles
	// MovesForward lets a client without the role agent start and finish items, and add to the agent's notes
	// and links. Browsers often lack that role, and must still be able to refill a server.
	MovesForward bool
	// Held reports whether the client had a node.
	Held func(id string) bool
}

// ApplyUpload applies as much of an upload as the rules allow, and reports the rest. It gives false if the
// upload was refused whole. It takes over the change and its operations.
//
// Every operation is judged by the plan as it is before any applies, since a record does not say in which
// order its history did things.
func (t *Tree) ApplyUpload(ch *record.Change, from *Uploader, report Report) bool {
	wanted := ch.Ops
	ch.Actor, ch.Partial, ch.Ops = record.User, true, nil
	for _, o := range wanted {
		allowed, refusal := t.allowed(o, from)
		if refusal != nil {
			report(o, refusal)
		}
		if !record.Same(allowed, t.Node(o.ID)) {
			o.Record = allowed
			ch.Ops = append(ch.Ops, o)
		}
	}
	t.keepWorkGoing(ch.Ops)
	return len(ch.Ops) == 0 || t.applySynced(ch, from, report)
}

// allowed gives what an operation may make of its node, and the first cause for which that is not all it wants.
func (t *Tree) allowed(o *record.Op, from *Uploader) (*record.Node, *record.Refusal) {
	was, wanted := t.Node(o.ID), o.Record
	switch {
	case was != nil && wanted != nil:
		return t.allowedEdit(was, wanted, from)
	case wanted != nil && IsAgentsOpenStep(wanted):
		if refusal := t.checkNotBarred(o.Group, wanted.Title); refusal != nil {
			return nil, refusal
		}
	case was != nil && !GoesWithRewind(was):
		return was, nil
	case was != nil && !from.Agent:
		return was, from.Require(record.Agent)
	}
	return wanted, nil
}

// IsAgentsOpenStep reports whether a node is a step that is still to do, and that the user has not made their own.
func IsAgentsOpenStep(n *record.Node) bool {
	return n.Kind == record.Step && n.Live() && n.Open() && !n.Pinned
}

// GoesWithRewind reports whether a rewind to before the node was made would drop it.
func GoesWithRewind(n *record.Node) bool { return n.Kind == record.Step && Rewound(nil, n) == nil }

// keepWorkGoing stops an uploaded item from pausing one that the server still has in progress.
func (t *Tree) keepWorkGoing(ops []*record.Op) {
	ends := map[string]bool{}
	for _, o := range ops {
		ends[o.ID] = !o.Record.Live() || o.Record.Status != record.InProgress
	}
	for _, o := range ops {
		if n := o.Record; n != nil && n.Status == record.InProgress {
			if other := t.InProgress(n.Agent); other != nil && other.ID != n.ID && !ends[other.ID] {
				n.Status = record.Pending
			}
		}
	}
}

// takeUploaded stores a record that has been allowed, or drops the node if there is none.
func (a *applier) takeUploaded(o *record.Op) (refusal *record.Refusal) {
	old := a.Node(o.ID)
	switch {
	case o.Record == nil && old != nil:
		a.drop(old)
	case o.Record != nil && old == nil:
		refusal = a.adopt(o)
	case o.Record != nil:
		refusal = a.replace(old, o.Record.Copy())
	}
	if n := a.Node(o.ID); refusal == nil && n != nil && n.Barred && (old == nil || old.Live()) {
		a.removeSuccessors(n, a.Node(n.Group), a.uploader.Held)
	}
	return refusal
}

func (a *applier) replace(old, n *record.Node) *record.Refusal {
	if refusal := n.CheckTexts(); refusal != nil {
		return refusal
	}
	if other := a.GroupTitled(n.Title); n.Kind == record.Group && n.Title != old.Title && other != nil && other.ID != n.ID {
		return titleTaken(other)
	}
	if movedByAgent := n.Rank != old.Rank && !a.uploader.Steer; movedByAgent && n.Kind == record.Step {
		a.noteOrder(n.Group)
	}
	if n.Kind == record.Step && n.Live() && !old.Live() {
		a.bringIn(old, n)
	} else {
		a.put(n)
	}
	return nil
}
