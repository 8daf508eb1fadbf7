package replicate

import (
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/rules"
)

// longOutbox is the number of unsent changes past which an answer to a push is only noted.
const longOutbox = 20

// rebase goes back to the confirmed plan, moves that on to the server's, and applies on top of it what
// is still unsent.
func (r *Replica) rebase(f *frame) *record.Refusal {
	head, raw := &r.ledger.Head, r.tree.Raw()
	lost := f.lost || f.now == 0 && head.Epoch != "" && head.Epoch != f.Epoch
	before, history := head.Position, ""
	if lost && f.now > 0 {
		history = r.log.all()
	}
	head.Need(f.format)
	unanswered, shown := r.unansweredLeftOut(f), head.LastRefused
	r.acknowledge(f)
	r.noteOverwritten(f)
	r.follow(f)
	if f.kind == frameAck && len(f.refusals) == 0 && r.tree.UnsentCount() > longOutbox {
		// The plan shows these changes already. Applying the whole outbox anew after every push would be quadratic.
		raw.Confirm(f.nodes, f.gone)
		return nil
	}
	raw.UndoUnsent()
	if !r.tree.Sound() {
		return record.Damaged("its confirmed copy does not fit together")
	}
	var held []*record.Node
	if f.whole {
		held = r.tree.EveryNode()
	}
	r.takeNodes(raw, f, held)
	if !r.tree.Sound() {
		return badFrame("its items do not fit together")
	}
	if lost {
		r.tree.UploadFirst(r.refill(held, history, before.Epoch))
	} else if (f.now == 0 || f.wholeLog) && !f.trimmed {
		r.noteVanished(held)
	}
	if f.whole {
		head.Trimmed = f.trimmed
	}
	r.applyUnsent()
	r.noteNotBroughtBack(unanswered, shown)
	r.history.NoticeUserEdits()
	r.noticeUnvouched(f.log)
	r.history.ArrivedFrom(f.now)
	return nil
}

// follow takes on the frame's position and its lines of the log.
func (r *Replica) follow(f *frame) {
	if f.wholeLog || f.now == 0 {
		r.log.reset(f.log)
	} else if f.log != "" {
		r.log.extend(f.log)
	}
	r.ledger.Head.Position = f.Position
}

// acknowledge takes out of the outbox what the server has answered. If the server has had other changes
// under this client's name, the storage has been copied or restored, and this copy takes a name of its own.
func (r *Replica) acknowledge(f *frame) {
	head := &r.ledger.Head
	last := r.tree.UnsentChange(f.last)
	inTurn := f.kind == frameAck && f.last > head.Acked
	copied := f.last > head.Acked && (last == nil || !f.answers(last))
	if !copied {
		r.noteRefusals(f.receipt)
		r.tree.Acknowledge(f.last)
	}
	// What the server has had under another name or number, or before it forgot this client, shows in the log.
	if r.tree.UnsentCount() > 0 && (copied || !inTurn) {
		said := wordsOf(f.log)
		r.tree.Withdraw(func(key string) bool { return said[applied+key] })
	}
	if copied {
		r.tree.Rename()
	}
}

// takeNodes stores the server's nodes. Those held that it does not have are deleted.
func (r *Replica) takeNodes(raw rules.RawWrites, f *frame, held []*record.Node) {
	present := map[string]bool{}
	for _, n := range f.nodes {
		present[n.ID] = true
		if !record.Same(n, r.tree.Node(n.ID)) {
			raw.Set(n.ID, n)
		}
	}
	for _, id := range f.gone {
		raw.Set(id, nil)
	}
	for _, n := range held {
		if !present[n.ID] {
			raw.Set(n.ID, nil)
		}
	}
}

// applyUnsent applies the outbox on top of the confirmed plan. What no longer applies stays in the outbox:
// the server decides, and says so. So every role is taken for granted here.
func (r *Replica) applyUnsent() {
	ignore := func(*record.Op, *record.Refusal) {}
	r.tree.Speculate(func(ch *record.Change) {
		if ch.Upload {
			r.newMerge(ch, token{true, true, true}, ignore).apply()
		} else {
			r.tree.ApplySynced(ch, ignore)
		}
	})
}
