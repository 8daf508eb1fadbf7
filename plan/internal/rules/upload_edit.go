package rules

import (
	"slices"
	"strings"

	"github.com/chatplan/chatplan/plan/internal/record"
)

// uploadedEdit takes a node towards the record that an upload wants, one side at a time. The table of fields
// says which side each field is on. The agent's side goes by [Rewound], so an upload can do no more to the
// user's ticks, holds and wording than a rewind can.
type uploadedEdit struct {
	*Tree
	from *Uploader
	// n starts as a copy of was.
	was, wanted, n *record.Node
	// refusal is the first cause for which something was left out.
	refusal *record.Refusal
}

// allowedEdit opens the item up, lets each side edit it, and then closes it, as its history must have done.
func (t *Tree) allowedEdit(was, wanted *record.Node, from *Uploader) (*record.Node, *record.Refusal) {
	e := &uploadedEdit{Tree: t, from: from, was: was, wanted: wanted.Copy(), n: was.Copy()}
	// What the user has made their own stays so.
	e.wanted.Pinned, e.wanted.Ordered = wanted.Pinned || was.Pinned, wanted.Ordered || was.Ordered

	if wanted.Removal == 0 {
		e.takeRemoval()
	}
	e.takeTicks()
	e.takeApproval()
	e.takeUsersFields()
	if was.Kind != record.Group {
		e.takeAgentsFields()
	}
	e.takePlace()
	e.takeHold()
	if wanted.Removal > 0 {
		e.takeRemoval()
	}
	e.checkTitle()

	e.n.Straighten()
	if e.n.UpdatedAt = was.UpdatedAt; e.n.Content != was.Content {
		e.n.UpdatedAt = wanted.UpdatedAt
	}
	return e.n, e.refusal
}

func (e *uploadedEdit) refuse(refusal *record.Refusal) { e.refusal = record.First(e.refusal, refusal) }

// actsAs reports whether the uploader may, and notes the refusal if not.
func (e *uploadedEdit) actsAs(actor record.Actor) bool {
	refusal := e.from.Require(actor)
	e.refuse(refusal)
	return refusal == nil
}

func (e *uploadedEdit) takeRemoval() {
	if e.n.Removed != e.wanted.Removed && e.actsAs(record.User) {
		e.n.Removed = e.wanted.Removed
	}
	if !e.n.Live() && e.n.Status == record.InProgress {
		e.n.Status = record.Pending
	}
}

func (e *uploadedEdit) takeTicks() {
	n, ticks := e.n, e.wanted.Ticks
	isSteering := (n.Blocked || ticks.SentBack) && ticks.Ticked == record.Pending && e.from.Steer
	if ticks.TickCount > n.TickCount && (isSteering || e.actsAs(record.User)) {
		tick(n, ticks)
		n.Unfinish() // The user may have reopened it on the way.
		settle(n)
		if e.wanted.LiftedBy == record.ByTick && !n.Open() && e.from.Steer { // The tick ended a hold that this server never had.
			n.LiftedBy = record.ByTick
		}
	}
}

func (e *uploadedEdit) takeApproval() {
	if e.n.Held && !e.wanted.Held && e.actsAs(record.Steer) {
		e.n.Held, e.n.LiftedBy = false, record.ByApproval
	}
}

// takeHold takes one from the agent too, whose own work can come out held.
func (e *uploadedEdit) takeHold() {
	if e.wanted.Held && !e.was.Held && !e.n.Held && e.n.Open() && (e.from.Agent || e.actsAs(record.Steer)) {
		e.n.Hold()
	}
}

func (e *uploadedEdit) takeUsersFields() {
	for i := range record.Fields {
		f := &record.Fields[i]
		differs := f.Name != "held" && f.Differs(&e.n.Content, &e.wanted.Content)
		if differs && f.IsUsers(e.wanted) && e.actsAs(f.Owner(e.wanted)) {
			f.Copy(&e.n.Content, &e.wanted.Content)
		}
	}
	if !slices.Equal(e.n.Former, e.wanted.Former) && e.actsAs(record.Steer) {
		e.n.Former = e.wanted.Former
	}
}

func (e *uploadedEdit) takeAgentsFields() {
	then := e.wanted.Unsteered()
	then.Checked = then.Checked && then.Ticks == e.n.Ticks
	then.Ticks, then.Rank = e.n.Ticks, e.n.Rank
	if !e.from.Agent {
		e.keepToForward(then)
	}
	e.n = Rewound(then, e.n)
	switch {
	case e.n.Status == then.Status:
	case e.n.Held:
		e.refuse(NeedsApproval(e.n))
	case !e.n.Open():
		e.refuse(isHistory(e.n))
	}
}

// keepToForward takes out of a record what an uploader without the role agent may not write.
func (e *uploadedEdit) keepToForward(then *record.Node) {
	n := e.n
	advances := n.Status == record.Pending || then.Status == record.Done
	// Pausing is left out too, but is not worth a report.
	onlyPauses := n.Status == record.InProgress && !then.Blocked
	for i := range record.Fields {
		f := &record.Fields[i]
		if !takesBack(f, n) || !f.Differs(&n.Content, &then.Content) {
			continue
		}
		withStatus := f.Part == record.StatusPart
		isForward := advances
		if !withStatus {
			isForward = onlyAdds(f, n, then)
		}
		if isForward && e.from.MovesForward && !f.Evidence {
			continue
		}
		f.Copy(&then.Content, &n.Content)
		// A device only passes the evidence on, so losing that is not the loss of an edit.
		if !f.Evidence && (!withStatus || !onlyPauses) {
			e.actsAs(record.Agent)
		}
	}
}

// onlyAdds reports whether a field was empty, or is a list of links that has only grown.
func onlyAdds(f *record.Field, old, now *record.Node) bool {
	had := f.Text(&old.Content)
	return had == "" || f.Form == record.LinksForm && strings.HasPrefix(f.Text(&now.Content), strings.TrimSuffix(had, "]"))
}

func (e *uploadedEdit) takePlace() {
	n, wanted := e.n, e.wanted
	movedByUser := wanted.Moves != n.Moves || wanted.Ordered != n.Ordered
	if wanted.Rank == n.Rank && !movedByUser {
		return
	}
	mover := record.Agent
	if n.Kind == record.Own {
		mover = record.User
	} else if e.from.Steer || movedByUser || e.OrderIsUsers(n.Group) {
		mover = record.Steer
	}
	if e.actsAs(mover) {
		n.Rank, n.Moves, n.Ordered = wanted.Rank, wanted.Moves, wanted.Ordered
	}
}

// checkTitle gives a step its title back if it could not have been reworded. That depends on all else that was
// allowed: a step that was restored or reopened meanwhile could.
func (e *uploadedEdit) checkTitle() {
	was, n := e.was, e.n
	if n.Kind != record.Step || e.wanted.Title == was.Title && slices.Equal(e.wanted.Former, was.Former) {
		return
	}
	var refusal *record.Refusal
	switch {
	case !was.Live() && !n.Live():
		_, refusal = e.Find(record.Agent, "id", was.ID)
	case !was.Open() && !n.Open() && n.Ticks == was.Ticks:
		refusal = isHistory(was)
	case !n.Pinned:
		refusal = e.checkNotBarred(e.Node(n.Group), n.Title)
	}
	if refusal != nil {
		n.Title, n.Former = was.Title, was.Former
		e.refuse(refusal)
	}
}
