package host

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/chatplan/chatplan/host/internal/engine"
	"github.com/chatplan/chatplan/host/store"
)

const (
	// nativeEngines do more than any store keeps up with, and an engine that is not used costs nothing.
	nativeEngines = 4
	// wasmMagic is how every WebAssembly module begins.
	wasmMagic = "\x00asm"
	// otherWay ends each error of Open's that a wrong file can cause.
	otherWay = "Open needs the content of this version's plan.wasm, and host.New needs no file"
)

var errNegativeEngines = errors.New("chatplan: Options.Engines is negative")

// Options are all optional.
type Options struct {
	// Store keeps the plans, and is the caller's to close. Without one they are kept in memory.
	Store store.Store
	// Engines is how many commands can run at once. With two or more, one chat's huge command does not keep the
	// others waiting. Each engine keeps about 32 MiB of the plans that it used last. The default is 4 for [New],
	// and 1 for [Open].
	Engines int

	// CacheDir is only for [Open]. It keeps the engine's compiled code, which saves the next Open some seconds.
	// Whoever can write there can run code in this process.
	CacheDir string
	// MemoryLimit is only for [Open]. It caps each engine's memory, in bytes, and a sixteenth of it is for the
	// plans that were used last. The default, 512 MiB, is enough for any command.
	MemoryLimit int64
}

// New runs the engine as part of this program, so it needs no file and starts at once. Only the limits of a plan
// bound the memory that a command takes. The caller must Close the result.
func New(options Options) (*Plans, error) {
	switch {
	case options.CacheDir != "":
		return nil, errors.New("chatplan: Options.CacheDir is only for host.Open: host.New compiles nothing, so leave it out")
	case options.MemoryLimit != 0:
		return nil, errors.New("chatplan: Options.MemoryLimit is only for host.Open: host.New has no sandbox whose memory it could cap")
	case options.Engines < 0:
		return nil, errNegativeEngines
	}
	return newPlans(engine.Native(cmp.Or(options.Engines, nativeEngines)), options.Store), nil
}

// Open compiles wasm, the content of plan.wasm, and runs it under wazero. The caller must Close the result.
func Open(ctx context.Context, wasm []byte, options Options) (*Plans, error) {
	switch {
	case len(wasm) == 0:
		return nil, fmt.Errorf("%w: wasm is empty. %s", ErrEngine, otherWay)
	case !bytes.HasPrefix(wasm, []byte(wasmMagic)):
		return nil, fmt.Errorf("%w: wasm is not a WebAssembly module. %s", ErrEngine, otherWay)
	case options.MemoryLimit < 0:
		return nil, errors.New("chatplan: Options.MemoryLimit is negative")
	case options.Engines < 0:
		return nil, errNegativeEngines
	}
	e, err := engine.Sandboxed(ctx, wasm, engine.Config{
		Instances:   cmp.Or(options.Engines, 1),
		MemoryLimit: cmp.Or(options.MemoryLimit, engine.DefaultMemoryLimit),
		CacheDir:    options.CacheDir,
	})
	if err != nil {
		if err = publicError(err); errors.Is(err, ErrEngine) {
			return nil, fmt.Errorf("%w (wasm did not start. %s)", err, otherWay)
		}
		return nil, err
	}
	return newPlans(e, options.Store), nil
}
