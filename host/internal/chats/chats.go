// Package chats is one process's live view of the stored plans: it runs their commands, keeps their agents'
// leases, and tells whoever listens. It knows nothing of HTTP.
package chats

import (
	"context"
	"sync"

	"github.com/chatplan/chatplan/host/internal/engine"
	"github.com/chatplan/chatplan/host/internal/protocol"
	"github.com/chatplan/chatplan/host/store"
)

// Chats is safe for concurrent use. It holds nothing for a chat with no listener and no lease.
type Chats struct {
	runner *runner
	rooms  rooms
	leases leaseStore
	// leaseLocks put a chat's activity frames in the order of its reports.
	leaseLocks chatLocks
	// shared is nil if the store cannot tell of other processes.
	shared store.Shared
	// newsJobs has a *chatJobs as each key.
	newsJobs sync.Map
}

// New leaves the closing of both to the caller.
func New(e *engine.Engine, s store.Store) *Chats {
	c := &Chats{runner: newRunner(e, s), leases: &memoryLeases{}}
	if shared, ok := s.(store.Shared); ok {
		c.leases, c.shared = shared, shared
	}
	return c
}

// Run queues the frames before the chat's next command, so each listener has them in the order of the
// commits. The listener that sent the command, if one did, gets the output in place of the broadcast.
func (c *Chats) Run(ctx context.Context, chat string, command protocol.Command, from Listener) (protocol.Outcome, error) {
	outcome, err := c.runner.Run(ctx, chat, command, func(step commandRun) {
		if from != nil && step.Output != "" {
			from.Queue([]byte(step.Output))
		}
		c.rooms.announceStep(chat, step, from)
		if step.Activity != "" {
			// The command stands whether or not this works. A later report mends it, or the lease lapses.
			_, _ = c.Report(ctx, chat, longestReport(command.Agent, step.Activity), nil)
		}
	})
	if err != nil {
		return outcome, err
	}
	if outcome.News {
		for jobs := range c.newsJobs.Range {
			jobs.(*chatJobs).Request(chat)
		}
	}
	if command.Kind == "delete" {
		err = c.endLeases(ctx, chat)
	}
	return outcome, err
}

// OnNews calls wake after each command that leaves the lead agent an edit to hear, as chatJobs does.
func (c *Chats) OnNews(wake func(ctx context.Context, chat string)) (stop func(context.Context) error) {
	jobs := newChatJobs(wake)
	c.newsJobs.Store(jobs, nil)
	return func(ctx context.Context) error {
		c.newsJobs.Delete(jobs)
		return jobs.Stop(ctx)
	}
}
