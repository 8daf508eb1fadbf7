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
)

// maxMCPBody leaves room for the envelope, so that it is the engine that refuses a call just past its limit.
const maxMCPBody = plan.MaxCall + 64<<10

// usersDecisions are the refusals in which the model made no mistake. Clients count an error against a
// budget of retries, and some end the run at the second.
var usersDecisions = []string{"removed_by_user", "needs_approval", "pinned"}

// notStarted are the refusals that keep an agent from the step that it meant to work on.
var notStarted = []string{"removed_by_user", "needs_approval", "taken"}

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
	command := protocol.Command{Kind: "call", Tool: request.Params.Name, Agent: from.agent}
	outcome, err := m.Run(ctx, from.chat, command.WithArgs(string(request.Params.Arguments)))
	if err != nil {
		return nil, err
	}
	var result plan.Result
	if err := json.Unmarshal(outcome.Result, &result); err != nil {
		return nil, err
	}
	return &mcp.CallToolResult{
		Content: []mcp.Content{&mcp.TextContent{Text: result.Text}},
		IsError: !result.OK && !slices.Contains(usersDecisions, result.Error.Code),
		Meta:    mcp.Meta{"chatplan/stop": stopText(result)},
	}, nil
}

// stopText is for the app's guard, and not for the model. Unless it is empty, the guarded tools of the same
// response get it in place of running, since the step that they belong to has not started.
func stopText(result plan.Result) string {
	stops := !result.OK && slices.Contains(notStarted, result.Error.Code)
	for _, hint := range result.Hints {
		stops = stops || hint.Code == "not_started" || hint.Code == "needs_approval"
	}
	if stops {
		return result.Text
	}
	return ""
}
