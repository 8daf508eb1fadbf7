package host

import (
	"context"
	"strings"

	"github.com/chatplan/chatplan/plan"
	"github.com/chatplan/chatplan/plan/turn"
)

// Check is the program's own test of whether an item that the agent finishes is really done. With an error the
// item stays open, and neither the model nor the user is shown the error's text.
type Check func(ctx context.Context, item plan.Item) (Verdict, error)

// Verdict is what a [Check] finds. The zero value lets the item finish unchecked.
type Verdict struct {
	// Passed marks the item as checked.
	Passed bool
	// Refusal, unless empty, keeps the item open, and tells the model why.
	Refusal string
}

// applyChecked sends a response until the engine has a verdict for every item that it finishes.
func (t *Turn) applyChecked(request turn.Request) (turn.Reply, error) {
	request.Check = t.options.Check != nil
	for {
		reply, err := t.sendWithRuns(t.ctx, turn.Apply, request)
		if err != nil || len(reply.Checks) == 0 {
			return reply, err
		}
		for _, asked := range reply.Checks {
			item, err := decode[plan.Item]([]byte(asked.Item))
			if err != nil {
				return reply, err
			}
			verdict := t.verdictOn(item)
			verdict.Key = asked.Key
			request.Verdicts = append(request.Verdicts, verdict)
		}
	}
}

func (t *Turn) verdictOn(item plan.Item) turn.Verdict {
	switch found, err := t.options.Check(t.ctx, item); {
	case err != nil:
		return turn.Verdict{Result: turn.Broken}
	case found.Refusal != "":
		text := []rune(strings.TrimSpace(found.Refusal))
		return turn.Verdict{Result: turn.Refused, Text: string(text[:min(len(text), plan.MaxNote)])}
	case found.Passed:
		return turn.Verdict{Result: turn.Passed}
	}
	return turn.Verdict{Result: turn.Unchecked}
}
