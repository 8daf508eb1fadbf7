package chats

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/chatplan/chatplan/plan/lease"
)

const (
	// reviewEvery bounds how long a change goes unheard if its notice is lost, as behind some poolers.
	reviewEvery  = 30 * time.Second
	watchAgainIn = time.Second
	lookTimeout  = 30 * time.Second
)

// Follow tells the listeners what other processes do, until ctx ends. It returns at once unless the store
// is a store.Shared.
func (c *Chats) Follow(ctx context.Context, log *slog.Logger) {
	if c.shared == nil {
		return
	}
	looks := newChatJobs(func(ctx context.Context, chat string) { _ = c.look(ctx, chat) }) // The next review tries again.
	defer func() { _ = looks.Stop(ctx) }()
	// What happened while nobody was watching is found by a review.
	watching := make(chan struct{}, 1)
	var reviewing sync.WaitGroup
	defer reviewing.Wait()
	reviewing.Go(func() { c.keepReviewing(ctx, watching) })

	for complained := false; ctx.Err() == nil; {
		err := c.shared.Watch(ctx, func() {
			complained = false
			select {
			case watching <- struct{}{}:
			default:
			}
		}, func(chat string) {
			c.rooms.visit(chat, func(*room) { looks.Request(chat) })
		})
		if ctx.Err() == nil && !complained {
			complained = true
			log.Warn("cannot hear other servers, and will keep trying", "cause", err)
		}
		select {
		case <-time.After(watchAgainIn):
		case <-ctx.Done():
		}
	}
}

func (c *Chats) keepReviewing(ctx context.Context, now <-chan struct{}) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-now:
		case <-time.After(reviewEvery):
		}
		for _, chat := range c.Listened() {
			_ = c.look(ctx, chat) // The next review tries again.
		}
	}
}

// look compares what is stored with what the listeners were told, so this process's own writes are not
// told twice.
func (c *Chats) look(ctx context.Context, chat string) error {
	ctx, cancel := context.WithTimeout(ctx, lookTimeout)
	defer cancel()
	err := c.withLeases(ctx, chat, func(leases []lease.Lease) error {
		at := now()
		activity := lease.Summarize(leases, at)
		c.rooms.visit(chat, func(room *room) {
			if activity != room.activity.At(at) {
				room.activity = activity
				room.send(frameOf(activity, 0), nil)
			}
		})
		return nil
	})
	if err != nil {
		return err
	}
	return c.runner.withHead(ctx, chat, func(head []byte) { c.rooms.announceHead(chat, head) })
}
