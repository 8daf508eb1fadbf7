package rules

import (
	"slices"

	"github.com/chatplan/chatplan/plan/internal/record"
)

// Precedence says which steps must stay behind which. It holds, by id, the steps that follow each.
type Precedence map[string][]string

// Add has one step stay behind another. The caller must make no circle.
func (p Precedence) Add(first, then string) { p[first] = append(p[first], then) }

// WithHolds has no open step pass a held one. present is a group's order now, and staying the steps that
// it will have.
func (p Precedence) WithHolds(present []*record.Node, staying []string) Precedence {
	stays, held := map[string]bool{}, ""
	for _, id := range staying {
		stays[id] = true
	}
	for _, n := range present {
		if stays[n.ID] && n.Open() && held != "" {
			p.Add(held, n.ID)
		}
		if stays[n.ID] && n.Held {
			held = n.ID
		}
	}
	return p
}

// Mend gives the order nearest to the wanted one: each step comes as early as those that it must follow allow.
func (p Precedence) Mend(wanted []string) []string {
	if len(p) == 0 {
		return wanted
	}
	position, waitsFor := map[string]int{}, map[string]int{}
	for i, id := range wanted {
		position[id] = i
		for _, follower := range p[id] {
			waitsFor[follower]++
		}
	}
	var mended []string
	for i, id := range wanted {
		if waitsFor[id] > 0 {
			continue
		}
		// ready holds the positions, up to this one, of the steps that wait no longer.
		for ready := []int{i}; len(ready) > 0; {
			first := wanted[ready[0]]
			mended, ready = append(mended, first), ready[1:]
			for _, follower := range p[first] {
				waitsFor[follower]--
				if at := position[follower]; waitsFor[follower] == 0 && at < i {
					place, _ := slices.BinarySearch(ready, at)
					ready = slices.Insert(ready, place, at)
				}
			}
		}
	}
	return mended
}
