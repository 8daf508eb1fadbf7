package engine

import (
	"context"
	"errors"
	"strconv"

	"github.com/chatplan/chatplan/host/internal/gojs"
	"github.com/chatplan/chatplan/host/internal/protocol"
)

const (
	// DefaultMemoryLimit leaves room to import the largest file.
	DefaultMemoryLimit = 512 << 20
	// idleShare says that idle plans get a sixteenth of the limit.
	idleShare = 16
	// retireAbove is more memory than any plan needs at rest. Wasm memory never shrinks, so an instance that a
	// huge command has grown past it is dropped.
	retireAbove = 256 << 20
)

// Config says how to run plan.wasm.
type Config struct {
	// Instances is how many commands can run at once.
	Instances int
	// MemoryLimit caps each instance, in bytes.
	MemoryLimit int64
	// CacheDir keeps the compiled code, unless it is empty.
	CacheDir string
}

// Sandboxed compiles plan.wasm, and asks it one thing to learn that it starts and speaks this protocol.
func Sandboxed(ctx context.Context, wasm []byte, config Config) (*Engine, error) {
	code, err := gojs.Compile(ctx, wasm, gojs.Config{MemoryLimit: config.MemoryLimit, CacheDir: config.CacheDir})
	if err != nil {
		return nil, failure(err)
	}
	box := &sandbox{code: code, memoryLimit: config.MemoryLimit, retireAbove: retireAbove}
	e := newEngine(box, config.Instances, config.MemoryLimit/idleShare)
	if _, err := e.Run(ctx, Request{Chat: "start", Command: protocol.Command{Kind: "brief"}}); err != nil {
		return nil, errors.Join(err, e.Close())
	}
	return e, nil
}

type sandbox struct {
	code                     *gojs.Program
	memoryLimit, retireAbove int64
}

func (s *sandbox) start() (instance, error) {
	// With a soft limit the engine collects its garbage before it meets the hard one.
	running, err := s.code.Start("GOMEMLIMIT=" + strconv.FormatInt(s.memoryLimit/4*3, 10))
	if err != nil {
		return nil, err
	}
	return sandboxInstance{s, running}, nil
}

func (s *sandbox) close() error { return s.code.Close() }

type sandboxInstance struct {
	sandbox *sandbox
	running *gojs.Instance
}

func (in sandboxInstance) call(request, args []byte) ([]byte, error) {
	return in.running.Call("chatplan", request, args)
}

func (in sandboxInstance) overgrown() bool { return in.running.MemorySize() > in.sandbox.retireAbove }
func (in sandboxInstance) close()          { in.running.Close() }
