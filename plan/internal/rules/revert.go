package rules

import "github.com/chatplan/chatplan/plan/internal/record"

// revert is a rewind's operation. It merges an old record with the user's side of the present one, so it
// is right even on a server where the user has done more.
func (a *applier) revert(o *record.Op) *record.Refusal {
	then, now := o.Record, a.Node(o.ID)
	switch {
	case then != nil && now != nil && then.Kind != now.Kind:
		return idTaken(o.ID)
	case then != nil && then.Kind == record.Dropped:
		return a.takeTrace(then)
	case now != nil && now.Kind == record.Dropped:
		a.setNode(now.ID, nil)
		return nil
	case now == nil && (then == nil || then.Kind != record.Step || then.Removal > 0):
		return nil // Only the user makes and removes the user's things.
	case now != nil && now.Kind == record.Group:
		// One that this rewind has brought back is at the end, which is not where the user had it.
		if then != nil && (!a.OrderIsUsers("") || a.arrived[now.ID] && !now.SteeredItself()) {
			group := now.Copy()
			group.Rank = then.Rank
			a.put(group)
		}
		return nil
	}
	a.noteTakenBack(then, now)
	n := Rewound(then, now)
	if n == nil {
		a.drop(now)
		return nil
	}
	n = n.Copy()
	if refusal := n.CheckTexts(); refusal != nil {
		return refusal
	}
	if now == nil {
		return a.bringBackStep(n, o.Group)
	}
	n.Omitted = now.Omitted && then != nil && then.Omitted
	rewindApproval(n, then, now)
	if n.Kind == record.Step {
		return a.revertStep(n, now, o)
	}
	a.put(n)
	return nil
}

// revertStep stores a rewound step that was in the plan, or removed from it.
func (a *applier) revertStep(n, now *record.Node, o *record.Op) *record.Refusal {
	if n.Live() && a.keepBarredOut(n, now) {
		a.drop(now)
		return nil
	}
	// Either group may be the replacement, since a rewind can also go forward to a later branch.
	wasCarriedOver := o.Record != nil && n.Live() && n.Pinned && related(a.Node(n.Group), o.Group)
	switch {
	case wasCarriedOver:
		if refusal := a.enter(n, o.Group); refusal != nil {
			return refusal
		}
		n.Rank = o.Record.Rank
	case a.OrderIsUsers(n.Group):
		n.Rank = now.Rank
	case n.Rank != now.Rank:
		a.noteOrder(n.Group)
	}
	a.put(n)
	return nil
}

// rewindApproval brings back a hold that the user approved, if the work that they let through is taken back.
// On the branch where that work was finished, the approval stands.
func rewindApproval(n, then, now *record.Node) {
	takesWorkBack := n.Open() && n.StatusWord() != now.StatusWord() && now.StatusWord() != string(record.Pending)
	switch {
	case now.LiftedBy != record.ByApproval:
	case takesWorkBack:
		n.Hold()
		n.LiftedBy, n.Status = record.ByApproval, record.Pending
	case now.Held && then != nil && !then.Open() && then.Ticks == now.Ticks:
		n.Held = false
		n.CopyPart(record.StatusPart, &then.Content)
	}
}

// bringBackStep lets done work return under a barred title, since that is history.
func (a *applier) bringBackStep(n, group *record.Node) *record.Refusal {
	if refusal := a.CheckNoBarHolds(group, n.Title); refusal != nil && n.Open() {
		return refusal
	}
	refusal := a.enter(n, group)
	if refusal == nil {
		a.put(n)
	}
	return refusal
}

// keepBarredOut stops a step from getting back a title that the user has removed under another id, as on
// another branch of the chat. It reports whether the step must go, because it would be reopened under such a title.
func (a *applier) keepBarredOut(n, now *record.Node) (goes bool) {
	group := a.Node(n.Group)
	if n.Open() && n.Title != now.Title && a.CheckNoBarHolds(group, n.Title) != nil {
		n.Title = now.Title
	}
	return n.Open() && !now.Open() && GoesWithRewind(now) && a.CheckNoBarHolds(group, n.Title) != nil
}

// Rewound gives the agent's side of an item as it was then, with the user's side as it is now. Either
// may be nil, and so is the result if the item goes.
func Rewound(then, now *record.Node) *record.Node {
	switch {
	case now == nil:
		return then.Copy()
	case then == nil && (now.Kind == record.Own || now.Pinned):
		then = &record.Node{Content: record.Content{Status: record.Pending}, UpdatedAt: now.UpdatedAt}
	case then == nil && now.Removal == 0 && now.Ticked != record.Done:
		return nil
	case then == nil:
		return now
	}
	n := now.Copy()
	for i := range record.Fields {
		if f := &record.Fields[i]; takesBack(f, now) {
			f.Copy(&n.Content, &then.Content)
		}
	}
	if n.Kind == record.Step && n.Group == then.Group {
		n.Rank = then.Rank
	}
	if n.TickCount != then.TickCount && n.TickCount > 0 || n.Ticked == record.Done && n.Open() {
		n.Status, n.Blocked = n.Ticked, false
		n.Unfinish() // The user may have reopened it on the way.
	} else if n.Content == then.Content {
		n.UpdatedAt = then.UpdatedAt
	}
	if n.Removal > 0 && n.Status == record.InProgress || n.Held {
		n.Status = record.Pending
	}
	settle(n)
	return n
}

func takesBack(f *record.Field, n *record.Node) bool {
	return !f.IsUsers(n) && (f.Rewind == record.TakesBack || f.Rewind == record.TakesBackUnlessRemoved && n.Live())
}
