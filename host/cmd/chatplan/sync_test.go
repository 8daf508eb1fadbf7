package main

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/chatplan/chatplan/host/internal/protocol"
	"github.com/chatplan/chatplan/host/internal/routes"
	"github.com/chatplan/chatplan/plan"
)

const (
	hello   = `{"type":"hello","format":3,"client":"device","secret":"hidden"}`
	ack     = `{"type":"ack"`
	state   = `{"type":"state"`
	delta   = `{"type":"delta"`
	working = `{"type":"activity","format":3,"activity":"working"}`
)

// push adds the user's item "Mine" as the client's first change. It greets first, to learn the position.
func (p peer) push() {
	p.Helper()
	p.say(hello)
	at := parse[struct {
		Epoch, Tag string
		Version    int
	}](p.expect(state))
	p.say(fmt.Sprintf(`{"type":"push","format":3,"epoch":%q,"version":%d,"tag":%q,"client":"device","secret":"hidden",
		"changes":[{"seq":1,"actor":"user","at":"2026-01-02T03:04:05.000Z","ops":[{"op":"create","id":"mine01","title":"Mine"}]}]}`,
		at.Epoch, at.Version, at.Tag))
}

func TestPushIsAcknowledgedAndPassedOnOnlyOnceStored(t *testing.T) {
	r := start(t, t.TempDir())
	c := r.chat("c")
	c.post("/tools/todo_write", twoSteps)
	watcher, sender := c.join(), c.join()
	mend := r.breakStorage()
	sender.push()
	sender.expectClose(websocket.StatusInternalError)
	watcher.expectNothing()

	mend()
	sender = c.join()
	sender.push()
	sender.expect(ack)
	sender.expectNothing()
	if frame := watcher.expect(delta); !strings.Contains(frame, "Mine") {
		t.Errorf("got %s", frame)
	}
}

func TestFramesComeInTheOrderOfTheCommits(t *testing.T) {
	const writers, each = 4, 25
	r := start(t, t.TempDir())
	c := r.chat("c")
	c.post("/tools/todo_write", twoSteps)
	watcher, stranger := c.join(), r.chat("other").join()
	var running sync.WaitGroup
	defer running.Wait()
	for writer := range writers {
		running.Go(func() {
			for i := range each {
				c.post("/user/add", fmt.Sprintf(`{"title":"%d %d"}`, writer, i))
			}
		})
	}
	// Answers share the order: a state that overtook a delta, or fell behind one, would show here.
	last := 0
	for deltas := 0; deltas < writers*each; {
		frame := parse[struct {
			Type    string
			Version int
		}](watcher.expect("{"))
		want := last
		if frame.Type == "delta" {
			deltas, want = deltas+1, last+1
			watcher.say(hello)
		}
		if frame.Version == 0 || last != 0 && frame.Version != want {
			t.Fatalf("%+v came after version %d", frame, last)
		}
		last = frame.Version
	}
	stranger.expectNothing()
}

func TestBadFramesCloseTheSocket(t *testing.T) {
	r := start(t, t.TempDir())
	c := r.chat("c")
	for frame, code := range map[string]websocket.StatusCode{
		"":                            4400,
		"{":                           4400,
		"\xff":                        4400,
		`{"type":"dance","format":3}`: 4400,
		`{"type":"activity","format":3,"activity":"dance"}`: 4400,
		`{"type":"activity","activity":"idle"}`:             4426,
		strings.Replace(hello, "3", "2", 1):                 4426,
		strings.Replace(hello, "3", "99", 1):                4426,
		strings.Repeat(" ", plan.MaxFrame+1):                websocket.StatusMessageTooBig,
	} {
		p := c.dial()
		p.say(frame)
		p.expectClose(code)
	}
	p := c.dial()
	if err := p.conn.Write(t.Context(), websocket.MessageBinary, []byte(hello)); err != nil {
		t.Fatal(err)
	}
	p.expectClose(4400)
	eventually(t, "the server forgets the chat", func() bool { return len(r.chats.Listened()) == 0 })
}

func TestSocketDoesNotOutliveItsToken(t *testing.T) {
	r := start(t, t.TempDir())
	r.holding(routes.Grant{Chat: "c", Roles: []string{protocol.RoleRead}, Expires: time.Now().Add(1500 * time.Millisecond)}).dial().expectClose(4408)
}

func TestActivityReachesTheOtherSockets(t *testing.T) {
	r := start(t, t.TempDir())
	agent, user := r.chat("c", protocol.RoleAgent).join(), r.chat("c", protocol.RoleUser).join()
	user.say(working)
	user.expectNothing()
	agent.expectNothing()

	agent.say(working)
	user.expect(`{"type":"activity","format":3,"activity":"working"`)
	agent.expectNothing()
	late := parse[struct {
		Activity string
		TTL      int64
	}](r.chat("c", protocol.RoleRead).dial().expect(`{"type":"activity"`))
	if late.Activity != "working" || late.TTL <= 0 || late.TTL > 30_000 {
		t.Errorf("got %+v", late)
	}

	c := r.chat("c")
	c.send(c.request("POST", "/activity", `{"activity":"idle"}`))
	user.expect(`{"type":"activity","format":3,"activity":"idle"}`)
	c.join()
}

func TestADamagedChatHasACloseCodeOfItsOwn(t *testing.T) {
	r := start(t, t.TempDir())
	c := r.chat("c")
	c.post("/tools/todo_write", twoSteps)
	r.exec(`UPDATE records SET value = '{' WHERE key = 'head'`)
	p := c.dial()
	p.say(hello)
	p.expectClose(4500)
	if got := c.send(c.request("POST", "/sync", hello)); got.status != 500 || !strings.Contains(got.body, `"damaged"`) {
		t.Errorf("got %+v", got)
	}
}

func TestAnUpgradeThatFailsLeavesNothingBehind(t *testing.T) {
	r := start(t, t.TempDir())
	c := r.chat("c")
	c.send(c.request("POST", "/activity", working))
	got := c.send(c.request("GET", "/sync", "", "Upgrade", "websocket", "Sec-WebSocket-Protocol", "chatplan.v1"))
	if got.status < 400 {
		t.Errorf("got %+v", got)
	}
	eventually(t, "the server forgets the chat", func() bool { return len(r.chats.Listened()) == 0 })
}
