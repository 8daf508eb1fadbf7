// Package host keeps the plans of many chats in a Go program. It runs plan.wasm, the file that the browser
// runs, under wazero: in a sandbox, with capped memory and no cgo.
//
// A refusal is a [plan.Result] whose OK is false, and never an error. After an error a command has
// changed nothing, unless the store cannot tell whether its Save succeeded.
package host

import (
	"cmp"
	"context"
	"fmt"

	"github.com/chatplan/chatplan/host/internal/chats"
	"github.com/chatplan/chatplan/host/internal/engine"
	"github.com/chatplan/chatplan/host/internal/protocol"
	"github.com/chatplan/chatplan/host/store"
)

// Options are all optional.
type Options struct {
	// Store keeps the plans, and is the caller's to close. Without one they are kept in memory.
	Store store.Store
	// CacheDir keeps the engine's compiled code, which saves the next Open some seconds. Whoever can
	// write there can run code in this process.
	CacheDir string
	// MemoryLimit caps the engine's memory, in bytes. The default, 512 MiB, is enough for any command.
	// The engine takes only what it needs, and drops idle plans.
	MemoryLimit int64
	// Engines is how many commands can run at once, each in an engine with its own MemoryLimit. The default
	// is 1. With more, one chat's huge command does not keep the others waiting.
	Engines int
}

// Plans holds one plan for each chat id. It and its plans are safe for concurrent use.
type Plans struct {
	handle

	engine *engine.Engine
	keeper *chats.Keeper
}

// handle is how package server reaches the plans.
type handle = chats.Handle

// Open compiles wasm, the content of plan.wasm. The caller must Close the result.
func Open(ctx context.Context, wasm []byte, options Options) (*Plans, error) {
	e, err := engine.New(ctx, wasm, engine.Config{
		Instances:   max(options.Engines, 1),
		MemoryLimit: cmp.Or(options.MemoryLimit, engine.DefaultMemoryLimit),
		CacheDir:    options.CacheDir,
	})
	if err != nil {
		return nil, publicError(err)
	}
	if options.Store == nil {
		options.Store = &memoryStore{chats: map[string]map[string][]byte{}}
	}
	live := chats.New(e, options.Store)
	return &Plans{handle: live.Handle(), engine: e, keeper: chats.NewKeeper(live)}, nil
}

// Get returns a chat's plan, for code that acts for no visitor: package server has Open for those. It does
// no I/O, and nobody closes a plan. A chat id is any UTF-8 text of up to [plan.MaxChatID] characters but "",
// "." and "..".
func (p *Plans) Get(chatID string) (*Plan, error) {
	if err := protocol.CheckChat(chatID); err != nil {
		return nil, fmt.Errorf("%w: %s", ErrChatID, err.Message)
	}
	return &Plan{plans: p, chat: chatID}, nil
}

// Delete empties a chat's plan. One record stays, with no text of the plan, so that a device that syncs
// with the same store cannot bring the plan back.
func (p *Plans) Delete(ctx context.Context, chatID string) error {
	chat, err := p.Get(chatID)
	if err != nil {
		return err
	}
	if _, err := chat.run(ctx, protocol.Command{Kind: "delete"}); err != nil {
		return err
	}
	p.keeper.Forget(chatID)
	return nil
}

// Close waits for the commands that are running, and frees the engine. Later commands fail with [ErrClosed].
func (p *Plans) Close() error {
	p.keeper.Close()
	return p.engine.Close()
}
