package chats

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/chatplan/chatplan/host/internal/engine"
	"github.com/chatplan/chatplan/host/internal/protocol"
	"github.com/chatplan/chatplan/host/store"
)

// maxConflicts ends the wait for a chat that other processes never leave alone.
const maxConflicts = 100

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
	for conflicts := 1; ; conflicts++ {
		step, err := r.attempt(ctx, engine.Request{Chat: chat, Command: command})
		if err == nil {
			announce(step)
		}
		if !errors.Is(err, store.ErrConflict) || conflicts == maxConflicts {
			return step.Outcome, err
		}
		time.Sleep(rand.N(time.Duration(conflicts) * time.Millisecond))
	}
}

// WithHead reads the stored head, and gives it to do before the chat's next command begins.
func (r *runner) WithHead(ctx context.Context, chat string, do func(head []byte)) error {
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
func (r *runner) attempt(ctx context.Context, request engine.Request) (commandRun, error) {
	reply, err := r.ask(ctx, &request)
	if err != nil {
		return commandRun{}, err
	}
	step := commandRun{Outcome: reply.Outcome, OldHead: request.Head, NewHead: request.Head}
	if change := reply.Change; change != nil {
		if err := ctx.Err(); err != nil {
			return commandRun{}, err
		}
		change.OldHead, step.NewHead = step.OldHead, change.NewHead
		if err := r.store.Save(ctx, request.Chat, *change); err != nil {
			return commandRun{}, err
		}
	}
	r.heads.keep(request.Chat, step.NewHead)
	return step, nil
}

// ask runs the command on the stored plan, and leaves that plan's head in the request.
func (r *runner) ask(ctx context.Context, request *engine.Request) (*engine.Reply, error) {
	if reply, err := r.askWithoutLoading(ctx, request); reply != nil || err != nil {
		return reply, err
	}
	if err := r.load(ctx, request); err != nil {
		return nil, err
	}
	reply, err := r.engine.Run(ctx, *request)
	if err == nil && reply.Stale {
		return nil, &protocol.Error{Code: protocol.Engine, Message: "The engine did not take the stored plan."}
	}
	return reply, err
}

// askWithoutLoading tries the head that was seen last, and gives no reply if that will not do. A change
// then reads nothing at all, since Save compares the heads.
func (r *runner) askWithoutLoading(ctx context.Context, request *engine.Request) (*engine.Reply, error) {
	if request.Head = r.heads.take(request.Chat); request.Head == nil {
		return nil, nil
	}
	reply, err := r.engine.Run(ctx, *request)
	switch {
	case err != nil || reply.Stale:
		return nil, err
	case reply.Change != nil:
		return reply, nil
	}
	if stored, err := r.store.Head(ctx, request.Chat); err != nil || !bytes.Equal(stored, request.Head) {
		return nil, err
	}
	return reply, nil
}

func (r *runner) load(ctx context.Context, request *engine.Request) (err error) {
	if request.Load, err = r.store.Load(ctx, request.Chat); err != nil {
		return err
	}
	head := slices.IndexFunc(request.Load, func(record store.Record) bool { return record.Key == store.HeadKey })
	switch {
	case head >= 0:
		request.Head = request.Load[head].Value
	case len(request.Load) == 0:
		request.Head = nil
	default:
		return engine.Damaged("it has no head")
	}
	return nil
}
