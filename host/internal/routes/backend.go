package routes

import (
	"context"
	"net/http"
	"time"

	"github.com/chatplan/chatplan/host/internal/protocol"
	"github.com/chatplan/chatplan/plan/lease"
)

// Backend is what the handler needs of the server that it runs in.
// The handler has checked the chat id, the token and the role before it calls.
type Backend interface {
	// Run runs a command in mode "server", stores what it changed, passes the broadcast to the chat's
	// sockets, and only then returns. The caller sees a *protocol.Error as it is, and any other error
	// as "unavailable". Deleting a chat ends its leases.
	Run(ctx context.Context, chat string, command protocol.Command) (protocol.Outcome, error)

	// SetActivity starts, renews or ends an agent's lease, and tells the chat's sockets.
	SetActivity(ctx context.Context, chat string, report lease.Report) error

	// Sync takes a frame that came by POST, and gives the frames that answer it, each on a line. Its
	// errors are those of Run, or say why the frame was refused.
	Sync(ctx context.Context, chat string, frame []byte, roles []string) ([]byte, error)

	// Socket takes over a WebSocket upgrade that offers Subprotocol.
	Socket(w http.ResponseWriter, r *http.Request, admission Admission)
}

// MCP is a Backend that also answers the route …/mcp.
type MCP interface {
	// ServeMCP answers the request, or writes nothing and says why it is refused.
	ServeMCP(w http.ResponseWriter, r *http.Request, chat, agent string) *protocol.Error
}

// Admission is the handler's verdict on a socket.
type Admission struct {
	Chat    string
	Roles   []string
	Expires time.Time
	// CloseCode, unless zero, refuses the socket: accept it, then close it with this code and Reason,
	// since a browser cannot see a 401. The other fields are then empty.
	CloseCode int
	Reason    string
}

// Subprotocol names the version of the sync protocol.
const Subprotocol = "chatplan.v1"
