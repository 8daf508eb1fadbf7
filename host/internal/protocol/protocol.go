// Package protocol is a Go host's end of the seam with plan.wasm. The contract is
// web/src/engine/protocol.ts.
//
// To import package plan is to link the whole engine, which the Worker's handler has no room for. What the
// handler needs of it is in generated.go.
package protocol

import (
	"bytes"
	"encoding/json"
	"unicode/utf8"
)

//go:generate go run ../../../web/build/generate generated.go

// Route is how a command is reached over HTTP.
type Route struct {
	Kind string
	// Path follows that of the chat, and is "/" for the chat itself.
	Path string
	// Roles are all needed. With none, any role will do.
	Roles []string
}

// Command is one thing for the engine to do. Whoever runs it adds the time, the seed and the mode.
type Command struct {
	Kind   string `json:"kind"`
	Tool   string `json:"tool,omitempty"`
	CallID string `json:"callId,omitempty"`
	// Agent is empty for the lead, and for a command that is no agent's.
	Agent string `json:"agent,omitempty"`
	// Args is the caller's text as it came. It must be valid UTF-8.
	Args string `json:"args,omitempty"`
	// Bytes is a file to import.
	Bytes []byte `json:"-"`
	// Fault stands in for arguments that cannot be passed on, so that the engine words the refusal.
	Fault string `json:"fault,omitempty"`
	// Roles are those of the token that sent a frame or a file, or that asks for one.
	Roles []string `json:"roles,omitempty"`
}

// The values of Command.Fault.
const (
	FaultSize  = "size"
	FaultValue = "value"
)

// WithArgs sets the arguments, or the fault if they cannot be passed on as they are.
func (c Command) WithArgs(args string) Command {
	switch {
	case len(args) > MaxCall:
		c.Fault = FaultSize
	case !utf8.ValidString(args):
		c.Fault = FaultValue
	default:
		c.Args = args
	}
	return c
}

// Marshal gives JSON for the engine. It leaves "<", ">" and "&" as they are, since an escape counts against the
// limit of a call.
func Marshal(value any) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSuffix(text.Bytes(), []byte{'\n'}), err
}

// Outcome is what a command gave, once its changes are stored.
type Outcome struct {
	// Result is the JSON text of a plan.Result.
	Result []byte
	Output string
	// Broadcast is the frame for the chat's other sockets. Unless ForViewers is empty, those that may only
	// read get it instead.
	Broadcast, ForViewers string
	// ETag has no quotes.
	ETag string
	// Activity, unless empty, is to be reported for the command's agent.
	Activity string
	// News says that the lead has a new edit of the user's to hear.
	News bool
}
