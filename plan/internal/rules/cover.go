package rules

import "github.com/chatplan/chatplan/plan/internal/record"

// When an agent lets go of covered work, what it lays out in its place is covered (D2). A change that could take
// work out from under a hold first notes how each step stands, and in the end holds what has come free.

// covering is how the steps stood before a change, with those that earlier changes let go.
type covering struct {
	sightings       []*record.Sighting
	byID, byWording map[string]record.Cover
	// unchanged is by id and wording together.
	unchanged map[string]record.Cover
	// holds and holdGone are as in LetGo.
	holds    record.Names
	holdGone bool

	// owed is set once covered work has been let go, and laysOut if this change's new steps are in its place.
	// pays says that they are a write's, so the next write owes nothing.
	owed, laysOut, pays bool
	// unchecked is set if steps have been made or moved since keepCovered last ran.
	unchecked bool
	// inPlan holds the wordings of the covered steps that the plan has in the end.
	inPlan map[string]bool
}

func newCovering(sightings []*record.Sighting) *covering {
	c := &covering{byID: map[string]record.Cover{}, byWording: map[string]record.Cover{}, unchanged: map[string]record.Cover{}}
	c.add(sightings)
	return c
}

func (c *covering) add(sightings []*record.Sighting) {
	c.addWordings(sightings)
	for _, s := range sightings {
		c.byID[s.ID], c.unchanged[s.ID+" "+s.Wording] = s.Cover, s.Cover
	}
}

// addWordings is for steps that have left the plan. One that a rewind brings back counts as new.
func (c *covering) addWordings(sightings []*record.Sighting) {
	c.sightings = append(c.sightings, sightings...)
	for _, s := range sightings {
		c.byWording[s.Wording] = max(c.byWording[s.Wording], s.Cover)
	}
}

// letGoOf notes that the change drops a step, or would but for its pin. c may be nil.
func (c *covering) letGoOf(n *record.Node) {
	if c != nil && c.byID[n.ID] > record.Free {
		c.owed = true
	}
}

// watchCover comes before each operation. Only an agent or an upload can take work out from under a hold.
func (a *applier) watchCover(o *record.Op) {
	onlyMarks := o.Kind == record.OpAttach || o.Kind == record.OpCover || o.Kind == record.OpWork || o.Kind == record.OpCheck
	onlyProgress := onlyMarks || o.Kind == record.OpSet && o.Title == ""
	isImport := o.Kind == record.OpAdopt && a.uploader == nil
	if a.change.Actor != record.Agent && a.uploader == nil || onlyProgress || isImport {
		return
	}
	if a.cover == nil {
		a.cover = a.coverNow()
	}
	if c := a.cover; c != nil && o.Kind != record.OpSet {
		c.unchecked, c.pays = true, c.pays || c.laysOut && o.Kind == record.OpCreate
	}
}

// watchUsersEdit keeps all that is covered so through an edit that came by sync, but for what the user saw come free.
func (a *applier) watchUsersEdit(o *record.Op) {
	if a.cover != nil || a.local {
		return
	}
	if a.cover = a.coverNow(); a.cover == nil {
		return
	}
	a.cover.unchecked = true
	for _, s := range o.Saw {
		if s.Cover == record.Free {
			delete(a.cover.byID, s.ID)
		}
	}
}

// coverNow gives nil if nothing is covered.
func (a *applier) coverNow() *covering {
	earlier, holds := a.recallLetGo(), a.holdsInForce()
	if len(holds) == 0 && len(earlier.Steps) == 0 && !earlier.Owed {
		return nil
	}
	c := newCovering(a.sightPlan(isHeld))
	c.holds, c.holdGone, c.owed = holds, earlier.HoldGone, earlier.Owed
	// A hold that is newer than the memory may be for work that was free then.
	if len(holds.Without(earlier.Holds)) > 0 {
		earlier.Steps = withoutFree(earlier.Steps)
	}
	c.addWordings(earlier.Steps)
	for _, item := range a.List("").Held {
		c.add(a.sight(item, record.Held))
	}
	// A write and a rewind are partial changes. A step that is added by itself is in nothing's place.
	c.laysOut = a.change.Partial && a.uploader == nil
	return c
}

// coverFor gives the cover that a step must have.
func (a *applier) coverFor(n *record.Node) record.Cover {
	c := a.cover
	if c == nil || !n.Open() {
		return record.Free
	}
	wording, had := a.wordingOf(n.Title), min(c.byID[n.ID], record.Covered)
	if a.uploader != nil && (a.uploader.User || a.uploader.Steer) {
		had = record.Free // The upload may hold the user's approval.
	}
	if _, unchanged := c.unchanged[n.ID+" "+wording]; unchanged {
		return had
	}
	cover, isAlike := c.byWording[wording]
	if !isAlike && c.owed && c.laysOut && n.Origin == "" {
		cover = record.Covered
	}
	return max(had, cover)
}

// keepCovered goes in plan order, so the first step that gets a hold covers the rest of its group.
func (a *applier) keepCovered() {
	if a.cover == nil || !a.cover.unchecked {
		return
	}
	a.cover.unchecked = false
	for _, group := range a.VisibleGroups() {
		if steps := a.List(group.ID); steps.Open() > 0 {
			a.looked += 2 * len(steps.Nodes)
			for _, n := range steps.Live() {
				a.keepStepCovered(n)
			}
		}
	}
}

func (a *applier) keepStepCovered(n *record.Node) {
	cover := a.coverFor(n)
	if cover == record.Free {
		return
	}
	a.cover.inPlan = with(a.cover.inPlan, a.wordingOf(n.Title))
	if n.Held || cover == record.Covered && a.HoldOn(n) != nil {
		return
	}
	a.holdStep(n)
	if a.local && a.change.Actor == record.Agent { // Another replica may not know what was let go here.
		a.change.Ops = append(a.change.Ops, &record.Op{Kind: record.OpCover, ID: n.ID})
	}
}

// markOmitted notes whether writes leave out a pinned step. Only the first that does lets go of it, or a held
// step that the model has forgotten would hold everything that follows.
func (a *applier) markOmitted(old *record.Node, omitted bool) {
	if !old.Live() || !old.Pinned || old.Omitted == omitted {
		return
	}
	if omitted {
		a.cover.letGoOf(old)
	}
	n := old.Copy()
	n.Omitted = omitted
	a.put(n)
}

// noteTakenBack comes before a rewind takes a node from now back to then. Either may be nil.
func (a *applier) noteTakenBack(then, now *record.Node) {
	if a.cover == nil || !now.Live() || now.Kind != record.Step {
		return
	}
	if !now.Open() { // If it is reopened, it counts as new.
		a.cover.addWordings(a.sight(now, record.Free))
		delete(a.cover.unchanged, now.ID+" "+a.wordingOf(now.Title))
	}
	if then == nil && now.Origin == "" {
		a.cover.letGoOf(now)
	}
}
