package chats

import (
	"context"
	"strings"
	"sync"
)

// chatJobs runs one function in the background for each chat that asks. A chat has one run at a time, and any
// number of requests during it make one more.
type chatJobs struct {
	run     func(ctx context.Context, chat string)
	ctx     context.Context
	cancel  context.CancelFunc
	running sync.WaitGroup

	mu sync.Mutex
	// again has a key for each chat whose job is running.
	again   map[string]bool
	stopped bool
}

// newChatJobs leaves it to the caller to Stop them.
func newChatJobs(run func(ctx context.Context, chat string)) *chatJobs {
	ctx, cancel := context.WithCancel(context.Background())
	return &chatJobs{run: run, ctx: ctx, cancel: cancel, again: map[string]bool{}}
}

// Request never blocks. After Stop it does nothing.
func (j *chatJobs) Request(chat string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.stopped {
		return
	}
	chat = strings.Clone(chat) // The id may be a piece of a whole request.
	_, running := j.again[chat]
	j.again[chat] = running
	if !running {
		j.running.Go(func() {
			for more := true; more; more = j.finish(chat) {
				j.run(j.ctx, chat)
			}
		})
	}
}

func (j *chatJobs) finish(chat string) (more bool) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.again[chat] && j.ctx.Err() == nil {
		j.again[chat] = false
		return true
	}
	delete(j.again, chat)
	return false
}

// Stop waits for the runs that were requested. If ctx ends first, it cancels theirs and returns.
func (j *chatJobs) Stop(ctx context.Context) error {
	defer j.cancel()
	j.mu.Lock()
	j.stopped = true
	j.mu.Unlock()
	return Wait(ctx, &j.running)
}

// Wait waits for a group until ctx ends.
func Wait(ctx context.Context, group *sync.WaitGroup) error {
	done := make(chan struct{})
	go func() {
		group.Wait()
		close(done)
	}()
	select {
	case <-done:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
