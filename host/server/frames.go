package server

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"

	"github.com/chatplan/chatplan/host/internal/chats"
	"github.com/chatplan/chatplan/host/internal/protocol"
	"github.com/chatplan/chatplan/plan/lease"
)

const activityPrefix = `{"type":"activity"`

// Sync implements routes.Backend.
func (b *backend) Sync(ctx context.Context, chat string, frame []byte, roles []string) ([]byte, error) {
	activity, reply, err := b.takeFrame(ctx, chat, frame, roles, nil)
	if err == nil && activity == nil {
		activity, err = guarded(ctx, b, chat, "activity", func(ctx context.Context) ([]byte, error) {
			return b.chats.Activity(ctx, chat)
		})
	}
	if err != nil {
		return nil, err
	}
	lines := slices.Concat(activity, []byte{'\n'})
	if reply != "" {
		lines = append(append(lines, reply...), '\n')
	}
	return lines, nil
}

// takeFrame runs a client's frame, however it came. It gives the answer to a report, or the engine's reply,
// or neither for a frame that is ignored. If the frame came by a socket, that has the answer queued.
func (b *backend) takeFrame(
	ctx context.Context, chat string, frame []byte, roles []string, from chats.Listener,
) (activity []byte, reply string, err error) {
	if !bytes.HasPrefix(frame, []byte(activityPrefix)) {
		reply, err = b.serveFrame(ctx, chat, frame, roles, from)
		return nil, reply, err
	}
	if !slices.Contains(roles, protocol.RoleAgent) {
		return nil, "", nil
	}
	report, refusal := lease.ReadFrame(string(frame))
	if refusal != nil {
		return nil, "", &protocol.Error{Code: refusal.Code, Message: refusal.Message}
	}
	activity, err = b.report(ctx, chat, report, from)
	return activity, "", err
}

func (b *backend) serveFrame(ctx context.Context, chat string, frame []byte, roles []string, from chats.Listener) (string, error) {
	outcome, err := b.run(ctx, chat, protocol.Command{Kind: "serve", Args: string(frame), Roles: roles}, from)
	if err != nil {
		return "", err
	}
	var result struct {
		Refusal *protocol.Error `json:"error"`
	}
	if err := json.Unmarshal(outcome.Result, &result); err != nil {
		return "", err
	}
	if refusal := result.Refusal; refusal != nil {
		if refusal.Code != protocol.Forbidden && refusal.Code != protocol.Outdated {
			refusal.Code = protocol.Invalid
		}
		return "", refusal
	}
	return outcome.Output, nil
}
