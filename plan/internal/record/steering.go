package record

import (
	"slices"

	"github.com/chatplan/chatplan/plan/internal/json"
)

// Steering is what the user's steering leaves on a node, beside the fields that an item shows.
type Steering struct {
	// Former holds the titles that the user has replaced. The agent's own comes first.
	Former []string
	// Moves counts the times that the user has moved this step or group.
	Moves int
	// Ordered is set on a group once the user has moved one of its steps.
	Ordered bool
}

// keptFormer is how many former titles a node answers to: the agent's, and the user's last few.
const keptFormer = 4

// Fields reads and writes the members.
func (s *Steering) Fields(c *json.Codec) {
	c.Texts("former", &s.Former)
	c.Int("moves", &s.Moves)
	c.Bool("ordered", &s.Ordered)
	if c.Reading() {
		for _, title := range s.Former {
			c.Require(len(s.Former) <= keptFormer && CheckTitle("", title) == nil, "former", "a few titles")
		}
		c.Require(s.Moves < MaxCount, "moves", "within bounds")
	}
}

// SameSteering stands in for ==, which a list rules out.
func SameSteering(a, b Steering) bool {
	return slices.Equal(a.Former, b.Former) && a.Moves == b.Moves && a.Ordered == b.Ordered
}

// Reworded reports whether the user has replaced the title.
func (s Steering) Reworded() bool { return len(s.Former) > 0 }

// Titles gives every title that the node answers to, its present one first.
func (n *Node) Titles() []string {
	titles := append([]string{n.Title}, n.Former...)
	if n.SeenAs != "" {
		titles = append(titles, n.SeenAs)
	}
	return titles
}

// Retitle gives a step or a group the user's wording.
func (n *Node) Retitle(title string) {
	former := append(slices.Clip(n.Former), n.Title)
	if len(former) > keptFormer {
		former = append(former[:1], former[2:]...)
	}
	n.Title, n.Former = title, former
}

// SteeredItself reports whether the user has held, reworded or moved this group, rather than only its steps.
// Such a group is remembered without a step.
func (n *Node) SteeredItself() bool { return n.Pinned || n.Moves > 0 }

// hasUsersWords reports whether steering has written any text on the node, which pins a step.
func (n *Node) hasUsersWords() bool {
	for i := range Fields {
		if f := &Fields[i]; f.Writer == BySteering && f.Form != FlagForm && f.Text(&n.Content) != "" {
			return true
		}
	}
	return n.Reworded()
}

// Straighten makes the user's side of a record from outside agree with itself, as it does in any that the
// rules made.
func (n *Node) Straighten() {
	if n.Ticked == Done {
		n.Status, n.Blocked = Done, false
	}
	if n.Kind == Own {
		n.Pinned, n.Steering = false, Steering{}
	} else if n.hasUsersWords() {
		n.Pinned = true
	}
}

// Unsteered gives a copy of the node as it would be had the user not steered it.
func (n *Node) Unsteered() *Node {
	bare := n.Copy()
	bare.Steering = Steering{}
	if n.Reworded() {
		bare.Title = n.Former[0]
	}
	for i := range Fields {
		if f := &Fields[i]; f.Writer == BySteering {
			f.Copy(&bare.Content, &Content{})
		}
	}
	return bare
}
