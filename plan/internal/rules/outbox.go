package rules

import (
	"strconv"

	"github.com/chatplan/chatplan/plan/internal/record"
)

// StartOutbox makes this replica a client for good. What it holds so far becomes its first change.
func (t *Tree) StartOutbox() {
	if t.ledger.Head.Client != "" {
		return
	}
	t.Rename()
	nodes := t.EveryNode()
	for _, n := range nodes {
		t.confirmed.Set(n.ID, &record.Earlier{})
	}
	t.enqueue(&record.Change{Actor: record.User, At: t.ledger.At, Partial: true, Upload: true, Ops: record.Adoptions(nodes)})
}

// Rename gives this client a name that no server has heard.
func (t *Tree) Rename() {
	head := &t.ledger.Head
	t.renumber(nil, t.Unsent(t.UnsentCount()))
	head.Client, head.Secret = t.ledger.Random("client"), t.ledger.Random("secret")
}

// UnsentCount counts the changes in the outbox.
func (t *Tree) UnsentCount() int { return len(t.outbox.Rows) }

// UnsentChange gives the change in the outbox that has this number, or nil.
func (t *Tree) UnsentChange(seq int) *record.Change { return t.outbox.Rows[strconv.Itoa(seq)] }

// Unsent gives the outbox, oldest first.
func (t *Tree) Unsent(limit int) (changes []*record.Change) {
	for seq := t.ledger.Head.Acked + 1; seq <= t.ledger.Head.Seq && len(changes) < limit; seq++ {
		changes = append(changes, t.UnsentChange(seq))
	}
	return changes
}

// Confirmed gives a node as the server last confirmed it, or nil.
func (t *Tree) Confirmed(id string) *record.Node {
	if covered := t.confirmed.Rows[id]; covered != nil {
		return covered.Node
	}
	return t.Node(id)
}

// Acknowledge takes the changes up to the number last out of the outbox.
func (t *Tree) Acknowledge(last int) {
	head := &t.ledger.Head
	for _, ch := range t.Unsent(last - head.Acked) {
		t.outbox.Set(strconv.Itoa(ch.Seq), nil)
		head.Acked = ch.Seq
	}
}

// UploadFirst queues an upload ahead of the unsent changes, which build on it.
func (t *Tree) UploadFirst(upload *record.Change) {
	if len(upload.Ops) > 0 {
		t.annotateAll(upload)
		t.renumber(upload, t.Unsent(t.UnsentCount()))
	}
}

// Withdraw takes the changes with these keys out of the outbox.
func (t *Tree) Withdraw(keys map[string]bool) {
	var rest []*record.Change
	for _, ch := range t.Unsent(t.UnsentCount()) {
		if !keys[ch.Key(t.ledger.Head.Client, t.ledger.Head.Secret)] {
			rest = append(rest, ch)
		}
	}
	if len(rest) < t.UnsentCount() {
		t.renumber(nil, rest)
	}
}

// renumber makes the outbox anew. The changes in rest keep their keys, so none applies twice.
func (t *Tree) renumber(first *record.Change, rest []*record.Change) {
	head := &t.ledger.Head
	t.outbox.Clear()
	head.Acked = head.Seq
	if first != nil {
		t.numberInParts(*first)
	}
	for _, ch := range rest {
		t.number(*ch, ch.Key(head.Client, head.Secret))
	}
}

// Speculate has the outbox applied, oldest first, on top of the confirmed plan.
func (t *Tree) Speculate(apply func(*record.Change)) {
	t.speculating = true
	for _, ch := range t.Unsent(t.UnsentCount()) {
		apply(ch)
	}
	t.speculating = false
}

// SplitOversized makes the oldest unsent change fit in a frame, if it was stored in an older format and does not.
// The server must have said that it has not had the change, since the new parts have new keys.
func (t *Tree) SplitOversized() {
	if oldest := t.UnsentChange(t.ledger.Head.Acked + 1); oldest != nil && oldest.FittingOps() < len(oldest.Ops) {
		later := t.Unsent(t.UnsentCount())[1:]
		t.renumber(oldest, later)
	}
}

// enqueue puts a new change in the outbox.
func (t *Tree) enqueue(ch *record.Change) {
	t.annotateAll(ch)
	t.numberInParts(*ch)
}

func (t *Tree) annotateAll(ch *record.Change) {
	for i, o := range ch.Ops {
		t.annotate(o, ch.Actor, i == 0)
	}
}

// numberInParts splits a change that does not fit in a frame.
func (t *Tree) numberInParts(rest record.Change) {
	for len(rest.Ops) > 0 {
		part, n := rest, rest.FittingOps()
		part.Ops, rest.Ops = rest.Ops[:n], rest.Ops[n:]
		part.More = rest.More || len(rest.Ops) > 0
		t.number(part, t.ledger.Random("i"+strconv.Itoa(t.ledger.Head.Seq)))
	}
}

func (t *Tree) number(ch record.Change, id string) {
	t.ledger.Head.Seq++
	ch.Seq, ch.ID = t.ledger.Head.Seq, id
	t.outbox.Set(strconv.Itoa(ch.Seq), &ch)
}

// annotate adds what only this replica knows, and only now. By the time of a refusal the item may be gone
// on both sides. A move is refused only with its whole change, which the first operation stands for.
func (t *Tree) annotate(o *record.Op, actor record.Actor, first bool) {
	old := t.BeforeCall(o.ID)
	if old == nil {
		return
	}
	if o.Record == nil && (o.Title == "" || o.Kind == record.OpAttach) && (o.Kind != record.OpMove || first) {
		o.Name = old.Title
	}
	if actor == record.Steer || actor == record.User && o.Kind == record.OpRemove && first {
		o.Saw = t.saw(o)
	}
	if o.Kind == record.OpSet && actor != record.Agent && (o.Title != "" || o.Note != nil) {
		o.Seen = old.UsersTexts()
	}
}
