package main

import (
	"net/http"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/chatplan/chatplan/host/internal/hosttest"
	"github.com/chatplan/chatplan/plan"
	"github.com/chatplan/chatplan/plan/tools"
)

// RoundTrip adds the token, and the Host that a proxy on the same machine would pass on.
func (c chat) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Header.Set("Authorization", "Bearer "+c.token)
	request.Host = "plans.example"
	return c.client.Transport.RoundTrip(request)
}

func (c chat) connectMCP(query string) *mcp.ClientSession {
	transport := &mcp.StreamableClientTransport{Endpoint: c.url + "/mcp" + query, HTTPClient: &http.Client{Transport: c}}
	session := hosttest.Must(mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(c.Context(), transport, nil))
	c.Cleanup(func() { _ = session.Close() })
	return session
}

func TestMCPGivesTheToolsAndInstructions(t *testing.T) {
	c := start(t, t.TempDir()).chat("c")
	for _, locale := range []string{"", "es-MX", "fr"} {
		session := c.connectMCP("?locale=" + locale)
		if session.InitializeResult().Instructions != tools.Instructions(locale) {
			t.Errorf("%q has the wrong instructions", locale)
		}
		descriptions := map[string]string{}
		for _, tool := range hosttest.Must(session.ListTools(t.Context(), nil)).Tools {
			descriptions[tool.Name] = tool.Description
		}
		for _, want := range hosttest.Must(tools.Definitions(locale, tools.Plain)) {
			if descriptions[want.Name] != want.Description {
				t.Errorf("%q: %s is described as %q", locale, want.Name, descriptions[want.Name])
			}
		}
	}
}

func TestMCPInputReachesTheEngineUnvalidated(t *testing.T) {
	r := start(t, t.TempDir())
	c := r.chat("a/b")
	session, watcher := c.connectMCP(""), c.join()
	for _, call := range []struct {
		tool      string
		arguments any
		refused   bool
		says      string
	}{
		{"todo_write", map[string]any{"tasks": `[{"name":"Ship","steps":["Build"]}]`}, false, "Build"},
		{"todo_add", `{"group":"Ship","content":"Test"}`, false, "Test"},
		{"todo_list", nil, false, "Test"},
		{"todo_update", map[string]any{"id": 1, "status": "done"}, true, ""},
		{"todo_add", map[string]any{"title": strings.Repeat("x", plan.MaxCall)}, true, "MiB"},
	} {
		result := hosttest.Must(session.CallTool(t.Context(), &mcp.CallToolParams{Name: call.tool, Arguments: call.arguments}))
		if text := result.Content[0].(*mcp.TextContent).Text; result.IsError != call.refused || !strings.Contains(text, call.says) {
			t.Errorf("%s gave %s", call.tool, text)
		}
	}
	watcher.expect(`{"type":"activity","format":3,"activity":"working"`)
	watcher.expect(delta)
	if groups := parse[plan.Snapshot](c.get("").body).Groups; len(groups) != 1 || len(groups[0].Todos) != 2 {
		t.Errorf("got %+v", groups)
	}
}

func TestMCPTakesAListedOrigin(t *testing.T) {
	c := start(t, t.TempDir()).chat("c")
	for origin, status := range map[string]int{mcpOrigin: 200, mcpOrigin + ".evil.example": 403} {
		got := c.send(c.request("POST", "/mcp", `{"jsonrpc":"2.0","id":1,"method":"tools/list"}`,
			"Accept", "application/json, text/event-stream", "Origin", origin))
		if got.status != status {
			t.Errorf("%s gave %+v", origin, got)
		}
	}
}
