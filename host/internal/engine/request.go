package engine

import (
	"crypto/rand"
	"encoding/hex"
	"encoding/json"
	"time"
	"unicode/utf8"

	"github.com/chatplan/chatplan/host/internal/protocol"
	"github.com/chatplan/chatplan/host/store"
)

// Request is a command, and the stored plan that it is for.
type Request struct {
	Chat string
	// Head is nil when nothing is stored.
	Head []byte
	// Load is the records that have the Keys, or with no Keys, after a Stale reply, every record of the chat.
	Load    []store.Record
	Keys    []string
	Command protocol.Command
}

type wireRequest struct {
	V       int         `json:"v"`
	Chat    string      `json:"chat"`
	Stamp   string      `json:"stamp"`
	Load    wireLoad    `json:"load,omitzero"`
	Cache   int64       `json:"cache"`
	Command wireCommand `json:"command"`
}

type wireLoad struct {
	Records []json.RawMessage `json:"records,omitempty"`
	Keys    []string          `json:"keys,omitempty"`
}

type wireCommand struct {
	protocol.Command

	Now  int64  `json:"now"`
	Seed string `json:"seed"`
	Mode string `json:"mode"`
}

// longArgs is in bytes.
const longArgs = 64 << 10

// takeLongArgs takes a file or long arguments out of the command, since those go to the engine beside it.
func (r *Request) takeLongArgs() (args []byte) {
	if len(r.Command.Args) <= longArgs {
		return r.Command.Bytes
	}
	args, r.Command.Args = []byte(r.Command.Args), ""
	return args
}

func (r *Request) encode(cache int64) ([]byte, error) {
	stamp, err := StampOf(r.Head)
	if err != nil {
		return nil, err
	}
	var seed [16]byte
	_, _ = rand.Read(seed[:]) // It never fails.
	wire := wireRequest{V: protocol.Version, Chat: r.Chat, Stamp: stamp, Cache: cache, Command: wireCommand{
		Command: r.Command, Now: time.Now().UnixMilli(), Seed: hex.EncodeToString(seed[:]), Mode: "server",
	}}
	wire.Load.Keys = r.Keys
	for _, record := range r.Load {
		if key, ok := keyOf(record.Value); !ok || key != record.Key || !json.Valid(record.Value) || !utf8.Valid(record.Value) {
			return nil, Damaged("the record " + record.Key + " cannot be read")
		}
		wire.Load.Records = append(wire.Load.Records, record.Value)
	}
	return protocol.Marshal(&wire)
}

// StampOf fails for a head that is damaged, or a newer version's.
func StampOf(head []byte) (string, error) {
	if head == nil {
		return "", nil
	}
	var fields struct {
		Format int    `json:"format"`
		Stamp  string `json:"stamp"`
	}
	err := json.Unmarshal(head, &fields)
	switch {
	case fields.Format > protocol.RecordFormat:
		return "", &protocol.Error{Code: protocol.Outdated, Message: "The stored plan was written by a newer version."}
	case err != nil || fields.Stamp == "":
		return "", Damaged("its head cannot be read")
	}
	return fields.Stamp, nil
}

// Damaged is the error for stored records that make no plan.
func Damaged(cause string) error {
	return &protocol.Error{Code: protocol.Damaged, Message: "The stored plan is damaged: " + cause + "."}
}
