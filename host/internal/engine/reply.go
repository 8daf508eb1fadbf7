package engine

import (
	"bytes"
	"encoding/json"
	"errors"

	"github.com/chatplan/chatplan/host/internal/protocol"
	"github.com/chatplan/chatplan/host/store"
)

// Reply is the engine's answer. Nobody may act on the Outcome before the Change is stored.
type Reply struct {
	// Stale says that the engine does not hold the plan, and ran nothing. Ask again with Load.
	Stale bool
	// Need holds the keys of the records that would do for that, if the engine knows them.
	Need    []string
	Outcome protocol.Outcome
	// Change is nil when nothing changed. Its OldHead is the caller's to fill.
	Change *store.Change
}

// wireReply leaves the result and the records as the text that they are.
type wireReply struct {
	Stale      bool              `json:"stale"`
	Need       []string          `json:"need"`
	Error      *protocol.Error   `json:"error"`
	Result     json.RawMessage   `json:"result"`
	Output     string            `json:"output"`
	Put        []json.RawMessage `json:"put"`
	Delete     []string          `json:"delete"`
	Broadcast  string            `json:"broadcast"`
	ForViewers string            `json:"forViewers"`
	Erased     bool              `json:"erased"`
	ETag       string            `json:"etag"`
	Activity   string            `json:"activity"`
	News       bool              `json:"news"`
}

func decodeReply(text []byte) (*Reply, error) {
	var wire wireReply
	if json.Unmarshal(text, &wire) != nil {
		return nil, failure(errors.New("its reply cannot be read"))
	}
	if wire.Error != nil {
		return nil, wire.Error
	}
	reply := &Reply{Stale: wire.Stale, Need: wire.Need, Outcome: protocol.Outcome{
		Result: wire.Result, Output: wire.Output, Broadcast: wire.Broadcast, ForViewers: wire.ForViewers,
		ETag: wire.ETag, Activity: wire.Activity, News: wire.News,
	}}
	if len(wire.Put) == 0 {
		return reply, nil
	}
	reply.Change = &store.Change{NewHead: wire.Put[0], Put: make([]store.Record, len(wire.Put)-1), Delete: wire.Delete, Erases: wire.Erased}
	for i, record := range wire.Put[1:] {
		key, ok := keyOf(record)
		if !ok {
			return nil, failure(errors.New("a record has no key"))
		}
		reply.Change.Put[i] = store.Record{Key: key, Value: record}
	}
	return reply, nil
}

// keyOf relies on the key being a record's first member, with nothing to escape.
func keyOf(record []byte) (string, bool) {
	rest, first := bytes.CutPrefix(record, []byte(`{"key":"`))
	key, _, closed := bytes.Cut(rest, []byte(`"`))
	return string(key), first && closed
}
