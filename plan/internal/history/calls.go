package history

import (
	"strconv"

	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
)

// keptCalls is the number of slots in the ring of remembered calls.
const keptCalls = 256

// call is a successful command that had a call id.
type call struct {
	n int
	// id is a hash of the call id, and what a hash of the command and its arguments.
	id, what string
	result   string
}

func (r *call) Fields(c *json.Codec) {
	c.Int("n", &r.n)
	c.Text("id", &r.id)
	c.Text("what", &r.what)
	c.Text("result", &r.result)
}

type callsByID struct {
	slots map[string]string
	bytes int
}

func (m *callsByID) index(slot string, old, now *call) {
	if old != nil {
		m.bytes -= len(old.result)
		if m.slots[old.id] == slot {
			delete(m.slots, old.id)
		}
	}
	if now != nil {
		m.slots[now.id] = slot
		m.bytes += len(now.result)
	}
}

// Once runs the running command, unless it repeats a remembered one (M8). args is a hash of its arguments.
func (h *History) Once(args uint64, run func() (record.Result, *record.Refusal)) (record.Result, *record.Refusal) {
	request := &h.ledger.Request
	this := h.thisCall(request.Kind, args)
	if result, n := h.recall(this); n > 0 {
		return result, nil
	}
	result, refusal := run()
	if refusal == nil {
		h.remember(this, &result)
	}
	if request.Tool != "" {
		h.ledger.Head.LastNews = 0
	}
	return result, refusal
}

// NewsOnce is Once for a command that only takes the news. That is given again only if nothing else has
// happened since, as the rest of the answer is fresh (N3).
func (h *History) NewsOnce(args uint64, take func() record.Result) record.Result {
	head, this := &h.ledger.Head, h.thisCall("news", args)
	if news, n := h.recall(this); n > 0 && n == head.LastNews {
		return news
	}
	news := take()
	head.LastNews = 0
	if len(news.Hints) == 0 {
		h.remember(this, nil)
	} else if this != nil {
		h.remember(this, &news)
		head.LastNews = head.Calls
	}
	return news
}

// thisCall gives nil if the running command has no call id. An id is one agent's.
func (h *History) thisCall(kind string, args uint64) *call {
	request := &h.ledger.Request
	if request.CallID == "" {
		return nil
	}
	id := record.Hash(request.CallID)
	if request.Agent != "" {
		id = record.Hash(request.CallID, request.Agent)
	}
	return &call{id: record.Token(id), what: record.Token(record.Hash(kind, request.Tool, record.Token(args)))}
}

// recall gives the result and the number of the remembered call that this one repeats, or 0.
func (h *History) recall(this *call) (result record.Result, n int) {
	if this == nil {
		return result, 0
	}
	known := h.calls.Rows[h.callsBy.slots[this.id]]
	if known == nil || known.what != this.what || known.n <= h.ledger.Head.Forgotten || json.Read(known.result, record.MaxDepth, &result) != nil {
		return result, 0
	}
	return result, known.n
}

// remember forgets any earlier call with the same id, and keeps this one unless the result is nil.
func (h *History) remember(this *call, result *record.Result) {
	if this == nil {
		return
	}
	h.calls.Set(h.callsBy.slots[this.id], nil)
	if result != nil {
		h.ledger.Head.Calls++
		this.n, this.result = h.ledger.Head.Calls, json.Encode(result)
		h.calls.Set(strconv.Itoa(this.n%keptCalls), this)
	}
}
