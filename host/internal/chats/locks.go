package chats

import (
	"context"
	"sync"
)

// chatLocks holds a lock for each chat in use. Waiters are served in the order in which they came.
type chatLocks struct {
	mu    sync.Mutex
	chats map[string]*chatLock
}

type chatLock struct {
	turn chan struct{}
	// users counts the holder and the waiters.
	users int
}

// Lock fails only if ctx ends.
func (l *chatLocks) Lock(ctx context.Context, chat string) (unlock func(), err error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	lock := l.enter(chat)
	select {
	case lock.turn <- struct{}{}:
		return func() {
			<-lock.turn
			l.leave(chat, lock)
		}, nil
	case <-ctx.Done():
		l.leave(chat, lock)
		return nil, ctx.Err()
	}
}

func (l *chatLocks) enter(chat string) *chatLock {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.chats == nil {
		l.chats = map[string]*chatLock{}
	}
	lock := l.chats[chat]
	if lock == nil {
		lock = &chatLock{turn: make(chan struct{}, 1)}
		l.chats[chat] = lock
	}
	lock.users++
	return lock
}

func (l *chatLocks) leave(chat string, lock *chatLock) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if lock.users--; lock.users == 0 {
		delete(l.chats, chat)
	}
}
