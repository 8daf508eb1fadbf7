package replicate

import (
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/rules"
)

// An upload is what a client held before it met this server: a plan that was local, or one that the server
// has lost some or all of. The second kind is a refill.

// refill makes the upload of what a client held in the epoch from, now that its tree and its log are the
// server's. held is the nodes that it had, and history the log.
func (r *Replica) refill(held []*record.Node, history, from string) *record.Change {
	ch := &record.Change{Actor: record.User, At: r.ledger.At, Partial: true, Upload: true, From: from}
	servers := r.log.all()
	ch.Base = lastCommonLine(parseLog(history), parseLog(servers))
	ch.Log, _ = linesAfter(history, ch.Base)
	servers, _ = linesAfter(servers, ch.Base)
	clients := parseLog(ch.Log)
	lost := partingOf(clients, parseLog(servers)).lost

	// A node that is the same on both sides may yet be changed by a client that has less of the lost history.
	wanted := func(n *record.Node) bool { return !record.Same(n, r.tree.Node(n.ID)) || lost.mayHaveTouched(n.ID) }
	carriedGroup := ""
	for _, o := range record.Adoptions(held) {
		// A group travels with its steps.
		if wanted(o.Record) || o.Group != nil && o.Group.ID != carriedGroup && wanted(o.Group) {
			ch.Ops, carriedGroup = append(ch.Ops, o), o.Record.Group
		}
	}
	if !r.ledger.Head.Trimmed { // What a viewer lacks may have been removed, and not dropped.
		ch.Ops = append(ch.Ops, r.drops(held, clients, lost)...)
	}
	return ch
}

// lastCommonLine gives the start of the last line that both histories have, or "".
func lastCommonLine(clients, servers []entry) (start string) {
	onServer := map[string]bool{}
	for _, e := range servers {
		onServer[e.start()] = true
	}
	for _, e := range clients {
		if onServer[e.start()] && !e.broughtBack() {
			start = e.start()
		}
	}
	return start
}

// drops gives an operation for each node that the client's history has dropped.
func (r *Replica) drops(held []*record.Node, history []entry, lost effects) (ops []*record.Op) {
	settled := map[string]bool{}
	for _, n := range held {
		settled[n.ID] = true
	}
	for _, e := range eventsOf(history, changed) {
		if e.detail != "" || settled[e.id] || !record.ValidID(e.id) {
			continue
		}
		if there := r.tree.Node(e.id); there.Live() || there == nil && lost.madeOrDropped(e.id) {
			ops, settled[e.id] = append(ops, &record.Op{Kind: record.OpRevert, ID: e.id}), true
		}
	}
	return ops
}

// upload applies an upload on the server. If the token may not bring in what is the only copy, it refuses
// instead, so that the client keeps that and waits for a better token.
func (p *push) upload(ch *record.Change, report rules.Report) *record.Refusal {
	head, roles := &p.ledger.Head, p.roles()
	if refusal := p.checkUpload(ch); refusal != nil {
		return refusal
	}
	if head.Epoch == "" && roles.Writes() {
		p.noteLost(ch.From)
	}
	isRefill := ch.From != "" && len(head.Former) > 0
	m := p.newMerge(ch, rules.Uploader{Roles: roles, MovesForward: isRefill && roles.User}, func(o *record.Op, refusal *record.Refusal) {
		report(o, refusal)
		if ch.Log != "" {
			p.say(event{kind: leftOut, id: o.ID})
		}
	})
	if !m.apply() || !roles.Writes() || ch.Log == "" {
		return nil
	}
	p.describe(p.tree, p.explainedBy(ch))
	if !ch.More {
		p.log.extend(m.lostLines)
		p.broughtBack += m.lostLines
	}
	return nil
}

// explainedBy gives the nodes as a refill's history left them. What the roles have taken off a node is no
// change of the server's, so a device with more roles can still bring it back.
func (p *push) explainedBy(refill *record.Change) map[string]*record.Node {
	explained := map[string]*record.Node{}
	explain := func(id string, n *record.Node) {
		if old, _ := p.tree.Was(id); old == nil {
			n = strip(p.roles(), n)
		} else if n != nil && !p.roles().Agent {
			n = n.WithoutEvidence()
		}
		explained[id] = n
	}
	for _, o := range refill.Ops {
		explain(o.ID, o.Record)
		if o.Group != nil {
			explain(o.Group.ID, o.Group)
		}
	}
	return explained
}

func (p *push) checkUpload(ch *record.Change) *record.Refusal {
	roles, neverSynced := p.roles(), ch.From == ""
	if isOnlyCopy := neverSynced || p.tree.NodeCount() == 0; isOnlyCopy && !roles.Writes() {
		return roles.Require(record.User)
	}
	for _, o := range ch.Ops {
		if isDrop := o.Kind == record.OpRevert && o.Record == nil; !isDrop && o.Kind != record.OpAdopt {
			return record.BadFrame("an upload holds only records")
		}
		if o.Record != nil && neverSynced {
			if refusal := checkWhole(roles, o); refusal != nil {
				return refusal
			}
		}
	}
	if len(ch.Log) > 2*keptLog {
		return record.BadFrame("its log is too long")
	}
	return nil
}
