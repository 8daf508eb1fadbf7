package transfer

import (
	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
)

// unshown is what steering and named agents leave on a step or a group that no snapshot shows, and that
// still binds the agent: former titles, the user's order, whose step it is, and which groups' bars a group has.
// The JSON export lists these apart, so that its groups and items stay those of the snapshot (X11).
type unshown struct {
	id string
	record.Steering
	maker   string
	repeats record.Names
}

const unshownMember = "steering"

func (u *unshown) Fields(c *json.Codec) {
	c.Text("id", &u.id)
	u.Steering.Fields(c)
	c.Text("maker", &u.maker)
	record.NamesField(c, "repeats", &u.repeats)
	c.Require(u.repeats.AreIDs(record.MaxRepeats), "repeats", "a few ids")
	c.Require(u.maker == "" || record.CheckName(u.maker) == nil, "maker", "an agent's name")
}

func (p *Porter) unshownRecords() (all []*unshown) {
	for _, n := range p.Tree.EveryNode() {
		if !record.SameSteering(n.Steering, record.Steering{}) || n.Maker != "" || len(n.Repeats) > 0 {
			all = append(all, &unshown{n.ID, n.Steering, n.Maker, n.Repeats})
		}
	}
	return all
}

func (im *importing) readUnshown(c *json.Codec) {
	c.List(unshownMember, 0, func(int) json.Shape {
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
			n.Maker = u.maker
		} else {
			n.Repeats = u.repeats
		}
	}
}
