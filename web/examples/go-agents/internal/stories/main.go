// Command stories lets tests/agent/programs drive both examples. That folder describes the lines that it reads
// and writes.
package main

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"log"
	"os"
	"slices"
	"sync"

	einoopenai "github.com/cloudwego/eino-ext/components/model/openai"
	"github.com/cloudwego/eino/components/tool/utils"
	"github.com/cloudwego/eino/schema"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"

	"github.com/chatplan/chatplan/host"
	"github.com/chatplan/chatplan/host/store/postgres"
	"github.com/chatplan/chatplan/plan"
	"github.com/chatplan/chatplan/plan/turn"
	"github.com/chatplan/chatplan/web/examples/go-agents/eino"
	"github.com/chatplan/chatplan/web/examples/go-agents/plain"
)

type order struct {
	ID, Stop, Call, Error, After          string
	Stack, Chat, Agent, Model, Key, Words string
	Result                                any
	Review, Check                         bool
	MaxSteps                              int
	Reconcile                             turn.Reconcile
	Unguarded                             []string
}

type anyPlan interface {
	plain.Plan
	eino.Plan
}

var (
	plans *host.Plans
	// These are by the id of an answer.
	conversations, stops sync.Map
	// replies holds a channel for each call that the test has yet to answer.
	replies  sync.Map
	printing sync.Mutex
)

func main() {
	ctx := context.Background()
	store := must(postgres.Open(ctx, must(pgxpool.New(ctx, os.Getenv("DATABASE_URL")))))
	plans = must(host.New(host.Options{Store: store}))
	for orders := json.NewDecoder(os.Stdin); orders.More(); {
		var o order
		must(0, orders.Decode(&o))
		if stop, ok := stops.Load(o.Stop); ok {
			stop.(context.CancelFunc)()
		} else if waiting, ok := replies.LoadAndDelete(o.Call); ok {
			waiting.(chan order) <- o
		} else {
			answering, stop := context.WithCancel(ctx)
			stops.Store(o.ID, stop)
			go func() { say(map[string]any{"id": o.ID, "error": errorText(answer(answering, o))}) }()
		}
	}
}

func answer(ctx context.Context, o order) error {
	lead := must(plans.Get(o.Chat))
	var whose anyPlan = lead
	if o.Agent != "" {
		whose = must(lead.Agent(o.Agent))
	}
	options := host.TurnOptions{Key: o.Key, Review: o.Review, MaxSteps: o.MaxSteps, Reconcile: o.Reconcile, Unguarded: o.Unguarded}
	if o.Check {
		options.Check = func(ctx context.Context, item plan.Item) (host.Verdict, error) {
			found, err := callTest(ctx, o.ID, "check", item)
			refusal, _ := found.(string)
			return host.Verdict{Passed: found == true, Refusal: refusal}, err
		}
	}
	earlier, _ := conversations.Load(o.After)

	if o.Stack == "eino" {
		agent := &eino.Agent{Model: must(einoopenai.NewChatModel(ctx, &einoopenai.ChatModelConfig{BaseURL: o.Model, APIKey: "key", Model: "model"}))}
		for _, name := range []string{"deploy", "search"} {
			run := func(ctx context.Context, _ struct{}) (string, error) { return runInTest(ctx, o.ID, name) }
			agent.Tools = append(agent.Tools, must(utils.InferTool(name, name, run)))
		}
		messages, _ := earlier.([]*schema.Message)
		messages, err := agent.Answer(ctx, whose, options, slices.Clone(messages), o.Words)
		conversations.Store(o.ID, messages)
		return err
	}

	client := openai.NewClient(option.WithBaseURL(o.Model), option.WithAPIKey("key"), option.WithMaxRetries(0))
	agent := &plain.Agent{Client: client, Model: "model", Tools: map[string]host.Tool{}}
	for _, name := range []string{"deploy", "search"} {
		definition := openai.FunctionDefinitionParam{Name: name, Parameters: openai.FunctionParameters{"type": "object"}}
		agent.Definitions = append(agent.Definitions, openai.ChatCompletionFunctionTool(definition))
		agent.Tools[name] = func(ctx context.Context, _ string) (string, error) { return runInTest(ctx, o.ID, name) }
	}
	messages, _ := earlier.([]plain.Message)
	messages, err := agent.Answer(ctx, whose, options, slices.Clone(messages), o.Words)
	conversations.Store(o.ID, messages)
	return err
}

func runInTest(ctx context.Context, id, tool string) (string, error) {
	result, err := callTest(ctx, id, tool, nil)
	text, _ := result.(string)
	return text, err
}

func callTest(ctx context.Context, id, name string, item any) (any, error) {
	call, waiting := rand.Text(), make(chan order, 1)
	replies.Store(call, waiting)
	say(map[string]any{"id": id, "call": call, "name": name, "item": item})
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case reply := <-waiting:
		if reply.Error != "" {
			return nil, errors.New(reply.Error)
		}
		return reply.Result, nil
	}
}

func say(line map[string]any) {
	printing.Lock()
	defer printing.Unlock()
	must(0, json.NewEncoder(os.Stdout).Encode(line))
}

func errorText(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
