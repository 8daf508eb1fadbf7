// Package host keeps the plans of many chats in a Go program, with no cgo. [New] runs the engine natively.
// [Open] runs plan.wasm, the file that the browser runs, in a sandbox with capped memory. Both give the same results.
//
// A refusal is a [plan.Result] whose OK is false, and never an error. After an error a command has
// changed nothing, unless the store cannot tell whether its Save succeeded.
package host

import (
	"context"
	"fmt"

	"github.com/chatplan/chatplan/host/internal/chats"
	"github.com/chatplan/chatplan/host/internal/engine"
	"github.com/chatplan/chatplan/host/internal/protocol"
	"github.com/chatplan/chatplan/host/store"
)

// Plans holds one plan for each chat id. It and its plans are safe for concurrent use.
type Plans struct {
	handle

	engine *engine.Engine
	keeper *chats.Keeper
}

// handle is how package server reaches the plans.
type handle = chats.Handle

func newPlans(e *engine.Engine, s store.Store) *Plans {
	if s == nil {
		s = &memoryStore{chats: map[string]map[string][]byte{}}
	}
	live := chats.New(e, s)
	return &Plans{handle: live.Handle(), engine: e, keeper: chats.NewKeeper(live)}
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
