package routes

import (
	"io"
	"net/http"
	"net/url"
	"strings"
	"unicode/utf8"

	"github.com/chatplan/chatplan/host/internal/protocol"
	"github.com/chatplan/chatplan/plan/lease"
)

// command serves a route whose body is the arguments and whose answer is the Result.
func command(kind string) func(*exchange) *failure {
	return func(x *exchange) *failure { return x.runWithArguments(protocol.Command{Kind: kind}) }
}

func (x *exchange) callTool() *failure {
	return x.runWithArguments(protocol.Command{Kind: "call", Tool: strings.ToValidUTF8(x.tool, "\uFFFD")})
}

func (x *exchange) runWithArguments(command protocol.Command) *failure {
	command, failed := x.withArguments(command)
	if failed != nil {
		return failed
	}
	return x.answer(command)
}

// withArguments gives a command the request's body and its key for a retry.
func (x *exchange) withArguments(command protocol.Command) (protocol.Command, *failure) {
	var err error
	if command.CallID, err = url.PathUnescape(x.header("Idempotency-Key")); err != nil || !utf8.ValidString(command.CallID) {
		return command, invalid("Idempotency-Key must be percent-encoded UTF-8.")
	}
	body, fits, failed := x.readBody(protocol.MaxCall)
	if !fits {
		command.Fault = protocol.FaultSize
	}
	return command.WithArgs(string(body)), failed
}

func (x *exchange) importFile() *failure {
	body, fits, failed := x.readBody(protocol.MaxImport)
	if failed != nil {
		return failed
	}
	command := protocol.Command{Kind: "import", Bytes: body, Roles: x.roles}
	if !fits {
		command.Fault = protocol.FaultSize
	}
	return x.answer(command)
}

// answer sends the command's Result. For an oversized body that is the engine's refusal, which has the
// shape of an HTTP error too.
func (x *exchange) answer(command protocol.Command) *failure {
	outcome, failed := x.run(command)
	if failed != nil {
		return failed
	}
	status := http.StatusOK
	if command.Fault == protocol.FaultSize {
		status = http.StatusRequestEntityTooLarge
	}
	write(x.w, status, jsonType, outcome.Result)
	return nil
}

func (x *exchange) run(command protocol.Command) (protocol.Outcome, *failure) {
	command.Agent = x.agent
	outcome, err := x.chats.Run(x.r.Context(), x.chat, command)
	if err != nil {
		return outcome, backendFailure(err)
	}
	return outcome, nil
}

// readBody reads at most one byte past the limit, and nothing of a body that is announced as too long.
func (x *exchange) readBody(limit int64) (body []byte, fits bool, failed *failure) {
	if x.r.ContentLength > limit {
		return nil, false, nil
	}
	body, err := io.ReadAll(io.LimitReader(x.r.Body, limit+1))
	if err != nil {
		return nil, false, invalid("The body was cut off.")
	}
	if int64(len(body)) > limit {
		return nil, false, nil
	}
	return body, true, nil
}

func (x *exchange) deleteChat() *failure {
	if _, failed := x.run(protocol.Command{Kind: "delete"}); failed != nil {
		return failed
	}
	x.w.WriteHeader(http.StatusNoContent)
	return nil
}

func (x *exchange) setActivity() *failure {
	body, fits, failed := x.readBody(lease.MaxReport)
	if failed != nil {
		return failed
	}
	if !fits {
		return fail(protocol.Limit, "This route takes at most 1 KiB.")
	}
	report, refusal := lease.ReadReport(string(body))
	if refusal != nil {
		return fail(refusal.Code, refusal.Message)
	}
	report.Agent, report.N = x.agent, 0
	if err := x.chats.SetActivity(x.r.Context(), x.chat, report); err != nil {
		return backendFailure(err)
	}
	if report.TTL > 0 {
		writeJSON(x.w, http.StatusOK, map[string]int{"ttl": report.TTL})
	} else {
		x.w.WriteHeader(http.StatusNoContent)
	}
	return nil
}

func (x *exchange) mcp() *failure {
	server, ok := x.chats.(MCP)
	if !ok {
		return fail(protocol.NotFound, "Only the Go server speaks MCP.")
	}
	if refusal := server.ServeMCP(x.w, x.r, x.chat, x.agent); refusal != nil {
		return backendFailure(refusal)
	}
	return nil
}
