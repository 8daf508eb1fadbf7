package host

import (
	"errors"
	"fmt"

	"github.com/chatplan/chatplan/host/internal/engine"
	"github.com/chatplan/chatplan/host/internal/protocol"
	"github.com/chatplan/chatplan/host/store"
)

// An error wraps one of these, or else the store's error or the context's.
var (
	// ErrChatID says that the text cannot be a chat's id.
	ErrChatID = errors.New("chatplan: bad chat id")
	// ErrAgentName says that the text cannot be an agent's name.
	ErrAgentName = errors.New("chatplan: bad agent name")
	// ErrEngine says that the engine did not start, or failed in a command: it panicked, or the memory
	// of its sandbox was full. The next command starts it again.
	ErrEngine = errors.New("chatplan: engine")
	// ErrDamaged says that the chat's stored records make no plan. They are left as they are.
	ErrDamaged = errors.New("chatplan: damaged")
	// ErrOutdated says that a newer version wrote the stored plan, or the file to import. Nothing is
	// overwritten.
	ErrOutdated = errors.New("chatplan: outdated")
	// ErrTurnEnded says that a turn is over: it has finished or used its steps, or a newer turn, a rewind or a
	// delete has ended it.
	ErrTurnEnded = errors.New("chatplan: the turn has ended")
	// ErrClosed says that Close has been called.
	ErrClosed = errors.New("chatplan: closed")
)

func publicError(err error) error {
	if errors.Is(err, engine.ErrClosed) {
		return ErrClosed
	}
	cause, ok := errors.AsType[*protocol.Error](err)
	if !ok {
		return err
	}
	kind := ErrEngine
	switch cause.Code {
	case protocol.Damaged:
		kind = ErrDamaged
	case protocol.Outdated:
		kind = ErrOutdated
	}
	return fmt.Errorf("%w: %s", kind, cause.Message)
}

// codeOf gives the code by which a model hears of an error.
func codeOf(err error) string {
	switch {
	case errors.Is(err, ErrEngine):
		return protocol.Engine
	case errors.Is(err, ErrDamaged), errors.Is(err, store.ErrCorrupt):
		return protocol.Damaged
	case errors.Is(err, ErrOutdated):
		return protocol.Outdated
	case errors.Is(err, store.ErrFull):
		return protocol.Quota
	}
	return protocol.Unavailable
}
