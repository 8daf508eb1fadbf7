// Package server is `chatplan serve`: the shared HTTP handler over wazero and SQLite or PostgreSQL, with
// sockets, MCP and the webhook.
package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"runtime"
	"slices"
	"time"

	"github.com/chatplan/chatplan/host/internal/chats"
	"github.com/chatplan/chatplan/host/internal/engine"
	"github.com/chatplan/chatplan/host/internal/routes"
	"github.com/chatplan/chatplan/host/internal/serving"
	"github.com/chatplan/chatplan/host/internal/token"
	"github.com/chatplan/chatplan/host/internal/webhook"
)

const (
	// minInstances leaves one engine for the other chats during a huge command.
	minInstances = 2
	// maxInstances is where more engines stop helping, since SQLite has one writer.
	maxInstances    = 4
	shutdownTimeout = 10 * time.Second
)

// Config is what a server needs.
type Config struct {
	Secret string
	// DataDir is the folder of an SQLite file. It counts only without Database, a PostgreSQL URL.
	DataDir, Database string
	CacheDir          string
	// WebhookURL and WebhookSecret are both empty for no webhook.
	WebhookURL, WebhookSecret string
	// MCPOrigins are those of the pages that may speak MCP.
	MCPOrigins []string
	// Engine is the content of plan.wasm.
	Engine []byte
	Log    *slog.Logger
}

// Server serves one data folder or database.
type Server struct {
	chats *chats.Chats
	http  *http.Server
	log   *slog.Logger
	// stoppers end the work that outlasts a request. They run before the closers.
	stoppers []func(context.Context) error
	closers  []func() error
}

// Open checks the settings before it touches the storage. It refuses a data folder that another server has.
// The caller must Close the result.
func Open(ctx context.Context, config Config) (*Server, error) {
	key, err := token.NewKey(config.Secret)
	if err != nil {
		return nil, err
	}
	if err := routes.CheckOrigins(config.MCPOrigins); err != nil {
		return nil, fmt.Errorf("--mcp-origins: %w", err)
	}
	var hook *webhook.Sender
	if config.WebhookURL != "" || config.WebhookSecret != "" {
		if hook, err = webhook.New(config.WebhookURL, config.WebhookSecret); err != nil {
			return nil, err
		}
	}

	s := &Server{log: config.Log}
	if err := s.openChats(ctx, config); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	backend := serving.New(s.chats, s.log)
	s.stoppers = append(s.stoppers, backend.Shutdown)
	s.http = newHTTPServer(routes.WithTokens(key, withMCP(backend, config.MCPOrigins)), s.log)
	if hook != nil {
		s.sendNewsTo(hook)
	}
	return s, nil
}

func (s *Server) openChats(ctx context.Context, config Config) error {
	storage, err := s.openStore(ctx, config)
	if err != nil {
		return err
	}
	e, err := engine.New(ctx, config.Engine, engine.Config{
		Instances:   min(max(runtime.GOMAXPROCS(0), minInstances), maxInstances),
		MemoryLimit: engine.DefaultMemoryLimit,
		CacheDir:    config.CacheDir,
	})
	if err != nil {
		return err
	}
	s.closers = append(s.closers, e.Close)
	s.chats = chats.New(e, storage)
	return nil
}

func (s *Server) sendNewsTo(hook *webhook.Sender) {
	s.stoppers = append(s.stoppers, s.chats.OnNews(func(ctx context.Context, chat string) {
		if err := hook.Send(ctx, chat); err != nil {
			s.log.Error("webhook failed", "chat", chat, "cause", err.Error())
		}
	}))
}

func newHTTPServer(handler http.Handler, log *slog.Logger) *http.Server {
	return &http.Server{
		Handler:           logRequests(handler, log),
		ErrorLog:          slog.NewLogLogger(log.Handler(), slog.LevelWarn),
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       2 * time.Minute,
		WriteTimeout:      4 * time.Minute,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    32 << 10,
	}
}

// Serve answers until ctx ends. It then lets the requests and webhooks under way finish, and closes the sockets.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	failed := make(chan error, 1)
	go func() { failed <- s.http.Serve(listener) }()
	var err error
	select {
	case err = <-failed:
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownTimeout)
	defer cancel()
	if s.http.Shutdown(grace) != nil {
		s.log.Warn("cutting off requests that did not finish")
		err = errors.Join(err, s.http.Close())
	}
	s.stop(grace)
	return err
}

// stop cuts off whatever has not ended with ctx.
func (s *Server) stop(ctx context.Context) {
	for _, stop := range s.stoppers {
		_ = stop(ctx) // It says only that ctx ended first.
	}
	s.stoppers = nil
}

// Close frees the engine, the database and the data folder.
func (s *Server) Close() (err error) {
	now, cancel := context.WithCancel(context.Background())
	cancel()
	s.stop(now)
	for _, closer := range slices.Backward(s.closers) {
		err = errors.Join(err, closer())
	}
	s.closers = nil
	return err
}
