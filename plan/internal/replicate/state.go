package replicate

import (
	"slices"
	"strings"

	"github.com/chatplan/chatplan/plan/internal/rank"
	"github.com/chatplan/chatplan/plan/internal/record"
)

// state gives the frame that brings a client to the server's position: what has changed since the client's own,
// where the log says so and that fits in a frame, and otherwise the whole plan or the next part of it.
func (r *Replica) state(f *helloFrame, lost bool) string {
	head, request := &r.ledger.Head, &r.ledger.Request
	state := &stateFrame{saw: f.Position, lost: lost, trimmed: f.trimmed, roles: request.Roles}
	state.update = update{Position: head.Position, now: request.Now, former: head.Former, client: f.client}
	if r.isCurrent(f) { // Its receipt came with the frame that brought it here.
		return record.WriteFrame(frameState, state)
	}
	if known := r.clients.Rows[f.client]; known != nil {
		state.receipt = known.receipt
	}
	lines, onHistory := r.log.since(f.Position)
	state.log, state.wholeLog = lines, !onHistory

	changes, withheld, known := r.changesSince(f.Position)
	suitsCopy := !r.needsRest(f) && (f.trimmed || !withheld)
	if known && suitsCopy && changes.fitsInFrame() {
		state.batch = changes
		return record.WriteFrame(frameState, state)
	}

	part, withheld := r.nextPart(f)
	if part.reaches.Last != "" {
		return record.WriteFrame(framePart, part)
	}
	state.whole, state.trimmed, state.batch = true, withheld, part.batch
	if part.follows {
		state.follows = f.download
	}
	return record.WriteFrame(frameState, state)
}

// isCurrent reports whether a client has all that the server could send it.
func (r *Replica) isCurrent(f *helloFrame) bool {
	return f.Position == r.ledger.Head.Position && !r.needsRest(f)
}

// needsRest reports whether a client that has a viewer's copy may now have all of the plan.
func (r *Replica) needsRest(f *helloFrame) bool { return f.trimmed && !r.IsViewer() }

// changesSince gives what has changed since a position, as the caller may have it, if the log knows that.
func (r *Replica) changesSince(p record.Position) (changes batch, withheld, known bool) {
	lines, onHistory := r.log.since(p)
	if !onHistory || p.Version < r.ledger.Head.LoggedFrom {
		return batch{}, false, false
	}
	var ids []string
	for _, e := range parseLog(lines) {
		for _, event := range e.events {
			if event.kind == anything {
				return batch{}, false, false
			}
			if event.kind != changed && event.kind != touched {
				continue
			}
			ids = append(ids, event.id)
			// A step decides whether a viewer may have its group.
			if n := r.tree.Node(event.id); n != nil && r.IsViewer() {
				ids = append(ids, n.Group)
			}
		}
	}
	for _, id := range record.Distinct(ids) {
		n := r.tree.Node(id)
		allowed := r.forCaller(n)
		if allowed != nil {
			changes.nodes = append(changes.nodes, allowed)
		} else {
			changes.gone = append(changes.gone, id)
		}
		withheld = withheld || allowed != n
	}
	return changes, withheld, true
}

// nextPart gives a frame's worth of the whole plan, in the order of the ids, with no bookmark if that is the last.
// It starts with what has changed in the client's parts so far, so a plan that keeps changing still arrives.
func (r *Replica) nextPart(f *helloFrame) (part *partFrame, withheld bool) {
	part = &partFrame{saw: f.Position, sawDownload: f.download}
	sent := ""
	if f.download.Last != "" && f.download.ForViewer == r.IsViewer() {
		changes, _, known := r.changesSince(f.download.Position)
		changes.nodes = slices.DeleteFunc(changes.nodes, func(n *record.Node) bool { return n.ID > f.download.Last })
		if known && changes.fitsInFrame() {
			part.follows, part.batch, sent = true, changes, f.download.Last
		}
	}

	var unsent []*record.Node
	for _, n := range r.tree.EveryNode() {
		allowed := r.forCaller(n)
		if allowed != nil && n.ID > sent {
			unsent = append(unsent, allowed)
		}
		withheld = withheld || allowed != n
	}
	rank.Sort(unsent, func(a, b *record.Node) int { return strings.Compare(a.ID, b.ID) })
	weight := record.WeightOf(part.nodes)
	for _, n := range unsent {
		if weight > record.FrameWeight {
			part.reaches = record.Bookmark{Position: r.ledger.Head.Position, Last: sent, ForViewer: r.IsViewer()}
			break
		}
		part.nodes, weight, sent = append(part.nodes, n), weight+n.Weight(), n.ID
	}
	return part, withheld
}
