package server_test

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/chatplan/chatplan/host"
	"github.com/chatplan/chatplan/host/internal/hosttest"
	"github.com/chatplan/chatplan/host/server"
)

const (
	hello  = `{"type":"hello","format":3,"client":"device","secret":"hidden"}`
	listed = "https://app.example"
)

// app is a program with the server under a prefix. A caller's cookie lists its roles.
type app struct {
	*testing.T

	server *server.Server
	chat   *host.Plan
	origin string
	asked  atomic.Int32
	woken  chan string
	errors errorLog
}

// errorLog keeps the lines that are written to it.
type errorLog chan string

func (l errorLog) Write(line []byte) (int, error) {
	l <- string(line)
	return len(line), nil
}

func start(t *testing.T) *app {
	t.Helper()
	return startBehind(t, func(next http.Handler) http.Handler { return next })
}

func startBehind(t *testing.T, middleware func(http.Handler) http.Handler) *app {
	t.Helper()
	plans := hosttest.Must(host.New(host.Options{}))
	a := &app{T: t, chat: hosttest.Must(plans.Get("a/b")), woken: make(chan string, 100), errors: make(errorLog, 100)}
	a.server = hosttest.Must(server.New(plans, server.Options{
		Authorize: a.authorize, Origins: []string{listed},
		Log: slog.New(slog.NewJSONHandler(a.errors, &slog.HandlerOptions{Level: slog.LevelError})),
		OnUserEdit: func(_ context.Context, chatID string) {
			a.woken <- chatID
			panic("the app's own bug")
		},
	}))
	mux := http.NewServeMux()
	mux.Handle("/api/plans/", middleware(a.server))
	site := httptest.NewUnstartedServer(mux)
	site.Config.ErrorLog = slog.NewLogLogger(slog.DiscardHandler, slog.LevelError)
	site.Start()
	a.origin = site.URL
	t.Cleanup(func() {
		site.Close()
		if err := errors.Join(a.server.Shutdown(context.Background()), plans.Close()); err != nil {
			t.Error(err)
		}
	})
	return a
}

func (a *app) authorize(r *http.Request, chatID string) (roles []server.Role, err error) {
	a.asked.Add(1)
	names := strings.TrimPrefix(r.Header.Get("Cookie")+r.Header.Get("Authorization"), "Bearer ")
	for name := range strings.SplitSeq(names, "+") {
		roles = append(roles, server.Role(name))
	}
	switch {
	case names == "error":
		return []server.Role{server.User}, errors.New("PRIVATE")
	case names == "panic":
		panic("the app's own bug")
	case chatID != a.chat.ChatID():
		return nil, nil
	}
	return roles, nil
}

func (a *app) url(route string) string { return a.origin + "/api/plans/v1/chats/a%2Fb" + route }

type reply struct {
	status int
	header http.Header
	body   string
}

// send gives the status 0 if the connection broke.
func (a *app) send(method, route, body string, header http.Header) reply {
	request := hosttest.Must(http.NewRequestWithContext(a.Context(), method, a.url(route), strings.NewReader(body)))
	request.Header = header
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return reply{}
	}
	defer func() { _ = response.Body.Close() }()
	return reply{response.StatusCode, response.Header, string(hosttest.Must(io.ReadAll(response.Body)))}
}

func as(roles string) http.Header { return http.Header{"Cookie": {roles}} }

// dial gives nil if the upgrade is refused.
func (a *app) dial(header http.Header, subprotocols ...string) *websocket.Conn {
	options := &websocket.DialOptions{Subprotocols: append(subprotocols, "chatplan.v1"), HTTPHeader: header}
	ctx, cancel := context.WithTimeout(a.Context(), time.Minute)
	defer cancel()
	conn, _, err := websocket.Dial(ctx, a.url("/sync"), options) //nolint:bodyclose // Dial takes care of the body.
	if err != nil {
		return nil
	}
	a.Cleanup(func() { _ = conn.CloseNow() })
	return conn
}

func (a *app) read(conn *websocket.Conn) (string, websocket.StatusCode) {
	ctx, cancel := context.WithTimeout(a.Context(), time.Minute)
	defer cancel()
	_, frame, err := conn.Read(ctx)
	return string(frame), websocket.CloseStatus(err)
}

func (a *app) expect(conn *websocket.Conn, piece string) {
	a.Helper()
	if frame, code := a.read(conn); !strings.Contains(frame, piece) {
		a.Fatalf("want %s, got %s and %v", piece, frame, code)
	}
}

func (a *app) greet(conn *websocket.Conn) *websocket.Conn {
	a.Helper()
	if err := conn.Write(a.Context(), websocket.MessageText, []byte(hello)); err != nil {
		a.Fatal(err)
	}
	a.expect(conn, `"state"`)
	return conn
}

func TestOptionsThatCannotWorkAreRefused(t *testing.T) {
	if _, err := server.New(nil, server.Options{}); err == nil {
		t.Error("no Authorize was accepted")
	}
	nobody := func(*http.Request, string) ([]server.Role, error) { return nil, nil }
	for _, origin := range []string{"", "*", "null", "app.example", listed + "/", "https://*.example", "https://App.example"} {
		if _, err := server.New(nil, server.Options{Authorize: nobody, Origins: []string{origin}}); err == nil {
			t.Errorf("the origin %q was accepted", origin)
		}
	}
}

func TestWithoutARoleNothingGetsThrough(t *testing.T) {
	a := start(t)
	hosttest.Must(a.chat.Add(t.Context(), "PRIVATE", ""))
	for cookie, status := range map[string]int{"": 403, "admin": 403, "error": 503, "panic": 0} {
		for _, route := range []string{"POST /sync", "POST /delete", "DELETE "} {
			method, path, _ := strings.Cut(route, " ")
			if got := a.send(method, path, hello, as(cookie)); got.status != status || strings.Contains(got.body, "PRIVATE") {
				t.Errorf("%q, %s: got %+v", cookie, route, got)
			}
		}
	}
	for cookie, want := range map[string]websocket.StatusCode{"": 4403, "error": 1011} {
		if frame, code := a.read(a.dial(as(cookie))); code != want {
			t.Errorf("%q: got %s and %v", cookie, frame, code)
		}
	}
	if got := a.send("POST", "/delete", "", as("user+steer")); got.status != 403 {
		t.Errorf("a user deleted: %+v", got)
	}
	if got := a.send("POST", "/sync", hello, as("read")); !strings.Contains(got.body, "PRIVATE") {
		t.Errorf("got %+v", got)
	}
}

func TestOnlyWhatAPageNeedsIsServed(t *testing.T) {
	a := start(t)
	for _, route := range []string{"/tools/todo_list", "/user/add", "/import", "/mcp", "/activity", "/agents/a/brief"} {
		if got := a.send("POST", route, "{}", as("agent+user")); got.status != 404 {
			t.Errorf("%s gave %+v", route, got)
		}
	}
	if got := a.send("GET", "", "", as("read")); got.status != 405 {
		t.Errorf("the snapshot gave %+v", got)
	}
}

func TestAnotherOriginIsRefusedBeforeTheAppIsAsked(t *testing.T) {
	a := start(t)
	for _, c := range []struct {
		origin, site string
		passes       bool
	}{
		{"", "", true},
		{a.origin, "", true},
		{"https://public.example", "same-origin", true}, // A proxy has rewritten Host.
		{"", "none", true},
		{listed, "cross-site", true},
		{"https://evil.example", "", false},
		{"https://evil.example", "cross-site", false},
		{"https://sub.app.example", "same-site", false},
		{"http://127.0.0.1:1", "", false},
		{"null", "", false},
		{"", "cross-site", false},
	} {
		header := as("user")
		header.Set("Origin", c.origin)
		header.Set("Sec-Fetch-Site", c.site)
		a.asked.Store(0)
		got, preflight, conn := a.send("POST", "/sync", hello, header), a.send("OPTIONS", "/sync", "", header), a.dial(header)
		if conn != nil {
			a.greet(conn)
		}
		if (got.status == 200) != c.passes || (preflight.status == 204) != c.passes || (conn != nil) != c.passes || (a.asked.Load() > 0) != c.passes {
			t.Errorf("%+v: got %+v and %+v, and the app was asked %d times", c, got, preflight, a.asked.Load())
		}
		for _, answer := range []http.Header{got.header, preflight.header} {
			cors := answer.Get("Access-Control-Allow-Origin") + answer.Get("Access-Control-Allow-Credentials")
			if c.origin == listed && cors != listed+"true" || c.origin != listed && cors != "" || answer.Get("Vary") != "Origin" {
				t.Errorf("%+v: got %v", c, answer)
			}
		}
	}
}

func TestPagesSeeWhatTheProgramsAgentDoes(t *testing.T) {
	a := start(t)
	conn := a.greet(a.dial(nil, "bearer.read"))
	a.chat.SetActivity(host.Working)
	a.expect(conn, `"working"`)
	hosttest.Must(a.chat.Call(t.Context(), "todo_add", `{"group":"Ship","title":"Build"}`, ""))
	a.expect(conn, "Build")

	a.chat.SetActivity(host.Waiting)
	a.expect(conn, `"waiting"`)
	got := a.send("POST", "/sync", hello, as("read"))
	if lines := strings.Split(got.body, "\n"); len(lines) != 3 || !strings.Contains(lines[0], `"waiting"`) || !strings.Contains(lines[1], "Build") {
		t.Errorf("got %+v", got)
	}

	a.send("POST", "/delete", "", as("agent+user"))
	a.expect(conn, `"deleted"`)
	a.expect(conn, `"idle"`)
	go func() { _ = a.server.Shutdown(context.Background()) }()
	if _, code := a.read(conn); code != websocket.StatusGoingAway {
		t.Errorf("closed with %v", code)
	}
}

func TestOnlyAUsersEditWakesTheAgent(t *testing.T) {
	a := start(t)
	push := strings.Replace(hello, `"hello"`, `"push","changes":[{"seq":1,"actor":"user","at":"2026-01-02T03:04:05.000Z",
		"ops":[{"op":"create","id":"mine01","title":"Mine"}]}]`, 1)
	if got := a.send("POST", "/sync", push, as("user")); !strings.Contains(got.body, `"ack"`) {
		t.Fatalf("got %+v", got)
	}
	if chat := <-a.woken; chat != "a/b" {
		t.Errorf("woke %q", chat)
	}
	hosttest.Must(a.chat.Remove(t.Context(), hosttest.Must(a.chat.Call(t.Context(), "todo_add", `{"group":"Ship","title":"Build"}`, "")).Item.ID))
	<-a.woken

	a.send("POST", "/sync", hello, as("user"))
	hosttest.Must(a.chat.Add(t.Context(), "", ""))
	hosttest.Must(a.chat.Call(t.Context(), "todo_add", `{"group":"Ship","title":"Test"}`, ""))
	if err := a.server.Shutdown(t.Context()); err != nil || len(a.woken) > 0 {
		t.Errorf("got %v, and %d more calls", err, len(a.woken))
	}
}

func TestOpenGivesAPlanOnlyToACallerWhoMayEdit(t *testing.T) {
	a := start(t)
	for _, test := range []struct {
		method, chat, roles, site string
		opens                     bool
	}{
		{"POST", "a/b", "user", "same-origin", true},
		{"GET", "a/b", "agent", "cross-site", true},
		{"POST", "a/b", "user", "cross-site", false},
		{"POST", "a/b", "read", "", false},
		{"POST", "a/b", "admin", "", false},
		{"POST", "another's", "user", "", false},
	} {
		r := httptest.NewRequestWithContext(t.Context(), test.method, "/api/chat", nil)
		r.Header = http.Header{"Cookie": {test.roles}, "Sec-Fetch-Site": {test.site}}
		if chat, err := a.server.Open(r, test.chat); (chat != nil) != test.opens || errors.Is(err, server.ErrDenied) == test.opens {
			t.Errorf("%+v gave %v, %v", test, chat, err)
		}
	}
}
