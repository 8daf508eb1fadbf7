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
	said        words
	written     []byte
	// described holds the nodes as they were when the draft last looked at them.
	described map[string]*record.Node
}

func newDraft() *draft { return &draft{said: words{}, described: map[string]*record.Node{}} }

func (d *draft) say(word string) {
	if !d.said[word] {
		d.said[word], d.written = true, append(append(d.written, word...), ' ')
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
			d.say(id)
		default:
			for _, part := range partsChanged(old, now) {
				if lost == nil || slices.Contains(partsChanged(lost, now), part) {
					d.say(id + "." + part)
				}
			}
		}
	}
}

// Broadcast is a frame for a chat's sockets. Unless ForViewers is "", those that may only read get it instead.
type Broadcast struct{ Frame, ForViewers string }

// Publish gives the running command's changes a version, and gives them as a delta.
func (r *Replica) Publish() Broadcast { return r.publish(&frame{}, newDraft()) }

// publish also fills in f, which can then serve as the answer to a push.
func (r *Replica) publish(f *frame, d *draft) Broadcast {
	head := &r.ledger.Head
	for _, id := range r.tree.Changed() {
		if n := r.tree.Node(id); n != nil {
			f.nodes = append(f.nodes, n)
		} else {
			f.gone = append(f.gone, id)
		}
	}
	d.describe(r.tree, nil)
	next := record.Position{Epoch: head.Epoch, Version: head.Version + 1, Tag: r.ledger.Random("tag")}
	if next.Epoch == "" {
		next.Epoch, head.Founder = r.ledger.Random("epoch"), withNames(head.Founder, f.client)
	}
	said := string(d.written)
	if len(said) > keptLog/2 {
		said = anything + " "
	}
	r.log.extend(lineStart(next) + said)
	f.base, f.baseTag, f.log = head.Version, head.Tag, d.broughtBack+lineStart(next)+said
	head.Position, f.Position = next, next
	f.former, f.private = head.Former, r.isPrivate(f)
	broadcast := Broadcast{Frame: r.encode(frameDelta, f)}
	if f.private {
		broadcast.ForViewers = r.gapFor(f)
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
