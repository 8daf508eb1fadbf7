package replicate

import (
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/rules"
)

// merge works out, from the two logs, what an upload and the server's plan together make of each node. A part
// that only the client has changed is the client's. Where both sides have, what is furthest on or safest wins,
// and else the server's. Package rules then says how much of that may be. Whatever is left out is reported.
type merge struct {
	tree   *rules.Tree
	upload *record.Change
	parting
	from   *rules.Uploader
	report rules.Report

	// wanted is what goes to the rules, and sources has the upload's operation for each.
	wanted  []*record.Op
	sources map[*record.Op]*record.Op
	// reported holds the nodes that have been reported, which each is only once.
	reported map[string]bool
}

func (r *Replica) newMerge(upload *record.Change, from rules.Uploader, report rules.Report) *merge {
	servers, _ := linesAfter(r.log.all(), upload.Base)
	return &merge{
		tree: r.tree, upload: upload, parting: partingOf(parseLog(upload.Log), parseLog(servers)), from: &from, report: report,
		sources: map[*record.Op]*record.Op{}, reported: map[string]bool{},
	}
}

// apply reports whether the upload applied, if only in part.
func (m *merge) apply() bool {
	sent, groups := map[string]bool{}, map[string]bool{}
	for _, o := range m.upload.Ops {
		sent[o.ID] = true
		if o.Group != nil && !groups[o.Group.ID] {
			groups[o.Group.ID] = true
			m.mergeGroup(&record.Op{ID: o.Group.ID, Record: o.Group})
		}
		m.mergeNode(o)
	}
	// A refill leaves out the nodes that are the same on both sides. So the client had all but those made since.
	m.from.Held = func(id string) bool {
		madeSince := m.logged() && m.fresh.madeOrDropped(id)
		return sent[id] || m.upload.From != "" && !madeSince
	}
	merged := *m.upload
	merged.Ops = m.wanted
	return m.tree.ApplyUpload(&merged, m.from, func(o *record.Op, refusal *record.Refusal) { m.leaveOut(m.sources[o], refusal) })
}

// logged is false for a plan that never synced, and for a refill that was stored with no log.
func (m *merge) logged() bool { return m.upload.Log != "" }

// want asks the rules to give the node with that id this record, or with nil to drop it.
func (m *merge) want(source *record.Op, id string, n *record.Node) {
	o := &record.Op{Kind: record.OpAdopt, ID: id, Record: n, Group: strip(m.from.Roles, source.Group)}
	m.wanted, m.sources[o] = append(m.wanted, o), source
}

// leaveOut reports a refusal, if there is one.
func (m *merge) leaveOut(o *record.Op, refusal *record.Refusal) {
	if refusal != nil && !m.reported[o.ID] {
		m.reported[o.ID] = true
		m.report(o, refusal)
	}
}

func (m *merge) clash(o *record.Op) {
	m.leaveOut(o, record.Refuse(CodeLost, "The server lost a change to this, and it has been changed there since."))
}

func (m *merge) mergeNode(o *record.Op) {
	switch here := m.tree.Node(o.ID); {
	case o.Record == nil:
		m.mergeDropped(o, here)
	case here != nil && here.Kind != o.Record.Kind:
		m.clash(o)
	case here != nil && here.Kind == record.Dropped: // Nobody edits a trace.
	case here != nil:
		m.mergeCopies(o, here)
	case o.Record.Kind != record.Group:
		m.mergeLacking(o)
	case !m.mergeGroup(o) && m.from.Steer && !m.droppedSince(o.ID): // It has no step to bring it in.
		m.want(o, o.ID, o.Record)
	}
}

// mergeDropped is for a step that the client's history has dropped.
func (m *merge) mergeDropped(o *record.Op, here *record.Node) {
	switch {
	case here == nil || !m.mine.madeOrDropped(o.ID):
	case !m.fresh.mayHaveTouched(o.ID):
		m.want(o, o.ID, nil)
	case m.lost.madeOrDropped(o.ID) && rules.GoesWithRewind(here):
		m.clash(o)
	}
}

// mergeLacking is for an item that the server does not have.
func (m *merge) mergeLacking(o *record.Op) {
	n := strip(m.from.Roles, o.Record)
	mayDrop := rules.IsAgentsOpenStep(n)
	switch refusal := checkLacking(m.from, n); {
	case m.droppedSince(o.ID) && (m.logged() || mayDrop):
	case m.fresh.madeOrDropped(o.ID) && mayDrop:
		m.clash(o)
	case refusal != nil:
		m.leaveOut(o, refusal)
	default:
		m.want(o, o.ID, n)
		m.leaveOut(o, checkUnstripped(m.from.Roles, o.Record))
	}
}

// mergeGroup reports whether the server has the group, under its id or its title.
func (m *merge) mergeGroup(o *record.Op) (found bool) {
	uploaded := o.Record
	if here := m.tree.Node(o.ID); here != nil && here.Kind == record.Group {
		m.mergeCopies(o, here)
		return true
	}
	namesake := m.tree.GroupTitled(uploaded.Title)
	switch {
	case namesake == nil && !m.droppedSince(o.ID):
		m.leaveOut(o, checkUnstripped(m.from.Roles, uploaded))
	case namesake != nil && uploaded.Held && !namesake.Held && (!m.logged() || m.lost.mayHaveChanged(o.ID, "held")):
		held := namesake.Copy()
		held.Held, held.Pinned = true, uploaded.Pinned && m.from.Steer
		m.want(o, held.ID, held)
	}
	return namesake != nil
}

// droppedSince reports whether the server lacks a node because it has dropped it, knowing all that the client did to it.
func (m *merge) droppedSince(id string) bool {
	return m.fresh.madeOrDropped(id) && !m.lost.mayHaveTouched(id)
}

// mergeCopies is for a node that both sides have.
func (m *merge) mergeCopies(o *record.Op, here *record.Node) {
	n, uploaded := here.Copy(), o.Record
	for _, part := range partsChanged(here, uploaded) {
		onlyMine := m.changedOnlyByClient(part, here, uploaded)
		switch {
		case m.logged() && !onlyMine && !m.lost.mayHaveChanged(o.ID, part): // The server has all that the client did.
		case part == placePart:
			// The later of two moves wins, as for any that arrives by sync.
			if m.logged() && uploaded.Group == here.Group && uploaded.Moves >= here.Moves {
				copyPart(part, n, uploaded)
			}
		case onlyMine || m.prevails(part, uploaded, here):
			copyPart(part, n, uploaded)
		case m.isMissed(part, uploaded, here):
			m.clash(o)
		}
	}
	if !record.Same(n, here) {
		n.UpdatedAt = max(here.UpdatedAt, uploaded.UpdatedAt)
		m.want(o, o.ID, n)
	}
}

func (m *merge) changedOnlyByClient(part string, here, uploaded *record.Node) bool {
	if m.logged() {
		return m.mine.mayHaveChanged(here.ID, part) && !m.fresh.mayHaveChanged(here.ID, part)
	}
	// Only the times say anything then, and they say nothing of a removal or a hold.
	return uploaded.UpdatedAt > here.UpdatedAt && part != removalPart && part != "held"
}

// prevails reports whether the client's side wins a part that both sides have changed.
func (m *merge) prevails(part string, uploaded, here *record.Node) bool {
	// A restore or an approval on the server is the user's later word on a removal or a hold.
	undoneSince := m.fresh.namesPart(here.ID, part)
	switch part {
	case removalPart:
		return here.Live() && !undoneSince
	case statusPart:
		finishes := !uploaded.Open() && here.Open()
		userReopened := here.Ticked == record.Pending && uploaded.TickCount <= here.TickCount
		return finishes && !userReopened
	case titlePart:
		return uploaded.Reworded() && !here.Reworded()
	}
	f := record.FieldNamed(part)
	return f.Form == record.FlagForm && f.Text(&uploaded.Content) != "" && !undoneSince
}

// isMissed reports whether the client's side of a part that it has lost is worth a report.
func (m *merge) isMissed(part string, uploaded, here *record.Node) bool {
	changedInLostHistory := m.lost.namesPart(here.ID, part)
	switch part {
	case removalPart:
		return uploaded.Live() != here.Live() && changedInLostHistory
	case statusPart: // A start is not.
		ticked := uploaded.TickCount > 0 && changedInLostHistory
		return uploaded.Status != here.Status && (!uploaded.Open() || ticked)
	case titlePart:
		return uploaded.Title != here.Title
	case record.WorkPart:
		return false
	}
	f := record.FieldNamed(part)
	if f.Form == record.FlagForm { // Only a hold or an approval can be missed, and not on finished work.
		return f.Name == "held" && here.Open() && changedInLostHistory
	}
	return f.Text(&uploaded.Content) != "" || changedInLostHistory
}
