package history

import (
	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/rules"
)

// BeginTurn is BeginLeadsTurn as a command of its own. Its argument is key.
func (h *History) BeginTurn(args json.Value) (record.Result, *record.Refusal) {
	return h.begin(args, false)
}

// BeginReview is BeginTurn for a turn whose plan the user is to approve first.
func (h *History) BeginReview(args json.Value) (record.Result, *record.Refusal) {
	return h.begin(args, true)
}

func (h *History) begin(args json.Value, review bool) (record.Result, *record.Refusal) {
	key, _ := readKey(args)
	result := madeCheckpoint(key)
	if h.checkpointNamed(key) != nil {
		result = wentBackTo(key)
	}
	return result, h.BeginLeadsTurn(key, review)
}

// BeginLeadsTurn rewinds to the key if it is known, and else makes it a checkpoint.
func (h *History) BeginLeadsTurn(key string, review bool) *record.Refusal {
	if refusal := checkKey(key); refusal != nil {
		return refusal
	}
	turn := &h.ledger.Head.Turn
	if h.checkpointNamed(key) == nil {
		*turn = record.Turn{RemovedBefore: turn.Removed}
		h.forgetAnswered(nil)
		h.checkpoint(key)
	} else if refusal := h.RewindTo("key", key); refusal != nil {
		return refusal
	}
	turn.Review = review
	h.SetAgentTurn(h.NextAgentTurn())
	return nil
}

// BeginNamedTurn gives the record of a named agent's new turn, which leaves the checkpoints alone.
func (h *History) BeginNamedTurn(review bool) *AgentTurn {
	next := h.NextAgentTurn()
	next.Review = review
	if turn := &h.ledger.Head.Turn; review && !turn.Review {
		turn.Approved = nil
	}
	return next
}

// InReview reports whether the user is to approve what the calling agent lays out.
func (h *History) InReview() bool { return h.ledger.Head.Turn.Review || h.AgentTurn().Review }

// UnderReview reports whether a group is to be held if the agent adds a step to it (S11).
func (h *History) UnderReview(group string) bool {
	return h.InReview() && !h.ledger.Head.Turn.Approved.Has(group)
}

// hasTurns reports whether the app has ever begun a turn, or made a checkpoint.
func (h *History) hasTurns() bool { return h.ledger.Head.LastCheckpoint > 0 }

// NoteMade notes that an agent has made a group. Until a turn has begun, no group is an earlier turn's.
func (h *History) NoteMade(group string) {
	if h.hasTurns() {
		remember(&h.ledger.Head.Turn.Made, group)
	}
}

// RecentlyRemoved gives the open steps that the user has removed in this turn or the last, newest first.
func (h *History) RecentlyRemoved() (steps []*record.Node) {
	turn := &h.ledger.Head.Turn
	ids := turn.RemovedBefore.With(turn.Removed...)
	for i := len(ids) - 1; i >= 0; i-- {
		if step := h.tree.Node(ids[i]); step != nil && step.Barred {
			steps = append(steps, step)
		}
	}
	return steps
}

// RemovedInTurn reports whether the user has removed a step since this turn began.
func (h *History) RemovedInTurn(step *record.Node) bool {
	removed := h.ledger.Head.Turn.Removed
	return h.hasTurns() && (removed.Has(step.ID) || removed.Has(step.Group))
}

// TakeUp notes that the calling agent has worked on an item in this turn, or heard of it. For a step that
// takes in its whole group.
func (h *History) TakeUp(n *record.Node) {
	remember(&h.ledger.Head.Turn.Concerns, h.concern(rules.Concern(n)))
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
	turn.Approved, turn.Concerns, turn.Made = nil, nil, nil
	h.unheard.Clear()
	h.endAgentTurns()
}

// noticeInTurn notes that the user has approved a group, or removed a step or a whole group.
func (h *History) noticeInTurn(old, now *record.Node) {
	turn := &h.ledger.Head.Turn
	if now == nil {
		return
	}
	if now.Barred && (old == nil || !old.Barred) {
		remember(&turn.Removed, now.ID)
		if h.tree.List(now.Group).Open() == 0 {
			remember(&turn.Removed, now.Group)
		}
	}
	if old != nil && now.Kind == record.Group && old.Held && !now.Held {
		remember(&turn.Approved, now.ID)
		h.forgetAnswered(now) // Their holds have been answered too, and must not pass to the next task.
	}
}

func remember(names *record.Names, name string) { *names = names.With(name).Newest(record.KeptInTurn) }
