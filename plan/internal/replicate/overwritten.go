package replicate

import (
	"slices"

	"github.com/chatplan/chatplan/plan/internal/record"
)

// The server logs each text that a device replaced without having seen it. A device that holds that text tells its user.

// unsentWords gives the texts that the user's unsent changes write in some nodes. The plan may not show them: a
// change to an item that has been removed meanwhile waits in the outbox, and the server takes it after a restore.
func (r *Replica) unsentWords(ids map[string]bool) map[string]words {
	if len(ids) == 0 {
		return nil
	}
	written := map[string]words{}
	for _, ch := range r.tree.Unsent(r.tree.UnsentCount()) {
		for _, o := range ch.Ops {
			if !ids[o.ID] || ch.Actor == record.Agent {
				continue
			}
			if written[o.ID] == nil {
				written[o.ID] = make(words, len(wordFields))
			}
			written[o.ID].take(ch, o)
		}
	}
	return written
}

// noteOverwritten shows the texts that this device holds and that another has replaced unseen. It may hold them in
// the confirmed copy, in the plan that it shows, or only in its outbox.
func (r *Replica) noteOverwritten(a *arrival, events []event, unsent map[string]words) {
	if len(events) == 0 {
		return
	}
	arriving, unlisted := map[string]*record.Node{}, map[event]bool{}
	for _, n := range a.nodes {
		arriving[n.ID] = n
	}
	for _, e := range events {
		unlisted[e] = true
	}
	for _, e := range events {
		confirmed, shown, now := r.tree.Confirmed(e.id), r.tree.Node(e.id), arriving[e.id]
		if now == nil { // A refill can bring the event and leave the node as it is.
			now = confirmed
		}
		list := func(held *record.Node, lost words) {
			for i := range lost {
				ofText := event{overwritten, e.id, record.TextHash(wordFields[i], lost[i])}
				if !unlisted[ofText] {
					lost[i] = ""
				}
				unlisted[ofText] = false
			}
			if now != nil && lost.drop(now) {
				r.show(CodeOverwritten, "Two devices changed this at the same time, and the other text was kept.", held).offer(held, lost)
			}
		}
		if confirmed != nil {
			list(confirmed, wordsOf(confirmed))
		}
		if shown != nil {
			list(shown, wordsOf(shown))
			list(shown, slices.Clone(unsent[e.id]))
		}
	}
}
