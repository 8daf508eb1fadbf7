package server

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/chatplan/chatplan/host/internal/protocol"
	"github.com/chatplan/chatplan/plan"
	"github.com/chatplan/chatplan/plan/lease"
	"github.com/chatplan/chatplan/plan/tools"
	"github.com/chatplan/chatplan/plan/turn"
)

// maxMCPBody leaves room for the envelope, so that it is the engine that refuses a call just past its limit.
const maxMCPBody = plan.MaxCall + 64<<10

// annotations call a tool destructive, as MCP does, unless it only adds.
var annotations = map[string]mcp.ToolAnnotations{
	"todo_list":   {ReadOnlyHint: true, DestructiveHint: new(false), IdempotentHint: true},
	"todo_add":    {DestructiveHint: new(false)},
	"todo_update": {DestructiveHint: new(true), IdempotentHint: true},
	"todo_remove": {DestructiveHint: new(true), IdempotentHint: true},
	"todo_write":  {DestructiveHint: new(true), IdempotentHint: true},
}

// mcpBackend is a routes.Backend that is also a routes.MCP.
type mcpBackend struct {
	*backend

	origins []string
	handler http.Handler
}

// caller is whose tools a request calls.
type caller struct{ chat, agent string }

type callerKey struct{}

func withMCP(b *backend, origins []string) *mcpBackend {
	m := &mcpBackend{backend: b, origins: origins}
	// A server for each language, found by its instructions: package tools knows which tag is which.
	servers := map[string]*mcp.Server{}
	for _, locale := range []string{"en", "es"} {
		servers[tools.Instructions(locale)] = m.newServer(locale)
	}
	choose := func(r *http.Request) *mcp.Server { return servers[tools.Instructions(r.URL.Query().Get("locale"))] }
	m.handler = mcp.NewStreamableHTTPHandler(choose, &mcp.StreamableHTTPOptions{
		Stateless:           true,
		JSONResponse:        true,
		MaxRequestBodyBytes: maxMCPBody,
		// That guard would refuse every request from a local proxy. ServeMCP checks Origin instead.
		DisableLocalhostProtection: true,
	})
	return m
}

func (m *mcpBackend) ServeMCP(w http.ResponseWriter, r *http.Request, chat, agent string) *protocol.Error {
	// The server's own origin gets no pass, since a page that has rebound its name to this address has it.
	if origin := r.Header.Get("Origin"); origin != "" && !slices.Contains(m.origins, origin) {
		return &protocol.Error{Code: protocol.Forbidden, Message: "A page may speak MCP only from an origin that the server lists, as in --mcp-origins."}
	}
	if r.ContentLength > maxMCPBody {
		return &protocol.Error{Code: protocol.Limit, Message: "A call holds at most 1 MiB."}
	}
	m.handler.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), callerKey{}, caller{chat, agent})))
	return nil
}

func (m *mcpBackend) newServer(locale string) *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "chatplan", Version: "1"}, &mcp.ServerOptions{
		Instructions: tools.Instructions(locale),
		Capabilities: &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}},
	})
	definitions, _ := tools.Definitions(locale, tools.Plain) // Only an unknown dialect fails.
	for _, definition := range definitions {
		hints := annotations[definition.Name]
		hints.OpenWorldHint = new(false)
		// Unlike the function mcp.AddTool, the method does not validate the input.
		server.AddTool(&mcp.Tool{
			Name: definition.Name, Description: definition.Description, InputSchema: definition.Parameters, Annotations: &hints,
		}, m.callTool)
	}
	return server
}

// callTool gives only the text, because some clients show a model the structured content in its place.
func (m *mcpBackend) callTool(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	from := ctx.Value(callerKey{}).(caller)
	// The report comes first, so that no page shows the step that the call starts as paused.
	if err := m.SetActivity(ctx, from.chat, lease.Report{Activity: lease.Working, Agent: from.agent}); err != nil {
		return nil, err
	}
	reply, err := m.apply(ctx, from, request.Params)
	if err != nil {
		return nil, err
	}
	return &mcp.CallToolResult{
		Content: []mcp.Content{&mcp.TextContent{Text: reply.Answers[0].Text}},
		// Clients count an error against a budget of retries, so the user's decision is none.
		IsError: reply.Answers[0].Mistake,
		Meta:    mcp.Meta{"chatplan/stop": reply.Stop},
	}, nil
}

// apply takes a call for a response of its own, since MCP does not say which calls came together.
func (m *mcpBackend) apply(ctx context.Context, from caller, params *mcp.CallToolParamsRaw) (reply turn.Reply, err error) {
	checked := protocol.Command{}.WithArgs(string(params.Arguments))
	args, err := protocol.Marshal(turn.Request{Calls: []turn.Call{{Name: params.Name, Args: checked.Args, Fault: checked.Fault}}})
	if err != nil {
		return reply, err
	}
	outcome, err := m.Run(ctx, from.chat, protocol.Command{Kind: string(turn.Apply), Agent: from.agent, Args: string(args)})
	if err != nil {
		return reply, err
	}
	if outcome.Output == "" {
		var tooLarge plan.Result
		err = json.Unmarshal(outcome.Result, &tooLarge)
		return turn.Reply{Answers: []turn.Answer{{Text: tooLarge.Text, Mistake: true}}, Stop: turn.NotRun + tooLarge.Text}, err
	}
	err = json.Unmarshal([]byte(outcome.Output), &reply)
	return reply, err
}
