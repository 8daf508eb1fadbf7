package rules

import "github.com/chatplan/chatplan/plan/internal/record"

// maxOps is more than a change in an outbox can have, and maxOpsWork more than its operations can need.
const (
	maxOps     = 3 * record.MaxItems
	maxOpsWork = 4 * record.MaxItems
)

// Work measures what the tree has done so far, in writes of a row. Only differences mean anything.
func (t *Tree) Work() int { return t.ledger.Work() + t.looked/looksPerWrite }

// looksPerWrite is about how many nodes can be looked at in the time that writing one takes.
const looksPerWrite = 8

// bytesPerLook is about how much of a node's text can be checked in the time of one look.
const bytesPerLook = 16

// ApplySynced applies a change that another replica made, whole or not at all, and reports whether it did.
// Of a partial one it leaves out the operations that are refused.
//
// One operation can reach a whole group, so a short change could keep a server busy for minutes. No change
// that a replica really makes needs to go over the plan more than twice.
func (t *Tree) ApplySynced(ch *record.Change, report Report) bool {
	return t.applySynced(ch, nil, report)
}

// Report is told of each operation that is left out, wholly or in part.
type Report func(*record.Op, *record.Refusal)

func (t *Tree) applySynced(ch *record.Change, uploader *Uploader, report Report) bool {
	limit, culprit, written := t.Work()+2*t.NodeCount()+min(8*len(ch.Ops), maxOpsWork)+1000, ch.Ops[0], 0
	_, refusal := (&applier{Tree: t, change: ch, uploader: uploader}).wholly(func(a *applier) *record.Refusal {
		for _, o := range ch.Ops {
			if n := t.Node(o.ID); n != nil {
				t.looked += n.TextSize() / bytesPerLook
			}
			refusal := a.do(o)
			written = t.ledger.Work()
			// Each item may have a few operations, and each of those checks its text.
			forText := 4 * t.TextSize() / bytesPerLook / looksPerWrite
			switch {
			case t.all.Total > 2*record.MaxItems: // A write may make a whole plan before it drops the old one.
				return planFull(record.MaxItems, "items")
			case len(ch.Ops) > maxOps || t.Work() > limit+forText && !t.speculating:
				return record.Refuse(record.CodeLimit, "The change is over the limit of work for one change. Nothing was changed.")
			case refusal != nil && ch.Partial:
				report(o, refusal)
			case refusal != nil:
				culprit = o
				return refusal
			}
		}
		return nil
	})
	if refusal != nil {
		t.looked += looksPerWrite * (written - t.ledger.Work()) // Taking it back has not saved the work.
		ch.ReportWhole(culprit, refusal, report)
	}
	return refusal == nil
}
