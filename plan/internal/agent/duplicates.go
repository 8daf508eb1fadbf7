package agent

import (
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/rules"
	"github.com/chatplan/chatplan/plan/internal/text"
)

// A new step that repeats an open item of the user's, or an open step of its group, gets a hint (N8). It is
// made all the same, since work can really repeat.

// hintIfDuplicate reports whether a new step repeats one of the others, which may be nil.
func (r *reply) hintIfDuplicate(n *record.Node, others ...*record.Node) bool {
	for _, other := range others {
		if other != n && other.Live() && other.Open() && rules.AnswersTo(other, n.Title) {
			r.hint(record.HintDuplicate, other.ID, n.Name()+" repeats "+other.ID+
				". If they are the same work, use todo_update on that one, and todo_remove on the new one if it is open.")
			return true
		}
	}
	return false
}

// hintDuplicates is for the many steps of a write, where comparing every pair would cost too much.
func (t *Tools) hintDuplicates(r *reply, added []*record.Node) {
	// The key is the group's id, which the user's items lack, and then the likeness.
	originals := map[string]*record.Node{}
	for _, n := range t.Tree.EveryNode() {
		if n.Live() && n.Open() && t.Tree.BeforeCall(n.ID) != nil {
			originals[n.Group+text.Likeness(n.Title)] = n
		}
	}
	named := 0
	for _, n := range added {
		likeness := text.Likeness(n.Title)
		key := n.Group + likeness
		if !r.hintIfDuplicate(n, originals[likeness], originals[key]) {
			originals[key] = n
		} else if named++; named == maxNamed {
			return
		}
	}
}
