package server_test

import (
	"bufio"
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/chatplan/chatplan/host/internal/hosttest"
)

// hiding is a middleware's wrapper with no Unwrap, or an adaptor with no connection to give.
type hiding struct{ http.ResponseWriter }

type unwrapping struct{ http.ResponseWriter }

func (u unwrapping) Unwrap() http.ResponseWriter { return u.ResponseWriter }

// hijacking has a Hijack of its own.
type hijacking struct {
	http.ResponseWriter

	hijack func() (net.Conn, *bufio.ReadWriter, error)
}

func (h hijacking) Hijack() (net.Conn, *bufio.ReadWriter, error) { return h.hijack() }

func wrapping(wrap func(http.ResponseWriter) http.ResponseWriter) func(http.Handler) http.Handler {
	return func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { next.ServeHTTP(wrap(w), r) })
	}
}

func proxyThatDrops(t *testing.T, header string) func(http.Handler) http.Handler {
	return func(next http.Handler) http.Handler {
		behind := httptest.NewServer(next)
		t.Cleanup(behind.Close)
		return &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(hosttest.Must(url.Parse(behind.URL)))
			r.Out.Header.Del(header)
		}}
	}
}

func TestAnUpgradeThatCannotWorkIsLoggedOnceWithItsCause(t *testing.T) {
	for name, c := range map[string]struct {
		middleware func(http.Handler) http.Handler
		cause      string
	}{
		"a wrapper hides Hijack": {
			wrapping(func(w http.ResponseWriter) http.ResponseWriter { return unwrapping{hiding{w}} }), "not an http.Hijacker",
		},
		"Hijack fails":             {failingHijack, "feature not supported"},
		"a proxy drops Upgrade":    {proxyThatDrops(t, "Upgrade"), "lost its Upgrade or Connection header"},
		"a proxy drops Connection": {proxyThatDrops(t, "Connection"), "lost its Upgrade or Connection header"},
		"a proxy speaks HTTP/1.0":  {asHTTP10, "HTTP/1.0"},
	} {
		t.Run(name, func(t *testing.T) {
			a := startBehind(t, c.middleware)
			for range 3 {
				if a.dial(nil, "bearer.user+PRIVATE") != nil {
					t.Fatal("the socket opened")
				}
			}
			if len(a.errors) != 1 {
				t.Fatalf("%d errors were logged", len(a.errors))
			}
			line := <-a.errors
			if !strings.Contains(line, c.cause) || !strings.Contains(line, `transport: \"http\"`) || strings.Contains(line, "PRIVATE") {
				t.Errorf("got %s", line)
			}
			if got := a.send("POST", "/sync", hello, as("user")); !strings.Contains(got.body, `"state"`) {
				t.Errorf("plain requests gave %+v", got)
			}
		})
	}
}

func asHTTP10(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r = r.Clone(r.Context())
		r.ProtoMinor = 0
		next.ServeHTTP(w, r)
	})
}

// failingHijack is a wrapper that passes Hijack on to a writer which has none. It buffers the upgrade's answer.
func failingHijack(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodGet {
			w = httptest.NewRecorder()
		}
		next.ServeHTTP(hijacking{w, http.NewResponseController(w).Hijack}, r)
	})
}

func TestAWorkingSocketAndAClientsMistakeLogNoError(t *testing.T) {
	a := startBehind(t, wrapping(func(w http.ResponseWriter) http.ResponseWriter { return unwrapping{w} }))
	a.greet(a.dial(as("user")))
	keyless := http.Header{
		"Cookie": {"user"}, "Connection": {"keep-alive, Upgrade"}, "Upgrade": {"websocket"}, "Sec-Websocket-Protocol": {"chatplan.v1"},
	}
	if plain, wrong := a.send("GET", "/sync", "", as("user")), a.send("GET", "/sync", "", keyless); plain.status != 426 || wrong.status != 400 {
		t.Errorf("got %+v and %+v", plain, wrong)
	}
	if len(a.errors) > 0 {
		t.Error(<-a.errors)
	}
}

// adaptor is a writer like that of Hertz 0.10.3, which keeps a header back until it is flushed.
type adaptor struct {
	http.ResponseWriter

	status int
	taken  net.Conn
}

func (a *adaptor) WriteHeader(status int) { a.status = status }
func (a *adaptor) Flush()                 { a.ResponseWriter.WriteHeader(a.status) }

func (a *adaptor) Hijack() (_ net.Conn, buffers *bufio.ReadWriter, err error) {
	a.taken, buffers, err = http.NewResponseController(a.ResponseWriter).Hijack()
	return a.taken, buffers, err
}

func TestASocketWorksUnderAServerThatClosesItAfterTheHandler(t *testing.T) {
	returned := make(chan struct{})
	a := startBehind(t, func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			adapted := &adaptor{ResponseWriter: w}
			next.ServeHTTP(adapted, r.WithContext(context.Background()))
			_ = adapted.taken.Close()
			returned <- struct{}{}
		})
	})
	conn := a.greet(a.dial(as("user")))
	hosttest.Must(a.chat.Call(t.Context(), "todo_add", `{"group":"Ship","title":"Build"}`, ""))
	a.expect(conn, "Build")
	if err := conn.Close(websocket.StatusNormalClosure, ""); err != nil {
		t.Error(err)
	}
	<-returned

	if _, code := a.read(a.dial(as(""))); code != 4403 {
		t.Errorf("a stranger's socket closed with %v", code)
	}
	<-returned
}
