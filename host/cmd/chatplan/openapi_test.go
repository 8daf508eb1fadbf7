package main

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/getkin/kin-openapi/routers/gorillamux"

	"github.com/chatplan/chatplan/host/internal/hosttest"
	"github.com/chatplan/chatplan/plan"
)

// described checks exchanges against docs/openapi.yaml.
type described struct {
	*rig

	router routers.Router
	unseen map[string]bool
}

func describe(r *rig) *described {
	file := hosttest.Must(openapi3.NewLoader().LoadFromFile("../../../docs/openapi.yaml"))
	if err := file.Validate(r.Context()); err != nil {
		r.Fatal(err)
	}
	// Clients must allow for new members, but today's replies may hold none that the file leaves out.
	for _, schema := range file.Components.Schemas {
		schema.Value.WithoutAdditionalProperties()
	}
	openapi3filter.RegisterBodyDecoder("text/markdown", openapi3filter.PlainBodyDecoder)
	openapi3filter.RegisterBodyDecoder("application/x-ndjson", openapi3filter.PlainBodyDecoder)
	d := &described{r, hosttest.Must(gorillamux.NewRouter(file)), map[string]bool{}}
	for _, path := range file.Paths.Map() {
		for _, operation := range path.Operations() {
			d.unseen[operation.OperationID] = true
		}
	}
	return d
}

// check also holds a request that succeeds to the file.
func (d *described) check(status int, request *http.Request) reply {
	d.Helper()
	route, parameters, err := d.router.FindRoute(request)
	if err != nil {
		d.Fatal(request.URL, err)
	}
	options := &openapi3filter.Options{
		AuthenticationFunc: openapi3filter.NoopAuthenticationFunc, IncludeResponseStatus: true, SkipSettingDefaults: true,
	}
	input := &openapi3filter.RequestValidationInput{Request: request, PathParams: parameters, Route: route, Options: options}
	if status < 400 {
		if err := openapi3filter.ValidateRequest(d.Context(), input); err != nil {
			d.Errorf("%s: %v", route.Path, err)
		}
		delete(d.unseen, route.Operation.OperationID)
	}
	got := d.send(request)
	err = openapi3filter.ValidateResponse(d.Context(), &openapi3filter.ResponseValidationInput{
		RequestValidationInput: input, Options: options,
		Status: got.status, Header: got.header, Body: io.NopCloser(strings.NewReader(got.body)),
	})
	if err != nil || got.status != status {
		d.Errorf("%s: want %d, got %d %s: %v", route.Path, status, got.status, got.body, err)
	}
	return got
}

func TestRepliesAreAsDescribed(t *testing.T) {
	r := start(t, t.TempDir())
	d, c, root := describe(r), r.chat("c"), chat{rig: r, url: r.url}
	post := func(path, body string) plan.Result {
		t.Helper()
		return parse[plan.Result](d.check(200, c.request("POST", path, body)).body)
	}
	d.check(200, root.request("GET", "/healthz", ""))
	d.check(200, root.request("GET", "/v1/tools", ""))
	d.check(200, root.request("GET", "/v1/tools?locale=es-MX&dialect=openai-strict", ""))
	d.check(200, c.request("GET", "", ""))

	post("/begin-turn", `{"key":"m1"}`)
	post("/tools/todo_write", twoSteps)
	id := `{"id":"` + post("/user/add", `{"title":"Mine","note":"Soon"}`).Item.ID + `"`
	post("/tools/todo_update", id+`,"status":"blocked","note":"No key"}`)
	post("/tools/todo_remove", id+`}`)
	post("/tools/todo_add", `{}`)
	post("/checkpoint", `{"key":"m2"}`)
	post("/user/move", id+`}`)
	post("/user/remove", id+`}`)
	post("/user/restore", id+`}`)
	post("/user/update", id+`,"note":""}`)
	post("/rewind", `{"key":"m2"}`)
	post("/user/clear-finished", "")
	post("/user/undo-paste", `{"ids":["`+post("/user/paste", `{"text":"- Pasted"}`).Item.ID+`"]}`)
	_, state, _ := strings.Cut(d.check(200, c.request("POST", "/sync", hello)).body, "\n") // The activity comes first.
	held := `{"epoch":"` + parse[struct{ Epoch string }](state).Epoch + `"}`
	d.check(200, c.request("POST", "/probe", held))
	d.check(401, root.request("POST", "/v1/chats/c/probe", held))

	step := post("/tools/todo_add", `{"group":"Ship","title":"Sign"}`).Item.ID
	id = `{"id":"` + step + `"`
	steer := func(call, body string) { d.check(200, r.chat("c", "steer").request("POST", "/steer/"+call, body)) }
	steer("rename", id+`,"title":"Sign it"}`)
	steer("insert", `{"title":"Tag","after":"`+step+`"}`)
	steer("move", id+`}`)
	steer("comment", id+`,"text":"With the new key"}`)
	steer("hold", id+`}`)
	steer("approve", `{}`)
	post("/user/update", id+`,"status":"done"}`)
	steer("send-back", id+`,"text":"That was the old key"}`)
	post("/tools/todo_remove", `{"id":"`+post("/tools/todo_add", `{"group":"Ship","title":"Tweet"}`).Item.ID+`"}`)
	d.check(200, c.request("GET", "/dropped", ""))

	const accept = "application/json, text/event-stream"
	for _, agent := range []string{"", "/agents/scout"} {
		post(agent+"/tools/todo_list", "")
		for _, route := range []string{"/begin-turn", "/begin-review", "/checkpoint", "/rewind"} {
			post(agent+route, `{"key":"m3"}`)
		}
		for _, route := range []string{"/brief?turn=true", "/news", "/may-work", "/release"} {
			post(agent+route, "")
		}
		send := func(command, body string) string {
			return d.check(200, c.request("POST", agent+"/turn/"+command, body)).body
		}
		named := `{"turn":"` + parse[struct{ Turn string }](send("begin", `{"key":"m4","maxSteps":5}`)).Turn + `"`
		send("notes", named+`}`)
		send("apply", named+`,"calls":[{"name":"todo_update","args":"{}"},{"name":"deploy"},{"name":"search","unguarded":true}]}`)
		finishing := named + `,"runs":[{"tool":"deploy","failed":true,"id":"a"}],"check":true,` +
			`"calls":[{"name":"todo_add","args":"{\"title\":\"Lint\",\"group\":\"Tidy\",\"status\":\"done\"}"}]`
		asked := parse[struct{ Checks []struct{ Key string } }](send("apply", finishing+`}`)).Checks[0]
		send("apply", finishing+`,"verdicts":[{"key":"`+asked.Key+`","result":"passed"}]}`)
		send("end", named+`,"said":"Done.","reconcile":"all"}`)
		post(agent+"/attach", `{"title":"Run 7","url":"https://ci.example/7","to":"`+step+`"}`)
		d.check(200, c.request("POST", agent+"/activity", `{"activity":"waiting","ttl":60000}`))
		d.check(204, c.request("POST", agent+"/activity", `{"activity":"idle"}`))
		d.check(200, c.request("POST", agent+"/mcp", `{"jsonrpc":"2.0","id":1,"method":"tools/list"}`, "Accept", accept))
	}

	post("/agents/scout/tools/todo_add", `{"group":"Look","title":"Read"}`)
	post("/agents/scout/tools/todo_write", `{"merge":true,"groups":[{"title":"Try","todos":[{"title":"Run","status":"in_progress"}]}]}`)

	etag := d.check(200, c.request("GET", "", "")).header.Get("ETag")
	d.check(304, c.request("GET", "", "", "If-None-Match", etag))
	d.check(200, c.request("GET", "/export?format=markdown", ""))
	file := d.check(200, c.request("GET", "/export", "")).body
	d.check(204, c.request("DELETE", "", ""))
	d.check(204, c.request("POST", "/delete", ""))
	d.check(200, root.request("POST", "/v1/chats/c/probe", held))
	d.check(200, c.request("GET", "", "", "If-None-Match", etag))
	d.check(200, c.request("POST", "/import", file, "Content-Type", "application/octet-stream"))

	d.check(400, c.request("POST", "/mcp", `{`, "Accept", accept))
	d.check(413, c.request("POST", "/mcp", strings.Repeat(" ", 2*plan.MaxCall), "Accept", accept))
	d.check(400, root.request("GET", "/v1/tools?dialect=soap", ""))
	d.check(401, root.request("GET", "/v1/chats/c", ""))
	d.check(403, r.chat("c", "read").request("POST", "/brief", ""))
	d.check(413, c.request("POST", "/tools/todo_add", strings.Repeat(" ", plan.MaxCall+1)))
	d.check(426, c.request("GET", "/sync", ""))
	r.exec(`UPDATE records SET value = json_set(value, '$.format', 99) WHERE key = 'head'`)
	d.check(409, c.request("GET", "", ""))

	if delete(d.unseen, "sync"); len(d.unseen) > 0 { // A socket has no reply to check.
		t.Errorf("never tried: %v", d.unseen)
	}
}
