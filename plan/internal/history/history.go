package history

import (
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/rules"
)

// History is the memory that goes with one tree.
type History struct {
	ledger *record.Ledger
	tree   *rules.Tree

	// untold holds, for each item that the user has touched since the agent's last successful call, the item
	// as the agent knows it. Comparing the two gives the net effect.
	untold  *record.Table[*record.Earlier]
	unheard *record.Table[*unheard]
	// agentTurns holds each agent's last turn.
	agentTurns *record.Table[*AgentTurn]
	// noticed is set once the running command is found to hold an edit of the user's.
	noticed     bool
	calls       *record.Table[*call]
	callsBy     callsByID
	checkpoints *record.Table[*checkpoint]
	saves       *record.Table[*save]
	savesBy     savesByCheckpoint
	lost        *record.Table[*LostTask]
	// clockAhead is how far this clock is ahead of the one that timed the running command's changes.
	clockAhead int
}

// New makes an empty history, whose tables are in the ledger.
func New(ledger *record.Ledger, tree *rules.Tree) *History {
	h := &History{
		ledger:      ledger,
		tree:        tree,
		untold:      record.NewTable(ledger, record.Untold, func() *record.Earlier { return &record.Earlier{} }),
		unheard:     record.NewTable(ledger, record.Unheard, func() *unheard { return &unheard{} }),
		agentTurns:  record.NewTable(ledger, record.AgentTurns, func() *AgentTurn { return &AgentTurn{} }),
		calls:       record.NewTable(ledger, record.Calls, func() *call { return &call{} }),
		callsBy:     callsByID{},
		checkpoints: record.NewTable(ledger, record.Checkpoints, func() *checkpoint { return &checkpoint{} }),
		saves:       record.NewTable(ledger, record.Saves, func() *save { return &save{} }),
		savesBy:     savesByCheckpoint{},
		lost:        record.NewTable(ledger, record.LostTasks, func() *LostTask { return &LostTask{} }),
	}
	h.untold.Same, h.calls.Index, h.saves.Index = record.SameEarlier, h.callsBy.index, h.indexSave
	h.untold.GoesFirst, h.untold.Shorten = h.lessWorthTelling, h.countCut
	h.calls.GoesFirst, h.calls.Shorten = olderCall, (*call).shortened
	h.agentTurns.GoesFirst, h.agentTurns.Shorten = lessNeededTurn, (*AgentTurn).shortened
	h.lost.GoesFirst, h.lost.Shorten = h.mattersLess, (*LostTask).shortened
	return h
}

// TextSize is the bytes of the records that can be large.
func (h *History) TextSize() int {
	return h.calls.Bytes() + h.saves.Bytes() + h.agentTurns.Bytes() + h.untold.Bytes() + h.lost.Bytes()
}
