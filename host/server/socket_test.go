package server

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/chatplan/chatplan/host/internal/hosttest"
	"github.com/chatplan/chatplan/host/internal/routes"
)

func connect(t *testing.T) (*socket, *websocket.Conn) {
	t.Helper()
	accepted := make(chan *websocket.Conn, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		accepted <- hosttest.Must(websocket.Accept(w, r, nil))
	}))
	t.Cleanup(server.Close)
	client, _, err := websocket.Dial(t.Context(), server.URL, nil) //nolint:bodyclose // Dial takes care of the body.
	if err != nil {
		t.Fatal(err)
	}
	client.SetReadLimit(-1)
	t.Cleanup(func() { _ = client.CloseNow() })
	s := newSocket(routes.Admission{})
	s.connect(<-accepted)
	return s, client
}

func TestSlowClientIsDroppedAndHoldsUpNobody(t *testing.T) {
	toSlow, slow := connect(t)
	toQuick, quick := connect(t)
	const frames = 200
	frame := []byte(strings.Repeat("x", 256<<10))
	for range frames {
		toSlow.Send(frame)
		toQuick.Send(frame)
		if _, _, err := quick.Read(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	for got := 0; ; got++ {
		if _, _, err := slow.Read(t.Context()); err != nil {
			break
		}
		if got == frames-1 {
			t.Fatal("50 MiB were kept for a client that did not read")
		}
	}
}
