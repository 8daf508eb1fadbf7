package history

import (
	"strconv"
	"strings"

	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/rank"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/rules"
)

// save is a node as it was at a checkpoint. Its record's id is the checkpoint's number, a slash and the
// node's id.
type save struct {
	node *record.Node
	// known is how the agent knew the node then, if the user's edits to it were untold.
	known *record.Earlier
}

func (s *save) Fields(c *json.Codec) {
	record.NodeField(c, "node", &s.node)
	c.Object("known", s.known != nil, func() json.Shape { return json.Made(&s.known) })
}

// savesByCheckpoint holds the saves by the checkpoint's number, as text, and the node's id.
type savesByCheckpoint map[string]map[string]*save

func (h *History) indexSave(key string, _, now *save) {
	m := h.savesBy
	n, id, _ := strings.Cut(key, "/")
	if now == nil {
		delete(m[n], id)
		if len(m[n]) == 0 {
			delete(m, n)
		}
		return
	}
	if m[n] == nil {
		m[n] = map[string]*save{}
	}
	m[n][id] = now
}

func sortedIDs(saves map[string]*save) []string {
	ids := make([]string, 0, len(saves))
	for id := range saves {
		ids = append(ids, id)
	}
	rank.Sort(ids, strings.Compare)
	return ids
}

// savedSince gives each node that has changed since a checkpoint as it was then.
func (h *History) savedSince(first *checkpoint) map[string]*save {
	then := map[string]*save{}
	for cp := first; cp != nil; cp = h.checkpointAfter(cp.n) {
		for id, saved := range h.savesBy[cp.id()] {
			if then[id] == nil {
				then[id] = saved
			}
		}
	}
	return then
}

// Source says where a command's changes come from, and so which checkpoints they are older than.
type Source byte

// A device that begins a turn before it has synced must not, on regenerating, take back the turns before,
// so what is Synced counts from when it was made. What is Imported is no work of the agent's at all, so it
// counts as older than any checkpoint.
const (
	MadeHere Source = iota
	Synced
	Imported
)

// ArrivedFrom says that the running command's changes have their times from a clock that now shows sent.
// Only how long ago they were made can be compared with a checkpoint.
func (h *History) ArrivedFrom(sent int) { h.clockAhead = h.ledger.Request.Now - sent }

// SaveChanged ends a command by saving what it changed.
func (h *History) SaveChanged(source Source) {
	defer func() { h.clockAhead = 0 }()
	if len(h.checkpoints.Rows) == 0 {
		return
	}
	for _, id := range h.tree.Touched() {
		h.save(id, source)
	}
	for _, id := range h.untold.Touched {
		// A second time would bring back, with the wrong value, a save that the first had found needless.
		if _, saved := h.tree.Was(id); !saved {
			h.save(id, source)
		}
	}
	for _, id := range h.tree.Touched() {
		switch last, _ := h.tree.Was(id); {
		case last == nil || h.tree.Node(id) != nil:
		case last.Kind == record.Step:
			h.saveUserSide(last)
		case last.Kind == record.Group && last.Held:
			h.saveHold(id)
		}
	}
	for h.ledger.Work() > 0 && len(h.checkpoints.Rows) > 0 && h.isOverBudget() {
		h.forget(h.checkpointAfter(0))
	}
}

// isOverBudget reports whether the checkpoints take more than the nodes leave them.
func (h *History) isOverBudget() bool {
	return min(h.tree.Bytes(), record.MaxNodeBytes)+h.checkpoints.Bytes()+h.saves.Bytes() > record.MaxRewindable
}

func (h *History) save(id string, source Source) {
	old, _ := h.tree.Was(id)
	now := h.tree.Node(id)
	cp := h.checkpoints.Rows[strconv.Itoa(h.ledger.Head.LastCheckpoint)]
	if made, earlier := madeEarlier(old, now, source); earlier {
		if made != "" {
			made = record.Shifted(made, h.clockAhead)
		}
		// A checkpoint in the future shows that this clock has been put back since, and so tells nothing.
		for cp != nil && cp.at > made && (made == "" || cp.at <= h.ledger.At) && h.savesBy[cp.id()][id] == nil {
			cp = h.checkpointBefore(cp.n)
		}
	}
	if cp == nil {
		return
	}
	key := cp.id() + "/" + id
	saved := h.saves.Rows[key]
	if saved == nil {
		known, _ := h.untold.Was(id)
		saved = &save{old, known}
	}
	if record.Same(saved.node, now) && record.SameEarlier(saved.known, h.untold.Rows[id]) {
		saved = nil
	}
	h.saves.Set(key, saved)
}

// madeEarlier tells when a change was really made, if that may be before it got here.
func madeEarlier(old, now *record.Node, source Source) (made string, earlier bool) {
	switch {
	case source == Imported:
		return "", true
	case source == MadeHere || now == nil:
		return "", false
	case old == nil:
		return now.CreatedAt, true
	}
	return now.UpdatedAt, now.UpdatedAt > old.UpdatedAt
}

// saveUserSide writes the user's side of a step whose record is going into the step's saves, which are now
// the only place where a rewind can find it.
func (h *History) saveUserSide(last *record.Node) {
	for _, key := range h.savesOf(last.ID, record.Step) {
		saved := h.saves.Rows[key]
		if !userSideDiffers(saved.node, last) {
			continue
		}
		merged := &save{rules.Rewound(saved.node, last), saved.known}
		merged.node.Group, merged.node.Rank = saved.node.Group, saved.node.Rank
		if merged.known == nil {
			merged.known = &record.Earlier{Node: saved.node}
		}
		h.saves.Set(key, merged)
	}
}

// saveHold is saveUserSide for a held group, so that it comes back held on whichever branch.
func (h *History) saveHold(group string) {
	for _, key := range h.savesOf(group, record.Group) {
		if saved := h.saves.Rows[key]; !saved.node.Held {
			held := saved.node.Copy()
			held.Held = true
			h.saves.Set(key, &save{held, saved.known})
		}
	}
}

// savesOf gives the keys of the saves that have a node.
func (h *History) savesOf(id string, kind record.Kind) (keys []string) {
	for n, saves := range h.savesBy {
		if saved := saves[id]; saved != nil && saved.node != nil && saved.node.Kind == kind {
			keys = append(keys, n+"/"+id)
		}
	}
	rank.Sort(keys, strings.Compare)
	return keys
}

func userSideDiffers(old, now *record.Node) bool {
	return old.Ticks != now.Ticks || old.Removed != now.Removed || len(UserFieldsChanged(old, now)) > 0
}
