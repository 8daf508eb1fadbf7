package engine

import (
	"context"
	"hash/maphash"
	"sync/atomic"
	"time"
)

// longCommand is far more than a usual command takes, and about what it costs to load a large plan elsewhere.
const longCommand = 100 * time.Millisecond

type slot struct {
	// began is when the running command did, or nil.
	began atomic.Pointer[time.Time]
	// turn is held by whoever uses the fields below.
	turn chan struct{}
	// instance is nil until it is needed, and again after it has failed or been retired.
	instance instance
	closed   bool
}

// takeSlot waits for the chat's own slot, but not behind a long command while another slot has none.
func (e *Engine) takeSlot(ctx context.Context, chat string) (*slot, error) {
	own := int(maphash.String(e.seed, chat) % uint64(len(e.slots)))
	for {
		s := e.firstNotStuck(own)
		select {
		case s.turn <- struct{}{}:
			s.began.Store(new(time.Now()))
			return s, nil
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(longCommand):
		}
	}
}

func (e *Engine) firstNotStuck(from int) *slot {
	for i := range e.slots {
		s := e.slots[(from+i)%len(e.slots)]
		if began := s.began.Load(); began == nil || time.Since(*began) < longCommand {
			return s
		}
	}
	return e.slots[from]
}

func (s *slot) release() {
	s.began.Store(nil)
	<-s.turn
}
