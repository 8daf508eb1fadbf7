package rules

import "github.com/chatplan/chatplan/plan/internal/record"

// adopt brings in an item with its id and times, after the siblings that are there. What a server has lost
// goes back to its place.
func (a *applier) adopt(o *record.Op) *record.Refusal {
	old, n := a.Node(o.ID), o.Record.Copy()
	if refusal := n.CheckTexts(); refusal != nil {
		return refusal
	}
	if old != nil && old.Kind != n.Kind {
		return idTaken(o.ID)
	}
	if n.Kind == record.Dropped {
		return a.takeTrace(n)
	}
	if n.Kind == record.Group {
		return a.adoptEmptyGroup(n)
	}
	if old.Live() {
		return idTaken(o.ID)
	}
	if n.Kind == record.Step {
		if refusal := a.enterAsAdopted(n, o.Group); refusal != nil {
			return refusal
		}
	}
	if n.Kind == record.Step && n.Group != o.Group.ID || a.change.From == "" {
		a.rankLast(n)
	}
	a.put(n)
	return nil
}

// adoptEmptyGroup brings in the user's word on a group that has no step, for the agent to meet when it makes
// the group again. A record that is here already stands.
func (a *applier) adoptEmptyGroup(group *record.Node) *record.Refusal {
	if !group.SteeredItself() {
		return record.Refuse(record.CodeInvalid, "A group comes only with a step.")
	}
	if a.Node(group.ID) == nil {
		if a.change.From == "" {
			a.rankLast(group)
		}
		a.put(group)
	}
	return nil
}

// enterAsAdopted is enter, except that a group which comes into the plan goes last, with the rank that
// it had if it can.
func (a *applier) enterAsAdopted(step, named *record.Node) *record.Refusal {
	old := a.Node(named.ID)
	fresh := old == nil || old.Kind == record.Group && old.Title == named.Title && step.Live() && !a.Visible(named.ID)
	if fresh && named.ID != step.ID && a.GroupTitled(named.Title) == nil && (old == nil || !a.change.Upload) {
		group := named.Copy()
		if a.change.From == "" {
			a.rankLast(group)
		}
		a.put(group)
	}
	return a.enter(step, named)
}
