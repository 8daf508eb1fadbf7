// Package routes is the HTTP handler of every server written in Go: routes, roles, CORS and limits on
// bodies. The routes are described in docs/openapi.yaml.
//
// It also runs in a Worker, so it builds for GOOS=js and imports nothing large.
package routes

import (
	"net/http"
	"slices"

	"github.com/chatplan/chatplan/host/internal/protocol"
)

type handler struct {
	gate   gate
	routes []route
	// anyPrefix lets the routes begin anywhere in a path.
	anyPrefix bool
	chats     Backend
}

// gate decides who may do what. Its messages fit a close frame.
type gate interface {
	// checkOrigin sets the answer's CORS headers, or refuses the page that asks.
	checkOrigin(x *exchange) *failure
	// grant gives what the caller may do in the chat, which is at least one role.
	grant(x *exchange) (Grant, *failure)
	// lacks words the refusal for a missing role.
	lacks(role string) string
}

// exchange is one request on its way through the handler.
type exchange struct {
	*handler

	w     http.ResponseWriter
	r     *http.Request
	chat  string
	agent string
	tool  string
	roles []string
}

func (h *handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cache-Control", "private, no-cache")
	x := &exchange{handler: h, w: w, r: r}
	if failed := x.serve(); failed != nil {
		failed.write(w)
	}
}

func (x *exchange) serve() *failure {
	if failed := x.gate.checkOrigin(x); failed != nil {
		return failed
	}
	if x.r.Method == http.MethodOptions {
		return x.preflight()
	}
	route, failed := x.match()
	if failed != nil {
		return failed
	}
	// For a log, which must hold nothing that the caller wrote.
	x.r.Pattern = route.path
	if !route.inChat() {
		return route.serve(x)
	}
	if failed := x.checkNames(route); failed != nil {
		return failed
	}
	if route.path == syncPath && route.method == http.MethodGet && x.isUpgrade() {
		return x.upgrade()
	}
	if route.path == probePath {
		return route.serve(x)
	}
	if failed := x.authorize(route.roles); failed != nil {
		return failed
	}
	return route.serve(x)
}

func (x *exchange) preflight() *failure {
	x.w.Header().Set("Access-Control-Allow-Methods", "GET, POST, DELETE")
	// The wildcard never covers Authorization, and covers nothing where cookies go along.
	x.w.Header().Set("Access-Control-Allow-Headers", "Authorization, Content-Type, Idempotency-Key, If-None-Match, *")
	x.w.Header().Set("Access-Control-Max-Age", "86400")
	x.w.WriteHeader(http.StatusNoContent)
	return nil
}

func (x *exchange) checkNames(route *route) *failure {
	err := protocol.CheckChat(x.chat)
	if err == nil && route.namesAgent() {
		err = protocol.CheckAgent(x.agent)
	}
	if err != nil {
		return &failure{http.StatusBadRequest, *err}
	}
	return nil
}

func (x *exchange) authorize(needed []string) *failure {
	grant, failed := x.gate.grant(x)
	if failed != nil {
		return failed
	}
	for _, role := range needed {
		if !slices.Contains(grant.Roles, role) {
			return fail(protocol.Forbidden, x.gate.lacks(role))
		}
	}
	x.roles = grant.Roles
	return nil
}
