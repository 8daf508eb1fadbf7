package protocol

import (
	"encoding/json"
	"time"
)

// The activities.
const (
	Idle    = "idle"
	Working = "working"
	Waiting = "waiting"
)

const (
	// ShortLease is how long a lease lasts unless its report says otherwise.
	ShortLease = 30 * time.Second
	// LongestLease caps a report's TTL.
	LongestLease = 24 * time.Hour
	// MaxReport is the most bytes in a report.
	MaxReport = 1024
)

// Report starts, renews or ends one agent's lease.
type Report struct {
	Activity string `json:"activity"`
	// Agent is empty for the lead.
	Agent string `json:"agent,omitempty"`
	// TTL is in milliseconds, and only for Waiting. Zero stands for ShortLease.
	TTL int64 `json:"ttl,omitempty"`
	// N is a frame's request for an answer, which repeats it.
	N json.Number `json:"-"`
}

// Lasts says how long the lease lasts.
func (r Report) Lasts() time.Duration {
	if r.TTL == 0 {
		return ShortLease
	}
	return time.Duration(r.TTL) * time.Millisecond
}

// ParseReport reads a request's body or a frame.
func ParseReport(text []byte) (Report, *Error) {
	var wire struct {
		Activity string      `json:"activity"`
		Agent    *string     `json:"agent"`
		TTL      *int64      `json:"ttl"`
		N        json.Number `json:"n"`
	}
	if len(text) > MaxReport || json.Unmarshal(text, &wire) != nil ||
		wire.Activity != Idle && wire.Activity != Working && wire.Activity != Waiting {
		return Report{}, &Error{Invalid, `Send {"activity": "working"}, "waiting" or "idle". A ttl is a whole number.`}
	}
	report := Report{Activity: wire.Activity, N: wire.N}
	if wire.Agent != nil {
		if err := CheckAgent(*wire.Agent); err != nil {
			return Report{}, err
		}
		report.Agent = *wire.Agent
	}
	if wire.TTL != nil {
		if *wire.TTL < 1 {
			return Report{}, &Error{Invalid, "A ttl is at least one millisecond."}
		}
		if report.Activity == Waiting {
			report.TTL = min(*wire.TTL, LongestLease.Milliseconds())
		}
	}
	return report, nil
}
