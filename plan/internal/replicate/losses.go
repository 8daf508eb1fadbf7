package replicate

import (
	"slices"
	"strconv"

	"github.com/chatplan/chatplan/plan/internal/record"
)

// Every edit that a client holds either reaches the server or is listed as refused. These are the ways in
// which it finds out about the second kind.

// refusedUpload is a node that the server did not wholly take, and the texts in it that were new to the server.
type refusedUpload struct {
	// shown is nil if the server has not said which nodes it left out. This one is then shown, with that
	// code, if the server's copy turns out to lack a part that its history changed.
	shown   *RefusedChange
	code    string
	changed func(part string) bool

	node    *record.Node
	written words
}

// unansweredNode is a node as it was confirmed, which may be nil, and as this device's changes left it.
type unansweredNode struct{ confirmed, held *record.Node }

// What stands in for a server's own words, once it has shortened a receipt.
const (
	reasonNotKept = "The server refused this, and has not kept the reason."
	partsNotKept  = "The server refused some or all of a change that began here, and has not kept the details."
)

// noteRefusals must run before the rebase, while the plan still shows what was refused.
func (r *Replica) noteRefusals(a *arrival) {
	var last *record.Change
	var history effects
	var listed map[string]bool
	for _, refused := range a.refusals {
		ch := r.tree.UnsentChange(refused.seq)
		if ch == nil || refused.seq > a.last {
			continue
		}
		if ch != last {
			last, history, listed = ch, partingOf(parseLog(ch.Log), nil).mine, map[string]bool{}
		}
		note := func(refused *RefusedChange) {
			listed[refused.ID] = true
			if n := wholeRecord(ch, refused.ID); n != nil {
				a.addUpload(ch, history, n).shown = r.show(refused.Code, refused.Message, n)
			} else {
				r.noteRefusedEdit(refused, ch)
			}
		}
		switch {
		case refused.isDetailed():
			note(refused)
		case ch.Upload:
			r.show(refused.Code, "More items were refused than the server can list.", nil)
			for _, o := range ch.Ops {
				for _, n := range [...]*record.Node{o.Group, o.Record} {
					if n != nil && !listed[n.ID] {
						listed[n.ID], a.addUpload(ch, history, n).code = true, refused.Code
					}
				}
			}
		case ch.Partial:
			note(&RefusedChange{Code: refused.Code, Message: partsNotKept, ID: ch.Ops[0].ID})
		default:
			ch.ReportWhole(ch.Ops[0], nil, func(o *record.Op, _ *record.Refusal) {
				if !listed[o.ID] && len(listed) < keptRefused {
					note(&RefusedChange{Code: refused.Code, Message: reasonNotKept, ID: o.ID})
				}
			})
		}
	}
}

// addUpload notes a node of a change whose history did that.
func (a *arrival) addUpload(ch *record.Change, history effects, n *record.Node) *refusedUpload {
	upload := &refusedUpload{node: n, written: wordsOf(n)}
	upload.changed = func(part string) bool { return ch.Log == "" || history.mayHaveChanged(n.ID, part) }
	// A refill also carries texts that the server had, and may have replaced since. Those are not lost.
	for i := range upload.written {
		if !upload.changed(wordFields[i]) {
			upload.written[i] = ""
		}
	}
	a.uploads = append(a.uploads, upload)
	return upload
}

// isMissingFrom takes the server's copy of the node, which may be nil. An upload's items get new places anyway.
func (u *refusedUpload) isMissingFrom(won *record.Node) bool {
	if won == nil {
		return u.node.Live()
	}
	return slices.ContainsFunc(partsChanged(u.node, won), func(part string) bool { return part != placePart && u.changed(part) })
}

// wholeRecord gives the record that an upload or an import carries for a node, or nil.
func wholeRecord(ch *record.Change, id string) *record.Node {
	for _, o := range ch.Ops {
		if o.ID == id && o.Kind == record.OpAdopt {
			return o.Record
		}
		if o.Group != nil && o.Group.ID == id && ch.Upload {
			return o.Group
		}
	}
	return nil
}

// noteRefusedEdit shows a node with the texts that a change had for it. Of those, the user's are lost.
func (r *Replica) noteRefusedEdit(refused *RefusedChange, ch *record.Change) {
	n := &record.Node{ID: refused.ID, Content: record.Content{Title: refused.Title}}
	if shown := r.tree.Node(n.ID); shown != nil {
		n = shown.Copy()
	}
	written := make(words, len(wordFields))
	var group, after string
	for _, o := range ch.Ops {
		if o.ID != n.ID {
			continue
		}
		if o.Record != nil && o.Record.ID == n.ID && n.Title == "" {
			*n = *o.Record
		}
		written.take(ch, o)
		if written[titleWord] != "" {
			n.Title = written[titleWord]
		} else if n.Title == "" {
			n.Title = o.Name
		}
		if o.Note != nil && ch.Actor != record.Steer {
			n.Note = *o.Note
		}
		if ch.Actor == record.Steer && o.Kind == record.OpCreate && o.Group != nil {
			group, after = o.Group.ID, o.After
		}
	}
	if ch.Actor == record.User { // Only steering writes on anything else, and the item may no longer show.
		n.Kind = record.Own
	}
	rc := r.show(refused.Code, refused.Message, n)
	rc.group, rc.after = group, after
	if ch.Actor != record.Agent {
		rc.offer(n, written)
	}
}

// unansweredLeftOut is for changes that a server took and lost before this device heard. Another device's
// refill answers them, so it gives the nodes that the refill did not wholly bring back.
func (r *Replica) unansweredLeftOut(lines string) (nodes []*unansweredNode) {
	nodesLeftOut := idsOf(searchLog(lines, leftOut))
	if len(nodesLeftOut) == 0 {
		return nil
	}
	changesApplied := idsOf(searchLog(lines, applied))
	for _, ch := range r.tree.Unsent(r.tree.UnsentCount()) {
		for _, o := range ch.Ops {
			if n := r.tree.Node(o.ID); n != nil && nodesLeftOut[o.ID] && changesApplied[ch.ID] {
				nodes = append(nodes, &unansweredNode{r.tree.Confirmed(o.ID), n})
			}
		}
	}
	return nodes
}

// noteNotBroughtBack runs after the rebase, since the server takes a part of a record and only the result says
// which. It completes the records of refused uploads. Then it shows what unanswered changes wrote and the rebase
// has taken away, unless this frame has brought a record about the node already.
func (r *Replica) noteNotBroughtBack(a *arrival) {
	for _, upload := range a.uploads {
		if upload.shown == nil && upload.isMissingFrom(r.tree.Confirmed(upload.node.ID)) {
			upload.shown = r.show(upload.code, reasonNotKept, upload.node)
		}
		if upload.shown != nil {
			r.offerMissing(upload.shown, upload.node, upload.written)
		}
	}
	listed := map[string]bool{}
	for n := a.lastRefused + 1; n <= r.ledger.Head.LastRefused; n++ {
		if rc := r.refused.Rows[strconv.Itoa(n)]; rc != nil {
			listed[rc.ID] = true
		}
	}
	for _, node := range a.unanswered {
		held := node.held
		lost, now := wordsOf(held), r.tree.Node(held.ID)
		lost.drop(node.confirmed)
		if !listed[held.ID] && (lost.drop(now) || needsRestoring(held, now)) {
			listed[held.ID] = true
			r.offerMissing(r.show(CodeLost, "The server lost a change to this, and could not take it back.", held), held, lost)
		}
	}
}

// noteVanished is for when no log says whether the server has lost anything. It shows the user's items that
// the server has no trace of, though a removed one would have left its record.
func (r *Replica) noteVanished(held []*record.Node) {
	for _, n := range held {
		if n.Live() && (n.Kind == record.Own || n.Pinned) && r.tree.Node(n.ID) == nil {
			r.offerMissing(r.show(CodeLost, "The server no longer has this.", n), n, wordsOf(n))
		}
	}
}

// offerMissing offers what the server's plan, which must have been taken in, lacks of a node that this device
// held: those of the given texts that it does not have, or the item itself if that is the user's.
func (r *Replica) offerMissing(rc *RefusedChange, held *record.Node, lost words) {
	won := r.tree.Confirmed(held.ID)
	lost.drop(won)
	rc.offer(held, lost)
	if rc.lost == nil && needsRestoring(held, won) {
		rc.Kept, rc.lost = keptItem, lost
	}
	if won == nil && held.Live() && held.Origin == record.User {
		rc.group = held.Group
		for _, step := range r.tree.List(held.Group).Live() {
			if step.Rank < held.Rank {
				rc.after = step.ID
			}
		}
	}
}

// needsRestoring reports whether an item of the user's was in the plan here, and is not in the winning one.
func needsRestoring(held, won *record.Node) bool {
	return held.Kind == record.Own && held.Live() && !won.Live()
}
