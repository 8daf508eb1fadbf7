package main

import (
	"database/sql"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chatplan/chatplan/host/internal/hosttest"
)

// startFloor serves a handler that only commits its body as one row, as durably as the server does.
func startFloor(b *testing.B) (url string) {
	b.Helper()
	db := hosttest.Must(sql.Open("sqlite", filepath.Join(b.TempDir(), "floor.db")+
		"?_pragma=journal_mode(wal)&_pragma=synchronous(full)&_pragma=fullfsync(1)"))
	db.SetMaxOpenConns(1)
	hosttest.Must(db.ExecContext(b.Context(), `CREATE TABLE rows (body TEXT)`))
	insert := hosttest.Must(db.PrepareContext(b.Context(), `INSERT INTO rows VALUES (?)`))
	floor := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		hosttest.Must(insert.Exec(string(hosttest.Must(io.ReadAll(r.Body))))) //nolint:noctx // A context would slow the floor.
		hosttest.Must(io.WriteString(w, `{"ok":true}`))
	}))
	b.Cleanup(func() {
		floor.Close()
		_ = db.Close()
	})
	return floor.URL
}

// agent starts and pauses one of the 20 steps of its own chat, each time under a new call id.
type agent struct {
	chat

	step  string
	calls int
}

func newAgent(c chat) *agent {
	a := &agent{chat: c}
	for i := range 20 {
		a.step = c.post("/tools/todo_add", fmt.Sprintf(`{"group":"Task %d","title":"Step %d"}`, i/5, i)).Item.ID
	}
	return a
}

func (a *agent) call() {
	a.calls++
	body := `{"id":"` + a.step + `","status":"` + [2]string{"pending", "in_progress"}[a.calls%2] + `"}`
	got := a.send(a.request("POST", "/tools/todo_update", body, "Idempotency-Key", "call-"+strconv.Itoa(a.calls)))
	if got.body[:10] != `{"ok":true` {
		a.Error(got.body)
	}
}

// race has every agent make some calls, and says how long they took together.
func race(agents []*agent, calls int) time.Duration {
	began := time.Now()
	var running sync.WaitGroup
	for _, a := range agents {
		running.Go(func() {
			for range calls {
				a.call()
			}
		})
	}
	running.Wait()
	return time.Since(began)
}

// BenchmarkToolCall sends the same requests to the server and to the floor in turns. Its of-floor is the
// server's throughput as a share of the floor's.
func BenchmarkToolCall(b *testing.B) {
	const callsATurn, rememberedCalls = 25, 300
	for _, clients := range []int{1, 16} {
		b.Run(fmt.Sprint("clients=", clients), func(b *testing.B) {
			r, floorURL := start(b, b.TempDir()), startFloor(b)
			var served, floor []*agent
			for i := range clients {
				a := newAgent(r.chat(fmt.Sprint("chat-", i)))
				served, floor = append(served, a), append(floor, &agent{chat: chat{r, floorURL, a.token}, step: a.step})
			}
			// From here on each call also makes the engine forget an old one, and both logs are reused.
			race(served, rememberedCalls)
			race(floor, 1500/clients)
			var servedTime, floorTime time.Duration
			for b.Loop() {
				servedTime += race(served, callsATurn)
				floorTime += race(floor, callsATurn)
			}
			calls := float64(b.N * callsATurn * clients)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(calls/servedTime.Seconds(), "calls/s")
			b.ReportMetric(calls/floorTime.Seconds(), "floor-calls/s")
			b.ReportMetric(floorTime.Seconds()/servedTime.Seconds(), "of-floor")
		})
	}
}

func liveBytes() float64 {
	runtime.GC()
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc + stats.StackInuse)
}

// BenchmarkSockets times a call until the last of a chat's 1,000 sockets has read its frame. The clients
// are in this process, so they count in both the time and the memory.
func BenchmarkSockets(b *testing.B) {
	const sockets = 1000
	r := start(b, b.TempDir())
	a := newAgent(r.chat("c"))
	before := liveBytes()
	peers := make([]peer, sockets)
	for i := range peers {
		peers[i] = a.dial()
		peers[i].say(hello)
		peers[i].expect(state)
	}
	perSocket := (liveBytes() - before) / sockets
	for b.Loop() {
		a.call()
		for _, p := range peers {
			p.expect(delta)
		}
	}
	b.ReportMetric(perSocket/1024, "KiB/socket")
}

// BenchmarkPostgres times a tool call to a server that holds the plan, to one that another server has overtaken,
// and to one that is new to the chat. The two sizes take turns.
func BenchmarkPostgres(b *testing.B) {
	const callsATurn, overtakenCalls, rememberedCalls = 20, 20, 300
	database := hosttest.StartPostgres(b).CreateDatabase()
	first, second := startOn(b, "", database), startOn(b, "", database)
	sizes := []*struct {
		items                            int
		agent                            *agent
		warmTime, newTime, overtakenTime time.Duration
	}{{items: 20}, {items: 2000}}
	for _, size := range sizes {
		c := first.chat(fmt.Sprint("chat-", size.items))
		if size.items > 20 {
			c.post("/import", strings.Repeat("- [ ] One of the user's items\n", size.items-20))
		}
		size.agent = newAgent(c)
		race([]*agent{size.agent}, rememberedCalls)
	}
	for b.Loop() {
		for _, size := range sizes {
			size.warmTime += race([]*agent{size.agent}, callsATurn)
		}
	}
	// These come last, since the engine would collect the garbage of a load during the warm calls.
	for i := range 1 + overtakenCalls {
		for _, size := range sizes {
			size.agent.chat = [2]*rig{second, first}[i%2].chat(fmt.Sprint("chat-", size.items))
			if took := race([]*agent{size.agent}, 1); i == 0 {
				size.newTime = took
			} else {
				size.overtakenTime += took
			}
		}
	}
	b.ReportMetric(0, "ns/op")
	for _, size := range sizes {
		b.ReportMetric(size.warmTime.Seconds()*1000/float64(b.N*callsATurn), fmt.Sprint("warm-ms/", size.items))
		b.ReportMetric(size.overtakenTime.Seconds()*1000/overtakenCalls, fmt.Sprint("overtaken-ms/", size.items))
		b.ReportMetric(size.newTime.Seconds()*1000, fmt.Sprint("new-ms/", size.items))
	}
}
