// Package eino gives an Eino agent a plan.
package eino

import (
	"context"
	"errors"
	"math"

	"github.com/cloudwego/eino/adk"
	"github.com/cloudwego/eino/components/model"
	"github.com/cloudwego/eino/components/tool"
	"github.com/cloudwego/eino/schema"

	"github.com/chatplan/chatplan/host"
	"github.com/chatplan/chatplan/plan/tools"
)

// Plan is a *host.Plan, or for a sub-agent a *host.Agent.
type Plan interface {
	StartTurn(ctx context.Context, options host.TurnOptions) (*host.Turn, error)
}

// Agent answers in any number of chats.
type Agent struct {
	Model model.BaseChatModel
	// Tools are the app's own. Eino's other kinds of tool each need a hook like WrapInvokableToolCall.
	Tools []tool.InvokableTool
}

// Answer adds the user's words and the answer to a conversation. It gives that back also after an error.
func (a *Agent) Answer(ctx context.Context, plan Plan, options host.TurnOptions, messages []*schema.Message, words string) ([]*schema.Message, error) {
	turn, err := plan.StartTurn(ctx, options)
	if err != nil {
		return messages, err
	}
	defer turn.Close()
	hooks := &planHooks{turn: turn, messages: messages}
	err = a.converse(hooks, []string{words})
	hooks.reportRuns()
	if errors.Is(context.Cause(turn.Context()), host.ErrTurnEnded) {
		err = nil
	}
	return hooks.messages, err
}

// converse runs the agent until it ends on words, and again for as long as the plan has more to tell it.
func (a *Agent) converse(hooks *planHooks, words []string) error {
	agent, err := a.newAgent(hooks)
	for err == nil && len(words) > 0 {
		hooks.messages = withUsersWords(hooks.messages, words...)
		events := agent.Run(hooks.turn.Context(), &adk.AgentInput{Messages: hooks.messages})
		for event, more := events.Next(); more; event, more = events.Next() {
			err = errors.Join(err, event.Err) // An app shows the event's output from here.
		}
		if err == nil {
			words, err = hooks.turn.End(hooks.messages[len(hooks.messages)-1].Content)
		}
	}
	return err
}

func (a *Agent) newAgent(hooks *planHooks) (adk.Agent, error) {
	offered, err := planTools()
	if err != nil {
		return nil, err
	}
	for _, own := range a.Tools {
		offered = append(offered, own)
	}
	config := &adk.ChatModelAgentConfig{
		Name:          "assistant",
		Description:   "Works on what the user asks for, and keeps the plan.",
		Instruction:   tools.Instructions(""),
		Model:         a.Model,
		MaxIterations: math.MaxInt32, // The turn has the limit.
		Handlers:      []adk.ChatModelAgentMiddleware{hooks},
	}
	config.ToolsConfig.Tools = offered
	return adk.NewChatModelAgent(hooks.turn.Context(), config)
}
