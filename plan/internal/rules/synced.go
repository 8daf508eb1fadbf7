package rules

import "github.com/chatplan/chatplan/plan/internal/record"

// maxOps is more than the largest write or rewind has.
const maxOps = 5 * record.MaxItems

// Work measures what the tree has done so far, in writes of a row. Only differences mean anything.
func (t *Tree) Work() int { return t.ledger.Work() + t.looked/looksPerWrite }

// looksPerWrite is about how many nodes can be looked at in the time that writing one takes.
const looksPerWrite = 8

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
	limit, culprit, written := t.Work()+2*t.NodeCount()+8*len(ch.Ops)+1000, ch.Ops[0], 0
	_, refusal := (&applier{Tree: t, change: ch, uploader: uploader}).wholly(func(a *applier) *record.Refusal {
		for _, o := range ch.Ops {
			refusal := a.do(o)
			written = t.ledger.Work()
			switch {
			case len(ch.Ops) > maxOps || t.Work() > limit && !t.speculating:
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
