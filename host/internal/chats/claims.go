package chats

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"time"

	"github.com/chatplan/chatplan/host/internal/engine"
	"github.com/chatplan/chatplan/host/store"
)

// Comparing heads favours the process that wrote last, since the others must first catch up. So one that keeps
// losing claims the next write: it adds claimedUntil to the head, and the others wait before they save.
// A claim only decides who goes first. The server in TypeScript does the same.

const (
	// claimLasts is enough to load the largest plan. A process that dies with a claim holds the others up no longer.
	claimLasts = 3 * time.Second
	lookEvery  = 10 * time.Millisecond
)

var claimInHead = regexp.MustCompile(`,"claimedUntil":(\d+)`)

// claim gives the head with this process's claim, or store.ErrConflict.
func (r *runner) claim(ctx context.Context, chat string) ([]byte, error) {
	head, err := r.store.Head(ctx, chat)
	if err != nil || head == nil {
		return nil, err
	}
	if _, err := engine.StampOf(head); err != nil {
		return nil, err
	}
	if err := r.awaitClaim(ctx, chat, head); err != nil {
		return nil, err
	}
	members := bytes.TrimSuffix(claimInHead.ReplaceAll(head, nil), []byte("}"))
	claimed := fmt.Appendf(nil, `%s,"claimedUntil":%d}`, members, time.Now().Add(claimLasts).UnixMilli())
	return claimed, r.store.Save(ctx, chat, store.Change{OldHead: head, NewHead: claimed})
}

// awaitClaim waits while a head holds a claim. It gives store.ErrConflict as soon as that is no longer the stored one.
func (r *runner) awaitClaim(ctx context.Context, chat string, head []byte) error {
	found := claimInHead.FindSubmatch(head)
	if found == nil {
		return nil
	}
	until, _ := strconv.ParseInt(string(found[1]), 10, 64)
	// The other process's clock may be ahead.
	end := time.Now().Add(min(time.Until(time.UnixMilli(until)), claimLasts))
	for time.Now().Before(end) {
		pause()
		stored, err := r.store.Head(ctx, chat)
		if err != nil {
			return err
		}
		if !bytes.Equal(stored, head) {
			return store.ErrConflict
		}
	}
	return nil
}

// pause has a random length, so that processes do not stay in step.
func pause() { time.Sleep(rand.N(lookEvery)) }
