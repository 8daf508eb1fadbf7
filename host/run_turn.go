package host

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/chatplan/chatplan/plan/turn"
)

// Tool is one of the program's own. It gets the arguments as the model sent them, and gives the text of its
// result. The model is shown an error's text.
type Tool func(ctx context.Context, args string) (string, error)

// Step is what one request to the model needs.
type Step struct {
	// Notes go at the end of the conversation before the request, as the user's words, and stay there.
	Notes []string

	turn   *Turn
	tools  map[string]Tool
	called bool
	err    error
}

// Ask makes one request, passes the response's calls to [Step.Run], adds all of it to the conversation, and
// gives the response's text.
type Ask func(ctx context.Context, step *Step) (said string, err error)

// RunTurn is a whole turn around the program's own client. It gives nil also when a newer turn, a rewind or
// a delete has ended this one.
func (p *Plan) RunTurn(ctx context.Context, options TurnOptions, tools map[string]Tool, ask Ask) error {
	t, err := p.StartTurn(ctx, options)
	if err != nil {
		return err
	}
	err = t.loop(tools, ask)
	if errors.Is(context.Cause(t.ctx), ErrTurnEnded) {
		return nil
	}
	return errors.Join(err, t.Close())
}

func (t *Turn) loop(tools map[string]Tool, ask Ask) error {
	var reminders []string
	for {
		notes, err := t.Notes()
		if err != nil {
			return err
		}
		step := &Step{Notes: append(reminders, notes...), turn: t, tools: tools}
		said, err := ask(t.ctx, step)
		if err := errors.Join(err, step.err); err != nil {
			return err
		}
		if reminders = nil; step.called {
			continue
		}
		if reminders, err = t.End(said); len(reminders) == 0 {
			return err
		}
	}
}

// Run takes all the calls of a response. It applies the plan's, runs the others that may run side by side,
// and gives each one's result as its answer's Text.
func (s *Step) Run(calls []turn.Call) []turn.Answer {
	if len(calls) == 0 {
		return nil
	}
	answers, err := s.turn.Apply(calls)
	s.called, s.err = true, err
	var running sync.WaitGroup
	failures := make([]error, len(calls))
	for i, call := range calls {
		switch tool := s.tools[call.Name]; {
		case !answers[i].Run:
		case tool == nil:
			answers[i].Text = fmt.Sprintf("There is no tool named %q. Use one of those that you were given.", call.Name)
		default:
			running.Go(func() { answers[i].Text, failures[i] = tool(s.turn.ctx, call.Args) })
		}
	}
	running.Wait()
	for i, call := range calls {
		if answers[i].Run && s.tools[call.Name] != nil {
			s.turn.Ran(call.Name, failures[i])
		}
		if failures[i] != nil {
			answers[i].Text = "Error: " + failures[i].Error()
		}
	}
	return answers
}
