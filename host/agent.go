package host

import (
	"context"
	"fmt"

	"github.com/chatplan/chatplan/host/internal/protocol"
	"github.com/chatplan/chatplan/plan"
)

// Agent is one of several that work on a plan. It has an item in progress of its own, and cannot drop or take
// another's. The Plan's own methods are the lead's.
type Agent struct{ plan Plan }

// Agent does no I/O. The program chooses the name, of 1 to 64 characters, and never the model.
func (p *Plan) Agent(name string) (*Agent, error) {
	if err := protocol.CheckAgent(name); err != nil {
		return nil, fmt.Errorf("%w: %s", ErrAgentName, err.Message)
	}
	return &Agent{Plan{plans: p.plans, chat: p.chat, agent: name}}, nil
}

// StartTurn is [Plan.StartTurn], for this agent alone. It never rewinds.
func (a *Agent) StartTurn(ctx context.Context, options TurnOptions) (*Turn, error) {
	return a.plan.StartTurn(ctx, options)
}

// RunTurn is [Plan.RunTurn], likewise.
func (a *Agent) RunTurn(ctx context.Context, options TurnOptions, tools map[string]Tool, ask Ask) error {
	return a.plan.RunTurn(ctx, options, tools, ask)
}

// Call is [Plan.Call]. A callID is this agent's own.
func (a *Agent) Call(ctx context.Context, tool, args, callID string) (plan.Result, error) {
	return a.plan.Call(ctx, tool, args, callID)
}

// News is [Plan.News], about the item that this agent was working on. The lead still hears everything.
func (a *Agent) News(ctx context.Context, callID string) (plan.Result, error) {
	return a.plan.News(ctx, callID)
}

// MayWork is [Plan.MayWork].
func (a *Agent) MayWork(ctx context.Context) (plan.Result, error) { return a.plan.MayWork(ctx) }

// Attach is [Plan.Attach].
func (a *Agent) Attach(ctx context.Context, link plan.Link, to string) (plan.Result, error) {
	return a.plan.Attach(ctx, link, to)
}

// Brief is [Plan.Brief].
func (a *Agent) Brief(ctx context.Context) (plan.Brief, error) { return a.plan.Brief(ctx) }

// TurnBrief is [Plan.TurnBrief].
func (a *Agent) TurnBrief(ctx context.Context) (plan.Brief, error) { return a.plan.TurnBrief(ctx) }

// BeginTurn succeeds and does nothing, since checkpoints are the lead's. It lets one loop run any agent.
func (a *Agent) BeginTurn(ctx context.Context, key string) (plan.Result, error) {
	return a.plan.BeginTurn(ctx, key)
}

// BeginReview succeeds and does nothing, like BeginTurn.
func (a *Agent) BeginReview(ctx context.Context, key string) (plan.Result, error) {
	return a.plan.BeginReview(ctx, key)
}

// Checkpoint succeeds and does nothing, like BeginTurn.
func (a *Agent) Checkpoint(ctx context.Context, key string) (plan.Result, error) {
	return a.plan.Checkpoint(ctx, key)
}

// Rewind succeeds and does nothing, like BeginTurn.
func (a *Agent) Rewind(ctx context.Context, key string) (plan.Result, error) {
	return a.plan.Rewind(ctx, key)
}

// SetActivity is [Plan.SetActivity], for this agent alone.
func (a *Agent) SetActivity(activity Activity) { a.plan.SetActivity(activity) }

// Release returns this agent's item in progress to pending. The end of its [Turn] does that too.
func (a *Agent) Release(ctx context.Context) (plan.Result, error) {
	return a.plan.result(ctx, protocol.Command{Kind: "release"})
}
