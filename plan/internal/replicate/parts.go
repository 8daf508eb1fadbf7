package replicate

import (
	"slices"

	"github.com/chatplan/chatplan/plan/internal/record"
)

// A part of a node is what the log names, and what a merge takes whole from one side or the other. The table of fields
// gives each field's. These also have members of the node that are no fields.
const (
	titlePart   = "title"
	statusPart  = record.StatusPart
	placePart   = "place"
	removalPart = "removal"
)

// partsChanged names the parts in which two copies of a node differ.
func partsChanged(a, b *record.Node) (parts []string) {
	add := func(part string, differs bool) {
		if differs && !slices.Contains(parts, part) {
			parts = append(parts, part)
		}
	}
	add(removalPart, a.Removed != b.Removed)
	add(statusPart, a.Ticks != b.Ticks)
	add(titlePart, !slices.Equal(a.Former, b.Former))
	add(placePart, a.Rank != b.Rank || a.Moves != b.Moves || a.Ordered != b.Ordered)
	for i := range record.Fields {
		f := &record.Fields[i]
		add(f.PartName(), f.Differs(&a.Content, &b.Content))
	}
	return parts
}

func copyPart(part string, to, from *record.Node) {
	to.CopyPart(part, &from.Content)
	switch part {
	case removalPart:
		to.Removed = from.Removed
	case statusPart:
		to.Ticks, to.LiftedBy = from.Ticks, from.LiftedBy
	case titlePart:
		to.Former = from.Former
	case placePart:
		to.Rank, to.Moves, to.Ordered = from.Rank, from.Moves, from.Ordered
	}
}
