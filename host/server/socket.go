package server

import (
	"context"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/chatplan/chatplan/host/internal/protocol"
	"github.com/chatplan/chatplan/host/internal/routes"
)

const (
	// maxBacklog is how many bytes may wait behind the frame that is being written. A client further behind
	// is dropped, and catches up in one frame when it returns.
	maxBacklog = 4 << 20
	// frameCost stands for a waiting frame's place in the queue.
	frameCost    = 64
	writeTimeout = 2 * time.Minute
)

// socket sends frames in the order in which they were queued. It has a goroutine for writing only while
// there is something to write.
type socket struct {
	// conn is set once connected has closed, and is nil if the upgrade failed. Frames wait until then.
	conn      *websocket.Conn
	connected chan struct{}
	// ended closes once nothing more will be done with the connection.
	ended chan struct{}

	chat    string
	roles   []string
	expires time.Time

	// writing is held from taking a frame until it has been written.
	writing sync.Mutex

	mu       sync.Mutex
	frames   [][]byte
	backlog  int
	flushing bool
	closed   bool
}

func newSocket(admission routes.Admission) *socket {
	return &socket{
		connected: make(chan struct{}), ended: make(chan struct{}),
		chat: admission.Chat, roles: admission.Roles, expires: admission.Expires,
	}
}

func (s *socket) connect(conn *websocket.Conn) {
	s.conn = conn
	close(s.connected)
}

func (s *socket) awaitConnection() bool {
	<-s.connected
	return s.conn != nil
}

// IsViewer implements chats.Listener.
func (s *socket) IsViewer() bool { return !protocol.MayEdit(s.roles) }

// Send never blocks. The frame is shared, and must not change.
func (s *socket) Send(frame []byte) {
	s.Queue(frame)
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.flushing && len(s.frames) > 0 {
		s.flushing = true
		go s.flush()
	}
}

// Queue never blocks. The caller must then flush.
func (s *socket) Queue(frame []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.closed:
	case s.backlog > maxBacklog:
		s.closeLocked(websocket.StatusTryAgainLater, "The client is too slow.")
	default:
		s.frames = append(s.frames, frame)
		s.backlog += len(frame) + frameCost
	}
}

// flush returns when all that was queued has been written, or the socket has closed.
func (s *socket) flush() {
	if !s.awaitConnection() {
		return
	}
	s.writing.Lock()
	defer s.writing.Unlock()
	for frame := s.next(); frame != nil; frame = s.next() {
		ctx, cancel := context.WithTimeout(context.Background(), writeTimeout)
		err := s.conn.Write(ctx, websocket.MessageText, frame)
		cancel()
		if err != nil {
			s.close(websocket.StatusTryAgainLater, "The client is too slow.")
		}
	}
}

func (s *socket) next() []byte {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.frames) == 0 {
		s.frames, s.flushing = nil, false
		return nil
	}
	frame := s.frames[0]
	s.frames[0], s.frames = nil, s.frames[1:]
	s.backlog -= len(frame) + frameCost
	return frame
}

func (s *socket) isClosed() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.closed
}

// close never blocks. Nothing is sent or run from then on, however long the client takes to agree.
func (s *socket) close(code websocket.StatusCode, reason string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closeLocked(code, reason)
}

func (s *socket) closeLocked(code websocket.StatusCode, reason string) {
	if !s.closed {
		s.closed, s.frames = true, nil
		// The library gives up on a silent client within seconds.
		go func() {
			defer close(s.ended)
			if s.awaitConnection() {
				_ = s.conn.Close(code, reason)
			}
		}()
	}
}
