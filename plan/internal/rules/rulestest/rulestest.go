// Package rulestest gives the tests of package rules, and of the layers above it, a tree to work on.
// An item's title is its id in capitals, unless a test says otherwise.
package rulestest

import (
	"strings"
	"testing"

	"github.com/chatplan/chatplan/plan/internal/rank"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/rules"
)

// Plan is a tree and its ledger.
type Plan struct {
	T      *testing.T
	Ledger *record.Ledger
	Tree   *rules.Tree
	// Finish, if set, ends every command, as the layers above need.
	Finish func()
	// Now is the time of the last command. Each comes a second later.
	Now  int
	seed string
}

// New makes an empty plan. Replicas need different seeds.
func New(t *testing.T, seed string) *Plan {
	ledger := record.NewLedger()
	return &Plan{T: t, Ledger: ledger, Tree: rules.New(ledger), seed: seed}
}

// Run runs a command, and rolls it back if it is refused.
func (p *Plan) Run(request record.Request, command func() *record.Refusal) *record.Refusal {
	p.Now += 1000
	request.Now, request.Seed = p.Now, p.seed
	p.Ledger.Begin(request)
	start := p.Ledger.Savepoint()
	refusal := command()
	if refusal != nil {
		p.Ledger.Rollback(start)
	} else if p.Finish != nil {
		p.Finish()
	}
	p.Ledger.Commit(func() {})
	return refusal
}

// Do runs a command that cannot be refused.
func (p *Plan) Do(command func()) {
	p.Run(record.Request{}, func() *record.Refusal { command(); return nil })
}

// Try submits a change. It rolls nothing back, as that is the tree's own duty.
func (p *Plan) Try(actor record.Actor, ops ...*record.Op) (refusal *record.Refusal) {
	p.Do(func() { _, refusal = p.Tree.Submit(&record.Change{Actor: actor, Ops: ops}) })
	return refusal
}

// Agent submits a change of the agent's, which must apply.
func (p *Plan) Agent(ops ...*record.Op) {
	p.T.Helper()
	p.WantCode("", p.Try(record.Agent, ops...))
}

// User submits a change of the user's, which must apply.
func (p *Plan) User(ops ...*record.Op) {
	p.T.Helper()
	p.WantCode("", p.Try(record.User, ops...))
}

// WantCode ends the test unless the refusal has that code. "" stands for no refusal.
func (p *Plan) WantCode(code string, refusal *record.Refusal) {
	p.T.Helper()
	if refusal == nil && code != "" || refusal != nil && refusal.Code != code {
		p.T.Fatalf("the refusal is %v, want the code %q", refusal, code)
	}
}

// Want ends the test unless the plan has these titles, as in "G: A=done B | MINE".
func (p *Plan) Want(outline string) {
	p.T.Helper()
	var lists []string
	for _, group := range p.Tree.VisibleGroups() {
		lists = append(lists, group.Title+": "+titles(p.Tree.List(group.ID)))
	}
	if lane := titles(p.Tree.List("")); lane != "" {
		lists = append(lists, lane)
	}
	if got := strings.Join(lists, " | "); got != outline || !p.Tree.Sound() {
		p.T.Fatalf("the plan is %q (sound: %v), want %q", got, p.Tree.Sound(), outline)
	}
}

func titles(list rules.List) string {
	var words []string
	for _, n := range list.Live() {
		words = append(words, strings.TrimSuffix(n.Title+"="+n.StatusWord(), "=pending"))
	}
	return strings.Join(words, " ")
}

// Step makes a step in a group.
func Step(group, id string) *record.Op {
	o := Own(id)
	o.Group = record.NewGroup(group, rank.Nth(0), strings.ToUpper(group))
	return o
}

// Own makes an item in the user's lane.
func Own(id string) *record.Op {
	return &record.Op{Kind: record.OpCreate, ID: id, Title: strings.ToUpper(id)}
}

// Status sets an item's status.
func Status(id string, status record.Status) *record.Op {
	return &record.Op{Kind: record.OpSet, ID: id, Status: status}
}

// Title sets an item's title.
func Title(id, title string) *record.Op { return &record.Op{Kind: record.OpSet, ID: id, Title: title} }

// Note sets an item's note.
func Note(id, note string) *record.Op { return &record.Op{Kind: record.OpSet, ID: id, Note: &note} }

// Remove removes an item or a group.
func Remove(id string) *record.Op { return &record.Op{Kind: record.OpRemove, ID: id} }

// GiveNotesToUser stands in for declaring a new field of the user's: until the test ends, the row of the
// note in [record.Fields] says that only the user writes it, on a step too.
func GiveNotesToUser(t *testing.T) {
	declared := record.Fields
	t.Cleanup(func() { record.Fields = declared })
	for i := range record.Fields {
		if row := &record.Fields[i]; row.Name == "note" {
			row.Writer = record.ByUser
		}
	}
}
