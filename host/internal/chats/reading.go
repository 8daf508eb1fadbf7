package chats

import (
	"bytes"
	"context"
	"errors"
	"slices"

	"github.com/chatplan/chatplan/host/internal/engine"
	"github.com/chatplan/chatplan/host/internal/protocol"
	"github.com/chatplan/chatplan/host/store"
)

// mostReads bounds a catch-up. Two reads do, unless the chat changes between them. Loading all of it works
// however busy it is.
const mostReads = 5

// ask runs a command on the stored plan, whose head it gives too. It reads no more than the engine needs: if that
// holds the plan with the head that was seen last, a change reads nothing at all, since Save compares the heads.
func (r *runner) ask(ctx context.Context, request engine.Request) (reply *engine.Reply, head []byte, err error) {
	guess := r.heads.take(request.Chat)
	if request.Command.Kind == "delete" {
		return r.askToDelete(ctx, request)
	}
	if request.Head = guess; guess != nil {
		if reply, err = r.engine.Run(ctx, request); err != nil || reply.Change != nil {
			return reply, guess, err
		}
	}
	if head, err = r.store.Head(ctx, request.Chat); err != nil {
		return nil, nil, err
	}
	if reply != nil && !reply.Stale && bytes.Equal(head, guess) {
		return reply, head, nil
	}
	if head != nil {
		if reply, head, err = r.askWithSome(ctx, request, head); err != nil || !reply.Stale {
			return reply, head, err
		}
	}
	return r.askWithAll(ctx, request)
}

// askWithSome starts with the head, which may be enough, and goes on with the records that the engine asks for.
func (r *runner) askWithSome(ctx context.Context, request engine.Request, head []byte) (*engine.Reply, []byte, error) {
	selective, canSelect := r.store.(store.Selective)
	request.Keys, request.Load = []string{store.HeadKey}, []store.Record{{Key: store.HeadKey, Value: head}}
	for reads := 0; ; reads++ {
		reply, head, err := r.askWithLoad(ctx, request)
		if err != nil || reply.Need == nil || !canSelect || reads == mostReads {
			return reply, head, err
		}
		request.Keys = reply.Need
		if request.Load, err = selective.Read(ctx, request.Chat, request.Keys); err != nil {
			return nil, nil, err
		}
	}
}

func (r *runner) askWithAll(ctx context.Context, request engine.Request) (reply *engine.Reply, head []byte, err error) {
	if request.Load, err = r.store.Load(ctx, request.Chat); err != nil {
		return nil, nil, err
	}
	reply, head, err = r.askWithLoad(ctx, request)
	if err == nil && reply.Stale {
		return nil, nil, &protocol.Error{Code: protocol.Engine, Message: "The engine did not take the stored plan."}
	}
	return reply, head, err
}

// askWithLoad goes by the head that is among the request's records.
func (r *runner) askWithLoad(ctx context.Context, request engine.Request) (*engine.Reply, []byte, error) {
	head := slices.IndexFunc(request.Load, func(record store.Record) bool { return record.Key == store.HeadKey })
	switch {
	case head >= 0:
		request.Head = request.Load[head].Value
	case len(request.Load) == 0:
		request.Head = nil
	default:
		return nil, nil, engine.Damaged("it has no head")
	}
	reply, err := r.engine.Run(ctx, request)
	return reply, request.Head, err
}

// askToDelete reads no record but the head, and does without one that is damaged.
func (r *runner) askToDelete(ctx context.Context, request engine.Request) (*engine.Reply, []byte, error) {
	head, err := r.store.Head(ctx, request.Chat)
	if err != nil {
		return nil, nil, err
	}
	keys, err := r.keys(ctx, request.Chat)
	if err != nil {
		return nil, nil, err
	}
	if len(keys) > 0 {
		request.Keys = []string{store.HeadKey}
	}
	if head != nil {
		request.Load = []store.Record{{Key: store.HeadKey, Value: head}}
	}
	reply, _, err := r.askWithLoad(ctx, request)
	if failure, ok := errors.AsType[*protocol.Error](err); ok && failure.Code == protocol.Damaged {
		request.Load = nil
		reply, _, err = r.askWithLoad(ctx, request)
	}
	if err == nil && reply.Change != nil {
		reply.Change.Delete = slices.DeleteFunc(keys, func(key string) bool { return key == store.HeadKey })
	}
	return reply, head, err
}

func (r *runner) keys(ctx context.Context, chat string) ([]string, error) {
	if selective, ok := r.store.(store.Selective); ok {
		return selective.Keys(ctx, chat)
	}
	records, err := r.store.Load(ctx, chat)
	keys := make([]string, len(records))
	for i, record := range records {
		keys[i] = record.Key
	}
	return keys, err
}
