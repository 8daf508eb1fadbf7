package transfer

import (
	"slices"
	"strconv"

	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/rank"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/text"
)

// hidden is something that is not in the plan and still binds the agent: an item that the user removed, or a
// group that has only such steps or none. The JSON export lists these apart, which makes it a backup.
type hidden struct {
	// Of a group, the item has only the id, the title, Pinned and Held.
	item    record.Item
	isGroup bool
	removed record.Removed
	// group is a step's. before is the id of the next item that is in the plan, or "" if none follows.
	group, before string
}

const hiddenMember = "removed"

func (h *hidden) Fields(c *json.Codec) {
	c.Bool("isGroup", &h.isGroup)
	h.item.Fields(c)
	h.removed.Fields(c)
	c.Text("group", &h.group)
	c.Text("before", &h.before)
	c.Require(h.isGroup || 0 < h.removed.Removal && h.removed.Removal < record.MaxCount, "removal", "a number from 1")
	c.Require(h.isGroup || h.item.Status == record.Pending || h.item.Status == record.Done, "status", "pending or done")
}

// isExported leaves out an undone paste, which nobody can restore.
func isExported(n *record.Node) bool {
	return n.Kind == record.Step || n.Kind == record.Own && !n.Unlisted
}

// hiddenRecords gives them in plan order.
func (p *Porter) hiddenRecords() (all []*hidden) {
	placed := 0
	for _, n := range p.Tree.EveryNode() {
		switch {
		case n.Live():
			for ; placed < len(all); placed++ {
				all[placed].before = n.ID
			}
		case isExported(n):
			all = append(all, &hidden{item: *n.Item(), removed: n.Removed, group: n.Group})
		case n.Kind == record.Group && !p.Tree.Visible(n.ID):
			all = append(all, &hidden{item: record.Item{ID: n.ID, Content: n.Content}, isGroup: true})
		}
	}
	return all
}

// shrunk leaves out the oldest removals, until that has saved so many bytes.
func shrunk(all []*hidden, excess int) []*hidden {
	items := slices.DeleteFunc(slices.Clone(all), func(h *hidden) bool { return h.isGroup })
	rank.Sort(items, func(a, b *hidden) int { return a.removed.Removal - b.removed.Removal })
	dropped := map[string]bool{}
	for i := 0; i < len(items) && excess > 0; i++ {
		dropped[items[i].item.ID], excess = true, excess-len(json.Encode(items[i]))
	}
	return slices.DeleteFunc(all, func(h *hidden) bool { return dropped[h.item.ID] })
}

// restoreHidden puts a file's hidden records among the items that have been read, each in its place.
func (im *importing) restoreHidden(all []*hidden) *record.Refusal {
	if len(all) > maxHidden {
		return record.OverLimit(hiddenMember, "The list "+hiddenMember, maxHidden, "records")
	}
	if items := len(all) - countGroups(all); items > maxRemoved {
		return record.OverLimit(hiddenMember, "The list "+hiddenMember, maxRemoved, "items")
	}
	ahead := map[*record.Op][]*record.Op{}
	for i, h := range all {
		where := hiddenMember + "[" + strconv.Itoa(i) + "]"
		o, refusal := im.hiddenOp(h, where)
		if refusal != nil {
			return located(where, refusal)
		}
		if o != nil {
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

// A plan remembers maxRemoved items. maxHidden is more than those with each step in a group of its own.
const (
	maxRemoved = 2 * record.MaxItems
	maxHidden  = 5 * record.MaxItems
)

func countGroups(all []*hidden) (groups int) {
	for _, h := range all {
		if h.isGroup {
			groups++
		}
	}
	return groups
}

// hiddenOp gives no operation for a group that comes with its steps, or for a step that cannot come in.
func (im *importing) hiddenOp(h *hidden, where string) (*record.Op, *record.Refusal) {
	if h.isGroup {
		group := record.NewGroup("", rank.Nth(0), text.Line(h.item.Title))
		group.ID, group.Pinned, group.Held = im.groupID(h.item.ID, group.Title), h.item.Pinned, h.item.Held
		im.restoreUnshown(group, h.item.ID)
		im.groupsByFileID[h.item.ID] = group
		if !group.SteeredItself() {
			return nil, group.CheckTexts()
		}
		return &record.Op{Kind: record.OpAdopt, ID: group.ID, Record: group}, group.CheckTexts()
	}
	group := im.groupsByFileID[h.group]
	switch {
	case h.group == "":
		group, h.removed.WithGroup, h.removed.Barred = nil, false, false
	case group == nil:
		im.leftOut.add(where + ", whose group the file lacks")
		return nil, nil
	}
	o := im.adoption(group, &h.item)
	o.Record.Removed = h.removed
	return o, o.Record.CheckTexts()
}
