package serving

import (
	"context"
	"net/http"
	"time"
	"unicode/utf8"

	"github.com/coder/websocket"

	"github.com/chatplan/chatplan/host/internal/backend"
	"github.com/chatplan/chatplan/host/internal/perchat"
	"github.com/chatplan/chatplan/host/internal/protocol"
)

const (
	shuttingDown = "The server is shutting down."
	unreadable   = "The frame cannot be read."
)

// Socket implements backend.Backend.
func (b *Backend) Socket(w http.ResponseWriter, r *http.Request, admission backend.Admission) {
	s := newSocket(admission)
	if admission.CloseCode != 0 {
		b.refuse(s, admission.CloseCode, admission.Reason)
	} else if err := b.join(r.Context(), s); err != nil {
		b.refuseFor(s, err)
	}
	// The socket has joined already, so a client that sees it open misses nothing from then on. The handler
	// has checked the origin, wherever cookies count.
	conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{
		Subprotocols: []string{backend.Subprotocol}, InsecureSkipVerify: true,
	})
	s.connect(conn)
	if err != nil || s.isClosed() || !b.start(s) { // Accept answers its own errors.
		s.close(websocket.StatusGoingAway, shuttingDown)
		b.chats.Leave(s.chat, s)
	}
}

func (b *Backend) join(ctx context.Context, s *socket) error {
	_, err := guarded(ctx, b, s.chat, "join", func(ctx context.Context) (any, error) { return nil, b.chats.Join(ctx, s.chat, s) })
	return err
}

// start fails after Shutdown. Listening in a new goroutine frees the request and its grown stack.
func (b *Backend) start(s *socket) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.sockets == nil {
		return false
	}
	b.sockets[s] = struct{}{}
	b.running.Go(func() { b.listen(context.Background(), s) })
	return true
}

// Shutdown closes every socket, and waits for them until ctx ends.
func (b *Backend) Shutdown(ctx context.Context) error {
	b.stopFollowing()
	b.mu.Lock()
	for s := range b.sockets {
		s.close(websocket.StatusGoingAway, shuttingDown)
	}
	b.sockets = nil
	b.mu.Unlock()
	return perchat.Wait(ctx, &b.running)
}

func (b *Backend) listen(ctx context.Context, s *socket) {
	defer b.forget(s)
	expiry := time.AfterFunc(time.Until(s.expires), func() { b.expire(s) })
	defer expiry.Stop()
	s.conn.SetReadLimit(protocol.MaxImport)
	for {
		kind, frame, err := s.conn.Read(ctx)
		switch {
		case err != nil:
			return
		case s.isClosed():
		case kind != websocket.MessageText || !utf8.Valid(frame):
			b.refuse(s, backend.CloseBadFrame, unreadable)
		default:
			b.answer(ctx, s, frame)
			// A client that does not read its answers is not read either, so they cannot pile up.
			s.flush()
		}
	}
}

func (b *Backend) forget(s *socket) {
	s.close(websocket.StatusNormalClosure, "")
	b.chats.Leave(s.chat, s)
	b.mu.Lock()
	defer b.mu.Unlock()
	delete(b.sockets, s)
}

func (b *Backend) answer(ctx context.Context, s *socket, frame []byte) {
	switch {
	case time.Now().After(s.expires): // A timer does not count the time that the machine slept.
		b.expire(s)
	case string(frame) == "ping":
		s.Queue([]byte("pong"))
	default:
		if _, _, err := b.takeFrame(ctx, s.chat, frame, s.roles, s); err != nil {
			b.refuseFor(s, err)
		}
	}
}

// refuseFor has its own wording, since an error's may quote the frame, and need not fit a close frame.
func (b *Backend) refuseFor(s *socket, err error) {
	switch explain(err).Code {
	case protocol.Invalid:
		b.refuse(s, backend.CloseBadFrame, unreadable)
	case protocol.Forbidden:
		b.refuse(s, backend.CloseForbidden, "The caller lacks a role that the upload needs.")
	case protocol.Outdated:
		b.refuse(s, backend.CloseOutdated, "The format is newer than this server knows.")
	case protocol.Damaged:
		b.refuse(s, backend.CloseDamaged, "The plan is damaged on the server.")
	default:
		b.refuse(s, backend.CloseFailed, "The server could not read or save the plan.")
	}
}

func (b *Backend) expire(s *socket) { b.refuse(s, backend.CloseExpired, "The token has expired.") }

func (b *Backend) refuse(s *socket, code int, reason string) {
	b.log.Info("socket closed", "code", code, "reason", reason)
	s.close(websocket.StatusCode(code), reason)
}
