package rules

import (
	"slices"

	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
)

// keptLetGo bounds the steps that are remembered. The oldest go first.
const keptLetGo = record.MaxItems

const letGoRow = "steps"

// LetGo is what a replica remembers of the steps that agents have dropped while something was held.
type LetGo struct {
	Steps []*record.Sighting
	// Owed says that covered work is among them, and that no write has laid out steps since.
	Owed bool
	// Holds is the holds that were in force after the last such change. HoldGone says that another went with the
	// steps, so the user has had no way to lift it.
	Holds    record.Names
	HoldGone bool
}

// Fields reads and writes the record.
func (l *LetGo) Fields(c *json.Codec) {
	record.SightingsField(c, "steps", &l.Steps)
	c.Bool("owed", &l.Owed)
	record.NamesField(c, "holds", &l.Holds)
	c.Bool("holdGone", &l.HoldGone)
}

func (l *LetGo) newerHalf() *LetGo {
	shorter := *l
	shorter.Steps = l.Steps[len(l.Steps)/2:]
	return &shorter
}

// LetGo gives what is remembered, for a fork.
func (t *Tree) LetGo() LetGo {
	if stored := t.letGo.Rows[letGoRow]; stored != nil {
		return *stored
	}
	return LetGo{}
}

// SetLetGo replaces it.
func (t *Tree) SetLetGo(l LetGo) {
	if len(l.Steps) == 0 && !l.Owed {
		t.letGo.Set(letGoRow, nil)
	} else if old := t.LetGo(); json.Encode(&old) != json.Encode(&l) {
		t.letGo.Set(letGoRow, &l)
	}
}

// replays reports whether the change has been applied here before, as in a rebase. Its operations then say all
// that was remembered at the time.
func (a *applier) replays() bool { return a.speculating && !a.local }

// recallLetGo gives nothing once the user has lifted all the holds that it waited for.
func (a *applier) recallLetGo() LetGo {
	known := a.LetGo()
	inForce := func(id string) bool {
		n := a.Node(id)
		return n != nil && n.Held && (n.Live() || a.List(id).Open() > 0)
	}
	if a.replays() || !known.HoldGone && !slices.ContainsFunc(known.Holds, inForce) {
		return LetGo{}
	}
	return known
}

func (t *Tree) holdsInForce() (ids record.Names) {
	for _, hold := range t.Holds(record.KeptInTurn) {
		ids = append(ids, hold.ID)
	}
	return ids
}

// rememberLetGo ends a change. A covered step is remembered until an alike one is in the plan to carry its cover,
// and a free one only while a write is owed.
func (a *applier) rememberLetGo() {
	c := a.cover
	if c == nil || a.replays() {
		return
	}
	next := LetGo{Owed: c.owed && !c.pays, Holds: a.holdsInForce()}
	gainedHold := !a.rewinds && len(next.Holds.Without(c.holds)) > 0
	if isTakenOver := gainedHold || !next.Owed && len(next.Holds) > 0; !isTakenOver {
		next.HoldGone = c.holdGone || len(c.holds.Without(next.Holds)) > 0
	}
	for _, s := range c.sightings {
		n := a.Node(s.ID)
		if s.Cover == record.Free {
			if n == nil && next.Owed {
				next.Steps = append(next.Steps, s)
			}
			continue
		}
		// A late hold may find its step reworded, or finished by work that a rewind can take back.
		isGone := n == nil || n.Live() && (!n.Open() || !n.Pinned && a.wordingOf(n.Title) != s.Wording)
		if isGone && !c.inPlan[s.Wording] {
			next.Steps = append(next.Steps, s)
		}
	}
	next.Steps = next.Steps[max(0, len(next.Steps)-keptLetGo):]
	a.SetLetGo(next)
}
