package chats

import (
	"context"
	"time"

	"github.com/chatplan/chatplan/host/store"
	"github.com/chatplan/chatplan/plan/lease"
)

// leaseStore is a part of store.Shared.
type leaseStore interface {
	Leases(ctx context.Context, chat string) ([]store.Lease, error)
	SetLease(ctx context.Context, chat string, held store.Lease) error
}

func now() int64 { return time.Now().UnixMilli() }

func frameOf(activity lease.Summary, n int) []byte { return []byte(activity.Frame(now(), n)) }

// longestReport lasts as long as its activity may.
func longestReport(agent, activity string) lease.Report {
	report := lease.Report{Activity: activity, Agent: agent}
	if activity == lease.Waiting {
		report.TTL = lease.Longest
	}
	return report
}

// withLeases lets no other report of this process come between the read and the end of do.
func (c *Chats) withLeases(ctx context.Context, chat string, do func([]lease.Lease) error) error {
	unlock, err := c.leaseLocks.Lock(ctx, chat)
	if err != nil {
		return err
	}
	defer unlock()
	leases, err := c.loadLeases(ctx, chat)
	if err != nil {
		return err
	}
	return do(leases)
}

func (c *Chats) loadLeases(ctx context.Context, chat string) (leases []lease.Lease, err error) {
	stored, err := c.leases.Leases(ctx, chat)
	for _, held := range stored {
		leases = append(leases, lease.Lease{Agent: held.Agent, Activity: held.Activity, Expires: held.Expires.UnixMilli()})
	}
	return leases, err
}

func (c *Chats) saveLeases(ctx context.Context, chat string, writes []lease.Lease) error {
	for _, w := range writes {
		if err := c.leases.SetLease(ctx, chat, store.Lease{Agent: w.Agent, Activity: w.Activity, Expires: time.UnixMilli(w.Expires)}); err != nil {
			return err
		}
	}
	return nil
}

// Join adds a listener, and tells it of any activity. Even after an error it must Leave.
func (c *Chats) Join(ctx context.Context, chat string, listener Listener) error {
	unlock, err := c.leaseLocks.Lock(ctx, chat)
	if err != nil {
		return err
	}
	defer unlock()
	// The room comes before the read, or another process's report between the two would go unheard.
	c.rooms.enter(chat, listener)
	leases, err := c.loadLeases(ctx, chat)
	if err != nil {
		return err
	}
	activity := lease.Summarize(leases, now())
	if !activity.IsIdle() {
		listener.Send(frameOf(activity, 0))
	}
	c.rooms.visit(chat, func(room *room) {
		if len(room.listeners) == 1 {
			room.activity = activity
		}
	})
	return nil
}

// Activity gives the frame that says what the chat's agents are doing.
func (c *Chats) Activity(ctx context.Context, chat string) (frame []byte, err error) {
	err = c.withLeases(ctx, chat, func(leases []lease.Lease) error {
		frame = frameOf(lease.Summarize(leases, now()), 0)
		return nil
	})
	return frame, err
}

// Report starts, renews or ends a lease, tells the listeners, and gives the frame that answers the report.
// The listener that sent it, if one did, hears that only if it asked.
func (c *Chats) Report(ctx context.Context, chat string, report lease.Report, from Listener) (answer []byte, err error) {
	err = c.withLeases(ctx, chat, func(leases []lease.Lease) error {
		running, writes := lease.Apply(leases, report, now())
		if err := c.saveLeases(ctx, chat, writes); err != nil {
			return err
		}
		activity := lease.Summarize(running, now())
		c.announceActivity(chat, activity, from)
		if answer = frameOf(activity, report.N); from != nil && report.N > 0 {
			from.Queue(answer)
		}
		return nil
	})
	return answer, err
}

func (c *Chats) endLeases(ctx context.Context, chat string) error {
	return c.withLeases(ctx, chat, func(leases []lease.Lease) error {
		for i := range leases {
			leases[i].Expires = 0
		}
		err := c.saveLeases(ctx, chat, leases)
		if err == nil && len(leases) > 0 {
			c.announceActivity(chat, lease.Summary{}, nil)
		}
		return err
	})
}

func (c *Chats) announceActivity(chat string, activity lease.Summary, except Listener) {
	c.rooms.visit(chat, func(room *room) {
		room.activity = activity
		room.send(frameOf(activity, 0), except)
	})
}
