package record

import (
	"strings"

	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/rank"
)

// TableKind names one of a plan's tables.
type TableKind int

// Only Nodes syncs. Untold to LetGo are the agent's memory on this replica, Outbox to Parts a client's
// side of sync, Clients and Trail a server's, and Log is on both.
const (
	Nodes TableKind = iota
	Untold
	Unheard
	AgentTurns
	Calls
	Checkpoints
	Saves
	LostTasks
	LetGo
	Outbox
	Confirmed
	Refused
	Parts
	Log
	Clients
	Trail
	tableKinds
)

// prefixes start the keys of each table's records.
var prefixes = [tableKinds]string{
	Nodes: "node/", Untold: "untold/", Unheard: "unheard/", AgentTurns: "turn/", Calls: "call/", Checkpoints: "mark/",
	Saves: "saved/", LostTasks: "lost/", LetGo: "letgo/",
	Outbox: "outbox/", Confirmed: "confirmed/", Refused: "refused/", Parts: "part/", Clients: "client/", Trail: "trail/",
	// Stored plans have this prefix. It is matched before that of the clients, and no client has such a name.
	Log: "client/~",
}

// keyMember is the first member of every record.
const keyMember = "key"

// Stored is one record as a host keeps it.
type Stored struct{ Key, Value string }

// Row is a pointer to a record's content. A row in a table is never changed, only replaced.
//
// With no more than a method in this constraint, plan.wasm has the code of a table once, not once a kind.
type Row interface{ json.Shape }

// identical compares two rows as pointers.
func identical(a, b Row) bool { return a == b }

// Table holds one kind of record.
type Table[R Row] struct {
	// Rows are by the part of the key after the prefix. Only the table's methods may change the map.
	Rows map[string]R
	// Touched holds the ids that the running command has set, in order.
	Touched []string
	// Index, if set, keeps derived data in step. Either row may be nil.
	Index func(id string, old, now R)
	// Same, if set, spares writing a row that a command has put back as it was. Either may be nil.
	Same func(old, now R) bool
	// GoesFirst orders the rows of a table that is over its budget. Without it, the largest go first.
	GoesFirst func(a, b R) int
	// Shorten, if set, gives a smaller row in place of one that would go, or the same row, or nil.
	Shorten func(R) R

	ledger *Ledger
	kind   TableKind
	blank  func() R
	// before holds the touched rows as they were at the command's start.
	before map[string]R
	// bytes is the sum of sizes, which may lack the rows in unmeasured.
	bytes      int
	sizes      map[string]measured
	unmeasured []string
}

// anyTable is what loading and committing need of a table.
type anyTable interface {
	size() int
	// load deletes the row if the record is empty.
	load(id string, record json.Value) *json.Fault
	// flush ends a command, adding its net effect to the writes, or else every row.
	flush(prefix string, everyRow bool, w *Writes)
	measure(id string, now measured)
	cutTo(budget int)
	Clear()
}

// NewTable adds a table to a ledger. blank makes a row to read a record into.
func NewTable[R Row](l *Ledger, kind TableKind, blank func() R) *Table[R] {
	t := &Table[R]{Rows: map[string]R{}, ledger: l, kind: kind, blank: blank, sizes: map[string]measured{}}
	l.tables[kind] = t
	return t
}

// IDs gives the ids of all rows, in order.
func (t *Table[R]) IDs() []string {
	ids := make([]string, 0, len(t.Rows))
	for id := range t.Rows {
		ids = append(ids, id)
	}
	rank.Sort(ids, strings.Compare)
	return ids
}

// Set stores a row, or deletes it if nil, as part of the running command.
func (t *Table[R]) Set(id string, now R) {
	old := t.Rows[id]
	if identical(old, now) {
		return
	}
	if _, seen := t.before[id]; !seen {
		if t.before == nil {
			t.before = map[string]R{}
		}
		t.before[id], t.Touched = old, append(t.Touched, id)
	}
	t.ledger.journal = append(t.ledger.journal, func() { t.replace(id, old) })
	t.replace(id, now)
}

func (t *Table[R]) replace(id string, now R) {
	t.Fill(id, now)
	t.measure(id, measured{})
	t.unmeasured = append(t.unmeasured, id)
}

func (t *Table[R]) key(id string) string { return prefixes[t.kind] + id }

// Was gives a row as it was when the running command began, and whether the command has set it.
func (t *Table[R]) Was(id string) (row R, touched bool) {
	if old, touched := t.before[id]; touched {
		return old, true
	}
	return t.Rows[id], false
}

// Fill is Set for a row that is stored already, and so is no part of any command.
func (t *Table[R]) Fill(id string, now R) {
	var none R
	old := t.Rows[id]
	if identical(now, none) {
		delete(t.Rows, id)
	} else {
		t.Rows[id] = now
	}
	if t.Index != nil && !identical(old, now) {
		t.Index(id, old, now)
	}
}

// Clear deletes every row, as part of the running command.
func (t *Table[R]) Clear() {
	var none R
	for _, id := range t.IDs() {
		t.Set(id, none)
	}
}

func (t *Table[R]) size() int { return len(t.Rows) }

func (t *Table[R]) load(id string, record json.Value) *json.Fault {
	var now R
	if record != "" {
		now = t.blank()
		if fault := json.Decode(record, now); fault != nil {
			return fault
		}
	}
	t.Fill(id, now)
	t.measure(id, measured{bytes: len(record)})
	return nil
}

func (t *Table[R]) flush(prefix string, everyRow bool, w *Writes) {
	if everyRow {
		for _, id := range t.IDs() {
			stored := encode(prefix+id, t.Rows[id])
			w.Put = append(w.Put, stored)
			t.measure(id, measured{bytes: len(stored.Value)})
		}
	}
	t.Bytes()
	var none R
	for _, id := range t.Touched {
		old, now, size := t.before[id], t.Rows[id], t.sizes[id]
		t.measure(id, measured{bytes: size.bytes})
		switch {
		case identical(old, now) || t.Same != nil && t.Same(old, now):
		case identical(now, none):
			w.Delete = append(w.Delete, prefix+id)
		default:
			w.Put = append(w.Put, Stored{prefix + id, size.record})
		}
	}
	t.before, t.Touched = nil, nil
}

func encode(key string, content json.Shape) Stored {
	return Stored{key, json.Encode(&keyed{key, content})}
}

type keyed struct {
	key     string
	content json.Shape
}

func (k *keyed) Fields(c *json.Codec) {
	c.Text(keyMember, &k.key)
	k.content.Fields(c)
}
