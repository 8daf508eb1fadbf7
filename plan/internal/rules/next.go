package rules

import (
	"slices"

	"github.com/chatplan/chatplan/plan/internal/record"
)

// Search says whose next item is wanted, and where.
type Search struct {
	Agent string
	// Prefer is the group to try first, if any.
	Prefer string
	// Within, if set, is asked about each group and each of the user's items, by id.
	Within func(id string) bool
}

// Next gives the item to start next, and first one that the user has sent back. If there is none because of a hold, it
// gives that instead: the next item is never covered, nor a step that comes after a held step (S10).
func (t *Tree) Next(s Search) (next, hold *record.Node) {
	barrier := t.firstHeldStep()
	stops := func(n *record.Node) *record.Node {
		if own := t.HoldOn(n); own != nil || n.Kind == record.Own || barrier == nil {
			return own
		}
		if record.BySiblingOrder(t.Node(barrier.Group), t.Node(n.Group)) < 0 {
			return barrier
		}
		return nil
	}
	sentBack := slices.Clone(t.sentBack)
	t.Sort(sentBack)
	for _, n := range sentBack {
		if s.free(n) && s.takesIn(Concern(n)) && stops(n) == nil {
			return n, nil
		}
	}
	if n := t.firstFree(s.Prefer, s); n != nil && stops(n) == nil {
		return n, nil
	}
	// offer reports whether n will do.
	offer := func(n *record.Node) bool {
		stop := stops(n)
		if hold == nil {
			hold = stop
		}
		return stop == nil
	}
	for _, group := range t.groups {
		if n := t.firstFree(group.ID, s); n != nil && offer(n) {
			return n, nil
		}
	}
	for _, n := range t.List("").Nodes {
		if s.free(n) && s.takesIn(n.ID) && offer(n) {
			return n, nil
		}
	}
	return nil, hold
}

// firstFree passes over a group that has a blocked step.
func (t *Tree) firstFree(group string, s Search) *record.Node {
	if steps := t.List(group); group != "" && steps.Blocked == 0 && steps.Open() > 0 && s.takesIn(group) {
		for _, n := range steps.Nodes {
			if s.free(n) {
				return n
			}
		}
	}
	return nil
}

// Concern gives the id by which a search knows an item: its group's, or in the user's lane its own.
func Concern(n *record.Node) string {
	if n.Kind == record.Own {
		return n.ID
	}
	return n.Group
}

func (s Search) takesIn(id string) bool { return s.Within == nil || s.Within(id) }

func (s Search) free(n *record.Node) bool {
	return n.Removal == 0 && n.Open() && !n.Blocked && !Taken(n, s.Agent)
}

func (t *Tree) firstHeldStep() *record.Node {
	if t.heldItems == 0 {
		return nil
	}
	for _, group := range t.groups {
		if held := t.List(group.ID).Held; len(held) > 0 {
			return held[0]
		}
	}
	return nil
}
