package chats

import (
	"context"
	"sync"
	"time"

	"github.com/chatplan/chatplan/plan/lease"
)

const reportTimeout = 5 * time.Second

// Keeper renews the leases of agents that run in this process, so that each says a thing only once.
type Keeper struct {
	chats *Chats
	// locks put a chat's reports in order, so that no renewal follows an end.
	locks chatLocks

	mu sync.Mutex
	// byChat holds each chat's agents by name, and is nil after Close.
	byChat map[string]map[string]*renewal
}

type renewal struct {
	activity string
	timer    *time.Timer
}

// NewKeeper leaves it to the caller to Close the result.
func NewKeeper(c *Chats) *Keeper {
	return &Keeper{chats: c, byChat: map[string]map[string]*renewal{}}
}

// Set reports an activity now, and until it is set again.
func (k *Keeper) Set(chat, agent, activity string) {
	unlock, _ := k.locks.Lock(context.Background(), chat) // Only a context makes it fail.
	defer unlock()
	var next *renewal
	if activity != lease.Idle {
		next = &renewal{activity: activity}
	}
	if !k.replace(chat, agent, next) {
		return
	}
	if again := k.report(chat, agent, activity); next != nil {
		k.renewIn(again, chat, agent, next)
	}
}

// replace fails after Close.
func (k *Keeper) replace(chat, agent string, next *renewal) bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.byChat == nil {
		return false
	}
	k.byChat[chat][agent].stop()
	if next == nil {
		if delete(k.byChat[chat], agent); len(k.byChat[chat]) == 0 {
			delete(k.byChat, chat)
		}
		return true
	}
	if k.byChat[chat] == nil {
		k.byChat[chat] = map[string]*renewal{}
	}
	k.byChat[chat][agent] = next
	return true
}

// report says when to repeat it: part of the way through the lease, and soon if it failed.
func (k *Keeper) report(chat, agent, activity string) (again time.Duration) {
	report := longestReport(agent, activity)
	ctx, cancel := context.WithTimeout(context.Background(), reportTimeout)
	defer cancel()
	lasts := report.Lasts()
	if _, err := k.chats.Report(ctx, chat, report, nil); err != nil {
		lasts = lease.Short
	}
	return time.Duration(lasts) * time.Millisecond / lease.RenewalsPerLease
}

func (k *Keeper) renewIn(wait time.Duration, chat, agent string, running *renewal) {
	k.mu.Lock()
	defer k.mu.Unlock()
	running.timer = time.AfterFunc(wait, func() {
		unlock, _ := k.locks.Lock(context.Background(), chat)
		defer unlock()
		k.mu.Lock()
		current := k.byChat[chat][agent] == running
		k.mu.Unlock()
		if current {
			k.renewIn(k.report(chat, agent, running.activity), chat, agent, running)
		}
	})
}

func (r *renewal) stop() {
	if r != nil && r.timer != nil {
		r.timer.Stop()
	}
}

// Activity gives what was set for the chat's agents. Working outranks waiting.
func (k *Keeper) Activity(chat string) string {
	k.mu.Lock()
	defer k.mu.Unlock()
	activity := lease.Idle
	for _, running := range k.byChat[chat] {
		if activity != lease.Working {
			activity = running.activity
		}
	}
	return activity
}

// Forget stops renewing a deleted chat's leases.
func (k *Keeper) Forget(chat string) {
	k.mu.Lock()
	defer k.mu.Unlock()
	for _, running := range k.byChat[chat] {
		running.stop()
	}
	delete(k.byChat, chat)
}

// Close stops renewing, and leaves the leases to lapse.
func (k *Keeper) Close() {
	k.mu.Lock()
	defer k.mu.Unlock()
	for _, agents := range k.byChat {
		for _, running := range agents {
			running.stop()
		}
	}
	k.byChat = nil
}
