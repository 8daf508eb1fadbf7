package rules

import (
	"slices"

	"github.com/chatplan/chatplan/plan/internal/record"
)

// A sighting notes how a step stands, so that a later state of the plan can be compared with this one.

func (t *Tree) wordingOf(title string) string { return record.Token(record.Hash(t.likenessOf(title))) }

func (t *Tree) sight(n *record.Node, cover record.Cover) (sightings []*record.Sighting) {
	for _, title := range n.Titles() {
		sightings = append(sightings, &record.Sighting{ID: n.ID, Wording: t.wordingOf(title), Cover: cover})
	}
	return sightings
}

func isHeld(n *record.Node) bool { return n.Held }

// sightGroup takes a hold to be on just those groups and steps that holds names.
func (t *Tree) sightGroup(group *record.Node, holds func(*record.Node) bool) (sightings []*record.Sighting) {
	t.looked += 2 * len(t.List(group.ID).Nodes)
	behindHold := holds(group)
	for _, n := range t.List(group.ID).Live() {
		cover := record.Free
		switch {
		case !n.Open():
		case holds(n):
			cover, behindHold = record.Held, true
		case behindHold:
			cover = record.Covered
		}
		sightings = append(sightings, t.sight(n, cover)...)
	}
	return sightings
}

// sightPlan passes over finished groups, since work that was done long ago says nothing of what is free now.
func (t *Tree) sightPlan(holds func(*record.Node) bool) (sightings []*record.Sighting) {
	for _, group := range t.groups {
		if t.List(group.ID).Open() > 0 {
			sightings = append(sightings, t.sightGroup(group, holds)...)
		}
	}
	return sightings
}

func withoutFree(sightings []*record.Sighting) []*record.Sighting {
	return slices.DeleteFunc(slices.Clone(sightings), func(s *record.Sighting) bool { return s.Cover == record.Free })
}
