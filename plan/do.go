package plan

import (
	"github.com/chatplan/chatplan/plan/internal/history"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/replicate"
	"github.com/chatplan/chatplan/plan/internal/rules"
	"github.com/chatplan/chatplan/plan/internal/text"
	"github.com/chatplan/chatplan/plan/internal/turns"
	"github.com/chatplan/chatplan/plan/turn"
)

// Outcome is a command's result, and the records that it changed.
type Outcome struct {
	Result
	// Put holds the records to store, each in place of any with its key. Delete holds the keys to delete.
	Put    []Record
	Delete []string
	// News is true if the command held an edit of the user's: the moment to wake an agent that is idle.
	News bool
	// Turn is the reply to a [Turn] command.
	Turn *turn.Reply

	forHosts forHosts
}

// Record is one piece of a stored plan. Key is short printable ASCII, and Value is JSON.
type Record struct{ Key, Value string }

// forHosts is what only the hosts of plan.wasm get to see.
type forHosts struct {
	output, etag string
	// activity is for the host to report, as that of the command's agent.
	activity  string
	broadcast replicate.Broadcast
	// erased says that the command deleted the plan, so a store should keep no trace of what it replaces.
	erased bool
}

// answer is what a command's handler fills in.
type answer struct {
	result record.Result
	turn   *turns.Reply
	forHosts
}

// Do runs a command, whole or not at all. To keep the plan, store the outcome's Put and Delete in one
// transaction. If that fails, drop the Plan and Load it again.
func (p *Plan) Do(command Command) Outcome {
	request := command.request
	request.Now, request.Seed, request.CallID = record.Millis(command.Now), command.Seed, command.CallID
	p.ledger.Begin(request)
	start := p.ledger.Savepoint()
	if request.Mode == record.ModeClient {
		p.tree.StartOutbox()
	}
	row, a := rowFor(request.Kind), &answer{}
	refusal := p.nameAgent(command.Agent)
	if refusal == nil {
		refusal = row.run(p, a)
	}
	if refusal != nil {
		p.ledger.Rollback(start) // M7
		*a = answer{result: record.Result{Text: refusal.Message, Error: refusal}}
	} else {
		a.result.OK = true
	}
	writes := p.commit(a, row.source)

	out := Outcome{Result: publicResult(&a.result), Delete: writes.Delete, Turn: (*turn.Reply)(a.turn), forHosts: a.forHosts}
	out.News = p.history.TakeNoticed() && out.OK
	if writes.Put != nil {
		out.Put = make([]Record, len(writes.Put))
	}
	for i, stored := range writes.Put {
		out.Put[i] = Record(stored)
	}
	return out
}

func (p *Plan) nameAgent(name string) *record.Refusal {
	if name == "" {
		return nil
	}
	p.ledger.Request.Agent = text.Line(name)
	return record.CheckName(p.ledger.Request.Agent)
}

// commit ends a command: it works out what has changed in the end, and writes the head if anything has.
func (p *Plan) commit(a *answer, source history.Source) record.Writes {
	p.history.SaveChanged(source)
	p.ledger.KeepBudgets()
	head, changed := &p.ledger.Head, p.tree.Changed()
	if p.tree.Shows(changed) {
		head.Revision++
		if !p.ledger.Wiped {
			head.UpdatedAt = p.ledger.At
		}
	}
	if p.ledger.Request.Mode == record.ModeServer && len(changed) > 0 && a.broadcast.Frame == "" {
		a.broadcast = p.replica.Publish()
	}
	a.erased = p.ledger.Wiped
	return p.ledger.Commit(p.summarise)
}

// summarise puts in the head what hosts show without the engine.
func (p *Plan) summarise() {
	head, counts := &p.ledger.Head, p.tree.Counts()
	head.Nodes, head.Done, head.Total = p.tree.NodeCount(), counts.Done, counts.Total
	head.Skipped, head.Dropped = counts.Skipped, p.tree.DroppedCount()
	head.Current, head.Next, head.Awaiting = "", "", ""
	if current := p.tree.InProgress(""); current != nil {
		head.Current = current.Title
	} else if counts.InProgress > 0 {
		head.Current = p.tree.Started()[0].Title
	} else if next, hold := p.tree.Next(rules.Search{}); next != nil {
		head.Next = next.ID
	} else if hold != nil {
		head.Awaiting = hold.ID
	}
	head.Untold, head.Unsent, head.Refused = p.history.UntoldCount(), p.tree.UnsentCount(), p.replica.RefusedCount()
}
