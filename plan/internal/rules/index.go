package rules

import (
	"runtime"
	"slices"
	"strconv"

	"github.com/chatplan/chatplan/plan/internal/record"
)

// index is what is derived from the nodes, kept in step with every change so that a call need not walk
// the plan. It accepts changes in any order, also those that pass through a state that breaks a rule.
type index struct {
	// groups holds every group that has a record, in order.
	groups []*record.Node
	// lists holds each group's steps by its id, and the user's lane under "".
	lists map[string]*List
	titleIndex
	// started holds the id of each agent's item in progress.
	started idSets
	// movedGroups counts the groups that the user has moved, and heldItems the held items that are in the plan.
	movedGroups, heldItems int
	// sentBack holds the open items that the user has sent back, and traces those of dropped steps.
	sentBack, traces []*record.Node
	// removals counts the items of each removal.
	removals map[int]int
	// unlistedSteps holds the successors that each removal took out.
	unlistedSteps idSets

	all                       Counts
	liveText, groupText       int
	removedItems, removedText int
}

func newIndex() index {
	return index{lists: map[string]*List{}, titleIndex: newTitleIndex(), started: idSets{}, removals: map[int]int{}, unlistedSteps: idSets{}}
}

// List is the steps of a group, or the user's lane.
type List struct {
	// Nodes is in order, and includes the removed items. It must not be changed or kept.
	Nodes []*record.Node
	// Held is those in the plan that are held, likewise.
	Held []*record.Node
	// Barred counts the open steps that the user has removed.
	Barred int
	Counts
}

// Live gives the items that are in the plan.
func (l List) Live() []*record.Node {
	items := make([]*record.Node, 0, l.Total)
	for _, n := range l.Nodes {
		if n.Live() {
			items = append(items, n)
		}
	}
	return items
}

// Counts leaves out removed items.
type Counts struct{ Total, Done, Skipped, Blocked, InProgress int }

// Open counts the items that are not done.
func (c Counts) Open() int { return c.Total - c.Done }

func (c *Counts) add(n *record.Node, sign int) {
	c.Total += sign
	if n.Status == record.Done {
		c.Done += sign
	}
	if n.Status == record.InProgress {
		c.InProgress += sign
	}
	if n.Skipped {
		c.Skipped += sign
	}
	if n.Blocked {
		c.Blocked += sign
	}
}

func (x *index) update(_ string, old, now *record.Node) {
	if old != nil && old.Kind == record.Dropped {
		x.traces, old = withNode(x.traces, old, -1), nil
	}
	if now != nil && now.Kind == record.Dropped {
		x.traces, now = withNode(x.traces, now, +1), nil
	}
	inPlace := old != nil && now != nil && old.Kind == now.Kind && old.Group == now.Group && old.Rank == now.Rank
	if now != nil && now.Kind != record.Group && x.lists[now.Group] == nil {
		x.lists[now.Group] = &List{}
	}
	if old != nil {
		x.count(old, -1)
		siblings := x.siblings(old)
		if inPlace {
			(*siblings)[PlaceOf(*siblings, old)] = now
		} else {
			*siblings = withNode(*siblings, old, -1)
		}
	}
	if now != nil {
		x.count(now, +1)
	}
	if now != nil && !inPlace {
		siblings := x.siblings(now)
		*siblings = withNode(*siblings, now, +1)
	}
	if old != nil && old.Kind != record.Group && len(x.lists[old.Group].Nodes) == 0 {
		delete(x.lists, old.Group)
	}
}

// longShift is how many nodes of a list are slow to move up.
const longShift = 500

// withNode adds a node to its siblings, or takes it out.
func withNode(siblings []*record.Node, n *record.Node, sign int) []*record.Node {
	i := PlaceOf(siblings, n)
	if len(siblings)-i > longShift {
		// While garbage is being collected, moving a pointer costs fifty times as much. Wasm has one thread, on
		// which the collector gets to finish only if it is given a turn.
		runtime.Gosched()
	}
	if sign < 0 && i < len(siblings)/2 { // Emptying a list from its start then moves nothing.
		copy(siblings[1:], siblings[:i])
		siblings[0] = nil
		return siblings[1:]
	}
	if sign < 0 {
		return append(siblings[:i], siblings[i+1:]...)
	}
	siblings = append(siblings, nil)
	copy(siblings[i+1:], siblings[i:])
	siblings[i] = n
	return siblings
}

func (x *index) siblings(n *record.Node) *[]*record.Node {
	if n.Kind == record.Group {
		return &x.groups
	}
	return &x.lists[n.Group].Nodes
}

// PlaceOf gives the position that n has, or would have, among its siblings.
func PlaceOf(siblings []*record.Node, n *record.Node) int {
	i, _ := slices.BinarySearchFunc(siblings, n, record.BySiblingOrder)
	return i
}

func (x *index) count(n *record.Node, sign int) {
	x.addTitles(n, sign)
	switch {
	case n.Kind == record.Group:
		x.groupText += sign * len(n.Title)
		if n.Moves > 0 {
			x.movedGroups += sign
		}
	case n.Live():
		x.all.add(n, sign)
		x.lists[n.Group].add(n, sign)
		x.liveText += sign * n.TextSize()
		if n.Status == record.InProgress {
			x.started.add(n.Agent, n.ID, sign)
		}
		if n.SentBack && n.Open() {
			x.sentBack = withNode(x.sentBack, n, sign)
		}
		if n.Held {
			x.heldItems += sign
			x.lists[n.Group].Held = withNode(x.lists[n.Group].Held, n, sign)
		}
	default:
		if n.Barred {
			x.lists[n.Group].Barred += sign
		}
		if n.Unlisted && n.Kind == record.Step {
			x.unlistedSteps.add(strconv.Itoa(n.Removal), n.ID, sign)
		}
		x.removedItems += sign
		x.removedText += sign * n.TextSize()
		x.removals[n.Removal] += sign
		if x.removals[n.Removal] == 0 {
			delete(x.removals, n.Removal)
		}
	}
}
