package transfer

import (
	"github.com/chatplan/chatplan/plan/internal/history"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/rules"
)

// Porter carries one plan in and out.
type Porter struct {
	Ledger  *record.Ledger
	Tree    *rules.Tree
	History *history.History
}

func (p *Porter) checkEmpty() *record.Refusal {
	if p.Tree.Counts().Total > 0 {
		return record.Refuse(record.CodeExists, "That plan already has items. Only an empty plan can be filled.")
	}
	return nil
}

// submit applies operations as one change of the user's.
func (p *Porter) submit(ops []*record.Op) *record.Refusal {
	_, refusal := p.Tree.Submit(&record.Change{Actor: record.User, Ops: ops})
	return refusal
}
