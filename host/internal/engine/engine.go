// Package engine runs plan.wasm under wazero and speaks its protocol. It does no I/O.
package engine

import (
	"context"
	"errors"
	"hash/maphash"
	"strconv"

	"github.com/chatplan/chatplan/host/internal/gojs"
	"github.com/chatplan/chatplan/host/internal/protocol"
)

// DefaultMemoryLimit leaves room to import the largest file.
const DefaultMemoryLimit = 512 << 20

// retireAbove is more memory than any plan needs at rest. Wasm memory never shrinks, so an instance that a
// huge command has grown past it is dropped.
const retireAbove = 256 << 20

// ErrClosed is the error of a call after Close.
var ErrClosed = errors.New("the plans are closed")

// Config says how to run the engine.
type Config struct {
	// Instances is how many commands can run at once.
	Instances int
	// MemoryLimit caps each instance, in bytes.
	MemoryLimit int64
	// CacheDir keeps the compiled code, unless it is empty.
	CacheDir string
}

// Engine is safe for concurrent use.
type Engine struct {
	program     *gojs.Program
	memoryLimit int64
	retireAbove int64
	// A chat goes to the same slot whenever it can, since that instance may still hold its plan.
	slots []*slot
	seed  maphash.Seed
}

// New compiles plan.wasm, and asks it one thing to learn that it starts and speaks this protocol.
func New(ctx context.Context, wasm []byte, config Config) (*Engine, error) {
	program, err := gojs.Compile(ctx, wasm, gojs.Config{MemoryLimit: config.MemoryLimit, CacheDir: config.CacheDir})
	if err != nil {
		return nil, failure(err)
	}
	e := &Engine{program: program, memoryLimit: config.MemoryLimit, retireAbove: retireAbove, seed: maphash.MakeSeed()}
	for range config.Instances {
		e.slots = append(e.slots, &slot{turn: make(chan struct{}, 1)})
	}
	if _, err := e.Run(ctx, Request{Chat: "start", Command: protocol.Command{Kind: "brief"}}); err != nil {
		return nil, errors.Join(err, e.Close())
	}
	return e, nil
}

// Run gives a command the time and a seed, and runs it. Cancelling ctx ends the wait for an instance; a
// command that has begun runs to its end, which the limits of a plan keep near.
func (e *Engine) Run(ctx context.Context, request Request) (*Reply, error) {
	text, err := request.encode(e.memoryLimit / 16)
	if err != nil {
		return nil, err
	}
	if text, err = e.exchange(ctx, request.Chat, text); err != nil {
		return nil, err
	}
	return decodeReply(text)
}

func (e *Engine) exchange(ctx context.Context, chat string, request []byte) ([]byte, error) {
	s, err := e.takeSlot(ctx, chat)
	if err != nil {
		return nil, err
	}
	defer s.release()
	if s.closed {
		return nil, ErrClosed
	}
	used := s.instance != nil
	reply, err := e.call(s, request)
	if err != nil && used {
		// Other chats' plans may have filled the memory. Nothing was stored, so a second try is safe.
		reply, err = e.call(s, request)
	}
	if err != nil {
		return nil, failure(err)
	}
	return reply, nil
}

func (e *Engine) call(s *slot, request []byte) (reply []byte, err error) {
	if s.instance == nil {
		// With a soft limit the engine collects its garbage before it meets the hard one.
		if s.instance, err = e.program.Start("GOMEMLIMIT=" + strconv.FormatInt(e.memoryLimit/4*3, 10)); err != nil {
			return nil, err
		}
	}
	if reply, err = s.instance.Call("chatplan", request); err != nil || s.instance.MemorySize() > e.retireAbove {
		s.instance.Close()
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
	return e.program.Close()
}

func failure(err error) error {
	return &protocol.Error{Code: protocol.Engine, Message: "The engine failed: " + err.Error()}
}
