package transfer

import (
	"github.com/chatplan/chatplan/plan/internal/history"
	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/rules"
	"github.com/chatplan/chatplan/plan/internal/text"
)

// forked is a plan on its way into another chat. It has the removals, the untold edits and what the agent
// has let go, so the agent there is bound and told as it would have been here. Checkpoints stay behind.
type forked struct {
	ops   []*record.Op
	known []*history.KnownItem
	lost  []*history.LostTask
	letGo rules.LetGo
}

func (f *forked) Fields(c *json.Codec) {
	record.OpsField(c, &f.ops)
	c.List("known", len(f.known), func(i int) json.Shape { return json.At(&f.known, i) })
	c.List("lost", len(f.lost), func(i int) json.Shape { return json.At(&f.lost, i) })
	c.Object("letGo", true, func() json.Shape { return &f.letGo })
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
	return json.Encode(&forked{record.Adoptions(p.Tree.EveryNode()), p.History.Known(), p.History.Lost(), p.Tree.LetGo()}), nil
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
	p.History.SetLost(f.lost)
	p.Tree.SetLetGo(f.letGo)
	return record.Result{OK: true, Text: "Copied " + text.Counted(p.Tree.Counts().Total, "item") + "."}, nil
}
