package replicate

import (
	"github.com/chatplan/chatplan/plan/internal/history"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/rules"
)

// Replica is one plan's part in sync, as a client or as the server.
type Replica struct {
	ledger  *record.Ledger
	tree    *rules.Tree
	history *history.History

	log *versionLog
	// refused and parts are a client's, and clients a server's.
	refused *record.Table[*RefusedChange]
	parts   *record.Table[*batch]
	clients *record.Table[*client]
}

// New makes a replica that has never synced, whose tables are in the ledger.
func New(ledger *record.Ledger, tree *rules.Tree, memory *history.History) *Replica {
	return &Replica{
		ledger:  ledger,
		tree:    tree,
		history: memory,
		log:     newVersionLog(ledger),
		refused: record.NewTable(ledger, record.Refused, func() *RefusedChange { return &RefusedChange{} }),
		parts:   record.NewTable(ledger, record.Parts, func() *batch { return &batch{} }),
		clients: newClients(ledger),
	}
}
