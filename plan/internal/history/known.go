package history

import (
	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
)

// KnownItem is an item as the agent knows it, for a fork to take the untold edits along.
type KnownItem struct {
	id string
	as record.Earlier
}

// Fields reads and writes the entry.
func (k *KnownItem) Fields(c *json.Codec) {
	c.Text("id", &k.id)
	k.as.Fields(c)
}

// Known gives the items with untold edits.
func (h *History) Known() (items []*KnownItem) {
	for _, id := range h.untold.IDs() {
		items = append(items, &KnownItem{id, *h.untold.Rows[id]})
	}
	return items
}

// SetKnown makes these the untold edits, as far as the plan has the items.
func (h *History) SetKnown(items []*KnownItem) {
	h.untold.Clear()
	for _, k := range items {
		if h.tree.Node(k.id) != nil {
			h.setKnown(k.id, &k.as)
		}
	}
}
