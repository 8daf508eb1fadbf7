// Package lease works out what a chat's agents are doing, as "Activity" in docs/protocol.md has it. Each
// agent holds a lease on its activity, which lapses unless it is renewed.
//
// It is for hosts, which only store the leases and carry the frames. A host in Go imports it, and any other
// runs it in plan.wasm. Times are in milliseconds, and moments count from 1970.
package lease

import (
	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
)

// The activities. Only the last two have a lease.
const (
	Idle    = "idle"
	Working = "working"
	Waiting = "waiting"
)

const (
	// Short is how long a lease lasts unless its report says otherwise.
	Short = 30_000
	// Longest is the most that a report can say.
	Longest = 86_400_000
	// RenewalsPerLease is how often a lease is renewed while it lasts, so that one renewal can be lost.
	RenewalsPerLease = 3

	maxLeases = 100
)

// Lease is what one agent is doing, and until when.
type Lease struct {
	// Agent is empty for the lead.
	Agent, Activity string
	Expires         int64
}

// Apply gives the leases that run after a report, and those to store for it. Among the second, one with no
// Expires stands for deleting that agent's.
func Apply(stored []Lease, report Report, now int64) (running, writes []Lease) {
	for _, held := range stored {
		isReporters := held.Agent == report.Agent
		switch {
		case isReporters && report.Activity != Idle: // The new lease replaces it.
		case isReporters || held.Expires <= now:
			writes = append(writes, Lease{Agent: held.Agent})
		default:
			running = append(running, held)
		}
	}
	if report.Activity == Idle {
		return running, writes
	}
	for ; len(running) >= maxLeases; running = running[1:] {
		for i := range running { // The one that ends first comes to the front.
			if running[i].Expires < running[0].Expires {
				running[0], running[i] = running[i], running[0]
			}
		}
		writes = append(writes, Lease{Agent: running[0].Agent})
	}
	renewed := Lease{report.Agent, report.Activity, now + int64(report.Lasts())}
	return append(running, renewed), append(writes, renewed)
}

// Summary is what a chat's leases come to: when the last of each kind ends. The zero value is idle.
type Summary struct{ working, waiting int64 }

// Summarize passes over the leases that have lapsed.
func Summarize(leases []Lease, now int64) (s Summary) {
	for _, held := range leases {
		if held.Activity == Working {
			s.working = max(s.working, held.Expires)
		} else {
			s.waiting = max(s.waiting, held.Expires)
		}
	}
	return s.At(now)
}

// At gives what a client has made of the summary by a later moment, since it counts the time down itself.
func (s Summary) At(now int64) Summary {
	if s.working <= now {
		s.working = 0
	}
	if s.waiting <= now {
		s.waiting = 0
	}
	return s
}

// IsIdle reports whether no lease runs.
func (s Summary) IsIdle() bool { return s == Summary{} }

// Frame tells a client of the activity. It repeats n, the number of the report that it answers, unless that is 0.
func (s Summary) Frame(now int64, n int) string {
	activity, ends := Idle, now
	if s = s.At(now); s.working > 0 {
		activity, ends = Working, s.working
	} else if s.waiting > 0 {
		activity, ends = Waiting, s.waiting
	}
	return record.WriteFrame(frameType, json.Func(func(c *json.Codec) {
		c.Text("activity", &activity)
		c.Int("ttl", new(int(ends-now)))
		c.Bool("waiting", new(s.working > 0 && s.waiting > 0))
		c.Int("n", &n)
	}))
}
