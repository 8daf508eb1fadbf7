package replicate

import (
	"strings"

	"github.com/chatplan/chatplan/plan/internal/record"
)

// An upload is what a client held before it met this server: a plan that was local, or one that the server
// has lost some or all of. The second kind is a refill.

// reporter is told of each operation that is left out.
type reporter func(*record.Op, *record.Refusal)

// parting is what two histories have done since they parted.
type parting struct {
	// mine is all that the client's has done. lost is the part of that which the server has not heard of
	// from another client either, and lostLines its lines.
	mine, lost words
	lostLines  string
	// fresh is what the server's has done and the client has not seen.
	fresh words
}

// partingOf takes each side's lines since their last common one.
func partingOf(clients, servers string) parting {
	p := parting{mine: words{}, lost: words{}, fresh: words{}}
	onClient, onServer := wordsOf(clients), words{}
	for _, l := range splitLines(clients) {
		onClient[l.tag] = true
	}
	for _, l := range splitLines(servers) {
		onServer[l.tag] = true
		onServer.add(l)
		if !onClient[l.tag] {
			p.fresh.add(onClient.unheardOf(l))
		}
	}
	var lost []byte
	for _, l := range splitLines(clients) {
		p.mine.add(l)
		if !onServer[l.tag] {
			p.lost.add(onServer.unheardOf(l))
			l.number = "0"
			lost = append(append(lost, l.start()...), l.words...)
		}
	}
	// The device that was told of it may be another, and each must show what it gives up.
	for word := range p.mine {
		if id, _, _ := strings.Cut(word, "."); p.fresh[leftOut+id] {
			p.lost[word] = true
		}
	}
	p.lostLines = string(lost)
	return p
}

// refill makes the upload of what a client held in the epoch from, now that its tree is the server's. held
// is its nodes, and history its log, or "" if the server keeps none.
func (r *Replica) refill(held []*record.Node, history, from string) *record.Change {
	ch := &record.Change{Actor: record.User, At: r.ledger.At, Partial: true, Upload: true, From: from}
	servers, onServer := r.log.all(), words{}
	for _, l := range splitLines(servers) {
		onServer[l.start()] = true
	}
	for _, l := range splitLines(history) {
		if onServer[l.start()] && !l.broughtBack() {
			ch.Base = l.start()
		}
	}
	ch.Log, _ = linesAfter(history, ch.Base)
	servers, _ = linesAfter(servers, ch.Base)
	p := partingOf(ch.Log, servers)

	// A node that is the same on both sides may yet be changed by a client that has less of the lost history.
	wanted := func(n *record.Node) bool {
		there := r.tree.Node(n.ID)
		if history == "" {
			return there == nil || n.UpdatedAt > there.UpdatedAt || there.Live() && !n.Live()
		}
		return !record.Same(n, there) || p.lost.changed(n.ID, "")
	}
	holds, carried := words{}, ""
	for _, o := range record.Adoptions(held) {
		// A group travels with its steps.
		if wanted(o.Record) || history != "" && o.Group != nil && o.Group.ID != carried && wanted(o.Group) {
			ch.Ops, carried = append(ch.Ops, o), o.Record.Group
		}
	}
	if r.ledger.Head.Trimmed {
		return ch // What it lacks may have been removed, and not dropped.
	}
	for _, n := range held {
		holds[n.ID] = true
	}
	for _, l := range splitLines(ch.Log) {
		for _, id := range strings.Split(l.words, " ") {
			if there := r.tree.Node(id); record.ValidID(id) && !holds[id] && (there.Live() || there == nil && p.lost[id]) {
				ch.Ops, holds[id] = append(ch.Ops, &record.Op{Kind: record.OpRevert, ID: id}), true
			}
		}
	}
	return ch
}

// upload applies an upload on the server. If the token may not bring in what is the only copy, it refuses
// instead, so that the client keeps that and waits for a better token.
func (p *push) upload(ch *record.Change, report reporter) *record.Refusal {
	head, token := &p.ledger.Head, p.token()
	if refusal := token.require(record.User, !token.writes() && (ch.From == "" || p.tree.NodeCount() == 0)); refusal != nil {
		return refusal
	}
	for _, o := range ch.Ops {
		if o.Kind != record.OpAdopt && (o.Kind != record.OpRevert || o.Record != nil) {
			return badFrame("an upload holds only records")
		}
		if o.Record != nil && ch.From == "" {
			if refusal := token.checkWhole(o); refusal != nil {
				return refusal
			}
		}
	}
	if len(ch.Log) > 2*keptLog {
		return badFrame("its log is too long")
	}
	if head.Epoch == "" && token.writes() {
		p.noteLost(ch.From)
	}
	m := p.newMerge(ch, token, func(o *record.Op, refusal *record.Refusal) {
		report(o, refusal)
		if ch.Log != "" {
			p.say(leftOut + o.ID)
		}
	})
	m.refills = ch.From != "" && head.Former != "" && token.user
	if !m.apply() || !token.writes() || ch.Log == "" {
		return nil
	}
	explained := map[string]*record.Node{}
	for _, o := range ch.Ops {
		explained[o.ID] = o.Record
		if o.Group != nil {
			explained[o.Group.ID] = o.Group
		}
	}
	p.describe(p.tree, explained)
	if !ch.More {
		p.log.extend(m.lostLines)
		p.broughtBack += m.lostLines
	}
	return nil
}
