package host

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/chatplan/chatplan/host/store"
)

// memoryStore has one user, whose commands on a chat take turns, so it never meets a conflict.
type memoryStore struct {
	mu    sync.Mutex
	chats map[string]map[string][]byte
}

var _ store.Selective = (*memoryStore)(nil)

func (m *memoryStore) Head(_ context.Context, chat string) ([]byte, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.chats[chat][store.HeadKey], nil
}

func (m *memoryStore) Load(_ context.Context, chat string) ([]store.Record, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	records := make([]store.Record, 0, len(m.chats[chat]))
	for key, value := range m.chats[chat] {
		records = append(records, store.Record{Key: key, Value: value})
	}
	return records, nil
}

func (m *memoryStore) Read(_ context.Context, chat string, keys []string) ([]store.Record, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	records := make([]store.Record, 0, len(keys))
	for _, key := range keys {
		if value, exists := m.chats[chat][key]; exists {
			records = append(records, store.Record{Key: key, Value: value})
		}
	}
	return records, nil
}

func (m *memoryStore) Keys(_ context.Context, chat string) ([]string, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Collect(maps.Keys(m.chats[chat])), nil
}

func (m *memoryStore) Save(_ context.Context, chat string, change store.Change) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	records := m.chats[chat]
	if records == nil {
		records = map[string][]byte{}
		m.chats[chat] = records
	}
	records[store.HeadKey] = change.NewHead
	for _, record := range change.Put {
		records[record.Key] = record.Value
	}
	for _, key := range change.Delete {
		delete(records, key)
	}
	return nil
}
