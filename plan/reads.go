package plan

import (
	"github.com/chatplan/chatplan/plan/internal/history"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/text"
)

// Snapshot gives a copy of the plan.
func (p *Plan) Snapshot() Snapshot {
	groups := p.tree.VisibleGroups()
	snapshot := Snapshot{Revision: p.ledger.Head.Revision, Groups: make([]Group, len(groups)), Todos: p.items("")}
	for i, group := range groups {
		snapshot.Groups[i] = Group{ID: group.ID, Title: group.Title, Status: Status(p.tree.GroupStatus(group.ID)), Todos: p.items(group.ID)}
		snapshot.Groups[i].Pinned, snapshot.Groups[i].Held = group.Pinned, group.Held
	}
	return snapshot
}

func (p *Plan) items(group string) []Item {
	live := p.tree.List(group).Live()
	items := make([]Item, len(live))
	for i, n := range live {
		items[i] = publicItem(n.Item())
	}
	return items
}

// Dropped gives the last 100 open steps that an agent dropped or removed and has not stated again, newest first.
func (p *Plan) Dropped() (steps []DroppedStep) {
	for _, step := range p.replica.Dropped() {
		steps = append(steps, DroppedStep(*step))
	}
	return steps
}

// Brief says what is left. It changes nothing.
func (p *Plan) Brief() Brief { return p.BriefFor("", false) }

// TurnBrief is Brief for only what the agent has taken up since [BeginTurn].
func (p *Plan) TurnBrief() Brief { return p.BriefFor("", true) }

// BriefFor is Brief, or with turn TurnBrief, for a named agent.
func (p *Plan) BriefFor(agent string, turn bool) Brief {
	p.ledger.Request.Agent = text.Line(agent)
	defer func() { p.ledger.Request.Agent = "" }()
	return Brief(*p.tools.Brief(turn))
}

// Export gives the plan as a file that [Import] reads. The error, for an unknown format, is a [*Refusal].
func (p *Plan) Export(as Format) (string, error) {
	file, refusal := p.porter.Export(string(as), false)
	return file, asError(refusal)
}

// Fork gives a command that fills an empty plan with a copy of this one, or, unless checkpoint is "",
// with what a rewind to it would leave. This plan does not change. The error is a [*Refusal].
func (p *Plan) Fork(checkpoint string) (Command, error) {
	p.ledger.Begin(record.Request{})
	p.ledger.At = p.ledger.Head.UpdatedAt
	copied, refusal := p.porter.Fork(checkpoint)
	p.commit(&answer{}, history.MadeHere)
	if refusal != nil {
		return Command{}, asError(refusal)
	}
	return commandOf("adopt", copied), nil
}
