package chats

import (
	"bytes"
	"maps"
	"slices"
	"sync"

	"github.com/chatplan/chatplan/host/internal/protocol"
	"github.com/chatplan/chatplan/plan/lease"
)

// Listener is a socket. No method may block, or change the frame.
type Listener interface {
	// IsViewer reports whether it may only read.
	IsViewer() bool
	// Send passes a frame on.
	Send(frame []byte)
	// Queue takes the answer to the listener's own frame, which it sends once its call has returned.
	Queue(frame []byte)
}

// rooms knows each chat's listeners, and what they have been told.
type rooms struct {
	mu     sync.Mutex
	byChat map[string]*room
}

type room struct {
	listeners map[Listener]struct{}
	// head is that of the newest plan that all have heard of. Until the first command, greeted is false and
	// nobody has heard of any.
	head     []byte
	greeted  bool
	activity lease.Summary
}

func (r *rooms) enter(chat string, listener Listener) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.byChat == nil {
		r.byChat = map[string]*room{}
	}
	if r.byChat[chat] == nil {
		r.byChat[chat] = &room{listeners: map[Listener]struct{}{}}
	}
	r.byChat[chat].listeners[listener] = struct{}{}
}

// Leave undoes Join.
func (c *Chats) Leave(chat string, listener Listener) {
	c.rooms.visit(chat, func(room *room) {
		if delete(room.listeners, listener); len(room.listeners) == 0 {
			delete(c.rooms.byChat, chat)
		}
	})
}

// Listened gives the chats that have a listener.
func (c *Chats) Listened() []string {
	c.rooms.mu.Lock()
	defer c.rooms.mu.Unlock()
	return slices.Collect(maps.Keys(c.rooms.byChat))
}

// visit does nothing for a chat with no listener.
func (r *rooms) visit(chat string, do func(*room)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if room := r.byChat[chat]; room != nil {
		do(room)
	}
}

func (r *rooms) announceStep(chat string, step commandRun, from Listener) {
	r.visit(chat, func(room *room) {
		if step.Broadcast != "" {
			room.sendEither([]byte(step.Broadcast), []byte(step.ForViewers), from)
		}
		// If another process came first, the gap before a broadcast tells of that too.
		if !room.greeted || step.Broadcast != "" || bytes.Equal(room.head, step.OldHead) {
			room.head, room.greeted = step.NewHead, true
		}
	})
}

func (r *rooms) announceHead(chat string, head []byte) {
	r.visit(chat, func(room *room) {
		if room.greeted && !bytes.Equal(room.head, head) {
			room.head = head
			room.send([]byte(protocol.ChangedFrame), nil)
		}
	})
}

func (r *room) send(frame []byte, except Listener) { r.sendEither(frame, nil, except) }

// sendEither gives viewers a frame of their own, unless that is empty.
func (r *room) sendEither(frame, forViewers []byte, except Listener) {
	for listener := range r.listeners {
		switch {
		case listener == except:
		case len(forViewers) > 0 && listener.IsViewer():
			listener.Send(forViewers)
		default:
			listener.Send(frame)
		}
	}
}
