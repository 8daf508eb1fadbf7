package replicate

import (
	"strings"

	"github.com/chatplan/chatplan/plan/internal/record"
)

// words is what some lines of the log say:
//
//	k3x9qb         the node was made or dropped
//	k3x9qb.status  that part of it changed
//	#i2kq…         the change with that id was applied
//	!k3x9qb.5fz…   the user's text with that hash was overwritten by a device that had not seen it
//	?k3x9qb        a refill of the node was left out, at least in part
//	^k3x9qb        work of the agent's on it came from a device that lacks the role agent
//	*              anything may have changed
//
// The set also has "k3x9qb." for every node that is named at all.
type words map[string]bool

const (
	anything    = "*"
	applied     = "#"
	overwritten = "!"
	leftOut     = "?"
	unvouched   = "^"
)

func (w words) add(l line) {
	for _, word := range strings.Split(l.words, " ") {
		id, _, _ := strings.Cut(word, ".")
		w[word], w[id+"."] = true, true
	}
}

func wordsOf(lines string) words {
	w := words{}
	for _, l := range splitLines(lines) {
		w.add(l)
	}
	return w
}

// unheardOf gives a line without the changes that these words have too, whose maker never got the answer
// and has sent them again. What a change did stands before its id.
func (w words) unheardOf(l line) line {
	var kept, pending []string
	for _, word := range strings.Split(l.words, " ") {
		pending = append(pending, word)
		if strings.HasPrefix(word, applied) {
			if !w[word] {
				kept = append(kept, pending...)
			}
			pending = nil
		}
	}
	l.words = strings.Join(append(kept, pending...), " ")
	return l
}

// changed reports whether a part of a node may have changed. With "" for the part, any will do.
func (w words) changed(id, part string) bool { return w[anything] || w[id] || w[id+"."+part] }

// The parts of a node that are more than one field, or none. Every other field is a part by itself.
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
	add(titlePart, a.Title != b.Title || a.Former != b.Former)
	add(placePart, a.Rank != b.Rank || a.Moves != b.Moves || a.Ordered != b.Ordered)
	for i := range record.Fields {
		f := &record.Fields[i]
		add(f.Name, f.Name != titlePart && !f.WithStatus && f.Differs(&a.Content, &b.Content))
	}
	return parts
}
