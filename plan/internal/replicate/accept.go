package replicate

import (
	"slices"
	"strings"

	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/rules"
)

const (
	keptClients = 1000
	// workPerPush is the work after which the rest of a push is left for the next, so that other chats get a turn.
	workPerPush = 5000
	// mostLogWords is more words than a whole log of real versions has, and wordsPerWrite of them are as much work as a write.
	mostLogWords  = 60_000
	wordsPerWrite = 4
	// clockTolerance is how many milliseconds a client's clock may seem off, as by the time that a frame
	// takes, before its times are set right.
	clockTolerance = 2000
)

// client is what a server keeps of a client. It commits with the changes, so each applies exactly once.
type client struct {
	secret string
	// version is the plan's at the client's last push.
	version int
	receipt
}

func (cl *client) Fields(c *json.Codec) {
	c.Text("secret", &cl.secret)
	c.Int("version", &cl.version)
	cl.receipt.Fields(c)
	if c.Reading() { // An earlier release kept more.
		cl.refusals = listedWithin(receiptBytes, cl.refusals).all
	}
}

// newClients makes the table, in which the clients that pushed longest ago are the first to lose the details of
// their refusals.
func newClients(ledger *record.Ledger) *record.Table[*client] {
	clients := record.NewTable(ledger, record.Clients, func() *client { return &client{} })
	clients.GoesFirst = func(a, b *client) int { return a.version - b.version }
	clients.Shorten = func(cl *client) *client {
		if !slices.ContainsFunc(cl.refusals, (*RefusedChange).isDetailed) {
			return cl
		}
		shorter := *cl
		shorter.refusals = listedWithin(0, cl.refusals).all
		return &shorter
	}
	return clients
}

// push is one push while it is being applied.
type push struct {
	*Replica
	*draft
	ack      *deltaFrame
	refusals refusalList
	// reported counts the refusals of the change that is being applied.
	reported int
	// logWords counts the words of the logs that its uploads have been merged by.
	logWords int
}

// accept applies a push's changes in order, leaving out those that it has had. unseen holds the lines of
// the log that the client has not got.
func (r *Replica) accept(f *pushFrame, unseen string) (served Served, refusal *record.Refusal) {
	head, known := &r.ledger.Head, r.clients.Rows[f.client]
	if known == nil {
		// It may be one that has been forgotten, and then only the log knows what it has sent.
		known, unseen = &client{}, r.log.all()
	}
	p := &push{Replica: r, draft: newDraft(), ack: &deltaFrame{base: head.Version, baseTag: head.Tag}}
	p.ack.update = update{Position: head.Position, now: r.ledger.Request.Now, client: f.client}
	p.ack.last, p.ack.lastID = known.last, known.lastID
	p.refusals.room = receiptBytes
	for _, refused := range known.refusals {
		// A client pushes from its oldest unanswered change, so it has heard about those before.
		if len(f.changes) > 0 && refused.seq >= f.changes[0].Seq {
			p.refusals.add(refused)
		}
	}
	start, appliedBefore := r.tree.Work(), idsOf(searchLog(unseen, applied))
	for _, ch := range known.unanswered(f.changes) {
		if ch.Seq <= p.ack.last || r.tree.Work()+p.logWords/wordsPerWrite > start+workPerPush {
			break
		}
		if key := ch.Key(f.client, f.secret); !appliedBefore[key] {
			ch.At = r.ownTime(ch.At, f.now)
			if refusal := p.take(ch, key); refusal != nil {
				return Served{}, refusal
			}
		}
		p.ack.last, p.ack.lastID = ch.Seq, ch.ID
	}
	// No push has more changes than this, so the client has heard about any before.
	p.ack.refusals = slices.DeleteFunc(p.refusals.all, func(rc *RefusedChange) bool { return rc.seq <= p.ack.last-maxPushed })
	// A token that may only read leaves no trace.
	if p.ack.last > known.last && r.roles().Writes() {
		r.history.NoticeUserEdits()
		served.Broadcast = r.publish(p.ack, p.draft)
		r.noticeUnvouched(p.ack.log)
		r.remember(f.client, &client{f.secret, head.Version, p.ack.receipt})
	}
	if p.ack.fitsInFrame() {
		served.Reply = record.WriteFrame(frameAck, p.ack)
	} else {
		served.Reply = r.state(&f.helloFrame, false)
	}
	return served, nil
}

// unanswered gives the changes that follow the last one answered. It gives none if another change has had
// that number: the push is then an old one, or from a copy of the client, which will take a new name.
func (known *receipt) unanswered(changes []*record.Change) []*record.Change {
	for i, ch := range changes {
		if ch.Seq > known.last && i == 0 {
			return changes
		}
		if known.endsWith(ch) {
			return changes[i+1:]
		}
	}
	return nil
}

// ownTime gives a time of a client's by this server's clock. sent is the client's time of sending.
func (r *Replica) ownTime(at string, sent int) string {
	if behind := r.ledger.Request.Now - sent; max(behind, -behind) > clockTolerance {
		at = record.Shifted(at, behind)
	}
	if at > record.Shifted(r.ledger.At, clockTolerance) {
		return r.ledger.At
	}
	return at
}

// take applies a change or reports it. A refusal of its own leaves the change unanswered, and pauses the
// client's sync.
func (p *push) take(ch *record.Change, key string) *record.Refusal {
	p.reported = 0
	report := func(o *record.Op, refusal *record.Refusal) { p.report(ch.Seq, o, refusal) }
	tidyRecords(ch)
	if ch.Upload {
		ch.Log = tidyLog(ch.Log)
		p.logWords += wordsIn(ch.Log) + wordsIn(p.log.all())
		if refusal := p.upload(ch, report); refusal != nil {
			return refusal
		}
	} else if len(ch.Ops) > 0 {
		p.apply(ch, report)
	}
	p.describe(p.tree, nil)
	if !p.roles().Agent {
		p.sayUnvouched(ch)
	}
	if p.reported == 0 {
		p.say(event{kind: applied, id: key})
	}
	// Each change has events of its own, since another history may share this one and not the next.
	p.said = map[event]bool{}
	return nil
}

// wordsIn counts each line's start as two words, since it is stored with a version and a tag even if it has none.
func wordsIn(lines string) int { return strings.Count(lines, " ") + 2*strings.Count(lines, "\n") }

// tidyLog bounds what a client's log costs to read and to store. One that is too dense becomes a line that says
// that anything may have changed. Any other loses the characters that no log has, and that JSON would escape.
func tidyLog(lines string) string {
	if wordsIn(lines) > mostLogWords {
		return entry{0, "t" + record.Token(record.Hash(lines)), []event{{kind: anything}}}.line()
	}
	tidy := make([]byte, 0, len(lines))
	for i := range len(lines) {
		if c := lines[i]; c == '\n' || ' ' <= c && c <= '~' && c != '"' && c != '\\' {
			tidy = append(tidy, c)
		}
	}
	return string(tidy)
}

func (p *push) apply(ch *record.Change, report rules.Report) {
	if refusal := admit(p.roles(), ch); refusal != nil {
		ch.ReportWhole(ch.Ops[0], refusal, report)
		return
	}
	first := ch.Ops[0]
	before := p.tree.Node(first.ID).UsersTexts()
	applies := p.tree.ApplySynced(ch, report)
	if applies && first.Kind == record.OpRestore {
		// This server may have lost the removal, which a refill must not then bring back.
		p.say(event{changed, first.ID, removalPart})
	}
	// A change that was stored without an id does not say what it has seen.
	if first.Kind == record.OpSet && ch.ID != "" {
		after := p.tree.Node(first.ID).UsersTexts()
		for _, hash := range before {
			if !slices.Contains(first.Seen, hash) && !slices.Contains(after, hash) {
				p.say(event{overwritten, first.ID, hash})
			}
		}
	}
}

func (p *push) report(seq int, o *record.Op, refusal *record.Refusal) {
	viewer := p.IsViewer()
	if viewer { // Any other refusal may quote a removed item.
		refusal = p.roles().Require(record.User)
	}
	refused := &RefusedChange{seq: seq, Code: refusal.Code, ID: o.ID}
	refused.Message, _, _ = strings.Cut(refusal.Message, "\n")
	if n := p.tree.Node(o.ID); n != nil && o.Record == nil && o.Title+o.Name == "" && (n.Live() || !viewer) {
		refused.Title = n.Title
	}
	p.reported++
	p.refusals.add(refused)
}

func (r *Replica) remember(id string, known *client) {
	r.clients.Set(id, known)
	if len(r.clients.Rows) <= keptClients {
		return
	}
	oldest := id
	for other, cl := range r.clients.Rows {
		if cl.version < r.clients.Rows[oldest].version {
			oldest = other
		}
	}
	r.clients.Set(oldest, nil)
}
