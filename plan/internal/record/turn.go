package record

import (
	"slices"

	"github.com/chatplan/chatplan/plan/internal/json"
)

// KeptInTurn is how many entries each list of a Turn keeps. The oldest go first.
const KeptInTurn = 100

// Turn is what a replica remembers of the turn that its agent is in.
type Turn struct {
	// Review is set in a turn whose plan the user is to approve first.
	Review bool
	// Approved holds the groups that the user has approved in it.
	Approved Names
	// Concerns holds the groups, and the user's items, that each agent has taken up.
	Concerns Names
	// Made holds the groups that an agent has made.
	Made Names
	// Removed holds the open steps that the user has removed in this turn, and RemovedBefore in the last.
	Removed, RemovedBefore Names
	// Repeatable holds the groups that the user has removed whole, which a new group may repeat.
	Repeatable Names
	Unmade     []*UnmadeGroup
}

// UnmadeGroup is a group that a write stated and that got no step, and so no record to hold what it repeats.
type UnmadeGroup struct {
	// Key stands for its title.
	Key     string
	Repeats Names
}

// Fields reads and writes the members.
func (g *UnmadeGroup) Fields(c *json.Codec) {
	c.Text("key", &g.Key)
	NamesField(c, "repeats", &g.Repeats)
}

// UnmadeRepeats gives what the unmade group with that key repeats, or nil.
func (t *Turn) UnmadeRepeats(key string) Names {
	for _, group := range t.Unmade {
		if group.Key == key {
			return group.Repeats
		}
	}
	return nil
}

// NoteUnmade remembers a group, unless one with that key is known.
func (t *Turn) NoteUnmade(key string, repeats Names) {
	if t.UnmadeRepeats(key) == nil {
		t.Unmade = append(slices.Clip(t.Unmade), &UnmadeGroup{key, repeats})
		t.Unmade = t.Unmade[max(0, len(t.Unmade)-KeptInTurn):]
	}
}

func (t *Turn) fields(c *json.Codec) {
	c.Bool("review", &t.Review)
	NamesField(c, "approved", &t.Approved)
	NamesField(c, "concerns", &t.Concerns)
	NamesField(c, "made", &t.Made)
	NamesField(c, "removed", &t.Removed)
	NamesField(c, "removedBefore", &t.RemovedBefore)
	NamesField(c, "repeatable", &t.Repeatable)
	c.List("unmade", len(t.Unmade), func(i int) json.Shape { return json.At(&t.Unmade, i) })
}
