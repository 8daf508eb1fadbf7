package replicate

import (
	"strconv"

	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
)

const keptRefused = 1000

// The codes that only a refused change has.
const (
	// CodeOverwritten is for text that another device replaced without having seen it.
	CodeOverwritten = "overwritten"
	// CodeLost is for what a server lost and could not be given back.
	CodeLost = "lost"
	// CodeUndeleted is for a whole plan that was deleted and has come back.
	CodeUndeleted = "undeleted"
)

// What the user's own words can be put back as: one of their items, a step's title, or a comment.
const (
	keptItem    = "item"
	keptWording = "wording"
	keptComment = "comment"
)

// words are texts that the user wrote in one node, each in its place. One that is not among them is empty.
type words []string

// The places in words.
const (
	titleWord = iota
	noteWord
	commentWord
)

// wordFields names the field of an item that each place is for.
var wordFields = [...]string{"title", "note", "userNote"}

// Fields reads and writes the texts.
func (w words) Fields(c *json.Codec) {
	for i := range w {
		c.Text(wordFields[i], &w[i])
	}
}

// wordsOf gives the user's texts in a node.
func wordsOf(n *record.Node) words {
	w := words{commentWord: n.UserNote}
	if n.Kind == record.Own || n.Reworded() || n.Origin == record.User {
		w[titleWord] = n.Title
	}
	if n.Kind == record.Own {
		w[noteWord] = n.Note
	}
	return w
}

// take adds the texts that an operation of a change writes.
func (w words) take(ch *record.Change, o *record.Op) {
	if o.Title != "" && o.Kind != record.OpAttach {
		w[titleWord] = o.Title
	}
	if o.Note != nil && ch.Actor == record.Steer {
		w[commentWord] = *o.Note
	} else if o.Note != nil {
		w[noteWord] = *o.Note
	}
}

// drop takes out the texts that a node, which may be nil, has. It reports whether any are left.
func (w words) drop(n *record.Node) (left bool) {
	for i := range w {
		if n != nil && record.FieldNamed(wordFields[i]).Text(&n.Content) == w[i] {
			w[i] = ""
		}
		left = left || w[i] != ""
	}
	return left
}

// RefusedChange is something that a client held and has had to give up, mostly a change that the server refused.
type RefusedChange struct {
	// seq is the change's number in the outbox, and n the record's own on the client.
	seq, n        int
	Code, Message string
	// ID names the item that the change was about. Title and Note are as this device had them.
	ID, Title, Note string
	// Kept is set if that text is the user's own, and says what to put it back as.
	Kept string
	// lost holds just the texts that the user has lost, and is set with Kept. It is empty for an item of the
	// user's that only has to be restored. A record that an earlier release stored has Kept alone.
	lost words
	// group and after are set if a step that the user inserted is itself lost: its group, and the step before it.
	group, after string
	dismissed    bool
}

// Fields reads and writes the record.
func (rc *RefusedChange) Fields(c *json.Codec) {
	c.Int("seq", &rc.seq)
	c.Int("n", &rc.n)
	c.Text("code", &rc.Code)
	c.Text("message", &rc.Message)
	c.Text("id", &rc.ID)
	c.Text("title", &rc.Title)
	c.Text("note", &rc.Note)
	c.Text("kept", &rc.Kept)
	c.Object("lost", rc.lost != nil, func() json.Shape {
		if rc.lost == nil {
			rc.lost = make(words, len(wordFields))
		}
		return rc.lost
	})
	c.Text("group", &rc.group)
	c.Text("after", &rc.after)
	c.Bool("dismissed", &rc.dismissed)
}

// isDetailed is false for a refusal of a server's that has only a number and a code. It says that the change had
// refusals which the receipt does not list, and the client works out from its own copy what those were about.
func (rc *RefusedChange) isDetailed() bool { return rc.ID != "" }

// receiptBytes bounds the detailed refusals of one receipt.
const receiptBytes = 128 << 10

// refusalList gathers a receipt's refusals: in detail while there is room, and then one for each change.
type refusalList struct {
	all  []*RefusedChange
	room int
}

func (l *refusalList) add(rc *RefusedChange) {
	l.room -= 120 + 2*(len(rc.Message)+len(rc.Title)) // No less than its JSON.
	last := len(l.all) - 1
	switch {
	case l.room >= 0 && rc.isDetailed():
		l.all = append(l.all, rc)
	case last < 0 || l.all[last].seq != rc.seq || l.all[last].isDetailed():
		l.all = append(l.all, &RefusedChange{seq: rc.seq, Code: rc.Code})
	}
}

func listedWithin(room int, refusals []*RefusedChange) *refusalList {
	l := &refusalList{room: room}
	for _, rc := range refusals {
		l.add(rc)
	}
	return l
}

// RefusedCount counts the records of refused changes.
func (r *Replica) RefusedCount() int { return len(r.refused.Rows) }

// show keeps a record for the user. n is the item as this device had it, or nil.
func (r *Replica) show(code, message string, n *record.Node) *RefusedChange {
	r.ledger.Head.LastRefused++
	rc := &RefusedChange{n: r.ledger.Head.LastRefused, Code: code, Message: message}
	if n != nil {
		rc.ID, rc.Title, rc.Note = n.ID, n.Title, n.Note
	}
	r.refused.Set(strconv.Itoa(rc.n), rc)
	r.refused.Set(strconv.Itoa(rc.n-keptRefused), nil)
	return rc
}

// offer adds the texts that the user has lost from the node n, if there are any, to a record that the running
// command has made.
func (rc *RefusedChange) offer(n *record.Node, lost words) {
	switch {
	case n.Kind == record.Own && (lost[titleWord] != "" || lost[noteWord] != ""):
		rc.Kept = keptItem
	case lost[commentWord] != "":
		rc.Kept, rc.Note = keptComment, lost[commentWord]
	case lost[titleWord] != "":
		rc.Kept = keptWording
	default:
		return
	}
	rc.lost = lost
}

// TakeRefused gives the refused changes that the agent has yet to hear of, and counts them as told.
func (r *Replica) TakeRefused() (untold []*RefusedChange) {
	head := &r.ledger.Head
	for n := max(head.ToldRefused, head.LastRefused-keptRefused) + 1; n <= head.LastRefused; n++ {
		rc := r.refused.Rows[strconv.Itoa(n)]
		if rc == nil {
			continue
		}
		if rc.ID != "" && rc.Code != CodeOverwritten { // The agent hears what the text is now, as of any edit.
			untold = append(untold, rc)
		}
		if rc.dismissed {
			r.refused.Set(strconv.Itoa(n), nil)
		}
	}
	head.ToldRefused = head.LastRefused
	return untold
}

// DismissRefused hides from the user the refused change with that number, or for 0 all of them. A record
// stays until the agent has heard too.
func (r *Replica) DismissRefused(n int) {
	for _, id := range r.refused.IDs() {
		var kept *RefusedChange
		if rc := r.refused.Rows[id]; n != 0 && rc.n != n {
			continue
		} else if rc.n > r.ledger.Head.ToldRefused {
			kept = new(*rc)
			kept.dismissed = true
		}
		r.refused.Set(id, kept)
	}
}
