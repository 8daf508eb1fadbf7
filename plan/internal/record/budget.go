package record

import "github.com/chatplan/chatplan/plan/internal/rank"

// Every table of a server has a budget, in bytes of its records. Together they are MaxStored.

// MaxNodeBytes is the budget of the nodes, which package rules keeps: it forgets the oldest removals, and then
// refuses a change that would add to them. The checkpoints get what the nodes leave of MaxRewindable.
const (
	MaxNodeBytes  = 11 << 20
	MaxRewindable = 12 << 20
)

// budgets has the tables that are cut back when a command that writes ends.
var budgets = [tableKinds]int{
	Untold: 512 << 10, Unheard: 256 << 10, AgentTurns: 512 << 10, Calls: 512 << 10, LostTasks: 256 << 10, LetGo: 600 << 10,
	Clients: 512 << 10,
}

// otherBytes is for what bounds itself: the head, the log of versions, and the trail.
const otherBytes = (40 + 384 + 512) << 10

// measured is a row's size. While the command that set the row runs, its record is kept for the commit.
type measured struct {
	bytes  int
	record string
}

// Bytes gives the size of the table's records.
func (t *Table[R]) Bytes() int {
	for _, id := range t.unmeasured {
		if row, exists := t.Rows[id]; exists && t.sizes[id].bytes == 0 {
			record := encode(t.key(id), row).Value
			t.measure(id, measured{len(record), record})
		}
	}
	t.unmeasured = nil
	return t.bytes
}

func (t *Table[R]) measure(id string, now measured) {
	t.bytes += now.bytes - t.sizes[id].bytes
	if now.bytes == 0 {
		delete(t.sizes, id)
	} else {
		t.sizes[id] = now
	}
}

// KeepBudgets cuts back every table that is over its budget, unless the running command has only read.
func (l *Ledger) KeepBudgets() {
	for kind, t := range &l.tables {
		if t != nil && budgets[kind] > 0 && l.Work() > 0 {
			t.cutTo(budgets[kind])
		}
	}
}

// cutTo shortens rows until the table fits. If that is not enough, it deletes them in the same order.
func (t *Table[R]) cutTo(budget int) {
	if t.Bytes() <= budget {
		return
	}
	ids := t.IDs()
	rank.Sort(ids, func(a, b string) int {
		if t.GoesFirst == nil {
			return t.sizes[b].bytes - t.sizes[a].bytes
		}
		return t.GoesFirst(t.Rows[a], t.Rows[b])
	})
	for i := 0; i < len(ids) && t.Shorten != nil && t.Bytes() > budget; i++ {
		t.Set(ids[i], t.Shorten(t.Rows[ids[i]]))
	}
	var none R
	for i := 0; t.Bytes() > budget; i++ {
		t.Set(ids[i], none)
	}
}
