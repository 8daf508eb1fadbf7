package plan

import (
	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/lease"
)

// leases runs package lease for a host that is not written in Go. It has nothing to do with the plan that it
// is run on. web/src/engine/protocol.ts describes its arguments and its output.
func (p *Plan) leases(a *answer) *record.Refusal {
	args, refusal := p.ledger.Request.StrictArgs()
	if refusal != nil {
		return refusal
	}
	var running, writes []lease.Lease
	var frame, body string
	if fault := json.Decode(args, json.Func(func(c *json.Codec) {
		leasesField(c, "stored", &running)
		c.Text("frame", &frame)
		c.Text("report", &body)
	})); fault != nil {
		return record.Refuse(record.CodeInvalid, "The leases cannot be read: "+fault.String()+".")
	}

	var report lease.Report
	if frame != "" {
		report, refusal = lease.ReadFrame(frame)
	} else if body != "" {
		report, refusal = lease.ReadReport(body)
	}
	now := int64(p.ledger.Request.Now)
	if report.Activity != "" {
		running, writes = lease.Apply(running, report, now)
	}
	summary := lease.Summarize(running, now)
	a.output = json.Encode(json.Func(func(c *json.Codec) {
		if report.N > 0 {
			c.Text("answer", new(summary.Frame(now, report.N)))
		}
		c.Always = true
		c.Text("frame", new(summary.Frame(now, 0)))
		c.Bool("idle", new(summary.IsIdle()))
		leasesField(c, "writes", &writes)
	}))
	return refusal
}

func leasesField(c *json.Codec, name string, field *[]lease.Lease) {
	c.List(name, len(*field), func(i int) json.Shape {
		if c.Reading() {
			*field = append(*field, lease.Lease{})
		}
		return (*leaseShape)(&(*field)[i])
	})
}

type leaseShape lease.Lease

func (l *leaseShape) Fields(c *json.Codec) {
	expires := int(l.Expires)
	c.Always = true
	c.Text("agent", &l.Agent)
	c.Text("activity", &l.Activity)
	c.Int("expires", &expires)
	l.Expires = int64(expires)
}
