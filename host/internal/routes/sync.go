package routes

import (
	"net/http"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/chatplan/chatplan/host/internal/protocol"
)

func (x *exchange) isUpgrade() bool {
	return strings.EqualFold(x.header("Upgrade"), "websocket")
}

func (x *exchange) requireUpgrade() *failure {
	return fail(protocol.UpgradeRequired, "This route is a WebSocket, or takes a frame by POST.")
}

func (x *exchange) upgrade() *failure {
	offered := x.list("Sec-WebSocket-Protocol")
	if !slices.Contains(offered, Subprotocol) {
		return invalid("Offer the subprotocols " + Subprotocol + " and bearer.<token>.")
	}
	for _, subprotocol := range offered {
		// A browser cannot set a socket's headers. The gate finds the token where it is on any other request.
		if text, ok := strings.CutPrefix(subprotocol, "bearer."); ok {
			x.r = x.r.Clone(x.r.Context())
			x.r.Header.Set("Authorization", "Bearer "+text)
			break
		}
	}
	grant, failed := x.gate.grant(x)
	admission := Admission{Chat: x.chat, Roles: grant.Roles, Expires: grant.Expires}
	if failed != nil {
		admission = Admission{CloseCode: protocol.FailureOf(failed.cause.Code).Close, Reason: failed.cause.Message}
	}
	x.chats.Socket(x.w, x.r, admission)
	return nil
}

func (x *exchange) syncFrame() *failure {
	frame, fits, failed := x.readBody(protocol.MaxFrame)
	switch {
	case failed != nil:
		return failed
	case !fits:
		return fail(protocol.Limit, "A frame holds at most 6 MiB.")
	case !utf8.Valid(frame):
		return invalid("A frame must be UTF-8.")
	}
	frames, err := x.chats.Sync(x.r.Context(), x.chat, frame, x.roles)
	if err != nil {
		return backendFailure(err)
	}
	write(x.w, http.StatusOK, "application/x-ndjson", frames)
	return nil
}
