package chats

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/chatplan/chatplan/host/internal/engine"
	"github.com/chatplan/chatplan/host/internal/protocol"
	"github.com/chatplan/chatplan/host/store"
)

const (
	// triesWithoutClaim is two, because the first mostly fails on an old guess at the head.
	triesWithoutClaim = 2
	// longestContention ends the wait for a chat that other processes never leave alone.
	longestContention = 30 * time.Second
)

// runner joins the engine to a store: it reads a chat, runs a command on it, and saves what changed. It is
// safe for concurrent use. Its memory does not grow with the number of chats.
type runner struct {
	engine *engine.Engine
	store  store.Store
	locks  chatLocks
	heads  heads
}

func newRunner(e *engine.Engine, s store.Store) *runner {
	return &runner{engine: e, store: s}
}

// commandRun is a command that has run, with the stored head before and after it.
type commandRun struct {
	protocol.Outcome

	OldHead, NewHead []byte
}

// Run returns once the command's changes are stored. A chat's commands run one at a time.
//
// If the command ran, announce is called before the chat's next command begins, and so in the order of
// the commits. It must not wait for a listener.
func (r *runner) Run(
	ctx context.Context, chat string, command protocol.Command, announce func(commandRun),
) (protocol.Outcome, error) {
	unlock, err := r.locks.Lock(ctx, chat)
	if err != nil {
		return protocol.Outcome{}, err
	}
	defer unlock()
	began := time.Now()
	for tries := 0; ; tries++ {
		step, err := r.attempt(ctx, engine.Request{Chat: chat, Command: command}, tries >= triesWithoutClaim)
		if err == nil {
			announce(step)
		}
		if !errors.Is(err, store.ErrConflict) || time.Since(began) > longestContention {
			return step.Outcome, err
		}
		if tries >= triesWithoutClaim {
			pause()
		}
	}
}

// withHead reads the stored head, and gives it to do before the chat's next command begins.
func (r *runner) withHead(ctx context.Context, chat string, do func(head []byte)) error {
	unlock, err := r.locks.Lock(ctx, chat)
	if err != nil {
		return err
	}
	defer unlock()
	head, err := r.store.Head(ctx, chat)
	if err == nil {
		do(head)
	}
	return err
}

// attempt has nothing to undo when it fails: the engine sees that its plan is not the stored one.
func (r *runner) attempt(ctx context.Context, request engine.Request, mustClaim bool) (step commandRun, err error) {
	var claimed []byte
	if mustClaim {
		if claimed, err = r.claim(ctx, request.Chat); err != nil {
			return commandRun{}, err
		}
	}
	reply, head, err := r.ask(ctx, request)
	if err != nil {
		return commandRun{}, err
	}
	step = commandRun{Outcome: reply.Outcome, OldHead: head, NewHead: head}
	if change := reply.Change; change != nil {
		if !bytes.Equal(head, claimed) {
			err = r.awaitClaim(ctx, request.Chat, head)
		}
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return commandRun{}, err
		}
		change.OldHead, step.NewHead = head, change.NewHead
		if err := r.store.Save(ctx, request.Chat, *change); err != nil {
			return commandRun{}, err
		}
	}
	r.heads.keep(request.Chat, step.NewHead)
	return step, nil
}
