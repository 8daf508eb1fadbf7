package record

import "github.com/chatplan/chatplan/plan/internal/json"

// Item is what results, snapshots and exports show of a node.
type Item struct {
	ID string
	Content
	CreatedAt, UpdatedAt string
}

// Item gives what a node shows.
func (n *Node) Item() *Item {
	item := &Item{n.ID, n.Content, n.CreatedAt, n.UpdatedAt}
	item.Origin = Agent
	if n.Kind == Own || n.Origin == User {
		item.Origin = User
	}
	return item
}

// Fields reads and writes the item.
func (item *Item) Fields(c *json.Codec) {
	c.Text("id", &item.ID)
	item.carry(c)
	c.Text("createdAt", &item.CreatedAt)
	c.Text("updatedAt", &item.UpdatedAt)
}
