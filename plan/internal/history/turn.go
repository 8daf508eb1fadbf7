package history

import (
	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
)

// BeginTurn is Rewind if the key is known, and else Checkpoint.
func (h *History) BeginTurn(args json.Value) (record.Result, *record.Refusal) {
	turn := &h.ledger.Head.Turn
	if key, _ := readKey(args); h.checkpointNamed(key) != nil {
		turn.Review = false
		return h.Rewind(args)
	}
	*turn = record.Turn{}
	return h.Checkpoint(args)
}

// BeginReview is BeginTurn for a turn whose plan the user is to approve first.
func (h *History) BeginReview(args json.Value) (record.Result, *record.Refusal) {
	result, refusal := h.BeginTurn(args)
	h.ledger.Head.Turn.Review = true
	return result, refusal
}

// UnderReview reports whether a group is to be held if the agent adds a step to it (S11).
func (h *History) UnderReview(group string) bool {
	turn := &h.ledger.Head.Turn
	return turn.Review && !turn.Approved.Has(group)
}

// TakeUp notes that the calling agent has worked on an item in this turn, or heard of it. For a step that
// takes in its whole group.
func (h *History) TakeUp(n *record.Node) {
	id := n.Group
	if n.Kind == record.Own {
		id = n.ID
	}
	remember(&h.ledger.Head.Turn.Concerns, h.concern(id))
}

// TookUp reports whether the calling agent has taken up a group, or an item of the user's, in this turn.
func (h *History) TookUp(id string) bool { return h.ledger.Head.Turn.Concerns.Has(h.concern(id)) }

func (h *History) concern(id string) string {
	if agent := h.ledger.Request.Agent; agent != "" {
		return id + "/" + agentKey(agent)
	}
	return id
}

// restartTurn forgets what a rewind has taken back.
func (h *History) restartTurn() {
	turn := &h.ledger.Head.Turn
	turn.Approved, turn.Concerns = nil, nil
	h.unheard.Clear()
}

// noticeInTurn notes that the user has approved a group, or removed one whole.
func (h *History) noticeInTurn(old, now *record.Node) {
	switch turn := &h.ledger.Head.Turn; {
	case old == nil || now == nil:
	case now.Kind == record.Group && old.Held && !now.Held && turn.Review:
		remember(&turn.Approved, now.ID)
	case old.Live() && now.WithGroup:
		remember(&turn.Repeatable, now.Group)
	}
}

func remember(names *record.Names, name string) { *names = names.With(name).Newest(record.KeptInTurn) }
