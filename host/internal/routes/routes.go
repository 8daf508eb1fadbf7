package routes

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/chatplan/chatplan/host/internal/protocol"
)

type route struct {
	method string
	path   string
	// roles are all needed. Within a chat, none means that any role will do.
	roles []string
	serve func(*exchange) *failure
}

const (
	chatsPrefix = "/v1/chats/"
	chatPath    = chatsPrefix + "{chat}"
	agentPath   = chatPath + "/agents/{agent}"
	syncPath    = chatPath + "/sync"
	deletePath  = chatPath + "/delete"
	probePath   = chatPath + "/probe"
	anyMethod   = ""
)

var agent = []string{protocol.RoleAgent}

var allRoutes = withNamedAgents(append(commandRoutes(),
	route{http.MethodGet, "/healthz", nil, (*exchange).health},
	route{http.MethodGet, "/v1/tools", nil, (*exchange).describeTools},
	route{http.MethodPost, chatPath + "/activity", agent, (*exchange).setActivity},
	route{http.MethodGet, syncPath, nil, (*exchange).requireUpgrade},
	route{http.MethodPost, syncPath, nil, (*exchange).syncFrame},
	route{http.MethodPost, probePath, nil, (*exchange).probe},
	route{anyMethod, chatPath + "/mcp", agent, (*exchange).mcp},
))

// pageRoutes are those that a page uses: sync, the probe, and the two ways to delete.
var pageRoutes = slices.DeleteFunc(slices.Clone(allRoutes), func(r route) bool {
	return r.path != syncPath && r.path != probePath && r.path != deletePath && r.method != http.MethodDelete
})

// commandRoutes serves the engine's commands. One that is not named here is a POST of its arguments,
// answered with its Result.
func commandRoutes() (list []route) {
	for _, declared := range protocol.Routes {
		path := strings.TrimSuffix(chatPath+declared.Path, "/")
		r := route{http.MethodPost, path, declared.Roles, command(declared.Kind)}
		switch declared.Kind {
		case "call":
			r.serve = (*exchange).callTool
		case "turnBegin", "turnNotes", "turnApply", "turnEnd":
			r.serve = turnCommand(declared.Kind)
		case "brief":
			r.serve = (*exchange).brief
		case "import":
			r.serve = (*exchange).importFile
		case "snapshot":
			r.method, r.serve = http.MethodGet, (*exchange).snapshot
		case "dropped":
			r.method, r.serve = http.MethodGet, (*exchange).dropped
		case "export":
			r.method, r.serve = http.MethodGet, (*exchange).export
		case "delete":
			r.method, r.serve = http.MethodDelete, (*exchange).deleteChat
			list = append(list, route{http.MethodPost, deletePath, r.roles, r.serve})
		}
		list = append(list, r)
	}
	return list
}

// withNamedAgents adds a copy of each route that is the agent's alone.
func withNamedAgents(list []route) []route {
	for _, r := range list {
		if slices.Equal(r.roles, agent) {
			r.path = agentPath + strings.TrimPrefix(r.path, chatPath)
			list = append(list, r)
		}
	}
	return list
}

func (r *route) namesAgent() bool { return strings.HasPrefix(r.path, agentPath) }

func (r *route) inChat() bool { return strings.HasPrefix(r.path, chatPath) }

func (r *route) allows(method string) bool {
	return r.method == anyMethod || r.method == method || r.method == http.MethodGet && method == http.MethodHead
}

// match stands in for http.ServeMux, which cleans paths and answers with redirects and plain text.
func (x *exchange) match() (*route, *failure) {
	path := x.takeParameters()
	var allowed []string
	for i := range x.routes {
		if route := &x.routes[i]; route.path == path {
			if route.allows(x.r.Method) {
				return route, nil
			}
			allowed = append(allowed, route.method)
		}
	}
	if allowed == nil {
		return nil, fail(protocol.NotFound, "There is no such route. A chat id must be percent-encoded.")
	}
	methods := strings.Join(allowed, ", ")
	x.w.Header().Set("Allow", methods)
	return nil, fail(protocol.MethodNotAllowed, "This route takes "+methods+".")
}

// takeParameters notes the chat, the agent and the tool, and returns the path with placeholders for them.
func (x *exchange) takeParameters() string {
	// EscapedPath alone would turn %2F into a slash when the path also holds a character such as "|".
	path := cmp.Or(x.r.URL.RawPath, x.r.URL.EscapedPath())
	if x.anyPrefix {
		path = path[max(strings.LastIndex(path, chatsPrefix), 0):]
	}
	var pattern string
	take := func(prefix, placeholder string) (value string) {
		rest, ok := strings.CutPrefix(path, prefix)
		if !ok {
			return ""
		}
		escaped, _, _ := strings.Cut(rest, "/")
		pattern, path = pattern+prefix+placeholder, rest[len(escaped):]
		value, _ = url.PathUnescape(escaped) // The URL has been parsed, so its escapes are sound.
		return value
	}
	x.chat = take(chatsPrefix, "{chat}")
	x.agent = take("/agents/", "{agent}")
	x.tool = take("/tools/", "{name}")
	return pattern + path
}

// list reads a header that holds a list, however many lines it came on.
func (x *exchange) list(header string) []string {
	items := strings.Split(x.header(header), ",")
	for i := range items {
		items[i] = strings.TrimSpace(items[i])
	}
	return items
}

// header puts a value together again, since a Worker's library splits it at commas.
func (x *exchange) header(name string) string {
	return strings.Join(x.r.Header.Values(name), ",")
}
