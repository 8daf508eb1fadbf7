package server

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/chatplan/chatplan/host/internal/chats"
	"github.com/chatplan/chatplan/host/internal/protocol"
	"github.com/chatplan/chatplan/host/store"
	"github.com/chatplan/chatplan/plan/lease"
)

// commandTimeout bounds a command's wait for its chat and for the engine.
const commandTimeout = 30 * time.Second

// backend stands behind the HTTP handler, as a routes.Backend: it bounds and logs commands, and speaks
// docs/protocol.md over WebSockets and plain requests.
type backend struct {
	chats         *chats.Chats
	log           *slog.Logger
	upgrades      *upgradeLog
	stopFollowing context.CancelFunc
	// running counts the sockets, and the following of other processes.
	running sync.WaitGroup

	mu sync.Mutex
	// sockets is nil after Shutdown.
	sockets map[*socket]struct{}
}

// newBackend leaves it to the caller to call Shutdown.
func newBackend(c *chats.Chats, log *slog.Logger) *backend {
	ctx, cancel := context.WithCancel(context.Background())
	b := &backend{chats: c, log: log, upgrades: newUpgradeLog(log), stopFollowing: cancel, sockets: map[*socket]struct{}{}}
	b.running.Go(func() { c.Follow(ctx, log) })
	return b
}

// Run implements routes.Backend.
func (b *backend) Run(ctx context.Context, chat string, command protocol.Command) (protocol.Outcome, error) {
	return b.run(ctx, chat, command, nil)
}

func (b *backend) run(ctx context.Context, chat string, command protocol.Command, from chats.Listener) (protocol.Outcome, error) {
	return guarded(ctx, b, chat, command.Kind, func(ctx context.Context) (protocol.Outcome, error) {
		return b.chats.Run(ctx, chat, command, from)
	})
}

// SetActivity implements routes.Backend.
func (b *backend) SetActivity(ctx context.Context, chat string, report lease.Report) error {
	_, err := b.report(ctx, chat, report, nil)
	return err
}

func (b *backend) report(ctx context.Context, chat string, report lease.Report, from chats.Listener) ([]byte, error) {
	return guarded(ctx, b, chat, "activity", func(ctx context.Context) ([]byte, error) {
		return b.chats.Report(ctx, chat, report, from)
	})
}

// guarded gives work its time limit. It logs a failure, and words it for the caller.
func guarded[T any](ctx context.Context, b *backend, chat, kind string, work func(context.Context) (T, error)) (T, error) {
	ctx, cancel := context.WithTimeout(ctx, commandTimeout)
	defer cancel()
	value, err := work(ctx)
	if err == nil || errors.Is(err, context.Canceled) {
		return value, err
	}
	cause := explain(err)
	b.log.Error("command failed", "chat", chat, "kind", kind, "code", cause.Code, "cause", err.Error())
	return value, cause
}

func explain(err error) *protocol.Error {
	if cause, ok := errors.AsType[*protocol.Error](err); ok {
		return cause
	}
	switch {
	case errors.Is(err, store.ErrFull):
		return protocol.ErrorOf(protocol.Quota)
	case errors.Is(err, store.ErrCorrupt):
		return &protocol.Error{Code: protocol.Damaged, Message: "The server's database is damaged."}
	case errors.Is(err, store.ErrUnreachable):
		return &protocol.Error{Code: protocol.Unavailable, Message: "The server cannot reach its database. Try again."}
	case errors.Is(err, context.DeadlineExceeded), errors.Is(err, store.ErrConflict):
		return &protocol.Error{Code: protocol.Unavailable, Message: "The server is too busy. Nothing was changed."}
	}
	return &protocol.Error{Code: protocol.Unavailable, Message: "The server's storage failed. Try again."}
}
