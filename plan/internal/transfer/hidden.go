package transfer

import (
	"slices"
	"strconv"

	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/rank"
	"github.com/chatplan/chatplan/plan/internal/record"
)

// hidden is a record that is not in the plan and still binds the agent: an item that the user removed, or a
// group that has only such steps or none. The JSON export lists these apart, which makes it a backup.
type hidden struct {
	node *record.Node
	// before is the id of the next item that is in the plan, or "" if none follows.
	before string
}

const hiddenMember = "removed"

func (h *hidden) Fields(c *json.Codec) {
	c.Text("before", &h.before)
	record.NodeField(c, "record", &h.node)
	c.Require(h.node != nil && !h.node.Live() && h.node.WithinBounds(), "record", "that of a group or of a removed item")
}

// hiddenRecords gives them in plan order. An undone paste is not among them: nobody can restore it.
func (p *Porter) hiddenRecords() (all []*hidden) {
	placed := 0
	for _, n := range p.Tree.EveryNode() {
		switch {
		case n.Live():
			for ; placed < len(all); placed++ {
				all[placed].before = n.ID
			}
		case !p.Tree.Visible(n.ID) && (n.Kind != record.Own || !n.Unlisted):
			all = append(all, &hidden{node: n})
		}
	}
	return all
}

// shrunk leaves out the oldest removals, until that has saved so many bytes.
func shrunk(all []*hidden, excess int) []*hidden {
	items := slices.DeleteFunc(slices.Clone(all), func(h *hidden) bool { return h.node.Kind == record.Group })
	rank.Sort(items, func(a, b *hidden) int { return a.node.Removal - b.node.Removal })
	dropped := map[string]bool{}
	for i := 0; i < len(items) && excess > 0; i++ {
		dropped[items[i].node.ID], excess = true, excess-len(json.Encode(items[i]))
	}
	return slices.DeleteFunc(all, func(h *hidden) bool { return dropped[h.node.ID] })
}

// restoreHidden puts a file's hidden records among the items that have been read, each in its place.
func (im *importing) restoreHidden(all []*hidden) *record.Refusal {
	if len(all) > maxHidden {
		return record.OverLimit(hiddenMember, "The list "+hiddenMember, maxHidden, "records")
	}
	ahead := map[*record.Op][]*record.Op{}
	for i, h := range all {
		where := hiddenMember + "[" + strconv.Itoa(i) + "]"
		if refusal := h.node.CheckTexts(); refusal != nil {
			return located(where, refusal)
		}
		if o := im.hiddenOp(h.node, where); o != nil {
			next := im.opsByFileID[h.before]
			ahead[next] = append(ahead[next], o)
		}
	}
	var ops []*record.Op
	for _, o := range im.ops {
		ops = append(append(ops, ahead[o]...), o)
	}
	ops = append(ops, ahead[nil]...)
	im.ops = ops
	return nil
}

// maxHidden is more than a plan remembers: twice its limit of items, each step in a group of its own.
const maxHidden = 5 * record.MaxItems

// hiddenOp gives nil for a record that needs no operation of its own, or that cannot come in.
func (im *importing) hiddenOp(n *record.Node, where string) *record.Op {
	fileID, group := n.ID, im.groupsByFileID[n.Group]
	n.ID, n.Unknown = im.id(fileID, func(old *record.Node) bool { return old.Kind == n.Kind && old.Title == n.Title }), ""
	switch {
	case n.Kind == record.Group:
		if im.groupsByFileID[fileID] = n; !n.SteeredItself() {
			return nil // It comes with its steps.
		}
	case n.Kind == record.Step && group == nil:
		im.leftOut.add(where + ", whose group the file lacks")
		return nil
	}
	return &record.Op{Kind: record.OpAdopt, ID: n.ID, Group: group, Record: n}
}
