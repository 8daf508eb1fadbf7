// Package server lets pages sync with the plans of a Go program. It is an [http.Handler] for the program's
// own mux, over whichever store the plans were opened with. The program says who may do what.
//
// [New] serves only what a page needs: sync, by WebSocket or plain requests, and delete. The program's own
// routes get a visitor's plan from [Server.Open], and pages see the agent's changes and activity at once.
// [NewWithTokens] serves agents in other programs too, and [Assets] the files that a page loads.
package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"runtime/debug"
	"slices"
	"time"

	"github.com/chatplan/chatplan/host"
	"github.com/chatplan/chatplan/host/internal/chats"
	"github.com/chatplan/chatplan/host/internal/protocol"
	"github.com/chatplan/chatplan/host/internal/routes"
)

// Role is something that a caller may do in a chat. Any role may read.
type Role string

// The roles.
const (
	// User adds, ticks and removes.
	User Role = "user"
	// Steer rewords, reorders, comments on, holds and approves the agent's steps.
	Steer Role = "steer"
	// Agent is for a page that runs the agent. With User, it may also import and delete.
	Agent Role = "agent"
	// Read does nothing else.
	Read Role = "read"
)

// ErrDenied is what Open returns for a caller who may not edit the chat.
var ErrDenied = errors.New("chatplan: denied")

const defaultSocketLifetime = 5 * time.Minute

// Options say who may sync. Only Authorize is required.
type Options struct {
	// Authorize gives the caller's roles in a chat. It is asked for every request, and for a socket when it
	// opens. With no role the page is denied. With an error it is told to try again, and not why.
	//
	// The request has the page's cookies, and its token, if any, as `Authorization: Bearer`. Its body is
	// not for reading.
	Authorize func(r *http.Request, chatID string) ([]Role, error)

	// Origins are the other origins whose pages may sync, such as "https://app.example.com". Any other is
	// refused before Authorize is asked, since its requests would carry the user's cookies.
	Origins []string

	// SocketLifetime is how long a socket lasts before the page connects again, and Authorize is asked again.
	// So it is how long a user who has signed out can go on syncing. The default is five minutes.
	SocketLifetime time.Duration

	// OnUserEdit is called once an edit is stored that the agent has yet to hear of. It runs in a goroutine of
	// its own, in the process that took the edit. A chat has one call at a time, and edits during it make
	// one more. The context ends when Shutdown stops waiting.
	OnUserEdit func(ctx context.Context, chatID string)

	// Log gets failures, and never a plan's text. The default is [slog.Default].
	Log *slog.Logger
}

// Server is the handler that [New] or [NewWithTokens] gives.
type Server struct {
	plans   *host.Plans
	handler http.Handler
	// rolesOf is the handler's own word on a visitor.
	rolesOf  func(r *http.Request, chat string) ([]string, error)
	backend  *backend
	stopNews func(context.Context) error
}

// New answers the paths that end in /v1/chats/{chat}, …/sync, …/probe and …/delete, under any prefix. Call
// Shutdown before closing the plans.
func New(plans *host.Plans, options Options) (*Server, error) {
	if options.Authorize == nil {
		return nil, errors.New("chatplan: Options.Authorize is required")
	}
	if options.SocketLifetime < 0 {
		return nil, errors.New("chatplan: Options.SocketLifetime is negative")
	}
	if err := routes.CheckOrigins(options.Origins); err != nil {
		return nil, fmt.Errorf("chatplan: Options.Origins: %w", err)
	}
	options.Log = cmp.Or(options.Log, slog.Default())
	app := routes.App{
		Authorize: options.authorize, Origins: slices.Clone(options.Origins), SocketLifetime: cmp.Or(options.SocketLifetime, defaultSocketLifetime),
	}
	s := start(plans, options.OnUserEdit, options.Log)
	s.handler, s.rolesOf = routes.ForApp(app, s.backend), app.RolesOf
	return s, nil
}

func (o Options) authorize(r *http.Request, chat string) ([]string, error) {
	roles, err := o.Authorize(r, chat)
	if err != nil {
		o.Log.Error("Authorize failed", "chat", chat, "cause", err.Error())
		return nil, err
	}
	names := make([]string, len(roles))
	for i, role := range roles {
		names[i] = string(role)
	}
	return names, nil
}

// start gives a server that follows the plans, and has yet to get its routes.
func start(plans *host.Plans, onUserEdit func(context.Context, string), log *slog.Logger) *Server {
	wake := func(ctx context.Context, chat string) {
		// It outlives a panic, as net/http does that of a handler.
		defer func() {
			if cause := recover(); cause != nil {
				log.Error("OnUserEdit panicked", "chat", chat, "cause", fmt.Sprint(cause), "stack", string(debug.Stack()))
			}
		}()
		if onUserEdit != nil {
			onUserEdit(ctx, chat)
		}
	}
	live := chats.Of(plans)
	return &Server{plans: plans, backend: newBackend(live, log), stopNews: live.OnNews(wake)}
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.backend.upgrades.checkRequest(r)
	s.handler.ServeHTTP(w, r)
}

// Open gives a chat's plan for a visitor's request, once Authorize, or its token, has given it a role other
// than Read. It returns [ErrDenied] otherwise. With Authorize it also does for a request from an origin that
// is not listed, unless that is a GET.
func (s *Server) Open(r *http.Request, chatID string) (*host.Plan, error) {
	chat, err := s.plans.Get(chatID)
	if err != nil {
		return nil, err
	}
	roles, err := s.rolesOf(r, chatID)
	if err != nil {
		return nil, err
	}
	if !protocol.MayEdit(roles) {
		return nil, ErrDenied
	}
	return chat, nil
}

// Shutdown closes the sockets, which [http.Server.Shutdown] does not, and waits for them and for OnUserEdit
// until ctx ends.
func (s *Server) Shutdown(ctx context.Context) error {
	return cmp.Or(s.backend.Shutdown(ctx), s.stopNews(ctx))
}
