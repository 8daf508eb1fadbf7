package chats

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/chatplan/chatplan/host/store"
)

// memoryLeases are for a store that keeps none. A chat is forgotten when its last lease has ended.
type memoryLeases struct {
	mu     sync.Mutex
	byChat map[string]*chatLeases
}

type chatLeases struct {
	leases []store.Lease
	forget *time.Timer
}

func (m *memoryLeases) Leases(_ context.Context, chat string) ([]store.Lease, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if held := m.byChat[chat]; held != nil {
		return slices.Clone(held.leases), nil
	}
	return nil, nil
}

func (m *memoryLeases) SetLease(_ context.Context, chat string, lease store.Lease) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	var leases []store.Lease
	if old := m.byChat[chat]; old != nil {
		old.forget.Stop()
		delete(m.byChat, chat)
		leases = slices.DeleteFunc(old.leases, func(other store.Lease) bool { return other.Agent == lease.Agent })
	}
	if leases = slices.DeleteFunc(append(leases, lease), isExpired); len(leases) > 0 {
		m.keep(strings.Clone(chat), leases)
	}
	return nil
}

func (m *memoryLeases) keep(chat string, leases []store.Lease) {
	last := slices.MaxFunc(leases, func(a, b store.Lease) int { return a.Expires.Compare(b.Expires) })
	held := &chatLeases{leases: leases}
	held.forget = time.AfterFunc(time.Until(last.Expires), func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		if m.byChat[chat] == held {
			delete(m.byChat, chat)
		}
	})
	if m.byChat == nil {
		m.byChat = map[string]*chatLeases{}
	}
	m.byChat[chat] = held
}

func isExpired(lease store.Lease) bool { return !lease.Expires.After(time.Now()) }
