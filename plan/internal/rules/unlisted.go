package rules

import "github.com/chatplan/chatplan/plan/internal/record"

// removeUnlisted takes out an item of the user's without offering it to be restored. It keeps its record
// like any removed item, so that the agent is told, and no rewind or upload brings it back.
func (a *applier) removeUnlisted(o *record.Op) *record.Refusal {
	old := a.Node(o.ID)
	refusal := a.removeAsUser(o)
	if refusal == nil && old.Live() && old.Kind == record.Own {
		n := a.Node(o.ID).Copy()
		n.Unlisted = true
		a.put(n)
	}
	return refusal
}
