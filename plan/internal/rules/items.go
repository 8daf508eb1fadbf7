package rules

import (
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/text"
)

// Making and changing an item.

func (a *applier) create(o *record.Op) *record.Refusal {
	n := &record.Node{Kind: record.Own, ID: o.ID, CreatedAt: a.change.At, UpdatedAt: a.change.At}
	n.Title, n.Status = o.Title, record.Pending
	if o.Note != nil {
		n.Note = *o.Note
	}
	if refusal := record.First(n.CheckTexts(), a.checkFree(o.ID)); refusal != nil {
		return refusal
	}
	if a.change.Actor == record.Agent {
		return a.createStep(n, o)
	}
	n.Rank = a.rankAt(n, o.Place)
	a.put(n)
	if len(a.change.Ops) > 1 { // A typed item is a change of its own.
		a.pasted = with(a.pasted, n.ID)
	}
	return nil
}

// createStep leaves the step pending if a hold covers it.
func (a *applier) createStep(n *record.Node, o *record.Op) *record.Refusal {
	if o.Group == nil {
		return needsGroup()
	}
	if refusal := a.checkMayLayOut(o.Group, o); refusal != nil {
		return refusal
	}
	if refusal := a.enter(n, o.Group); refusal != nil {
		return refusal
	}
	n.Kind, n.Maker = record.Step, a.change.Agent
	a.noteOrder(n.Group)
	n.Rank = a.rankAt(n, o.Place)
	if group := a.Node(n.Group); o.HoldsGroup || a.arrived[group.ID] && a.isAlikeToHeld(group) {
		a.holdGroup(group)
	}
	if !o.Blocked && (a.HoldOn(n) != nil || a.coverFor(n) > record.Free) {
		o.Status = "" // A replica that knows of no such cover must not apply it either.
	}
	a.advance(n, o)
	a.put(n)
	return nil
}

func (a *applier) checkFree(id string) *record.Refusal {
	if a.Node(id) != nil {
		return idTaken(id)
	}
	return nil
}

func (a *applier) setAsAgent(o *record.Op) *record.Refusal {
	a.settleOrder()
	a.keepCovered()
	old, refusal := a.Find(record.Agent, "id", o.ID)
	if refusal != nil {
		return refusal
	}
	retitled := o.Title != "" && !text.Match(o.Title, old.Title)
	if refusal := record.First(a.checkNotTaken(old), a.checkAgentsEdit(old, o, retitled)); refusal != nil {
		return refusal
	}
	n := old.Copy()
	if o.Title != "" && old.Kind == record.Step && old.Open() && !old.Pinned {
		n.Title = o.Title
	}
	saysOtherwise := retitled && !text.Alike(n.Title, old.Title)
	if o.Status == record.InProgress || o.Status == record.Done {
		if hold := a.HoldOn(n); hold != nil {
			return NeedsApproval(hold)
		}
		if saysOtherwise && (o.HoldsGroup || a.coverFor(n) > record.Free) {
			return wordingNeedsApproval(n)
		}
	}
	if o.Note != nil && old.Kind == record.Own {
		n.AgentNote = *o.Note
	} else if o.Note != nil {
		n.Note = *o.Note
	}
	a.advance(n, o)
	if refusal := a.edit(old, n); refusal != nil || !saysOtherwise {
		return refusal
	}
	if o.HoldsGroup { // D4
		a.holdGroup(a.Node(n.Group))
	}
	a.keepStepCovered(n)
	return nil
}

func (a *applier) checkAgentsEdit(old *record.Node, o *record.Op, retitled bool) *record.Refusal {
	switch {
	case retitled && old.Kind == record.Own: // A3
		return IsUsers(old, "title")
	case !old.Open() && (retitled || o.Status != "" && o.Status != record.Done || o.Skipped && !old.Skipped): // A2
		return isHistory(old)
	case retitled && old.Pinned:
		return isPinned(old, "title")
	case o.Status == "" && o.Note != nil && *o.Note == "" && (old.Blocked || old.Skipped || old.LastFailed && !old.Open()):
		return needsReason(old)
	case retitled:
		return a.checkMayLayOut(a.Node(old.Group), o)
	}
	return nil
}

// attach adds a link to an item, even a done one (K1).
func (a *applier) attach(o *record.Op) *record.Refusal {
	old, refusal := a.Find(record.Agent, "to", o.ID)
	if refusal == nil {
		refusal = a.checkNotTaken(old)
	}
	if refusal != nil {
		return refusal
	}
	n := old.Copy()
	n.Links = n.Links.With(record.Link{Title: o.Title, URL: o.URL})
	return a.edit(old, n)
}

// setAsUser ticks or reopens any item, and rewords the user's own (U2).
func (a *applier) setAsUser(o *record.Op) *record.Refusal {
	old, refusal := a.Find(record.User, "id", o.ID)
	switch {
	case refusal != nil:
		return refusal
	case old.Kind == record.Step && o.Title != "":
		return IsAgents(old, "title")
	case old.Kind == record.Step && o.Note != nil:
		return IsAgents(old, "note")
	case o.Status == record.InProgress || o.Blocked:
		return BadUserStatus()
	}
	n := old.Copy()
	if o.Title != "" {
		n.Title = o.Title
	}
	if o.Note != nil {
		n.Note = *o.Note
	}
	if o.Status != "" {
		tick(n, record.Ticks{TickCount: old.TickCount + 1, Ticked: o.Status})
	}
	return a.edit(old, n)
}

// tick gives an item the user's say on its status.
func tick(n *record.Node, ticks record.Ticks) {
	n.Ticks, n.Status, n.Blocked = ticks, ticks.Ticked, false
	followTick(n)
}

func (a *applier) edit(old, n *record.Node) *record.Refusal {
	if refusal := n.CheckTexts(); refusal != nil {
		return refusal
	}
	settle(n)
	if n.Content != old.Content {
		n.UpdatedAt = a.change.At
	}
	a.put(n)
	return nil
}

func (a *applier) removeAsAgent(o *record.Op) *record.Refusal {
	switch n := a.Node(o.ID); {
	case !n.Live(): // Another replica was first.
	case n.Kind == record.Own:
		return IsUsers(n, "id")
	case !n.Open():
		return isHistory(n)
	case n.Pinned: // S7
		a.cover.letGoOf(n) // A write from a replica that did not know of the pin goes on.
		return isPinned(n, "id")
	case Taken(n, a.change.Agent) && (a.change.Partial || a.change.Agent != ""): // G4
		return IsTaken(n)
	case a.change.Agent != "" && n.Maker != a.change.Agent:
		return isAnothers(n)
	default:
		a.leaveTrace(n)
		a.drop(n)
	}
	return nil
}
