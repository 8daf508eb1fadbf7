// Package engine runs the engine, natively or as plan.wasm under wazero, and speaks its protocol. It does no I/O.
package engine

import (
	"bytes"
	"context"
	"errors"
	"hash/maphash"

	"github.com/chatplan/chatplan/host/internal/protocol"
)

// ErrClosed is the error of a call after Close.
var ErrClosed = errors.New("the plans are closed")

// program is a way to run the engine. All that differs between the two ways is behind it.
type program interface {
	start() (instance, error)
	// close frees every instance. No call may be running.
	close() error
}

// instance is one running engine, with the plans that it used last. It takes one call at a time.
type instance interface {
	// call is the engine's one function, from JSON text to JSON text. args stand in for the command's, unless nil.
	call(request, args []byte) (reply []byte, err error)
	// overgrown reports whether it holds memory that only closing it would free.
	overgrown() bool
	close()
}

// Engine is safe for concurrent use.
type Engine struct {
	program program
	// idleBytes is how much each instance keeps of the plans that it is not working on.
	idleBytes int64
	// A chat goes to the same slot whenever it can, since that instance may still hold its plan.
	slots []*slot
	seed  maphash.Seed
}

func newEngine(p program, instances int, idleBytes int64) *Engine {
	e := &Engine{program: p, idleBytes: idleBytes, seed: maphash.MakeSeed()}
	for range instances {
		e.slots = append(e.slots, &slot{turn: make(chan struct{}, 1)})
	}
	return e
}

// Run gives a command the time and a seed, and runs it. Cancelling ctx ends the wait for an instance; a
// command that has begun runs to its end, which the limits of a plan keep near.
func (e *Engine) Run(ctx context.Context, request Request) (*Reply, error) {
	args := request.takeLongArgs()
	text, err := request.encode(e.idleBytes)
	if err != nil {
		return nil, err
	}
	if text, err = e.exchange(ctx, request.Chat, text, args); err != nil {
		return nil, err
	}
	return decodeReply(text)
}

func (e *Engine) exchange(ctx context.Context, chat string, request, args []byte) ([]byte, error) {
	s, err := e.takeSlot(ctx, chat)
	if err != nil {
		return nil, err
	}
	defer s.release()
	if s.closed {
		return nil, ErrClosed
	}
	used := s.instance != nil
	reply, err := e.call(s, request, args)
	if err != nil && used {
		// Other chats' plans may have filled the memory. Nothing was stored, so a second try is safe.
		reply, err = e.call(s, request, args)
	}
	if err != nil {
		return nil, failure(err)
	}
	return reply, nil
}

func (e *Engine) call(s *slot, request, args []byte) (reply []byte, err error) {
	if s.instance == nil {
		if s.instance, err = e.program.start(); err != nil {
			return nil, err
		}
	}
	reply, err = s.instance.call(request, args)
	// The engine recovers from its own panic and says so in the reply. Nothing that it holds is trusted after that.
	faulted := err != nil || bytes.HasPrefix(reply, []byte(`{"error":{"code":"`+protocol.Engine+`"`))
	if faulted || s.instance.overgrown() {
		s.instance.close()
		s.instance = nil
	}
	return reply, err
}

// Close waits for the commands that are running.
func (e *Engine) Close() error {
	for _, s := range e.slots {
		s.turn <- struct{}{}
		s.closed, s.instance = true, nil
		<-s.turn
	}
	return e.program.close()
}

func failure(err error) error {
	return &protocol.Error{Code: protocol.Engine, Message: "The engine failed: " + err.Error()}
}
