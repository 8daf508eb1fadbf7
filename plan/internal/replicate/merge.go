package replicate

import (
	"strings"

	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/rules"
)

// merge works out what an upload leaves of each node. A part that only the client has changed is taken, as
// far as its token may. Where both sides have, what is furthest on or safest wins, and else the server's.
// Whatever is left out is reported.
type merge struct {
	tree   *rules.Tree
	upload *record.Change
	parting
	token
	// refills lets the user's role add what is lacking and move it forward. Browsers often hold no other,
	// and must still be able to refill a server.
	refills bool
	report  reporter
	// refusal is the first cause for which a part of the present node was left out.
	refusal *record.Refusal
}

func (r *Replica) newMerge(upload *record.Change, t token, report reporter) *merge {
	servers, _ := linesAfter(r.log.all(), upload.Base)
	return &merge{tree: r.tree, upload: upload, parting: partingOf(upload.Log, servers), token: t, report: report}
}

// apply reports whether the upload applied, if only in part.
func (m *merge) apply() bool {
	merged, sent, groups := *m.upload, words{}, words{}
	merged.Actor, merged.Partial, merged.Ops = record.User, true, nil
	add := func(o *record.Op, id string, n *record.Node) {
		if m.refusal != nil {
			m.report(o, m.refusal)
		}
		m.refusal = nil
		if !record.Same(n, m.tree.Node(id)) {
			merged.Ops = append(merged.Ops, &record.Op{Kind: record.OpAdopt, ID: id, Record: n, Group: m.strip(o.Group)})
		}
	}
	for _, o := range m.upload.Ops {
		sent[o.ID] = true
		if o.Group != nil && !groups[o.Group.ID] {
			groups[o.Group.ID] = true
			if group := m.group(o.Group); group != nil {
				add(&record.Op{ID: o.Group.ID, Record: o.Group}, group.ID, group)
			}
		}
		switch here := m.tree.Node(o.ID); {
		case o.Record == nil:
			add(o, o.ID, m.dropped(here))
		case here != nil && here.Kind != o.Record.Kind:
			m.report(o, clashed())
		case here == nil && o.Record.Kind == record.Group:
			if group := m.emptyGroup(o.Record); group != nil {
				add(o, group.ID, group)
			}
		case here == nil:
			add(o, o.ID, m.lacking(o))
		default:
			add(o, o.ID, m.node(here, o.Record))
		}
	}
	m.keepWorkGoing(merged.Ops)
	// A page of release 1 refills with only some of what it holds, and has no log to tell the rest by.
	merged.Holds = func(id string) bool { return sent[id] || merged.From != "" && (merged.Log == "" || !m.fresh[id]) }
	return len(merged.Ops) == 0 || m.tree.ApplySynced(&merged, m.report)
}

// keepWorkGoing stops an uploaded item from pausing one that the server still has in progress.
func (m *merge) keepWorkGoing(ops []*record.Op) {
	ends := words{}
	for _, o := range ops {
		ends[o.ID] = !o.Record.Live() || o.Record.Status != record.InProgress
	}
	for _, o := range ops {
		if n := o.Record; n != nil && n.Status == record.InProgress {
			if other := m.tree.InProgress(n.Agent); other != nil && other.ID != n.ID && !ends[other.ID] {
				n.Status = record.Pending
			}
		}
	}
}

func clashed() *record.Refusal {
	return record.Refuse(CodeLost, "The server lost a change to this, and it has been changed there since.")
}

// allows notes a refusal, if there is one.
func (m *merge) allows(refusal *record.Refusal) bool {
	m.refusal = record.First(m.refusal, refusal)
	return refusal == nil
}

// dropped gives what is left of a step that the client's history has dropped.
func (m *merge) dropped(here *record.Node) *record.Node {
	switch {
	case here == nil || !m.mine[here.ID] || here.Kind != record.Step || rules.Rewound(nil, here) != nil:
	case m.fresh.changed(here.ID, ""):
		m.allows(onlyIf(m.lost[here.ID], clashed()))
	case m.allows(m.require(record.Agent, true)):
		return nil
	}
	return here
}

// lacking gives an item that the server does not have, as it may come in, or nil.
func (m *merge) lacking(o *record.Op) *record.Node {
	n := m.strip(o.Record)
	isOpenStep := n.Kind == record.Step && n.Live() && n.Open() && !n.Pinned
	switch {
	case m.droppedSince(n) && (m.upload.Log != "" || isOpenStep):
	case m.fresh[n.ID] && isOpenStep:
		m.allows(clashed())
	case isOpenStep && !m.allows(m.tree.CheckNotBarred(o.Group, n.Title)):
	case !m.allows(record.First(
		m.require(record.User, n.Kind == record.Own || n.Removal > 0),
		m.require(record.Agent, !m.refills && hasAgentsWork(n)))):
	default:
		m.allows(record.First(m.require(record.User, n.Ticks != o.Record.Ticks), m.require(record.Steer, *n != *o.Record)))
		return n
	}
	return nil
}

// group merges an uploaded group with the server's, which may have another id. It gives nil if there is none.
func (m *merge) group(uploaded *record.Node) *record.Node {
	if here := m.tree.Node(uploaded.ID); here != nil && here.Kind == record.Group {
		return m.node(here, uploaded)
	}
	here := m.tree.GroupTitled(uploaded.Title)
	if here == nil {
		if refusal := m.require(record.Steer, *m.strip(uploaded) != *uploaded); refusal != nil && !m.droppedSince(uploaded) {
			m.report(&record.Op{ID: uploaded.ID, Record: uploaded}, refusal)
		}
		return nil
	}
	n := here.Copy()
	if uploaded.Held && !here.Held && (m.upload.Log == "" || m.lost.changed(uploaded.ID, "held")) && m.allows(m.require(record.Steer, !m.agent)) {
		n.Held, n.Pinned = true, here.Pinned || uploaded.Pinned && m.steer
	}
	return n
}

// emptyGroup is group for one that has no step to bring it in, and that the server does not have.
func (m *merge) emptyGroup(uploaded *record.Node) *record.Node {
	if group := m.group(uploaded); group != nil || !m.steer || m.droppedSince(uploaded) {
		return group
	}
	return uploaded
}

// droppedSince reports whether the server lacks a node because it has dropped it, knowing all that the client did to it.
func (m *merge) droppedSince(n *record.Node) bool { return m.fresh[n.ID] && !m.lost.changed(n.ID, "") }

// node merges two copies of one node.
func (m *merge) node(here, uploaded *record.Node) *record.Node {
	n, logged := here.Copy(), m.upload.Log != ""
	for _, part := range partsChanged(here, uploaded) {
		// Without a log, as from release 1, only the times say anything, and nothing on a removal or a hold.
		onlyMine := uploaded.UpdatedAt > here.UpdatedAt && part != removalPart && part != "held"
		if logged {
			onlyMine = m.mine.changed(n.ID, part) && !m.fresh.changed(n.ID, part)
		}
		if logged && !onlyMine && !m.lost.changed(n.ID, part) {
			continue
		}
		switch part {
		case removalPart:
			m.removal(n, uploaded, onlyMine)
		case statusPart:
			m.status(n, uploaded, onlyMine)
		case titlePart:
			m.title(n, here, uploaded, onlyMine)
		case placePart:
			m.place(n, uploaded)
		default:
			m.field(record.FieldNamed(part), n, uploaded, onlyMine)
		}
	}
	straighten(n)
	if n.Removal > 0 && n.Status == record.InProgress {
		n.Status = record.Pending
	}
	if n.Content != here.Content {
		n.UpdatedAt = max(here.UpdatedAt, uploaded.UpdatedAt)
	}
	return n
}

func onlyIf(condition bool, refusal *record.Refusal) *record.Refusal {
	if condition {
		return refusal
	}
	return nil
}

func (m *merge) removal(n, uploaded *record.Node, onlyMine bool) {
	switch {
	case onlyMine || n.Live():
		if m.allows(m.require(record.User, true)) {
			n.Removed = uploaded.Removed
		}
	case uploaded.Live() && m.lost[n.ID+"."+removalPart]:
		m.allows(clashed())
	}
}

func (m *merge) status(n, uploaded *record.Node, onlyMine bool) {
	ticked := uploaded.TickCount > n.TickCount
	if !onlyMine && (uploaded.Open() || !n.Open() || n.Ticked == record.Pending && !ticked) {
		// Both sides have changed it, and not only by finishing it. Starting a step is not worth a report.
		m.allows(onlyIf(uploaded.Status != n.Status && (!uploaded.Open() || uploaded.TickCount > 0 && m.lost[n.ID+"."+statusPart]), clashed()))
		return
	}
	byUser := ticked && (m.user || m.steer && n.Blocked && uploaded.Ticked == record.Pending)
	from := n.Status
	if byUser {
		n.Ticks, n.Status, n.Blocked, from = uploaded.Ticks, uploaded.Ticked, false, uploaded.Ticked
	}
	m.allows(m.require(record.User, ticked && !byUser))
	forward := from == record.Pending || uploaded.Status == record.Done
	switch {
	case n.Status == uploaded.Status && n.Blocked == uploaded.Blocked && n.Agent == uploaded.Agent:
	case n.Ticked == record.Done && uploaded.Open():
		m.allows(onlyIf(m.user, clashed()))
		m.allows(m.require(record.User, true))
	case uploaded.Status != record.Pending && n.Held && (uploaded.Held || !m.steer):
		m.allows(rules.NeedsApproval(n))
	case m.agent || m.refills && forward:
		n.Status, n.Blocked, n.Agent = uploaded.Status, uploaded.Blocked, uploaded.Agent
	case from != record.InProgress || uploaded.Blocked: // Nor is pausing one.
		m.allows(m.require(record.Agent, true))
	}
}

func (m *merge) title(n, here, uploaded *record.Node, onlyMine bool) {
	byUser := n.Kind != record.Own && (here.Pinned || uploaded.Former != here.Former)
	var refusal *record.Refusal
	switch {
	case !onlyMine && (uploaded.Former == "" || here.Former != ""):
		refusal = onlyIf(uploaded.Title != n.Title, clashed())
		if refusal == nil {
			return
		}
	case n.Kind == record.Own:
		refusal = m.require(record.User, true)
	case n.Kind == record.Step && (!here.Live() && !n.Live() || !here.Open() && !n.Open() && n.Ticks == here.Ticks):
		refusal = clashed() // Done work keeps its title, and so does what is barred.
	case byUser || n.Kind == record.Group:
		refusal = m.require(record.Steer, true)
	default:
		refusal = record.First(m.require(record.Agent, true), m.tree.CheckNotBarred(m.tree.Node(n.Group), uploaded.Title))
	}
	if m.allows(refusal) {
		n.Title, n.Former = uploaded.Title, uploaded.Former
	}
}

// place lets the later of two moves win, as for any that arrives by sync.
func (m *merge) place(n, uploaded *record.Node) {
	if m.upload.Log == "" || n.Group != uploaded.Group || uploaded.Moves < n.Moves {
		return
	}
	role := record.Agent
	if n.Kind == record.Own {
		role = record.User
	} else if uploaded.Moves > n.Moves || uploaded.Ordered != n.Ordered || m.tree.OrderIsUsers(n.Group) ||
		n.Kind == record.Step && len(m.tree.List(n.Group).Held) > 0 {
		role = record.Steer
	}
	if m.allows(m.require(role, true)) {
		n.Rank, n.Moves, n.Ordered = uploaded.Rank, uploaded.Moves, n.Ordered || uploaded.Ordered
	}
}

func (m *merge) field(f *record.Field, n, uploaded *record.Node, onlyMine bool) {
	had, brought := f.Text(&n.Content), f.Text(&uploaded.Content)
	adds, owner := strings.HasPrefix(brought, strings.TrimSuffix(had, "]")) && (had == "" || f.Form == record.LinksForm), f.Owner(n)
	switch {
	case f.Name == "held" && !n.Open(), f.Name == "pinned" && !adds:
		return
	case !onlyMine && (f.Form != record.FlagForm || !adds):
		m.allows(onlyIf(brought != "" || m.lost[n.ID+"."+f.Name], clashed()))
		return
	case adds && (owner == record.Agent && m.refills || f.Name == "held" && m.agent):
	case !m.allows(m.require(owner, true)):
		return
	}
	f.Copy(&n.Content, &uploaded.Content)
}
