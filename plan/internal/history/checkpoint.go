package history

import (
	"strconv"

	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/text"
)

const keptCheckpoints = 100

// checkpoint holds no copy: a node's first change after the newest checkpoint saves what it was, so the
// node at a checkpoint is its first save from there on, or else the node as it is.
type checkpoint struct {
	n       int
	key, at string
}

func (cp *checkpoint) Fields(c *json.Codec) {
	c.Int("n", &cp.n)
	c.Text("name", &cp.key)
	c.Text("at", &cp.at)
}

func (cp *checkpoint) id() string { return strconv.Itoa(cp.n) }

// Checkpoint names the present state. Its argument is key.
func (h *History) Checkpoint(args json.Value) (record.Result, *record.Refusal) {
	key, refusal := readKey(args)
	if refusal != nil {
		return record.Result{}, refusal
	}
	h.checkpoint(key)
	return madeCheckpoint(key), nil
}

func madeCheckpoint(key string) record.Result {
	return record.Result{Text: "Made the checkpoint " + text.Excerpt(key) + "."}
}

func (h *History) checkpoint(key string) {
	if namesake := h.checkpointNamed(key); namesake != nil {
		h.forget(namesake)
	}
	h.ledger.Head.LastCheckpoint++
	made := &checkpoint{h.ledger.Head.LastCheckpoint, key, h.ledger.At}
	h.checkpoints.Set(made.id(), made)
	if len(h.checkpoints.Rows) > keptCheckpoints {
		h.forget(h.checkpointAfter(0))
	}
}

// Rewind goes back to a checkpoint. Its argument is key.
func (h *History) Rewind(args json.Value) (record.Result, *record.Refusal) {
	key, refusal := readKey(args)
	if refusal == nil {
		refusal = h.RewindTo("key", key)
	}
	return wentBackTo(key), refusal
}

func wentBackTo(key string) record.Result {
	return record.Result{Text: "Went back to the checkpoint " + text.Excerpt(key) + "."}
}

func readKey(args json.Value) (key string, refusal *record.Refusal) {
	if json.Decode(args, json.Func(func(c *json.Codec) { c.Text("key", &key) })) != nil {
		key = ""
	}
	return key, checkKey(key)
}

func checkKey(key string) *record.Refusal {
	if key == "" {
		return record.RefuseField(record.CodeInvalid, "key", "A checkpoint's key must be text, such as a message id.")
	}
	if text.Longer(key, record.MaxTitle) {
		return record.OverLimit("key", "The key", record.MaxTitle, "characters")
	}
	return nil
}

func (h *History) checkpointNamed(key string) *checkpoint {
	for _, cp := range h.checkpoints.Rows {
		if cp.key == key {
			return cp
		}
	}
	return nil
}

// checkpointAfter gives the oldest one above n, and checkpointBefore the newest below it. Either may be nil.
func (h *History) checkpointAfter(n int) (found *checkpoint) {
	for _, cp := range h.checkpoints.Rows {
		if cp.n > n && (found == nil || cp.n < found.n) {
			found = cp
		}
	}
	return found
}

func (h *History) checkpointBefore(n int) (found *checkpoint) {
	for _, cp := range h.checkpoints.Rows {
		if cp.n < n && (found == nil || cp.n > found.n) {
			found = cp
		}
	}
	return found
}

// forget hands a checkpoint's saves to the one before it, which relied on them.
func (h *History) forget(cp *checkpoint) {
	previous, saves := h.checkpointBefore(cp.n), h.savesBy[cp.id()]
	for _, id := range sortedIDs(saves) {
		if previous != nil && h.savesBy[previous.id()][id] == nil {
			h.saves.Set(previous.id()+"/"+id, saves[id])
		}
		h.saves.Set(cp.id()+"/"+id, nil)
	}
	h.checkpoints.Set(cp.id(), nil)
}
