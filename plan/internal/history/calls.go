package history

import (
	"strconv"

	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/text"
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

func olderCall(a, b *call) int { return a.n - b.n }

// shortened keeps what stops a retry from applying again, with the start of the result and its item's id.
func (r *call) shortened() *call {
	var result record.Result
	if len(r.result) < shortResult || json.Read(r.result, record.MaxDepth, &result) != nil {
		return r
	}
	result.Text, result.Hints = abridged(result.Text), result.Hints[:min(len(result.Hints), 1)]
	if item := result.Item; item != nil {
		item.Content = record.Content{Title: item.Title, Status: item.Status, Origin: item.Origin}
	}
	return &call{r.n, r.id, r.what, json.Encode(&result)}
}

// shortResult is the length of a result that is not worth shortening.
const shortResult = 1000

// abridged gives the start of a long text that is kept for a retry.
func abridged(told string) string {
	if !text.Longer(told, 200) {
		return told
	}
	return text.Head(told, 80) + "… The rest was not kept. todo_list shows the plan."
}

// callsByID holds the slot of each remembered call.
type callsByID map[string]string

func (m callsByID) index(slot string, old, now *call) {
	if old != nil && m[old.id] == slot {
		delete(m, old.id)
	}
	if now != nil {
		m[now.id] = slot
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
	known := h.calls.Rows[h.callsBy[this.id]]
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
	h.calls.Set(h.callsBy[this.id], nil)
	if result != nil {
		h.ledger.Head.Calls++
		this.n, this.result = h.ledger.Head.Calls, json.Encode(result)
		h.calls.Set(strconv.Itoa(this.n%keptCalls), this)
	}
}
