package replicate

import (
	"github.com/chatplan/chatplan/plan/internal/rank"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/rules"
)

// longOutbox is the number of unsent changes past which an answer to a push is only noted.
const longOutbox = 20

// arrival is a server's frame while a client takes it in.
type arrival struct {
	*update
	// unanswered holds the nodes of the changes that the frame answers only by way of another device's refill.
	unanswered []*unansweredNode
	// uploads holds the nodes of uploads that the frame refuses.
	uploads []*refusedUpload
	// lastRefused is the number of the last refused change from before the frame.
	lastRefused int
}

// takeState moves the confirmed plan on to the server's. If the server has lost anything, it queues the refill.
func (r *Replica) takeState(f *stateFrame) *record.Refusal {
	head := &r.ledger.Head
	if f.follows.Last != "" {
		f.batch = r.completed(&f.batch)
	}
	r.dropParts()
	epoch, history := head.Epoch, ""
	if f.lost {
		history = r.log.all()
	}
	if f.wholeLog {
		r.log.reset(f.log)
	} else {
		r.log.extend(f.log)
	}
	a := r.arrive(&f.update, false)
	return r.rebase(a, func(raw rules.RawWrites) *record.Refusal {
		var held []*record.Node
		if f.whole {
			held = r.tree.EveryNode()
			f.gone = idsMissing(held, f.nodes)
			rank.Sort(f.nodes, record.BySiblingOrder) // Each then goes at the end of its list, which moves no other.
		}
		if refusal := r.takeNodes(raw, &f.batch); refusal != nil {
			return refusal
		}
		if f.lost {
			r.tree.UploadFirst(r.refill(held, history, epoch))
		} else if f.wholeLog && !f.trimmed {
			r.noteVanished(held)
		}
		head.Trimmed = f.trimmed
		return nil
	})
}

func (r *Replica) takeDelta(f *deltaFrame, isAck bool) *record.Refusal {
	r.log.extend(f.log)
	a := r.arrive(&f.update, isAck)
	if isAck && len(f.refusals) == 0 && r.tree.UnsentCount() > longOutbox {
		// The plan shows these changes already. Applying the whole outbox anew after every push would be quadratic.
		r.tree.Raw().Confirm(f.nodes, f.gone)
		return nil
	}
	return r.rebase(a, func(raw rules.RawWrites) *record.Refusal { return r.takeNodes(raw, &f.batch) })
}

// arrive takes in a frame's answers and its position, while the plan still shows what the user may be about to lose.
func (r *Replica) arrive(u *update, isAck bool) *arrival {
	head := &r.ledger.Head
	r.noteUndeleted(u)
	a := &arrival{update: u, lastRefused: head.LastRefused}
	a.unanswered = r.unansweredLeftOut(u.log)
	overwrites := searchLog(u.log, overwritten)
	unsent := r.unsentWords(idsOf(overwrites))
	r.acknowledge(a, isAck)
	r.noteOverwritten(a, overwrites, unsent)
	head.Position = u.Position
	return a
}

// rebase goes back to the confirmed plan, has confirm move that on, and applies on top of it what is still unsent.
func (r *Replica) rebase(a *arrival, confirm func(rules.RawWrites) *record.Refusal) *record.Refusal {
	raw := r.tree.Raw()
	raw.UndoUnsent()
	if !r.tree.Sound() {
		return record.Damaged("its confirmed copy does not fit together")
	}
	if refusal := confirm(raw); refusal != nil {
		return refusal
	}
	r.applyUnsent()
	r.noteNotBroughtBack(a)
	r.history.NoticeUserEdits()
	r.noticeUnvouched(a.log)
	r.history.ArrivedFrom(a.now)
	return nil
}

// acknowledge takes out of the outbox what the server has answered. If the server has had other changes
// under this client's name, the storage has been copied or restored, and this copy takes a name of its own.
func (r *Replica) acknowledge(a *arrival, isAck bool) {
	last, answersMore := r.tree.UnsentChange(a.last), a.last > r.ledger.Head.Acked
	copied := answersMore && (last == nil || !a.endsWith(last))
	if !copied {
		r.noteRefusals(a)
		r.tree.Acknowledge(a.last)
	}
	// What the server has had under another name or number, or before it forgot this client, shows in the log.
	if answersPush := isAck && answersMore && !copied; !answersPush && r.tree.UnsentCount() > 0 {
		r.tree.Withdraw(idsOf(searchLog(a.log, applied)))
	}
	if copied {
		r.tree.Rename()
	}
}

// takeNodes stores the server's nodes, and deletes those that are gone.
func (r *Replica) takeNodes(raw rules.RawWrites, b *batch) *record.Refusal {
	for _, n := range b.nodes {
		if !record.Same(n, r.tree.Node(n.ID)) {
			raw.Set(n.ID, n)
		}
	}
	for _, id := range b.gone {
		raw.Set(id, nil)
	}
	if !r.tree.Sound() {
		return record.BadFrame("its items do not fit together")
	}
	return nil
}

// idsMissing gives the ids of the nodes that were held and are not among those present.
func idsMissing(held, present []*record.Node) (ids []string) {
	isPresent := map[string]bool{}
	for _, n := range present {
		isPresent[n.ID] = true
	}
	for _, n := range held {
		if !isPresent[n.ID] {
			ids = append(ids, n.ID)
		}
	}
	return ids
}

// applyUnsent applies the outbox on top of the confirmed plan. What no longer applies stays in the outbox:
// the server decides, and says so. So every role is taken for granted here.
func (r *Replica) applyUnsent() {
	ignore := func(*record.Op, *record.Refusal) {}
	r.tree.Speculate(func(ch *record.Change) {
		if ch.Upload {
			r.newMerge(ch, rules.Uploader{Roles: record.EveryRole}, ignore).apply()
		} else {
			r.tree.ApplySynced(ch, ignore)
		}
	})
}
