package history

import (
	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
)

// A named agent hears only of the item that it was working on, and uses up none of the lead's news (G5).

// keptUnheard bounds the news for agents that never call again.
const keptUnheard = 100

// unheard is that item as the agent knows it. Its record's id is the agent's key.
type unheard struct{ known *record.Node }

func (u *unheard) Fields(c *json.Codec) {
	record.NodeField(c, "node", &u.known)
	c.Require(u.known != nil, "node", "an item")
}

// agentKey stands for a name where only short ASCII will do.
func agentKey(name string) string { return record.Token(record.Hash(name)) }

func (h *History) noticeForAgent(old, now *record.Node) {
	if old == nil || now == nil || old.Status != record.InProgress || old.Agent == "" {
		return
	}
	key := agentKey(old.Agent)
	stopped := now.Live() && h.tree.HoldOn(now) != nil
	if waiting := h.unheard.Rows[key]; !stopped && !userEdited(old, now) || waiting != nil && waiting.known.ID == old.ID {
		return
	}
	if len(h.unheard.Rows) >= keptUnheard {
		h.unheard.Set(h.unheard.IDs()[0], nil)
	}
	h.unheard.Set(key, &unheard{old})
}

// takeUnheard is TakeUserEdits for a named agent.
func (h *History) takeUnheard(agent string) []UserEdit {
	key := agentKey(agent)
	waiting := h.unheard.Rows[key]
	if waiting == nil {
		return nil
	}
	h.unheard.Set(key, nil)
	now := h.tree.Node(waiting.known.ID)
	if now == nil || netEffect(waiting.known, now) == "" {
		return nil
	}
	return []UserEdit{{netEffect(waiting.known, now), waiting.known, now}}
}
