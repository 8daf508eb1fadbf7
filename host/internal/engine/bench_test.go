package engine

import (
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"github.com/chatplan/chatplan/host/internal/hosttest"
	"github.com/chatplan/chatplan/host/internal/protocol"
	"github.com/chatplan/chatplan/plan"
)

// timedChat is one chat on an engine of its own. It adds up the time that the engine's function takes.
type timedChat struct {
	engine *Engine
	head   []byte
	step   string
	spent  time.Duration
}

func (c *timedChat) call(b *testing.B, tool, args string) {
	b.Helper()
	request := Request{Chat: "c", Head: c.head, Command: protocol.Command{Kind: "call", Tool: tool, Args: args}}
	text := hosttest.Must(request.encode(c.engine.idleBytes))
	began := time.Now()
	text, err := c.engine.call(c.engine.slots[0], text, nil)
	c.spent += time.Since(began)

	reply := hosttest.Must(decodeReply(hosttest.Must(text, err)))
	var result plan.Result
	if err := json.Unmarshal(reply.Outcome.Result, &result); err != nil || reply.Change == nil {
		b.Fatalf("nothing changed: %s", text)
	}
	c.head, c.step = reply.Change.NewHead, result.Item.ID
}

// BenchmarkFunction is the engine's share of package host's BenchmarkCall: from the request's text to the reply's.
func BenchmarkFunction(b *testing.B) {
	const callsATurn = 100
	chats := map[string]*timedChat{"new": {engine: Native(1)}, "open": {engine: open(b, DefaultMemoryLimit)}}
	for _, c := range chats {
		for i := range 20 {
			c.call(b, "todo_add", fmt.Sprintf(`{"group":"Task %d","title":"Step %d"}`, i/5, i))
		}
		c.spent = 0
	}
	for b.Loop() {
		for _, c := range chats {
			for i := range callsATurn {
				c.call(b, "todo_update", `{"id":"`+c.step+`","status":"`+[]string{"in_progress", "pending"}[i%2]+`"}`)
			}
		}
	}
	for way, c := range chats {
		b.ReportMetric(c.spent.Seconds()*1e6/float64(b.N*callsATurn), way+"-µs")
	}
}
