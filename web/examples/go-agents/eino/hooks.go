package eino

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"sync"

	"github.com/cloudwego/eino/adk"
	"github.com/cloudwego/eino/components/tool"
	"github.com/cloudwego/eino/compose"
	"github.com/cloudwego/eino/schema"
	"github.com/eino-contrib/jsonschema"

	"github.com/chatplan/chatplan/host"
	"github.com/chatplan/chatplan/plan/tools"
	"github.com/chatplan/chatplan/plan/turn"
)

// planHooks carries one turn.
type planHooks struct {
	adk.BaseChatModelAgentMiddleware

	turn *host.Turn
	// messages is the conversation up to its last whole step, without the system prompt.
	messages []*schema.Message
	// answers holds those to the last response, by call id.
	answers map[string]turn.Answer
	// calls are those of that response, in the model's order.
	calls []schema.ToolCall

	mu sync.Mutex
	// runs holds the error, or nil, of each call that has run and is yet to be reported, by call id.
	runs map[string]error
}

// BeforeModelRewriteState adds the notes at the end, where they stay.
func (h *planHooks) BeforeModelRewriteState(
	ctx context.Context, state *adk.ChatModelAgentState, _ *adk.ModelContext,
) (context.Context, *adk.ChatModelAgentState, error) {
	h.reportRuns()
	notes, err := h.turn.Notes()
	state.Messages = withUsersWords(state.Messages, notes...)
	h.keep(state)
	return ctx, state, err
}

// AfterModelRewriteState applies the whole response. Eino then runs its calls side by side, in any order, so a
// tool that asked the plan by itself could pass a hold that the call beside it is about to reach.
func (h *planHooks) AfterModelRewriteState(
	ctx context.Context, state *adk.ChatModelAgentState, _ *adk.ModelContext,
) (context.Context, *adk.ChatModelAgentState, error) {
	response := state.Messages[len(state.Messages)-1]
	if len(response.ToolCalls) == 0 {
		h.keep(state)
		return ctx, state, nil
	}
	var calls []turn.Call
	for _, call := range response.ToolCalls {
		calls = append(calls, turn.Call{Name: call.Function.Name, Args: call.Function.Arguments})
	}
	answers, err := h.turn.Apply(calls)
	h.calls, h.answers, h.runs = response.ToolCalls, map[string]turn.Answer{}, map[string]error{}
	for i, call := range response.ToolCalls {
		h.answers[call.ID] = answers[i]
	}
	return ctx, state, err
}

// WrapInvokableToolCall runs a tool only if the plan has said so. Eino ends the run at a tool's error, so a
// stopped or failed call has the reason as its result.
func (h *planHooks) WrapInvokableToolCall(
	_ context.Context, run adk.InvokableToolCallEndpoint, call *adk.ToolContext,
) (adk.InvokableToolCallEndpoint, error) {
	run = h.recorded(call.CallID, run)
	return func(ctx context.Context, args string, options ...tool.Option) (string, error) {
		if answer := h.answers[call.CallID]; !answer.Run {
			return answer.Text, nil
		}
		return run(ctx, args, options...)
	}, nil
}

// recorded notes how a call ends, unless it waits for the user or Stop has cut it short.
func (h *planHooks) recorded(callID string, run adk.InvokableToolCallEndpoint) adk.InvokableToolCallEndpoint {
	return func(ctx context.Context, args string, options ...tool.Option) (string, error) {
		text, err := run(ctx, args, options...)
		_, awaitsUser := compose.IsInterruptRerunError(err)
		if cutShort := err != nil && ctx.Err() != nil; awaitsUser || cutShort {
			return text, err
		}
		h.mu.Lock()
		defer h.mu.Unlock()
		h.runs[callID] = err
		if err != nil {
			return "Error: " + err.Error(), nil
		}
		return text, nil
	}
}

// reportRuns tells the turn what has run. Calls end in any order, and it must hear of them in the model's.
func (h *planHooks) reportRuns() {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, call := range h.calls {
		if err, ran := h.runs[call.ID]; ran {
			h.turn.Ran(call.Function.Name, err)
		}
	}
	clear(h.runs)
}

func (h *planHooks) keep(state *adk.ChatModelAgentState) {
	isSystem := func(message *schema.Message) bool { return message.Role == schema.System }
	h.messages = slices.DeleteFunc(slices.Clone(state.Messages), isSystem)
}

func withUsersWords(messages []*schema.Message, words ...string) []*schema.Message {
	for _, text := range words {
		if n := len(messages); n > 0 && messages[n-1].Role == schema.Tool {
			messages = append(messages, schema.AssistantMessage(turn.Bridge, nil))
		}
		messages = append(messages, schema.UserMessage(text))
	}
	return messages
}

// planTool only tells the model what there is. The hooks answer its calls.
type planTool struct{ info *schema.ToolInfo }

func (t planTool) Info(context.Context) (*schema.ToolInfo, error) { return t.info, nil }

func (planTool) InvokableRun(context.Context, string, ...tool.Option) (string, error) {
	return "", errors.New("the plan's tools need its hooks")
}

func planTools() (offered []tool.BaseTool, err error) {
	definitions, err := tools.Definitions("", tools.Plain)
	if err != nil {
		return nil, err
	}
	for _, definition := range definitions {
		parameters := &jsonschema.Schema{}
		if err := json.Unmarshal(definition.Parameters, parameters); err != nil {
			return nil, err
		}
		offered = append(offered, planTool{&schema.ToolInfo{
			Name: definition.Name, Desc: definition.Description, ParamsOneOf: schema.NewParamsOneOfByJSONSchema(parameters),
		}})
	}
	return offered, nil
}
