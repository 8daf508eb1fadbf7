package server

import (
	"context"
	"net/http"
	"time"
	"unicode/utf8"

	"github.com/coder/websocket"

	"github.com/chatplan/chatplan/host/internal/chats"
	"github.com/chatplan/chatplan/host/internal/protocol"
	"github.com/chatplan/chatplan/host/internal/routes"
)

const shuttingDown = "The server is shutting down."

// Socket implements routes.Backend.
func (b *backend) Socket(w http.ResponseWriter, r *http.Request, admission routes.Admission) {
	s := newSocket(admission)
	// net/http sends the header when a connection is hijacked, and leaves the connection open when the handler
	// returns. Another server's adaptor may do neither.
	underAdaptor := r.Context().Value(http.ServerContextKey) == nil
	if underAdaptor {
		w = flushingWriter{w}
	}
	if admission.CloseCode != 0 {
		b.refuse(s, admission.CloseCode, admission.Reason)
	} else if err := b.join(r.Context(), s); err != nil {
		b.refuseFor(s, explain(err).Code)
	}
	// The socket has joined already, so a client that sees it open misses nothing from then on. The handler
	// has checked the origin, wherever cookies count.
	conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{
		Subprotocols: []string{routes.Subprotocol}, InsecureSkipVerify: true,
	})
	s.connect(conn)
	if err != nil { // Accept has answered it.
		b.upgrades.checkFailure(w, err)
	}
	if err != nil || s.isClosed() || !b.start(s) {
		s.close(websocket.StatusGoingAway, shuttingDown)
		b.chats.Leave(s.chat, s)
	}
	if underAdaptor {
		<-s.ended
	}
}

// flushingWriter sends an answer's header as soon as it is written.
type flushingWriter struct{ http.ResponseWriter }

func (w flushingWriter) WriteHeader(status int) {
	w.ResponseWriter.WriteHeader(status)
	_ = http.NewResponseController(w.ResponseWriter).Flush() // One that cannot flush may well have no buffer.
}

func (w flushingWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (b *backend) join(ctx context.Context, s *socket) error {
	_, err := guarded(ctx, b, s.chat, "join", func(ctx context.Context) (any, error) { return nil, b.chats.Join(ctx, s.chat, s) })
	return err
}

// start fails after Shutdown. Listening in a new goroutine frees the request and its grown stack.
func (b *backend) start(s *socket) bool {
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
func (b *backend) Shutdown(ctx context.Context) error {
	b.stopFollowing()
	b.mu.Lock()
	for s := range b.sockets {
		s.close(websocket.StatusGoingAway, shuttingDown)
	}
	b.sockets = nil
	b.mu.Unlock()
	return chats.Wait(ctx, &b.running)
}

func (b *backend) listen(ctx context.Context, s *socket) {
	defer b.forget(s)
	expiry := time.AfterFunc(time.Until(s.expires), func() { b.refuseFor(s, protocol.Expired) })
	defer expiry.Stop()
	s.conn.SetReadLimit(protocol.MaxFrame)
	for {
		kind, frame, err := s.conn.Read(ctx)
		switch {
		case err != nil:
			return
		case s.isClosed():
		case kind != websocket.MessageText || !utf8.Valid(frame):
			b.refuseFor(s, protocol.Invalid)
		default:
			b.answer(ctx, s, frame)
			// A client that does not read its answers is not read either, so they cannot pile up.
			s.flush()
		}
	}
}

func (b *backend) forget(s *socket) {
	s.close(websocket.StatusNormalClosure, "")
	b.chats.Leave(s.chat, s)
	b.mu.Lock()
	defer b.mu.Unlock()
	delete(b.sockets, s)
}

func (b *backend) answer(ctx context.Context, s *socket, frame []byte) {
	switch {
	case time.Now().After(s.expires): // A timer does not count the time that the machine slept.
		b.refuseFor(s, protocol.Expired)
	case string(frame) == "ping":
		s.Queue([]byte("pong"))
	default:
		if _, _, err := b.takeFrame(ctx, s.chat, frame, s.roles, s); err != nil {
			b.refuseFor(s, explain(err).Code)
		}
	}
}

// refuseFor goes by the code alone, since an error's own words may quote the frame, and need not fit a close frame.
func (b *backend) refuseFor(s *socket, code string) {
	failure := protocol.FailureOf(code)
	b.refuse(s, failure.Close, failure.Reason)
}

func (b *backend) refuse(s *socket, code int, reason string) {
	b.log.Info("socket closed", "code", code, "reason", reason)
	s.close(websocket.StatusCode(code), reason)
}
