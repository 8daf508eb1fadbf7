package replicate

import (
	"slices"

	"github.com/chatplan/chatplan/plan/internal/record"
)

// A part of a node is what the log names, and what a merge takes whole from one side or the other. These are
// more than one field, or none. Every other field is a part by itself.
const (
	titlePart   = "title"
	statusPart  = "status"
	placePart   = "place"
	removalPart = "removal"
)

// partsChanged names the parts in which two copies of a node differ.
func partsChanged(a, b *record.Node) (parts []string) {
	add := func(part string, differs bool) {
		if differs {
			parts = append(parts, part)
		}
	}
	add(removalPart, a.Removed != b.Removed)
	add(statusPart, a.Status != b.Status || a.Blocked != b.Blocked || a.Agent != b.Agent || a.Ticks != b.Ticks)
	add(titlePart, a.Title != b.Title || !slices.Equal(a.Former, b.Former))
	add(placePart, a.Rank != b.Rank || a.Moves != b.Moves || a.Ordered != b.Ordered)
	for i := range record.Fields {
		f := &record.Fields[i]
		add(f.Name, f.Name != titlePart && !f.WithStatus && f.Differs(&a.Content, &b.Content))
	}
	return parts
}

func copyPart(part string, to, from *record.Node) {
	switch part {
	case removalPart:
		to.Removed = from.Removed
	case statusPart:
		to.Status, to.Blocked, to.Agent, to.Ticks = from.Status, from.Blocked, from.Agent, from.Ticks
	case titlePart:
		to.Title, to.Former = from.Title, from.Former
	case placePart:
		to.Rank, to.Moves, to.Ordered = from.Rank, from.Moves, from.Ordered
	default:
		record.FieldNamed(part).Copy(&to.Content, &from.Content)
	}
}
