package routes

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/chatplan/chatplan/host/internal/protocol"
	"github.com/chatplan/chatplan/plan"
	"github.com/chatplan/chatplan/plan/lease"
)

const secret = "a secret of thirty-two bytes long"

// spy records what the handler asks of its backend.
type spy struct {
	chat      string
	command   protocol.Command
	report    lease.Report
	admission Admission
	err       error
}

func (s *spy) Run(_ context.Context, chat string, command protocol.Command) (protocol.Outcome, error) {
	s.chat, s.command = chat, command
	return protocol.Outcome{Result: []byte("{}"), ETag: "e.1"}, s.err
}

func (s *spy) SetActivity(_ context.Context, chat string, report lease.Report) error {
	s.chat, s.report = chat, report
	return s.err
}

func (s *spy) Sync(_ context.Context, chat string, frame []byte, roles []string) ([]byte, error) {
	s.chat, s.command = chat, protocol.Command{Args: string(frame), Roles: roles}
	return nil, s.err
}

func (s *spy) Socket(_ http.ResponseWriter, _ *http.Request, admission Admission) {
	s.admission = admission
}

func (s *spy) serve(t *testing.T, r *http.Request) *httptest.ResponseRecorder {
	t.Helper()
	key, err := NewKey(secret)
	if err != nil {
		t.Fatal(err)
	}
	w := httptest.NewRecorder()
	WithTokens(key, s).ServeHTTP(w, r)
	return w
}

var both = []string{protocol.RoleAgent, protocol.RoleUser}

func sign(t *testing.T, chat string, ttl time.Duration) string {
	t.Helper()
	key, _ := NewKey(secret)
	signed, err := key.Sign(Grant{Chat: chat, Roles: both, Expires: time.Now().Add(ttl)})
	if err != nil {
		t.Fatal(err)
	}
	return signed
}

// request is for the chat "c".
func request(t *testing.T, method, path string, body io.Reader) *http.Request {
	t.Helper()
	r := httptest.NewRequestWithContext(t.Context(), method, path, body)
	r.Header.Set("Authorization", "Bearer "+sign(t, "c", time.Hour))
	return r
}

func expectError(t *testing.T, w *httptest.ResponseRecorder, status int, code string) {
	t.Helper()
	var body struct{ Error protocol.Error }
	err := json.Unmarshal(w.Body.Bytes(), &body)
	if err != nil || w.Code != status || body.Error.Code != code || body.Error.Message == "" {
		t.Errorf("got %d %s, want %d %s", w.Code, w.Body, status, code)
	}
}

func TestChatIDsHoldAnyText(t *testing.T) {
	paths := map[string]string{"a%2Fb|c": "a/b|c"} // Browsers leave "|" as it is.
	for _, chat := range []string{
		"a/b", "/", "//", "../x", "...", "100%", "%2F", "a,b", "a b+c", "?#", "x/tools/todo_list", "{chat}", "\x00",
		strings.Repeat("🙂", plan.MaxChatID),
	} {
		paths[url.PathEscape(chat)] = chat
	}
	for path, chat := range paths {
		r := request(t, "POST", "/v1/chats/"+path+"/tools/todo_list", nil)
		r.Header.Set("Authorization", "bearer "+sign(t, chat, time.Hour))
		s := &spy{}
		if w := s.serve(t, r); w.Code != 200 || s.chat != chat || s.command.Tool != "todo_list" {
			t.Errorf("%q: got %d for the chat %q", chat, w.Code, s.chat)
		}
	}
}

func TestBadRequestsNeverReachTheBackend(t *testing.T) {
	for _, c := range []struct {
		method, path string
		status       int
		code         string
	}{
		{"GET", "/", 404, "not_found"},
		{"GET", "/v1/chats/c/", 404, "not_found"},
		{"POST", "/v1/chats/c/tools/a/b", 404, "not_found"},
		{"POST", "/v1/chats/c/mcp", 404, "not_found"},
		{"PUT", "/v1/chats/c", 405, "method_not_allowed"},
		{"GET", "/v1/chats/", 400, "invalid_argument"},
		{"GET", "/v1/chats/%2E%2E", 400, "invalid_argument"},
		{"GET", "/v1/chats/%FF", 400, "invalid_argument"},
		{"GET", "/v1/chats/" + strings.Repeat("x", plan.MaxChatID+1), 400, "limit"},
		{"GET", "/v1/chats/other", 403, "forbidden"},
		{"GET", "/v1/chats/c/export?format=pdf", 400, "invalid_argument"},
		{"GET", "/v1/tools?dialect=soap", 400, "invalid_argument"},
		{"POST", "/v1/chats/c/activity", 400, "invalid_argument"},
		{"POST", "/v1/chats/c/brief?turn=maybe", 400, "invalid_argument"},
		{"POST", "/v1/chats/c/agents//brief", 400, "invalid_argument"},
		{"POST", "/v1/chats/c/agents/%FF/brief", 400, "invalid_argument"},
		{"POST", "/v1/chats/c/agents/" + strings.Repeat("x", 65) + "/brief", 400, "invalid_argument"},
		{"POST", "/v1/chats/c/agents/a/user/add", 404, "not_found"},
		{"POST", "/prefix/v1/chats/c/brief", 404, "not_found"},
		{"GET", "/v1/chats/c/sync", 426, "upgrade_required"},
	} {
		t.Run(c.method+" "+c.path[:min(len(c.path), 40)], func(t *testing.T) {
			s := &spy{}
			expectError(t, s.serve(t, request(t, c.method, c.path, nil)), c.status, c.code)
			if s.chat != "" {
				t.Error("a command ran")
			}
		})
	}
}

func TestToolCallIsPassedOnAsItCame(t *testing.T) {
	const body = "```json\n{'title': \"<é>\\u00e9\"\n"
	r := request(t, "POST", "/v1/chats/c/tools/todo%20add", strings.NewReader(body))
	r.Header["Idempotency-Key"] = []string{"a+%C3%A9", "b"} // As a Worker gets "a+%C3%A9,b".
	s := &spy{}
	s.serve(t, r)
	if want := (protocol.Command{Kind: "call", Tool: "todo add", CallID: "a+é,b", Args: body}); !reflect.DeepEqual(s.command, want) {
		t.Errorf("got %+v", s.command)
	}

	s.serve(t, request(t, "POST", "/v1/chats/c/tools/todo_add", strings.NewReader("{\"title\":\"caf\xe9\"}")))
	if s.command.Fault != protocol.FaultValue || s.command.Args != "" {
		t.Errorf("Latin-1 gave %+v", s.command)
	}

	r = request(t, "POST", "/v1/chats/c/rewind", nil)
	r.Header.Set("Idempotency-Key", "100%")
	expectError(t, s.serve(t, r), 400, "invalid_argument")
}

func TestAnAgentIsNamedByThePathAlone(t *testing.T) {
	s := &spy{}
	s.serve(t, request(t, "POST", "/v1/chats/c/agents/a%2Fb/brief?turn=true", nil))
	if want := (protocol.Command{Kind: "brief", Agent: "a/b", Args: `{"turn":true}`}); !reflect.DeepEqual(s.command, want) {
		t.Errorf("got %+v", s.command)
	}
	w := s.serve(t, request(t, "POST", "/v1/chats/c/agents/tools/activity", strings.NewReader(`{"activity":"waiting","agent":"other","ttl":99999999999}`)))
	if want := (lease.Report{Activity: "waiting", Agent: "tools", TTL: 86_400_000}); s.report != want || w.Body.String() != `{"ttl":86400000}` {
		t.Errorf("got %+v and %s", s.report, w.Body)
	}
}

func TestFrameByPostIsCheckedBeforeItIsPassedOn(t *testing.T) {
	s := &spy{}
	expectError(t, s.serve(t, request(t, "POST", "/v1/chats/c/sync", strings.NewReader("\xff"))), 400, "invalid_argument")
	r := request(t, "POST", "/v1/chats/c/sync", iotest.ErrReader(errors.New("it was read")))
	r.ContentLength = plan.MaxImport + 1
	expectError(t, s.serve(t, r), 413, "limit")
	if s.chat != "" {
		t.Error("a frame ran")
	}
	s.serve(t, request(t, "POST", "/v1/chats/c/sync", strings.NewReader("{}")))
	if s.command.Args != "{}" || !slices.Equal(s.command.Roles, both) {
		t.Errorf("got %+v", s.command)
	}
}

func TestBodyLimits(t *testing.T) {
	for path, limit := range map[string]int{"tools/todo_write": plan.MaxCall, "user/add": plan.MaxCall, "import": plan.MaxImport} {
		text := strings.Repeat("x", limit+100)
		for _, c := range []struct {
			name               string
			size               int
			announced          bool
			status, mostToRead int
		}{
			{"at the limit", limit, true, 200, limit},
			{"one past it", limit + 1, true, 413, 0},
			{"past it, in chunks", limit + 100, false, 413, limit + 1},
		} {
			body := strings.NewReader(text[:c.size])
			r := request(t, "POST", "/v1/chats/c/"+path, body)
			if !c.announced {
				r.ContentLength = -1
			}
			s := &spy{}
			w := s.serve(t, r)
			if read := c.size - body.Len(); w.Code != c.status || read > c.mostToRead {
				t.Errorf("%s %s: got %d after reading %d bytes", path, c.name, w.Code, read)
			}
			if (s.command.Fault == protocol.FaultSize) != (c.status == 413) {
				t.Errorf("%s %s: the fault is %q", path, c.name, s.command.Fault)
			}
		}
	}
}

func TestETag(t *testing.T) {
	for held, status := range map[string]int{``: 200, `"e.0"`: 200, `"e.1"`: 304, `"x", W/"e.1"`: 304, `*`: 304} {
		r := request(t, "GET", "/v1/chats/c", nil)
		r.Header.Set("If-None-Match", held)
		if w := new(spy).serve(t, r); w.Code != status || w.Header().Get("ETag") != `"e.1"` {
			t.Errorf("%s: got %d with %s", held, w.Code, w.Header().Get("ETag"))
		}
	}
}

func TestBackendFailures(t *testing.T) {
	for code, status := range map[string]int{"engine": 500, "damaged": 500, "outdated": 409, "quota": 507, "unavailable": 503} {
		s := &spy{err: &protocol.Error{Code: code, Message: "Why."}}
		expectError(t, s.serve(t, request(t, "DELETE", "/v1/chats/c", nil)), status, code)
	}
	w := (&spy{err: errors.New("/srv/private")}).serve(t, request(t, "GET", "/v1/chats/c", nil))
	expectError(t, w, 503, "unavailable")
	if strings.Contains(w.Body.String(), "private") {
		t.Errorf("the cause leaked: %s", w.Body)
	}
}

func TestAdmission(t *testing.T) {
	for signed, code := range map[string]int{
		sign(t, "c", time.Hour):     0,
		"":                          4401,
		"x.y.z":                     4401,
		sign(t, "other", time.Hour): 4403,
		sign(t, "c", -time.Hour):    4408,
	} {
		r := httptest.NewRequestWithContext(t.Context(), "GET", "/v1/chats/c/sync", nil)
		r.Header.Set("Upgrade", "WebSocket")
		r.Header["Sec-Websocket-Protocol"] = []string{"chatplan.v1", " bearer." + signed}
		s := &spy{}
		s.serve(t, r)
		const closeFrameRoom = 123
		if got := s.admission; got.CloseCode != code || (got.Chat == "c") != (code == 0) || len(got.Reason) > closeFrameRoom {
			t.Errorf("want %d, got %+v", code, got)
		}
	}
}

func TestPreflightNeedsNoToken(t *testing.T) {
	w := new(spy).serve(t, httptest.NewRequestWithContext(t.Context(), "OPTIONS", "/v1/chats/c/tools/todo_add", nil))
	if w.Code != 204 || w.Header().Get("Access-Control-Allow-Origin") != "*" ||
		!strings.Contains(w.Header().Get("Access-Control-Allow-Headers"), "Authorization") {
		t.Errorf("got %d %v", w.Code, w.Header())
	}
}

func TestOpenAPIHasTheSameRoutesAndRoles(t *testing.T) {
	text, err := os.ReadFile("../../../docs/openapi.yaml")
	if err != nil {
		t.Fatal(err)
	}
	var file struct{ Paths map[string]map[string]any }
	if err := yaml.Unmarshal(text, &file); err != nil {
		t.Fatal(err)
	}
	for _, route := range allRoutes {
		method := strings.ToLower(route.method)
		if route.method == anyMethod {
			method = "post"
		}
		operation, ok := file.Paths[route.path][method].(map[string]any)
		if !ok {
			t.Errorf("%s %s is not described", method, route.path)
		}
		description, _ := operation["description"].(string)
		needs, _, _ := strings.Cut(description, ".")
		for _, role := range []string{protocol.RoleAgent, protocol.RoleUser, protocol.RoleSteer} {
			if strings.Contains(needs, "`"+role+"`") != slices.Contains(route.roles, role) {
				t.Errorf("%s %s needs %v, and its description says %q", method, route.path, route.roles, needs)
			}
		}
		delete(file.Paths[route.path], method)
	}
	for path, rest := range file.Paths {
		if delete(rest, "parameters"); len(rest) > 0 {
			t.Errorf("%s has operations that are not served", path)
		}
	}
}
