package main

import (
	"io"
	"net"
	"net/http"
	"net/http/httptrace"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/chatplan/chatplan/host/internal/hosttest"
	"github.com/chatplan/chatplan/plan"
)

func TestOneServerADataFolder(t *testing.T) {
	first := start(t, t.TempDir())
	first.chat("c").post("/tools/todo_write", twoSteps)
	before := first.chat("c").get("")
	if err := withPlans(t.Context(), configFor(first.dir, io.Discard), nil); err == nil || !strings.Contains(err.Error(), "another server") {
		t.Errorf("got %v", err)
	}
	first.stop()
	after := start(t, first.dir).chat("c").get("")
	if after.body != before.body || after.header.Get("ETag") != before.header.Get("ETag") {
		t.Errorf("got %+v, want %+v", after, before)
	}
}

func TestReadsAndRefusalsStoreNothing(t *testing.T) {
	r := start(t, t.TempDir())
	c := r.chat("new")
	if got := c.get(""); got.body != `{"revision":0,"groups":[],"todos":[]}` {
		t.Errorf("got %+v", got)
	}
	c.get("/export")
	c.send(c.request("POST", "/brief", ""))
	c.send(c.request("POST", "/tools/todo_add", "{}"))
	c.send(c.request("POST", "/activity", `{"activity":"working"}`))
	if stored := r.stored(); stored != "" {
		t.Error(stored)
	}
}

func TestDeleteLeavesNoText(t *testing.T) {
	r := start(t, t.TempDir())
	c := r.chat("c")
	c.post("/tools/todo_write", twoSteps, "Idempotency-Key", "1")
	c.post("/checkpoint", `{"key":"m1"}`)
	c.post("/tools/todo_write", `{"groups":[{"title":"Ship","todos":[{"title":"Tag","status":"in_progress"}]}]}`)
	c.send(c.request("DELETE", "", ""))
	left := r.stored()
	for _, title := range []string{"Ship", "Build", "Tag"} {
		if strings.Contains(left, title) {
			t.Errorf("%s is left in %s", title, left)
		}
	}
}

func TestFailedCommitIsNeitherAcknowledgedNorBroadcast(t *testing.T) {
	r := start(t, t.TempDir())
	c := r.chat("c")
	c.post("/tools/todo_write", twoSteps)
	watcher, before := c.join(), c.get("").body

	mend := r.breakStorage()
	got := c.send(c.request("POST", "/user/add", `{"title":"Mine"}`))
	if got.status != 503 || c.get("").body != before {
		t.Errorf("got %+v", got)
	}
	watcher.expectNothing()

	mend()
	c.post("/user/add", `{"title":"Mine"}`)
	watcher.expect(delta)
}

func TestBackupOfARunningServerRestores(t *testing.T) {
	r, restored := start(t, t.TempDir()), t.TempDir()
	r.chat("c").post("/tools/todo_write", twoSteps)
	r.exec(`VACUUM INTO '` + filepath.Join(restored, databaseFile) + `'`)
	if got, want := start(t, restored).chat("c").get("").body, r.chat("c").get("").body; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestLogsHoldNoTokenOrPlanText(t *testing.T) {
	r := start(t, t.TempDir())
	c := r.chat("c")
	c.post("/user/add", `{"title":"PRIVATE"}`, "Idempotency-Key", "PRIVATE")
	c.send(c.request("POST", "/tools/PRIVATE?PRIVATE", "PRIVATE"))
	c.get("/PRIVATE")
	p := c.dial()
	p.say("PRIVATE")
	p.expectClose(4400)
	r.exec(`UPDATE records SET value = replace(value, '"stamp":"', '"stamp":"x') WHERE key = 'head'`)
	r.exec(`UPDATE records SET value = substr(value, 1, length(value) - 1) WHERE key LIKE 'node/%'`)
	if got := c.get(""); got.status != 500 {
		t.Errorf("a damaged plan gave %+v", got)
	}
	r.stop()

	log := string(hosttest.Must(os.ReadFile(r.logFile)))
	if signature := c.token[strings.LastIndex(c.token, "."):]; strings.Contains(log, "PRIVATE") || strings.Contains(log, signature) {
		t.Error(log)
	}
	for _, piece := range []string{`"route":"/v1/chats/{chat}/user/add","status":200`, `"status":101`, `"code":4400`, `"code":"damaged"`} {
		if !strings.Contains(log, piece) {
			t.Errorf("no %s in %s", piece, log)
		}
	}
}

func TestShutdownFinishesRequestsAndClosesSockets(t *testing.T) {
	r := start(t, t.TempDir())
	c := r.chat("c")
	watcher := r.chat("other").join()

	// The server asks for the body only once its handler is reading.
	body, writer := io.Pipe()
	reading := make(chan struct{})
	request := c.request("POST", "/user/add", "", "Expect", "100-continue")
	request = request.WithContext(httptrace.WithClientTrace(t.Context(), &httptrace.ClientTrace{Got100Continue: func() { close(reading) }}))
	request.Body, request.ContentLength = body, -1
	answered := make(chan reply)
	go func() { answered <- r.send(request) }()
	<-reading

	go r.stop()
	eventually(t, "the server stops listening", func() bool {
		conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", strings.TrimPrefix(r.url, "http://"))
		return err != nil || conn.Close() != nil
	})
	hosttest.Must(io.WriteString(writer, `{"title":"Late"}`))
	_ = writer.Close()
	if got := <-answered; got.status != http.StatusOK {
		t.Errorf("got %+v", got)
	}
	watcher.expectClose(websocket.StatusGoingAway)
	r.stop()
	if lane := parse[plan.Snapshot](start(t, r.dir).chat("c").get("").body).Todos; len(lane) != 1 {
		t.Errorf("got %+v", lane)
	}
}
