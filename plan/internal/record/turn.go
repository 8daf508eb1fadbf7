package record

import "github.com/chatplan/chatplan/plan/internal/json"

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
	// Removed holds the open steps that the user has removed in this turn, and the groups that were left with
	// none. RemovedBefore holds those of the last turn.
	Removed, RemovedBefore Names
}

func (t *Turn) fields(c *json.Codec) {
	c.Bool("review", &t.Review)
	NamesField(c, "approved", &t.Approved)
	NamesField(c, "concerns", &t.Concerns)
	NamesField(c, "made", &t.Made)
	NamesField(c, "removed", &t.Removed)
	NamesField(c, "removedBefore", &t.RemovedBefore)
}
