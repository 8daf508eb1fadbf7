package chats

import (
	"strings"
	"sync"
)

// maxHeads bounds the memory. A chat whose head is forgotten is loaded again.
const maxHeads = 10_000

// heads remembers the heads of the chats that were used lately.
type heads struct {
	mu sync.Mutex
	// When recent is full it takes the place of older.
	recent, older map[string][]byte
}

// take also forgets the head, so a command that fails leaves none for the next.
func (h *heads) take(chat string) []byte {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, chats := range []map[string][]byte{h.recent, h.older} {
		if head, ok := chats[chat]; ok {
			delete(chats, chat)
			return head
		}
	}
	return nil
}

func (h *heads) keep(chat string, head []byte) {
	if head == nil {
		return
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.recent == nil || len(h.recent) == maxHeads/2 {
		h.recent, h.older = map[string][]byte{}, h.recent
	}
	// The id may be a piece of a whole request.
	h.recent[strings.Clone(chat)] = head
}
