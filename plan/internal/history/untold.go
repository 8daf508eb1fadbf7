package history

import "github.com/chatplan/chatplan/plan/internal/record"

// UserEdit is the net effect of what the user has done to one item or group since the agent last heard.
type UserEdit struct {
	// Hint is the code that the agent gets.
	Hint string
	// Known is the item as the agent knows it, or nil, and Now as it is.
	Known, Now *record.Node
}

// Moved reports whether the item or group has a new rank that the user gave it.
func (e UserEdit) Moved() bool { return reranked(e.Known, e.Now) || e.Known.Moves != e.Now.Moves }

// SetStatus reports whether the item's status is new to the agent, and the user's doing: by a tick, an answer, or
// a hold that paused it. Another agent may have changed it too since the lead last heard.
func (e UserEdit) SetStatus() bool {
	known, now := e.Known, e.Now
	ticked := known.TickCount != now.TickCount && now.StatusWord() == string(now.Ticked)
	paused := known.Status == record.InProgress && now.StatusWord() == string(record.Pending)
	return known.StatusWord() != now.StatusWord() && (ticked || paused)
}

// SentBack reports whether the user has sent the item back since.
func (e UserEdit) SentBack() bool {
	return e.Now.SentBack && e.Now.Open() && e.Known != nil && e.Known.TickCount != e.Now.TickCount
}

// NoticeUserEdits looks through what the running command has changed for the user's doing. It goes by the
// records alone, so it treats an edit that came by sync like one made here.
func (h *History) NoticeUserEdits() {
	pasted := h.tree.TakePasted()
	for _, id := range h.tree.Touched() {
		old, _ := h.tree.Was(id)
		now, known := h.tree.Node(id), h.untold.Rows[id]
		edited := userEdited(old, now)
		if edited {
			h.noticed, h.ledger.Head.LastNews = true, 0
		}
		h.noticeInTurn(old, now)
		h.noticeUnmade(id)
		h.noticeForAgent(old, now)
		switch {
		case now == nil && old != nil && old.Removal == 0: // Not the user's doing: what the user removes keeps its record.
			h.untold.Set(id, nil)
		case known != nil:
			h.setKnown(id, known)
		case edited:
			h.setKnown(id, &record.Earlier{Node: old, Pasted: pasted[id]})
		}
	}
}

// NoticeRefilled has the agent told that the running command has brought in work on an item which it may not
// have done. That is no edit of the user's, so it wakes nobody.
func (h *History) NoticeRefilled(id string) {
	known, _ := h.tree.Was(id)
	if earlier := h.untold.Rows[id]; earlier != nil {
		known = earlier.Node
	}
	h.ledger.Head.LastNews = 0
	h.setKnown(id, &record.Earlier{Node: known, Refilled: true})
}

// TakeNoticed ends a command, and reports whether it held any edit of the user's.
func (h *History) TakeNoticed() bool {
	noticed := h.noticed
	h.noticed = false
	return noticed
}

// TakeUserEdits gives the edits that the calling agent has yet to hear, in plan order, and counts them as told.
func (h *History) TakeUserEdits() []UserEdit {
	if agent := h.ledger.Request.Agent; agent != "" {
		return h.takeUnheard(agent)
	}
	if len(h.untold.Rows) == 0 {
		return nil
	}
	items, hints := h.untoldItems()
	h.tree.Sort(items)
	edits := make([]UserEdit, len(items))
	for i, n := range items {
		edits[i] = UserEdit{hints[n.ID], h.untold.Rows[n.ID].Node, n}
	}
	h.untold.Clear()
	h.ledger.Head.Reordered = false
	return edits
}

// Cleared reports whether the user has removed an item that the agent knew to be done.
func (e UserEdit) Cleared() bool {
	return e.Known.Live() && e.Now != nil && e.Now.Removal > 0 && !e.Known.Open() && !e.Now.Open()
}

func (h *History) isCleared(entry *record.Earlier) bool {
	return entry.Node != nil && UserEdit{Known: entry.Node, Now: h.tree.Node(entry.Node.ID)}.Cleared()
}

// lessWorthTelling puts cleared items first, which are only ever counted, and then the largest.
func (h *History) lessWorthTelling(a, b *record.Earlier) int {
	switch cleared := h.isCleared(a); {
	case cleared == h.isCleared(b):
		return b.Node.Weight() - a.Node.Weight()
	case cleared:
		return -1
	}
	return 1
}

// countCut stands a count in for an entry that does not fit the budget.
func (h *History) countCut(entry *record.Earlier) *record.Earlier {
	if head := &h.ledger.Head; h.isCleared(entry) {
		head.UntoldCleared++
	} else {
		head.UntoldCut++
	}
	return nil
}

// TakeCutEdits counts the edits that the lead has yet to hear beyond those of TakeUserEdits.
func (h *History) TakeCutEdits() (cleared, others int) {
	if head := &h.ledger.Head; h.ledger.Request.Agent == "" {
		cleared, others = head.UntoldCleared, head.UntoldCut
		head.UntoldCleared, head.UntoldCut = 0, 0
	}
	return cleared, others
}

// EditCallsForWork reports whether the lead has yet to hear that the user has added an item, approved a hold,
// answered a blocked item or sent one back. A paste does not count.
func (h *History) EditCallsForWork() bool {
	if h.ledger.Request.Agent != "" {
		return false
	}
	for id, earlier := range h.untold.Rows {
		known, now := earlier.Node, h.tree.Node(id)
		if now == nil || now.Removal > 0 || !now.Open() || earlier.Refilled || earlier.Pasted {
			continue
		}
		if known == nil || known.Held && !now.Held || known.Blocked && !now.Blocked || (UserEdit{Known: known, Now: now}).SentBack() {
			return true
		}
	}
	return h.ledger.Head.UntoldCut > 0 // Any of those may.
}

// UntoldCount counts the edits that the lead has yet to hear.
func (h *History) UntoldCount() int {
	cut := h.ledger.Head.UntoldCut + h.ledger.Head.UntoldCleared
	if !h.ledger.Head.Reordered {
		return len(h.untold.Rows) + cut
	}
	items, _ := h.untoldItems()
	return len(items) + cut
}

// UserFieldsChanged gives the fields of the user's in which two copies of a node differ, as far as that is news.
func UserFieldsChanged(old, now *record.Node) (changed []*record.Field) {
	for i := range record.Fields {
		if f := &record.Fields[i]; f.IsUsers(now) && !f.Untold && f.Differs(&old.Content, &now.Content) {
			changed = append(changed, f)
		}
	}
	return changed
}

func userEdited(old, now *record.Node) bool {
	switch {
	case now == nil:
		return false
	case old == nil:
		return now.Kind == record.Own || now.Pinned
	case old.Live() != now.Live() || old.TickCount != now.TickCount || old.Moves != now.Moves:
		return true
	case now.Held && !now.Pinned && now.Kind != record.Own: // A review held it, or it took the place of covered work.
		return false
	}
	return len(UserFieldsChanged(old, now)) > 0 || now.Kind == record.Own && old.Rank != now.Rank
}

// setKnown keeps an entry only while there is something to tell.
func (h *History) setKnown(id string, known *record.Earlier) {
	now := h.tree.Node(id)
	if known.Node == nil && now != nil && now.Kind == record.Group {
		known = &record.Earlier{Node: now.Unsteered()}
	}
	if reranked(known.Node, now) {
		h.ledger.Head.Reordered = true
	} else if hintFor(known, now) == "" {
		known = nil
	}
	h.untold.Set(id, known)
}

// hintFor is netEffect for the lead, which also hears of a refill.
func hintFor(known *record.Earlier, now *record.Node) string {
	if known.Refilled && now.Live() {
		return record.HintRefilled
	}
	return netEffect(known.Node, now)
}

// netEffect gives the code of the hint, leaving moves aside, or "".
func netEffect(known, now *record.Node) string {
	switch {
	case now != nil && now.Kind == record.Group:
		if known != nil && (known.Moves != now.Moves || len(UserFieldsChanged(known, now)) > 0) {
			return record.HintUserChanged
		}
	case !known.Live() && now.Live():
		return record.HintUserAdded
	case known.Live() && !now.Live():
		return record.HintUserRemoved
	case now.Live() && (UserEdit{Known: known, Now: now}.SetStatus() || known.Moves != now.Moves || len(UserFieldsChanged(known, now)) > 0):
		return record.HintUserChanged
	}
	return ""
}

func reranked(known, now *record.Node) bool {
	return known.Live() && now.Live() && now.Kind == record.Own && known.Rank != now.Rank
}

// moved gives the items that the user has moved past at least one other. A new rank alone is not enough:
// the item may have been moved there and back.
func (h *History) moved() map[string]bool {
	if !h.ledger.Head.Reordered {
		return nil
	}
	var order []*record.Node // The lane as it is now, each item as the agent knows it.
	for _, n := range h.tree.List("").Live() {
		if known := h.untold.Rows[n.ID]; known == nil {
			order = append(order, n)
		} else if known.Node.Live() {
			order = append(order, known.Node)
		}
	}
	moved := map[string]bool{}
	for _, direction := range [...]int{+1, -1} {
		var furthest *record.Node
		for i := range order {
			if direction < 0 {
				i = len(order) - 1 - i
			}
			if n := order[i]; furthest == nil || direction*record.BySiblingOrder(n, furthest) > 0 {
				furthest = n
			} else if reranked(n, h.tree.Node(n.ID)) {
				moved[n.ID] = true
			}
		}
	}
	return moved
}

// untoldItems gives the items with something to tell, and each one's hint code by id.
func (h *History) untoldItems() (items []*record.Node, hints map[string]string) {
	moved := h.moved()
	hints = map[string]string{}
	for id, known := range h.untold.Rows {
		n := h.tree.Node(id)
		hints[id] = hintFor(known, n)
		if hints[id] == "" && moved[id] {
			hints[id] = record.HintUserChanged
		}
		if n == nil {
			n = known.Node
		}
		if hints[id] != "" {
			items = append(items, n)
		}
	}
	return items, hints
}
