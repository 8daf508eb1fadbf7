//go:build js && wasm

package main

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"syscall/js"

	"github.com/syumai/workers/cloudflare"

	"github.com/chatplan/chatplan/host/internal/protocol"
	"github.com/chatplan/chatplan/host/internal/routes"
	"github.com/chatplan/chatplan/plan/lease"
)

// chats is the backend. The other end of what it sends is src/seam.ts, which calls the chat's Durable Object
// by RPC. The library's own stub can only fetch, which costs several times as much, and leaks.
type chats struct {
	// One of each will do, since this program serves one request at a time.
	done    js.Func
	answers chan []js.Value
}

func newChats() *chats {
	c := &chats{answers: make(chan []js.Value, 1)}
	c.done = js.FuncOf(func(_ js.Value, answer []js.Value) any {
		c.answers <- answer
		return nil
	})
	return c
}

func (c *chats) Run(_ context.Context, chat string, command protocol.Command) (protocol.Outcome, error) {
	var body any = command.Args
	if command.Bytes != nil {
		body = toJS(command.Bytes)
	}
	command.Args = ""
	answer, err := c.ask("run", chat, command, body)
	if err != nil {
		return protocol.Outcome{}, err
	}
	return protocol.Outcome{Result: []byte(answer[0].String()), Output: answer[1].String(), ETag: answer[2].String()}, nil
}

func (c *chats) SetActivity(_ context.Context, chat string, report lease.Report) error {
	_, err := c.ask("report", chat, report, "")
	return err
}

func (c *chats) Sync(_ context.Context, chat string, frame []byte, roles []string) ([]byte, error) {
	answer, err := c.ask("exchange", chat, roles, string(frame))
	if err != nil {
		return nil, err
	}
	return []byte(answer[0].String()), nil
}

// Socket only passes on the verdict: the library cannot carry an upgrade, so src/index.ts makes it.
func (*chats) Socket(w http.ResponseWriter, _ *http.Request, admission routes.Admission) {
	verdict := map[string]any{"chat": admission.Chat, "roles": admission.Roles, "expires": admission.Expires.UnixMilli()}
	if admission.CloseCode != 0 {
		verdict = map[string]any{"closeCode": admission.CloseCode, "reason": admission.Reason}
	}
	text, _ := json.Marshal(verdict) // Strings and numbers cannot fail.
	w.Header().Set("Chatplan-Admission", url.PathEscape(string(text)))
	w.WriteHeader(http.StatusNoContent)
}

func (c *chats) ask(call, chat string, head, body any) ([]js.Value, error) {
	text, err := json.Marshal(head)
	if err != nil {
		return nil, err
	}
	cloudflare.GetBinding("CHATS").Invoke(call, chat, string(text), body, c.done)
	answer := <-c.answers
	if code := answer[0].String(); code != "" {
		return nil, &protocol.Error{Code: code, Message: answer[1].String()}
	}
	return answer[1:], nil
}
