package agent

import (
	"github.com/chatplan/chatplan/plan/internal/record"
)

// Judge is asked about each item that a call finishes, as it then is. It may refuse, and so take the call back.
type Judge func(finished *record.Node) (checked bool, refusal *record.Refusal)

// WaysOut ends the refusal of a finish.
const WaysOut = "If you cannot, set it blocked, or skipped if it is not needed, with a note that says why."

// judgeFinishes comes after a tool has run, so that it is the same for all of them, and sees only what really finished.
func (t *Tools) judgeFinishes(r *reply, judge Judge) *record.Refusal {
	finished := t.Tree.FinishedInCall()
	for _, n := range finished {
		if n.LastFailed && !t.isExplained(r, n) { // V2
			r.start.Unfinished = n.ID
			return record.RefuseField(record.CodeLastCallFailed, keyNote, n.Name()+" is not done: its last call, of "+n.LastTool+
				", failed. Mend that, or set it done with a note that says why it is done all the same. "+WaysOut)
		}
	}
	if judge == nil {
		return nil
	}
	ch := t.change()
	for _, n := range finished {
		checked, refusal := judge(n)
		if refusal != nil {
			r.start.Unfinished = n.ID
			return refusal
		}
		if checked {
			ch.Ops = append(ch.Ops, &record.Op{Kind: record.OpCheck, ID: n.ID, Seen: []string{n.Opening()}})
		}
	}
	if len(ch.Ops) == 0 {
		return nil
	}
	_, refusal := t.Tree.Submit(ch)
	if r.item != nil {
		r.item = t.Tree.Node(r.item.ID).Item()
	}
	return refusal
}

// isExplained reports whether the call gave the item a note. A write repeats the notes that steps have, so only a new one counts there.
func (t *Tools) isExplained(r *reply, n *record.Node) bool {
	old := t.Tree.BeforeCall(n.ID)
	if old == nil {
		old = &record.Node{}
	}
	return r.noted || old.Note != n.Note || old.AgentNote != n.AgentNote
}
