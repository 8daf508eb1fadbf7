package rules

import (
	"strconv"

	"github.com/chatplan/chatplan/plan/internal/record"
)

// MaxChangeWeight keeps a change under a third of the largest frame, even if all its text needs escapes.
const MaxChangeWeight = record.MaxImport / 6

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

// renumber makes the outbox anew. The changes keep their keys, so none applies twice.
func (t *Tree) renumber(first *record.Change, rest []*record.Change) {
	head := &t.ledger.Head
	t.outbox.Clear()
	head.Acked = head.Seq
	if first != nil {
		t.enqueue(first)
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

// enqueue puts a new change in the outbox. Only one that carries megabytes is split.
func (t *Tree) enqueue(ch *record.Change) {
	for rest := ch.Ops; len(rest) > 0; {
		n := 0
		for weight := len(ch.Log); n < len(rest) && weight < MaxChangeWeight; n++ {
			t.annotate(rest[n], ch.Actor, n == 0)
			weight += opWeight(rest[n])
			if n == 0 || rest[n].Group != rest[n-1].Group {
				weight += nodeWeight(rest[n].Group)
			}
		}
		part := *ch
		part.Ops, rest = rest[:n], rest[n:]
		part.More = len(rest) > 0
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

// opWeight is at least half the size of the operation's JSON, its group aside.
func opWeight(o *record.Op) int {
	weight := 100 + len(o.Title) + len(o.Name) + len(o.URL) + len(o.Work) + len(o.Tool) + nodeWeight(o.Record) + 40*len(o.Saw)
	if o.Note != nil {
		weight += len(*o.Note)
	}
	return weight
}

func nodeWeight(n *record.Node) int {
	if n == nil {
		return 0
	}
	return 150 + 15*len(n.Replaces) + len(n.Rank) + n.TextSize() + len(n.Unknown)
}
