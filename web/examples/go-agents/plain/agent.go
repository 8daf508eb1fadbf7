// Package plain is an agent's own loop around OpenAI's client. Nearly every provider speaks its Chat Completions.
package plain

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/openai/openai-go/v3"

	"github.com/chatplan/chatplan/host"
	"github.com/chatplan/chatplan/plan/tools"
	"github.com/chatplan/chatplan/plan/turn"
)

// Message is one of a conversation.
type Message = openai.ChatCompletionMessageParamUnion

// Plan is a *host.Plan, or for a sub-agent a *host.Agent.
type Plan interface {
	RunTurn(ctx context.Context, options host.TurnOptions, tools map[string]host.Tool, ask host.Ask) error
}

// Agent answers in any number of chats.
type Agent struct {
	Client openai.Client
	Model  string
	// Definitions describe the app's own tools to the model, and Tools run them.
	Definitions []openai.ChatCompletionToolUnionParam
	Tools       map[string]host.Tool
}

// Answer adds the user's words and the answer to a conversation. It gives that back also after an error.
func (a *Agent) Answer(ctx context.Context, plan Plan, options host.TurnOptions, messages []Message, words string) ([]Message, error) {
	offered, err := planTools()
	if err != nil {
		return messages, err
	}
	offered = append(offered, a.Definitions...)
	messages = withUsersWords(messages, words)

	err = plan.RunTurn(ctx, options, a.Tools, func(ctx context.Context, step *host.Step) (string, error) {
		for _, note := range step.Notes {
			messages = withUsersWords(messages, note)
		}
		response, err := a.ask(ctx, offered, messages)
		if err != nil {
			return "", err
		}
		var calls []turn.Call
		for _, call := range response.ToolCalls {
			calls = append(calls, turn.Call{Name: call.Function.Name, Args: call.Function.Arguments})
		}
		messages = append(messages, response.ToParam())
		for i, answer := range step.Run(calls) {
			messages = append(messages, openai.ToolMessage(answer.Text, response.ToolCalls[i].ID))
		}
		return response.Content, nil
	})
	return messages, err
}

func (a *Agent) ask(ctx context.Context, offered []openai.ChatCompletionToolUnionParam, messages []Message) (*openai.ChatCompletionMessage, error) {
	stream := a.Client.Chat.Completions.NewStreaming(ctx, openai.ChatCompletionNewParams{
		Model:    a.Model,
		Tools:    offered,
		Messages: append([]Message{openai.SystemMessage(tools.Instructions(""))}, messages...),
	})
	defer stream.Close()
	var whole openai.ChatCompletionAccumulator
	for stream.Next() {
		whole.AddChunk(stream.Current()) // An app shows the text's deltas from here.
	}
	if err := stream.Err(); err != nil {
		return nil, err
	}
	if len(whole.Choices) == 0 || whole.Choices[0].FinishReason == "" {
		return nil, errors.New("the model's stream broke off")
	}
	return &whole.Choices[0].Message, nil
}

func planTools() (offered []openai.ChatCompletionToolUnionParam, err error) {
	definitions, err := tools.Definitions("", tools.Plain)
	if err != nil {
		return nil, err
	}
	for _, definition := range definitions {
		function := openai.FunctionDefinitionParam{Name: definition.Name, Description: openai.String(definition.Description)}
		if err := json.Unmarshal(definition.Parameters, &function.Parameters); err != nil {
			return nil, err
		}
		offered = append(offered, openai.ChatCompletionFunctionTool(function))
	}
	return offered, nil
}

func withUsersWords(messages []Message, words string) []Message {
	if n := len(messages); n > 0 && messages[n-1].OfTool != nil {
		messages = append(messages, openai.AssistantMessage(turn.Bridge))
	}
	return append(messages, openai.UserMessage(words))
}
