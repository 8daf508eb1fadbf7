package replicate

import (
	"slices"
	"strconv"

	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/rules"
)

// draft is the next version's line of the log, while it is being made.
type draft struct {
	// broughtBack holds the lines of a lost history that go before it. They are in the log already.
	broughtBack string
	events      []event
	// said holds those of the events that the present change has.
	said map[event]bool
	// described holds the nodes as they were when the draft last looked at them.
	described map[string]*record.Node
}

func newDraft() *draft { return &draft{said: map[event]bool{}, described: map[string]*record.Node{}} }

func (d *draft) say(e event) {
	if !d.said[e] {
		d.said[e], d.events = true, append(d.events, e)
	}
}

// describe says what has changed since it was last called. A push calls it after each change, since one
// that undoes another must not look like none.
//
// explained holds the nodes as a lost history left them, with nil for one that it dropped. What that
// explains is left out, or it would look like new work to the next device with more of that history.
func (d *draft) describe(tree *rules.Tree, explained map[string]*record.Node) {
	for _, id := range tree.Touched() {
		old, seen := d.described[id]
		if !seen {
			old, _ = tree.Was(id)
		}
		now := tree.Node(id)
		lost, refilled := explained[id]
		d.described[id] = now
		if old == nil && now != nil {
			old = lost
		}
		switch {
		case old == now, refilled && now == nil && lost == nil:
		case old == nil || now == nil:
			d.say(event{kind: changed, id: id})
		default:
			for _, part := range partsChanged(old, now) {
				if lost == nil || slices.Contains(partsChanged(lost, now), part) {
					d.say(event{changed, id, part})
				}
			}
		}
	}
}

// nameTheRest makes the line name every node that changed, so that a client can be sent just those.
func (d *draft) nameTheRest(tree *rules.Tree) {
	named := idsOf(eventsOf([]entry{{events: d.events}}, changed))
	for _, id := range tree.Changed() {
		if !named[id] {
			d.say(event{kind: touched, id: id})
		}
	}
}

// Broadcast is a frame for a chat's sockets. Unless ForViewers is "", those that may only read get it instead.
type Broadcast struct{ Frame, ForViewers string }

// Publish gives the running command's changes a version, and gives them as a delta.
func (r *Replica) Publish() Broadcast { return r.publish(&deltaFrame{}, newDraft()) }

// publish also fills in f, which can then serve as the answer to a push, if it fits in a frame.
func (r *Replica) publish(f *deltaFrame, d *draft) Broadcast {
	head := &r.ledger.Head
	for _, id := range r.tree.Changed() {
		if n := r.tree.Node(id); n != nil {
			f.nodes = append(f.nodes, n)
		} else {
			f.gone = append(f.gone, id)
		}
	}
	d.describe(r.tree, nil)
	d.nameTheRest(r.tree)
	next := record.Position{Epoch: head.Epoch, Version: head.Version + 1, Tag: r.ledger.Random("tag")}
	if next.Epoch == "" {
		next.Epoch, head.Founder = r.ledger.Random("epoch"), withName(head.Founder, f.client)
	}
	line := entryAt(next, d.events...).line()
	if len(line) > keptLog/2 {
		line = entryAt(next, event{kind: anything}).line()
	}
	r.log.extend(line)
	f.base, f.baseTag, f.log = head.Version, head.Tag, d.broughtBack+line
	head.Position, f.Position, f.now = next, next, r.ledger.Request.Now
	f.former, f.private = head.Former, r.isPrivate(f)
	if !f.fitsInFrame() {
		return Broadcast{Frame: ChangedFrame()}
	}
	broadcast := Broadcast{Frame: record.WriteFrame(frameDelta, f)}
	if f.private {
		broadcast.ForViewers = ChangedFrame()
	}
	return broadcast
}

// ETag names the plan's present version on a server, and is "" elsewhere.
func (r *Replica) ETag() string {
	head := &r.ledger.Head
	if r.ledger.Request.Mode != record.ModeServer {
		return ""
	}
	if head.Epoch == "" {
		return "empty." + strconv.Itoa(head.Revision)
	}
	version := head.Epoch + "." + strconv.Itoa(head.Version) + "." + head.Tag
	if r.IsViewer() { // A browser's cache must not answer a viewer with what it kept for the owner.
		return version + ".viewed"
	}
	return version
}
