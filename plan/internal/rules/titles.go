package rules

import (
	"slices"

	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/text"
)

// titleIndex finds nodes by their titles. All but titled go by likeness, and know former titles too.
type titleIndex struct {
	// titled holds the groups by folded title.
	titled, alikeGroups, renamedGroups idSets
	// bars holds the barred steps, by their group's id.
	bars       map[string]idSets
	heldGroups idSets
}

func newTitleIndex() titleIndex {
	return titleIndex{idSets{}, idSets{}, idSets{}, map[string]idSets{}, idSets{}}
}

func (x *titleIndex) addTitles(n *record.Node, sign int) {
	switch {
	case n.Kind == record.Group:
		x.addGroup(n, sign)
	case n.Barred:
		for _, likeness := range Likenesses(n) {
			x.addBar(likeness, n, sign)
		}
	}
}

func (x *titleIndex) addGroup(n *record.Node, sign int) {
	x.titled.add(text.Fold(n.Title), n.ID, sign)
	for _, likeness := range Likenesses(n) {
		x.alikeGroups.add(likeness, n.ID, sign)
		if n.Reworded() {
			x.renamedGroups.add(likeness, n.ID, sign)
		}
		if n.Held {
			x.heldGroups.add(likeness, n.ID, sign)
		}
	}
}

func (x *titleIndex) addBar(likeness string, step *record.Node, sign int) {
	if x.bars[likeness] == nil {
		x.bars[likeness] = idSets{}
	}
	x.bars[likeness].add(step.Group, step.ID, sign)
	if len(x.bars[likeness]) == 0 {
		delete(x.bars, likeness)
	}
}

// likenessOf remembers text.Likeness, for those who ask it of whole groups.
func (t *Tree) likenessOf(title string) string {
	likeness, known := t.likenesses[title]
	if !known {
		if len(t.likenesses) > t.NodeCount() || t.likenesses == nil {
			t.likenesses = map[string]string{}
		}
		likeness = text.Likeness(title)
		t.likenesses[title] = likeness
	}
	return likeness
}

// Likenesses gives the likeness of each title that a node answers to, once each, its present one first.
func Likenesses(n *record.Node) (all []string) {
	for _, title := range n.Titles() {
		if likeness := text.Likeness(title); !slices.Contains(all, likeness) {
			all = append(all, likeness)
		}
	}
	return all
}

// AnswersTo reports whether a title is alike to the node's, or to one that it had before the user's.
func AnswersTo(n *record.Node, title string) bool {
	return text.Alike(n.Title, title) || (n.Reworded() || n.SeenAs != "") && slices.Contains(Likenesses(n), text.Likeness(title))
}

// idSets holds sorted sets of ids, and none that is empty.
type idSets map[string][]string

func (m idSets) add(key, id string, sign int) {
	m[key] = withID(m[key], id, sign)
	if len(m[key]) == 0 {
		delete(m, key)
	}
}

// withID adds an id to a sorted set, or takes it out.
func withID(ids []string, id string, sign int) []string {
	i, _ := slices.BinarySearch(ids, id)
	if sign < 0 {
		return append(ids[:i], ids[i+1:]...)
	}
	ids = append(ids, "")
	copy(ids[i+1:], ids[i:])
	ids[i] = id
	return ids
}
