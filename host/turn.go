package host

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/chatplan/chatplan/host/internal/protocol"
	"github.com/chatplan/chatplan/plan"
	"github.com/chatplan/chatplan/plan/lease"
	"github.com/chatplan/chatplan/plan/tools"
	"github.com/chatplan/chatplan/plan/turn"
)

const (
	renewEvery = lease.Short / lease.RenewalsPerLease * time.Millisecond
	// closeTimeout bounds the last command of a turn, whose own context may have ended.
	closeTimeout = 5 * time.Second
)

// TurnOptions need a Key, or else Resume.
type TurnOptions struct {
	// Key is the id of the user's message. The same key again rewinds the plan, for regenerate and edit. A named
	// agent needs none.
	Key string
	// Resume goes on with the agent's last turn, as after [Turn.Pause].
	Resume bool
	// Review holds what the agent lays out until the user approves it.
	Review bool
	// MaxSteps is the most requests to the model, and 100 unless given.
	MaxSteps int
	// Reconcile says what an agent that stops with work left is reminded of: by default, this turn's work.
	Reconcile turn.Reconcile
	// Unguarded names the program's tools that no hold stops, such as those that only read.
	Unguarded []string
	// Check, if set, is asked whenever the agent finishes an item.
	Check Check
}

// Turn is one answer of an agent. It shows the agent as working until it ends, and is safe for concurrent use.
type Turn struct {
	plan    *Plan
	id      string
	options TurnOptions
	ctx     context.Context
	cancel  context.CancelCauseFunc
	runs    unsentRuns
}

// StartTurn begins a turn, and ends the agent's earlier one in every process that shares the store. The turn
// lasts no longer than ctx, so cancelling that is Stop. The caller must Close it.
func (p *Plan) StartTurn(ctx context.Context, options TurnOptions) (*Turn, error) {
	t := &Turn{plan: p, options: options}
	t.ctx, t.cancel = context.WithCancelCause(ctx)
	reply, err := t.send(ctx, turn.Begin, turn.Request{
		Key: options.Key, Resume: options.Resume, Review: options.Review, MaxSteps: options.MaxSteps,
	})
	if err != nil {
		t.cancel(err)
		return nil, err
	}
	t.id = reply.Turn
	go t.renew()
	return t, nil
}

// Context is for the requests to the model and for the tools. Once the turn is found to have ended, it is
// cancelled with the cause [ErrTurnEnded].
func (t *Turn) Context() context.Context { return t.ctx }

// Notes comes before each request to the model. Add what it gives to the conversation, as the user's words,
// and keep it there. After [ErrTurnEnded], do not ask the model.
func (t *Turn) Notes() ([]string, error) {
	reply, err := t.sendWithRuns(t.ctx, turn.Notes, turn.Request{})
	if err == nil && reply.Ended {
		err = ErrTurnEnded
	}
	return textsOf(reply.Notes), err
}

// Apply takes all the calls of one response, before any of them runs. It gives an answer for each, also with
// an error, when none may run. Tell [Turn.Ran] of each that does.
func (t *Turn) Apply(calls []turn.Call) ([]turn.Answer, error) {
	sent := make([]turn.Call, len(calls))
	for i, call := range calls {
		sent[i] = t.forEngine(call)
	}
	reply, err := t.applyChecked(turn.Request{Calls: sent})
	if err != nil {
		return slices.Repeat([]turn.Answer{t.failed(err)}, len(calls)), err
	}
	return reply.Answers, nil
}

// End takes the text of a response that had no calls. If it gives notes, add them to the conversation and go
// on with Notes. Otherwise the turn is over.
func (t *Turn) End(said string) ([]string, error) {
	said = said[max(0, len(said)-turn.MaxSaid):]
	reply, err := t.sendWithRuns(t.ctx, turn.End, turn.Request{Said: &said, Reconcile: t.options.Reconcile})
	return textsOf(reply.Notes), err
}

// Pause ends the turn for now, and shows that it waits for the user, as for a tool's approval.
func (t *Turn) Pause() error { return t.close(turn.Request{Waiting: true}) }

// Close ends the turn if nothing else has. A named agent's step in progress returns to pending.
func (t *Turn) Close() error { return t.close(turn.Request{}) }

func (t *Turn) close(request turn.Request) error {
	if errors.Is(context.Cause(t.ctx), ErrTurnEnded) {
		return nil
	}
	defer t.cancel(ErrTurnEnded)
	ctx, cancel := context.WithTimeout(context.WithoutCancel(t.ctx), closeTimeout)
	defer cancel()
	_, err := t.sendWithRuns(ctx, turn.End, request)
	return err
}

// renew keeps the agent shown as working, and finds out if another process has ended the turn.
func (t *Turn) renew() {
	ticker := time.NewTicker(renewEvery)
	defer ticker.Stop()
	for {
		select {
		case <-t.ctx.Done():
			return
		case <-ticker.C:
			_, _ = t.send(t.ctx, turn.Apply, turn.Request{}) // The next one mends a failure.
		}
	}
}

func (t *Turn) send(ctx context.Context, command turn.Command, request turn.Request) (reply turn.Reply, err error) {
	if ctx.Err() != nil {
		return reply, context.Cause(ctx)
	}
	request.Turn = t.id
	args, err := protocol.Marshal(&request)
	if err != nil {
		return reply, err
	}
	output, result, err := t.plan.runFor(ctx, protocol.Command{Kind: string(command)}.WithArgs(string(args)))
	if err != nil {
		return reply, err
	}
	if !result.OK {
		return reply, fmt.Errorf("chatplan: %w", result.Error)
	}
	if reply, err = decode[turn.Reply]([]byte(output)); reply.Ended {
		t.cancel(ErrTurnEnded)
	}
	return reply, err
}

// forEngine leaves out the arguments of work, which the engine does not read.
func (t *Turn) forEngine(call turn.Call) turn.Call {
	call.Unguarded = call.Unguarded || slices.Contains(t.options.Unguarded, call.Name)
	if !tools.Has(call.Name) {
		call.Args = ""
	}
	checked := protocol.Command{}.WithArgs(call.Args)
	call.Args, call.Fault = checked.Args, checked.Fault
	return call
}

// failed keeps a store's own words, which may name the database, from the model.
func (t *Turn) failed(err error) turn.Answer {
	if t.ctx.Err() != nil {
		return turn.Answer{Stopped: "ended", Text: turn.Interrupted}
	}
	if refusal, ok := errors.AsType[*plan.Refusal](err); ok {
		return turn.Answer{Stopped: refusal.Code, Text: turn.NotRun + refusal.Message}
	}
	code := codeOf(err)
	return turn.Answer{Stopped: code, Text: fmt.Sprintf(turn.Unreachable, code)}
}

func textsOf(notes []turn.Note) (texts []string) {
	for _, note := range notes {
		texts = append(texts, note.Text)
	}
	return texts
}
