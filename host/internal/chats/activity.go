package chats

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/chatplan/chatplan/host/internal/protocol"
	"github.com/chatplan/chatplan/host/store"
)

const maxLeases = 100

// leaseStore is a part of store.Shared.
type leaseStore interface {
	Leases(ctx context.Context, chat string) ([]store.Lease, error)
	SetLease(ctx context.Context, chat string, lease store.Lease) error
}

// activity is what a chat's leases come to: when the last of each kind ends, in milliseconds since 1970.
// The zero value is idle.
type activity struct{ working, waiting int64 }

func activityOf(leases []store.Lease) (a activity) {
	for _, lease := range leases {
		if lease.Activity == protocol.Working {
			a.working = max(a.working, lease.Expires.UnixMilli())
		} else {
			a.waiting = max(a.waiting, lease.Expires.UnixMilli())
		}
	}
	return a
}

// lapsed gives what a client has made of the activity by now, since it counts the time down itself.
func (a activity) lapsed() activity {
	now := time.Now().UnixMilli()
	if a.working <= now {
		a.working = 0
	}
	if a.waiting <= now {
		a.waiting = 0
	}
	return a
}

// frame repeats n, the number of the report that it answers, unless that is empty.
func (a activity) frame(n json.Number) []byte {
	frame := struct {
		Type     string      `json:"type"`
		Activity string      `json:"activity"`
		TTL      int64       `json:"ttl,omitempty"`
		Waiting  bool        `json:"waiting,omitempty"`
		N        json.Number `json:"n,omitempty"`
	}{Type: "activity", Activity: protocol.Idle, N: n}
	left := func(end int64) int64 { return max(end-time.Now().UnixMilli(), 1) }
	switch {
	case a.working != 0:
		frame.Activity, frame.TTL, frame.Waiting = protocol.Working, left(a.working), a.waiting != 0
	case a.waiting != 0:
		frame.Activity, frame.TTL = protocol.Waiting, left(a.waiting)
	}
	text, _ := json.Marshal(frame) // n was read as a number.
	return text
}

// withLeases lets no other report of this process come between the read and the end of do.
func (c *Chats) withLeases(ctx context.Context, chat string, do func([]store.Lease) error) error {
	unlock, err := c.leaseLocks.Lock(ctx, chat)
	if err != nil {
		return err
	}
	defer unlock()
	leases, err := c.runningLeases(ctx, chat)
	if err != nil {
		return err
	}
	return do(leases)
}

func (c *Chats) runningLeases(ctx context.Context, chat string) ([]store.Lease, error) {
	leases, err := c.leases.Leases(ctx, chat)
	return slices.DeleteFunc(leases, isExpired), err
}

func isExpired(lease store.Lease) bool { return !lease.Expires.After(time.Now()) }

// Join adds a listener, and tells it of any activity. Even after an error it must Leave.
func (c *Chats) Join(ctx context.Context, chat string, listener Listener) error {
	unlock, err := c.leaseLocks.Lock(ctx, chat)
	if err != nil {
		return err
	}
	defer unlock()
	// The room comes before the read, or another process's report between the two would go unheard.
	c.rooms.enter(chat, listener)
	leases, err := c.runningLeases(ctx, chat)
	if err != nil {
		return err
	}
	now := activityOf(leases)
	if len(leases) > 0 {
		listener.Send(now.frame(""))
	}
	c.rooms.visit(chat, func(room *room) {
		if len(room.listeners) == 1 {
			room.activity = now
		}
	})
	return nil
}

// Activity gives the frame that says what the chat's agents are doing.
func (c *Chats) Activity(ctx context.Context, chat string) (frame []byte, err error) {
	err = c.withLeases(ctx, chat, func(leases []store.Lease) error {
		frame = activityOf(leases).frame("")
		return nil
	})
	return frame, err
}

// Report starts, renews or ends a lease, tells the listeners, and gives the frame that answers the report.
// The listener that sent it, if one did, hears that only if it asked.
func (c *Chats) Report(ctx context.Context, chat string, report protocol.Report, from Listener) (answer []byte, err error) {
	err = c.withLeases(ctx, chat, func(leases []store.Lease) error {
		leases, err := c.applyReport(ctx, chat, leases, report)
		if err != nil {
			return err
		}
		now := activityOf(leases)
		c.announceActivity(chat, now, from)
		if answer = now.frame(report.N); from != nil && report.N != "" {
			from.Queue(answer)
		}
		return nil
	})
	return answer, err
}

// applyReport gives the leases that are left.
func (c *Chats) applyReport(ctx context.Context, chat string, leases []store.Lease, report protocol.Report) ([]store.Lease, error) {
	others := slices.DeleteFunc(leases, func(lease store.Lease) bool { return lease.Agent == report.Agent })
	if report.Activity == protocol.Idle {
		return others, c.endLease(ctx, chat, report.Agent)
	}
	slices.SortFunc(others, func(a, b store.Lease) int { return a.Expires.Compare(b.Expires) })
	for ; len(others) >= maxLeases; others = others[1:] {
		if err := c.endLease(ctx, chat, others[0].Agent); err != nil {
			return nil, err
		}
	}
	expires := time.Now().Add(report.Lasts()).Truncate(time.Millisecond)
	lease := store.Lease{Agent: report.Agent, Activity: report.Activity, Expires: expires}
	return append(others, lease), c.leases.SetLease(ctx, chat, lease)
}

func (c *Chats) endLease(ctx context.Context, chat, agent string) error {
	return c.leases.SetLease(ctx, chat, store.Lease{Agent: agent})
}

func (c *Chats) endLeases(ctx context.Context, chat string) error {
	return c.withLeases(ctx, chat, func(leases []store.Lease) error {
		for _, lease := range leases {
			if err := c.endLease(ctx, chat, lease.Agent); err != nil {
				return err
			}
		}
		if len(leases) > 0 {
			c.announceActivity(chat, activity{}, nil)
		}
		return nil
	})
}

func (c *Chats) announceActivity(chat string, now activity, except Listener) {
	c.rooms.visit(chat, func(room *room) {
		room.activity = now
		room.send(now.frame(""), except)
	})
}
