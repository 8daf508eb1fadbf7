package record

import "github.com/chatplan/chatplan/plan/internal/json"

// Ledger holds all of a plan's records, and keeps account of what the running command does to them.
type Ledger struct {
	Head Head
	// Request is the running command, and At its time as records hold it.
	Request Request
	At      string
	// Wiped is set once the running command has deleted the plan.
	Wiped bool

	// tables has nil for a kind that no layer has made.
	tables [tableKinds]anyTable
	// journal can take back what the running command has done to any table.
	journal []func()
	// headBefore is the head at the command's start.
	headBefore Head
	// loaded is set from a load of the whole plan until the next new id.
	loaded bool

	trail     *Table[*trailPage]
	lastWrite lastWrite
}

// NewLedger makes that of an empty plan. Each layer adds its tables.
func NewLedger() *Ledger {
	l := &Ledger{}
	l.trail = NewTable(l, Trail, func() *trailPage { return &trailPage{} })
	return l
}

// Writes is what a host must store, in one transaction. The head comes first in Put.
type Writes struct {
	Put    []Stored
	Delete []string
}

// Savepoint is a moment in the running command.
type Savepoint struct {
	head    Head
	entries int
}

// Begin starts a command. Commit must end it, even if it is refused.
func (l *Ledger) Begin(request Request) {
	l.Request, l.At, l.headBefore = request, timeText(request.Now), l.Head
}

// Savepoint gives the present moment.
func (l *Ledger) Savepoint() Savepoint { return Savepoint{l.Head, len(l.journal)} }

// Rollback takes back all that was done since a savepoint.
func (l *Ledger) Rollback(to Savepoint) {
	for i := len(l.journal) - 1; i >= to.entries; i-- {
		l.journal[i]()
	}
	l.Head, l.journal = to.head, l.journal[:to.entries]
}

// Work counts the rows that the running command has set, each as often as it was set.
func (l *Ledger) Work() int { return len(l.journal) }

// Commit ends a command, and gives its net effect. If it has any, summarise first brings the head's
// counts up to date, and a plan that is stored in an older format is stored anew, whole.
func (l *Ledger) Commit(summarise func()) Writes {
	w := Writes{Put: make([]Stored, 1, 4)}
	l.flush(false, &w)
	if len(w.Put) == 1 && len(w.Delete) == 0 && json.Encode(&l.Head) == json.Encode(&l.headBefore) {
		w.Put = nil
	} else {
		if l.headBefore.Format < RecordFormat {
			w.Put = w.Put[:1]
			l.flush(true, &w)
		}
		summarise()
		l.extendTrail(&w)
		h := &l.Head
		h.Format, h.Stamp, h.Records = RecordFormat, l.Random("stamp"), l.Count()
		w.Put[0] = encode(HeadKey, h)
	}
	l.Request, l.Wiped, l.journal = Request{}, false, nil
	return w
}

// Upgrade makes the running command write a plan that is stored in an older format, even if it changes nothing else.
func (l *Ledger) Upgrade() {
	if l.Head.Stamp != "" {
		l.Head.Format = RecordFormat
	}
}

func (l *Ledger) flush(everyRow bool, w *Writes) {
	for kind, t := range &l.tables {
		if t != nil {
			t.flush(prefixes[kind], everyRow, w)
		}
	}
}

// Count gives the number of records, the head aside.
func (l *Ledger) Count() (n int) {
	for _, t := range &l.tables {
		if t != nil {
			n += t.size()
		}
	}
	return n
}

// Wipe deletes every record but the head, which keeps only what must never repeat.
func (l *Ledger) Wipe() {
	for _, t := range &l.tables {
		if t != nil {
			t.Clear()
		}
	}
	l.Head = Head{Stamp: l.Head.Stamp, Revision: l.Head.Revision, LastID: l.Head.LastID}
	l.Wiped = true
}
