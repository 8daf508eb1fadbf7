package plan

import (
	"github.com/chatplan/chatplan/plan/internal/agent"
	"github.com/chatplan/chatplan/plan/internal/edit"
	"github.com/chatplan/chatplan/plan/internal/history"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/replicate"
	"github.com/chatplan/chatplan/plan/internal/rules"
	"github.com/chatplan/chatplan/plan/internal/transfer"
)

// Plan is one chat's plan. Make one with [New] or [Load]. It is not safe for concurrent use.
type Plan struct {
	ledger  *record.Ledger
	tree    *rules.Tree
	history *history.History
	replica *replicate.Replica
	editor  *edit.Editor
	tools   *agent.Tools
	porter  *transfer.Porter
}

// New makes an empty plan.
func New() *Plan {
	p := &Plan{ledger: record.NewLedger()}
	p.tree = rules.New(p.ledger)
	p.history = history.New(p.ledger, p.tree)
	p.replica = replicate.New(p.ledger, p.tree, p.history)
	p.editor = &edit.Editor{Tree: p.tree, History: p.history}
	p.tools = &agent.Tools{Ledger: p.ledger, Tree: p.tree, History: p.history, Replica: p.replica}
	p.porter = &transfer.Porter{Ledger: p.ledger, Tree: p.tree, History: p.history}
	return p
}

// Size is about how many bytes of memory the plan holds, for a host that keeps many.
func (p *Plan) Size() int {
	return 4096 + 512*p.ledger.Count() + p.tree.TextSize() + p.history.TextSize()
}
