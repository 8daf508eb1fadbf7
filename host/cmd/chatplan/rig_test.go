package main

import (
	"context"
	"database/sql"
	"encoding/json"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/chatplan/chatplan/host"
	"github.com/chatplan/chatplan/host/internal/chats"
	"github.com/chatplan/chatplan/host/internal/hosttest"
	"github.com/chatplan/chatplan/host/internal/protocol"
	"github.com/chatplan/chatplan/host/internal/routes"
	"github.com/chatplan/chatplan/host/server"
	"github.com/chatplan/chatplan/plan"
)

const (
	secret    = "a secret of thirty-two bytes long"
	mcpOrigin = "https://inspector.example"
	twoSteps  = `{"groups":[{"title":"Ship","todos":[{"title":"Build"},{"title":"Test"}]}]}`
)

// rig is a server on a loopback port.
type rig struct {
	testing.TB

	chats             *chats.Chats
	dir, url, logFile string
	client            *http.Client
	// stop shuts the server down, and waits for it.
	stop func()
}

func configFor(dir string, log io.Writer) config {
	options := server.TokenOptions{Secret: secret, MCPOrigins: []string{mcpOrigin}, Log: slog.New(slog.NewJSONHandler(log, nil))}
	return config{TokenOptions: options, dataDir: dir, cacheDir: hosttest.CacheDir()}
}

func start(tb testing.TB, dir string) *rig {
	tb.Helper()
	return startOn(tb, dir, "")
}

func startOn(tb testing.TB, dir, database string) *rig {
	tb.Helper()
	log := hosttest.Must(os.Create(filepath.Join(tb.TempDir(), "log")))
	c := configFor(dir, log)
	c.database = database
	listener := hosttest.Must(new(net.ListenConfig).Listen(tb.Context(), "tcp", "127.0.0.1:0"))
	r := &rig{TB: tb, dir: dir, url: "http://" + listener.Addr().String(), logFile: log.Name()}
	ctx, cancel := context.WithCancel(context.Background())
	opened, served := make(chan *host.Plans), make(chan error)
	go func() {
		served <- withPlans(ctx, c, func(plans *host.Plans) error {
			opened <- plans
			return servePlans(ctx, plans, c.TokenOptions, listener)
		})
	}()
	select {
	case plans := <-opened:
		r.chats = chats.Of(plans)
	case err := <-served:
		tb.Fatal(err)
	}
	r.client = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 100}}
	r.stop = sync.OnceFunc(func() {
		r.client.CloseIdleConnections()
		cancel()
		for _, err := range []error{<-served, log.Close()} {
			if err != nil {
				tb.Error(err)
			}
		}
	})
	tb.Cleanup(r.stop)
	return r
}

// database is the server's, opened from outside.
func (r *rig) database() *sql.DB {
	db := hosttest.Must(sql.Open("sqlite", filepath.Join(r.dir, databaseFile)+"?_pragma=busy_timeout(5000)"))
	r.Cleanup(func() { _ = db.Close() })
	return db
}

func (r *rig) exec(query string) { hosttest.Must(r.database().ExecContext(r.Context(), query)) }

// stored is the text of every record.
func (r *rig) stored() (text string) {
	if err := r.database().QueryRowContext(r.Context(), `SELECT ifnull(group_concat(value), '') FROM records`).Scan(&text); err != nil {
		r.Fatal(err)
	}
	return text
}

func (r *rig) breakStorage() (mend func()) {
	r.exec(`CREATE TRIGGER broken BEFORE INSERT ON records BEGIN SELECT RAISE(ABORT, 'broken'); END`)
	return func() { r.exec(`DROP TRIGGER broken`) }
}

// chat is one caller of one chat.
type chat struct {
	*rig

	url, token string
}

func (r *rig) chat(id string, roles ...string) chat {
	if roles == nil {
		roles = []string{protocol.RoleAgent, protocol.RoleUser}
	}
	return r.holding(routes.Grant{Chat: id, Roles: roles, Expires: time.Now().Add(time.Hour)})
}

func (r *rig) holding(grant routes.Grant) chat {
	signed := hosttest.Must(hosttest.Must(routes.NewKey(secret)).Sign(grant))
	return chat{r, r.url + "/v1/chats/" + url.PathEscape(grant.Chat), signed}
}

// request takes headers as names and values in turn.
func (c chat) request(method, path, body string, headers ...string) *http.Request {
	request := hosttest.Must(http.NewRequestWithContext(context.Background(), method, c.url+path, strings.NewReader(body)))
	request.Header.Set("Authorization", "Bearer "+c.token)
	request.Header.Set("Content-Type", "application/json")
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	return request
}

type reply struct {
	status int
	header http.Header
	body   string
}

func (r *rig) send(request *http.Request) reply {
	response, err := r.client.Do(request)
	if err != nil {
		panic(err)
	}
	defer func() { _ = response.Body.Close() }()
	return reply{response.StatusCode, response.Header, string(hosttest.Must(io.ReadAll(response.Body)))}
}

func (c chat) get(path string) reply { return c.send(c.request("GET", path, "")) }

// post expects the command to be accepted.
func (c chat) post(path, body string, headers ...string) plan.Result {
	c.Helper()
	got := c.send(c.request("POST", path, body, headers...))
	result := parse[plan.Result](got.body)
	if !result.OK {
		c.Errorf("%s gave %d %s", path, got.status, got.body)
	}
	return result
}

func parse[T any](text string) (value T) {
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		panic(text)
	}
	return value
}

// peer is the client's end of a socket.
type peer struct {
	testing.TB

	conn *websocket.Conn
}

func (c chat) dial() peer {
	//nolint:bodyclose // Dial takes care of the body.
	conn, _, err := websocket.Dial(c.Context(), c.url+"/sync", &websocket.DialOptions{
		Subprotocols: []string{"chatplan.v1", "bearer." + c.token},
		HTTPHeader:   http.Header{"Origin": {"https://app.example"}},
	})
	if err != nil {
		c.Fatal(err)
	}
	conn.SetReadLimit(-1)
	c.Cleanup(func() { _ = conn.CloseNow() })
	return peer{c.TB, conn}
}

// join returns once the server counts the socket among the chat's.
func (c chat) join() peer {
	c.Helper()
	p := c.dial()
	p.expectNothing()
	return p
}

func (p peer) say(frame string) {
	p.Helper()
	if err := p.conn.Write(p.Context(), websocket.MessageText, []byte(frame)); err != nil {
		p.Fatal(err)
	}
}

func (p peer) read() (string, error) {
	ctx, cancel := context.WithTimeout(p.Context(), time.Minute)
	defer cancel()
	_, frame, err := p.conn.Read(ctx)
	return string(frame), err
}

func (p peer) expect(prefix string) string {
	p.Helper()
	frame, err := p.read()
	if err != nil || !strings.HasPrefix(frame, prefix) {
		p.Fatalf("want %s, got %.200s, %v", prefix, frame, err)
	}
	return frame
}

// expectNothing relies on frames keeping their order: whatever was queued comes before the pong.
func (p peer) expectNothing() {
	p.Helper()
	p.say("ping")
	p.expect("pong")
}

func (p peer) expectClose(code websocket.StatusCode) {
	p.Helper()
	if frame, err := p.read(); websocket.CloseStatus(err) != code {
		p.Errorf("want the close code %d, got %.200s, %v", code, frame, err)
	}
}

func eventually(tb testing.TB, what string, holds func() bool) {
	tb.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			tb.Fatal("never happened: " + what)
		}
	}
}
