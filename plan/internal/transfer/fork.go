package transfer

import (
	"github.com/chatplan/chatplan/plan/internal/history"
	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/text"
)

// forked is a plan on its way into another chat. It has the removals and the untold edits, so the agent
// there is bound and told as it would have been here. Checkpoints stay behind.
type forked struct {
	ops   []*record.Op
	known []*history.KnownItem
}

func (f *forked) Fields(c *json.Codec) {
	record.OpsField(c, &f.ops)
	c.List("known", len(f.known), func(i int) json.Shape { return json.At(&f.known, i) })
}

// Fork gives a copy of the plan for Adopt, or, unless checkpoint is "", of what a rewind to it would leave
// (L3). The plan does not change.
func (p *Porter) Fork(checkpoint string) (string, *record.Refusal) {
	defer p.Ledger.Rollback(p.Ledger.Savepoint())
	if checkpoint != "" {
		if refusal := p.History.RewindTo("checkpoint", checkpoint); refusal != nil {
			return "", refusal
		}
	}
	return json.Encode(&forked{record.Adoptions(p.Tree.EveryNode()), p.History.Known()}), nil
}

// Adopt fills an empty plan with what Fork gave.
func (p *Porter) Adopt(copied string) (record.Result, *record.Refusal) {
	var f forked
	if fault := json.Read(copied, record.MaxDepth, &f); fault != nil {
		return record.Result{}, record.Refuse(record.CodeInvalid, "The copy cannot be read: "+fault.String()+".")
	}
	if refusal := p.checkEmpty(); refusal != nil {
		return record.Result{}, refusal
	}
	if refusal := p.submit(f.ops); refusal != nil {
		return record.Result{}, refusal
	}
	p.History.SetKnown(f.known)
	return record.Result{OK: true, Text: "Copied " + text.Counted(p.Tree.Counts().Total, "item") + "."}, nil
}
