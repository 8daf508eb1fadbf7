package record

import "github.com/chatplan/chatplan/plan/internal/json"

// Holding is what a node remembers of its holds, beside the flag that it shows.
type Holding struct {
	// HoldCount tells one hold on the node from the next.
	HoldCount int
	// LiftedBy says what ended the last hold, which can then come back.
	LiftedBy Lift
	// Omitted is set on a pinned step while the agent's writes leave it out.
	Omitted bool
}

// Lift is a way in which the user ends a hold.
type Lift string

// The user has ticked the item, or approved it.
const (
	ByTick     Lift = "tick"
	ByApproval Lift = "approval"
)

// Valid also admits none.
func (l Lift) Valid() bool { return l == "" || l == ByTick || l == ByApproval }

// Fields reads and writes the members.
func (h *Holding) Fields(c *json.Codec) {
	c.Int("holds", &h.HoldCount)
	c.Text("liftedBy", (*string)(&h.LiftedBy))
	c.Bool("omitted", &h.Omitted)
	c.Require(h.HoldCount < MaxCount, "holds", "within bounds")
	c.Require(h.LiftedBy.Valid(), "liftedBy", "tick or approval")
}

// Hold puts a new hold on the node.
func (n *Node) Hold() {
	n.Held, n.HoldCount, n.LiftedBy = true, (n.HoldCount+1)%MaxCount, ""
}

// Cover is how far holds bind a step. A higher one binds more.
type Cover int

// A Covered step waits for a hold, and a Held one has a hold of its own.
const (
	Free Cover = iota
	Covered
	Held
)

// Sighting is a step as it stood at some moment, under one of the titles that it answered to.
type Sighting struct {
	ID string
	// Wording is a hash that all alike titles share.
	Wording string
	Cover   Cover
}

// Fields reads and writes the members.
func (s *Sighting) Fields(c *json.Codec) {
	c.Text("id", &s.ID)
	c.Text("wording", &s.Wording)
	c.Int("cover", (*int)(&s.Cover))
	c.Require(ValidID(s.ID) && len(s.Wording) <= maxIDLength && s.Cover <= Held, "id", "a step's, with its wording and cover")
}

// SightingsField carries a list of sightings.
func SightingsField(c *json.Codec, name string, field *[]*Sighting) {
	c.List(name, len(*field), func(i int) json.Shape { return json.At(field, i) })
}
