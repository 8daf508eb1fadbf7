package transfer

import (
	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
)

// unshown is what steering and named agents leave on a step or a group that no snapshot shows, and that
// still binds the agent: former titles, the user's order, whose step it is, which groups a group replaces, and a hold that can come back.
// The JSON export lists these apart, so that its groups and items stay those of the snapshot (X11).
type unshown struct {
	id string
	record.Steering
	maker    string
	replaces record.Names
	liftedBy record.Lift
}

const unshownMember = "steering"

func (u *unshown) Fields(c *json.Codec) {
	c.Text("id", &u.id)
	u.Steering.Fields(c)
	c.Text("maker", &u.maker)
	record.NamesField(c, "replaces", &u.replaces)
	c.Text("liftedBy", (*string)(&u.liftedBy))
	c.Require(u.replaces.AreIDs(record.MaxReplaces), "replaces", "a few ids")
	c.Require(u.liftedBy.Valid(), "liftedBy", "tick or approval")
	c.Require(u.maker == "" || record.CheckName(u.maker) == nil, "maker", "an agent's name")
}

func (p *Porter) unshownRecords() (all []*unshown) {
	for _, n := range p.Tree.EveryNode() {
		if !record.SameSteering(n.Steering, record.Steering{}) || n.Maker != "" || len(n.Replaces) > 0 || n.LiftedBy != "" {
			all = append(all, &unshown{n.ID, n.Steering, n.Maker, n.Replaces, n.LiftedBy})
		}
	}
	return all
}

// maxUnshown is a record for each hidden one, and for each item and its group.
const maxUnshown = maxHidden + 2*record.MaxItems

func (im *importing) readUnshown(c *json.Codec) {
	c.List(unshownMember, 0, func(i int) json.Shape {
		c.Require(i < maxUnshown, unshownMember, "a list of at most 70000 records")
		return json.Func(func(c *json.Codec) {
			var u unshown
			u.Fields(c)
			im.unshown[u.id] = &u
		})
	})
}

// restoreUnshown gives a node what the file holds for the id that it had there.
func (im *importing) restoreUnshown(n *record.Node, id string) {
	if u := im.unshown[id]; u != nil {
		if n.Steering = u.Steering; n.Kind == record.Step {
			n.Maker, n.LiftedBy = u.maker, u.liftedBy
		} else {
			n.Replaces = u.replaces
		}
	}
}
