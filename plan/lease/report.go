package lease

import (
	"strconv"

	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/text"
)

// MaxReport is the most bytes in a report.
const MaxReport = 1024

const frameType = "activity"

// Refusal has the code "invalid_argument", or "outdated" for a frame of another version.
type Refusal = record.Refusal

// Report starts, renews or ends one agent's lease.
type Report struct {
	Activity string `json:"activity"`
	// Agent is empty for the lead.
	Agent string `json:"agent,omitempty"`
	// TTL is only for Waiting. Zero stands for Short.
	TTL int `json:"ttl,omitempty"`
	// N is a frame's request for an answer, which repeats it.
	N int `json:"-"`
}

// Lasts says how long the lease lasts.
func (r Report) Lasts() int {
	if r.TTL == 0 {
		return Short
	}
	return r.TTL
}

// ReadFrame reads a report that came as a frame of sync.
func ReadFrame(frame string) (Report, *Refusal) {
	if len(frame) <= MaxReport {
		if _, _, refusal := record.OpenFrame(frame); refusal != nil {
			return Report{}, refusal
		}
	}
	return ReadReport(frame)
}

// ReadReport reads a report that came as the body of a request.
func ReadReport(body string) (report Report, refusal *Refusal) {
	if len(body) > MaxReport {
		return Report{}, unreadable("it is over 1 KiB")
	}
	const absent = -1
	var agent *string
	ttl := absent
	fault := json.Read(body, record.MaxDepth, json.Func(func(c *json.Codec) {
		c.Text("activity", &report.Activity)
		c.OptionalText("agent", &agent)
		c.Int("ttl", &ttl)
		c.Int("n", &report.N)
		activity := report.Activity
		c.Require(activity == Working || activity == Waiting || activity == Idle, "activity", `"working", "waiting" or "idle"`)
		c.Require(agent == nil || *agent != "" && !text.Longer(*agent, record.MaxName), "agent", "1 to "+strconv.Itoa(record.MaxName)+" characters")
		c.Require(ttl != 0, "ttl", "at least one millisecond")
	}))
	if fault != nil {
		return Report{}, unreadable(fault.String())
	}
	if agent != nil {
		report.Agent = *agent
	}
	if ttl != absent && report.Activity == Waiting {
		report.TTL = min(ttl, Longest)
	}
	return report, nil
}

func unreadable(cause string) *Refusal {
	return record.Refuse(record.CodeInvalid, "The report of activity cannot be read: "+cause+".")
}
