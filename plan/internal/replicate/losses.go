package replicate

import (
	"slices"

	"github.com/chatplan/chatplan/plan/internal/record"
)

// Every edit that a client holds either reaches the server or is listed as refused. These are the ways in
// which it finds out about the second kind.

// noteRefusals must run before the rebase, while the plan still shows what was refused.
func (r *Replica) noteRefusals(received receipt) {
	for _, refused := range received.refusals {
		ch := r.tree.UnsentChange(refused.seq)
		if ch == nil || refused.seq > received.last {
			continue
		}
		n := &record.Node{ID: refused.ID, Content: record.Content{Title: refused.Title}}
		if shown := r.tree.Node(n.ID); shown != nil {
			n = shown.Copy()
		}
		kept := ""
		for _, o := range ch.Ops {
			if o.ID == n.ID {
				kept = r.asIntended(n, ch, o)
			} else if o.Group != nil && o.Group.ID == n.ID && ch.Upload {
				n.Title, kept = o.Group.Title, keptAs(r.tree.Confirmed(n.ID), o.Group)
			}
		}
		r.show(refused.Code, refused.Message, n, kept)
	}
}

// asIntended gives n the texts that an operation had for it, and says what they can be put back as.
func (r *Replica) asIntended(n *record.Node, ch *record.Change, o *record.Op) (kept string) {
	if o.Kind == record.OpAdopt {
		*n = *o.Record
		return keptAs(r.tree.Confirmed(n.ID), n)
	}
	if o.Record != nil && o.Record.ID == n.ID && n.Title == "" {
		*n = *o.Record
	}
	if o.Title != "" && o.Kind != record.OpAttach {
		n.Title = o.Title
	} else if n.Title == "" {
		n.Title = o.Name
	}
	if o.Note != nil {
		n.Note, n.UserNote = *o.Note, *o.Note
	}
	switch {
	case ch.Actor == record.Agent || o.Title == "" && o.Note == nil:
		return ""
	case ch.Actor == record.User || o.Title != "" && n.Kind == record.Own:
		return keptItem
	case o.Title != "":
		return keptWording
	}
	return keptComment
}

// keptAs says which of the user's words in a copy of a node are not in the winning one, which may be nil.
func keptAs(won, lost *record.Node) string {
	if won == nil {
		won = &record.Node{}
	}
	switch {
	case lost.Kind == record.Own && (lost.Title != won.Title || lost.Note != won.Note || lost.Live() && !won.Live()):
		return keptItem
	case lost.UserNote != "" && lost.UserNote != won.UserNote:
		return keptComment
	case (lost.Reworded() || lost.Origin == record.User) && lost.Title != won.Title:
		return keptWording
	}
	return ""
}

// noteOverwritten shows the texts that this device holds and that another has replaced unseen. Its own
// changes may cover the confirmed copy, or may be what was replaced, so it looks at both.
func (r *Replica) noteOverwritten(a *arrival) {
	events := searchLog(a.log, overwritten)
	if len(events) == 0 {
		return
	}
	arriving, shown := map[string]*record.Node{}, map[event]bool{}
	for _, n := range a.nodes {
		arriving[n.ID] = n
	}
	for _, e := range events {
		now := arriving[e.id]
		if now == nil { // A refill can bring the event and leave the node as it is.
			now = r.tree.Confirmed(e.id)
		}
		for _, held := range [...]*record.Node{r.tree.Confirmed(e.id), r.tree.Node(e.id)} {
			texts := held.UsersTexts()
			if shown[e] || now == nil || !slices.Contains(texts, e.detail) || keptAs(now, held) == "" {
				continue
			}
			r.show(CodeOverwritten, "Two devices changed this at the same time, and the other text was kept.", held, keptAs(now, held))
			for _, hash := range texts {
				shown[event{overwritten, e.id, hash}] = true
			}
		}
	}
}

// unansweredLeftOut is for changes that a server took and lost before this device heard. Another device's
// refill answers them, so it gives the nodes, as they show here, that the refill did not wholly bring back.
func (r *Replica) unansweredLeftOut(lines string) (held []*record.Node) {
	nodesLeftOut := idsOf(searchLog(lines, leftOut))
	if len(nodesLeftOut) == 0 {
		return nil
	}
	changesApplied := idsOf(searchLog(lines, applied))
	for _, ch := range r.tree.Unsent(r.tree.UnsentCount()) {
		for _, o := range ch.Ops {
			if n := r.tree.Node(o.ID); n != nil && nodesLeftOut[o.ID] && changesApplied[ch.ID] {
				held = append(held, n)
			}
		}
	}
	return held
}

// noteNotBroughtBack shows the user's words in those nodes that the rebase has taken away, unless a record
// after the one numbered shown is about the node already.
func (r *Replica) noteNotBroughtBack(held []*record.Node, shown int) {
	for _, n := range held {
		if kept := keptAs(r.tree.Node(n.ID), n); kept != "" && !r.shownSince(shown, n.ID) {
			r.show(CodeLost, "The server lost a change to this, and could not take it back.", n, kept)
		}
	}
}

// noteVanished is for when no log says whether the server has lost anything. It shows the user's items that
// the server has no trace of, though a removed one would have left its record.
func (r *Replica) noteVanished(held []*record.Node) {
	for _, n := range held {
		if n.Live() && (n.Kind == record.Own || n.Pinned) && r.tree.Node(n.ID) == nil {
			r.show(CodeLost, "The server no longer has this.", n, keptAs(nil, n))
		}
	}
}
