// Package jsbridge is the Go end of the seam between the engine and its hosts: one JSON text in, one out,
// and all I/O left to the host. The other end, web/src/engine/protocol.ts, describes every message.
package jsbridge

import (
	"strings"

	"github.com/chatplan/chatplan/plan"
)

// version is that of the requests and replies.
const version = "1"

// Bridge answers a host's requests, and keeps the plans that were used last. It is not safe for
// concurrent use.
type Bridge struct {
	plans cache
	// do is (*plan.Plan).Do, except in the test that makes it panic.
	do func(*plan.Plan, plan.Command) plan.Outcome
}

// New makes a bridge that holds no plans.
func New() *Bridge {
	return &Bridge{plans: cache{entries: map[string]*entry{}}, do: (*plan.Plan).Do}
}

// Handle answers one request. It never panics: a fault in the engine becomes an error in the reply.
func (b *Bridge) Handle(text string) string { return b.HandleWithArgs(text, nil) }

// HandleWithArgs is Handle for a command whose arguments are a file, or are long. Inside the request they would
// have to be escaped, and read several times.
func (b *Bridge) HandleWithArgs(text string, args []byte) (reply string) {
	defer func() {
		if cause := recover(); cause != nil {
			reply = failure("engine", "The engine failed: "+describe(cause))
		}
	}()
	req, fault := readRequest(text)
	if fault != "" {
		return failure("engine", fault)
	}
	// The plan is out of the cache while it is worked on, so one that a panic left half changed is not kept.
	held := b.plans.take(req.chat)
	if req.command == "" {
		return `{"result":{"ok":true,"text":"","hints":[]}}`
	}
	var command plan.Command
	if err := command.UnmarshalJSON([]byte(req.command)); err != nil {
		return failure("engine", err.Error())
	}
	if len(args) > 0 {
		command.SetArgs(args)
	}
	if req.keys != nil {
		if outcome, ran := plan.FromHead(req.records, command); ran {
			if held != nil && outcome.Put == nil {
				b.plans.keep(req.chat, held, req.cache)
			}
			return write(outcome)
		}
	}
	p, need, err := req.catchUp(held)
	if refusal, failed := err.(*plan.Refusal); failed { //nolint:errorlint // errors.As would link reflection.
		return failure(refusal.Code, refusal.Message)
	}
	switch {
	case p == nil:
		return `{"stale":true}`
	case p.Stamp() == req.stamp:
		reply = write(b.do(p, command))
	case need != nil:
		reply = `{"stale":true,"need":["` + strings.Join(need, `","`) + `"]}`
	default:
		reply = `{"stale":true,"have":` + quote(p.Stamp()) + `}`
	}
	b.plans.keep(req.chat, p, req.cache)
	return reply
}

// catchUp gives the plan that comes nearest to the stored one, or nil if there is none to build on. need holds the
// keys of the records that would bring it there.
func (req *request) catchUp(held *plan.Plan) (p *plan.Plan, need []string, err error) {
	switch {
	case req.loads && req.since == "" && req.keys == nil:
		p, err = plan.Load(req.records)
		if err == nil && p.Stamp() != req.stamp {
			err = &plan.Refusal{Code: "damaged", Message: "The stored plan is damaged: its head is not the one that its stamp names."}
		}
		return p, nil, err
	case req.stamp == "":
		return plan.New(), nil, nil
	case held == nil || held.Stamp() == req.stamp:
	case req.keys != nil:
		need, err = held.CatchUp(req.keys, req.records)
	case req.loads && held.Stamp() == req.since:
		err = held.Reload(req.records, req.deleted)
	}
	if err != nil {
		return nil, nil, nil //nolint:nilerr // Whether the stored plan is at fault shows when all of it is loaded.
	}
	return held, need, nil
}

func write(outcome plan.Outcome) string {
	reply, _ := outcome.MarshalJSON()
	return string(reply)
}

func failure(code, message string) string {
	return `{"error":{"code":"` + code + `","message":` + quote(message) + `}}`
}

func quote(text string) string {
	return `"` + strings.Map(func(r rune) rune {
		switch {
		case r == '"':
			return '\''
		case r < ' ' || r == '\\':
			return ' '
		}
		return r
	}, text) + `"`
}

func describe(cause any) string {
	switch cause := cause.(type) {
	case error:
		return cause.Error()
	case string:
		return cause
	}
	return "an unknown cause"
}

type request struct {
	// chat is a JSON string, left as it came.
	chat, stamp, command string
	cache                int

	loads                  bool
	since                  string
	records, deleted, keys []string
}

func readRequest(text string) (req *request, fault string) {
	req, spoken := &request{cache: defaultBudget}, "none"
	ok := eachMember(text, func(name, value string) (ok bool) {
		switch name {
		case "v":
			spoken = value
		case "chat":
			req.chat = value
		case "stamp":
			req.stamp = unquote(value)
		case "command":
			req.command = value
		case "cache":
			req.cache = number(value)
		case "load":
			req.loads = true
			return eachMember(value, req.readLoad)
		}
		return true
	})
	switch {
	case !ok:
		return nil, "The request to the engine is not a JSON object."
	case spoken != version:
		return nil, "plan.wasm speaks protocol " + version + " and its host " + spoken[:min(len(spoken), 20)] +
			". Both must come from one release of chatplan."
	}
	return req, ""
}

func (req *request) readLoad(name, value string) (ok bool) {
	switch ok = true; name {
	case "since":
		req.since = unquote(value)
	case "records":
		req.records, ok = split(value, '[')
	case "deleted":
		req.deleted, ok = splitKeys(value)
	case "keys":
		req.keys, ok = splitKeys(value)
	}
	return ok
}

func splitKeys(list string) (keys []string, ok bool) {
	keys, ok = split(list, '[')
	for i, key := range keys {
		keys[i] = unquote(key)
	}
	return keys, ok
}
