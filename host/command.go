package host

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/chatplan/chatplan/host/internal/chats"
	"github.com/chatplan/chatplan/host/internal/protocol"
	"github.com/chatplan/chatplan/plan"
)

// arguments are those of every command but a tool call.
type arguments struct {
	ID         string      `json:"id,omitzero"`
	Title      string      `json:"title,omitzero"`
	Note       *string     `json:"note,omitzero"`
	Status     plan.Status `json:"status,omitzero"`
	Before     string      `json:"before,omitzero"`
	After      string      `json:"after,omitzero"`
	Text       *string     `json:"text,omitzero"`
	IDs        []string    `json:"ids,omitzero"`
	Turn       bool        `json:"turn,omitzero"`
	URL        string      `json:"url,omitzero"`
	To         string      `json:"to,omitzero"`
	Key        string      `json:"key,omitzero"`
	Checkpoint string      `json:"checkpoint,omitzero"`
	Format     plan.Format `json:"format,omitzero"`
}

// areUTF8 keeps JSON from putting U+FFFD in place of a byte unnoticed.
func (a *arguments) areUTF8() bool {
	texts := []string{a.ID, a.Title, string(a.Status), a.Before, a.After, a.URL, a.To, a.Key, a.Checkpoint, string(a.Format)}
	texts = append(texts, a.IDs...)
	for _, optional := range []*string{a.Note, a.Text} {
		if optional != nil {
			texts = append(texts, *optional)
		}
	}
	return !slices.ContainsFunc(texts, func(text string) bool { return !utf8.ValidString(text) })
}

func command(kind string, args arguments) protocol.Command {
	text, err := protocol.Marshal(&args)
	if err != nil || !args.areUTF8() {
		return protocol.Command{Kind: kind, Fault: protocol.FaultValue}
	}
	return protocol.Command{Kind: kind}.WithArgs(string(text))
}

func (p *Plan) run(ctx context.Context, command protocol.Command) (protocol.Outcome, error) {
	command.Agent = p.agent
	outcome, err := chats.Of(p.plans).Run(ctx, p.chat, command, nil)
	return outcome, publicError(err)
}

// runFor runs a command that gives output, unless it is refused.
func (p *Plan) runFor(ctx context.Context, command protocol.Command) (string, plan.Result, error) {
	outcome, err := p.run(ctx, command)
	if err != nil {
		return "", plan.Result{}, err
	}
	result, err := decode[plan.Result](outcome.Result)
	return outcome.Output, result, err
}

func (p *Plan) result(ctx context.Context, command protocol.Command) (plan.Result, error) {
	_, result, err := p.runFor(ctx, command)
	return result, err
}

func read[T any](ctx context.Context, p *Plan, command protocol.Command) (value T, err error) {
	outcome, err := p.run(ctx, command)
	if err != nil {
		return value, err
	}
	return decode[T]([]byte(outcome.Output))
}

func decode[T any](text []byte) (value T, err error) {
	if err := json.Unmarshal(text, &value); err != nil {
		return value, fmt.Errorf("%w: %w", ErrEngine, err)
	}
	return value, nil
}
