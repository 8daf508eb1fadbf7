package replicate

import (
	"strconv"

	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
)

// docs/sync-protocol.md says what each frame is for.
const (
	frameHello   = "hello"
	framePush    = "push"
	frameState   = "state"
	frameAck     = "ack"
	frameDelta   = "delta"
	frameDeleted = "deleted"
	frameKnown   = "known"
	frameUnknown = "unknown"
)

// maxPushed is the most changes in one push.
const maxPushed = 100

// frame is any sync message. Its position is its sender's.
type frame struct {
	kind   string
	format int
	record.Position
	// client is the sender, or the client whose frame the server is answering or passing on.
	client string

	// now is the sender's time of sending, so that spans can be compared where the clocks do not agree. It is
	// 0 from release 1, which also has no log.
	now int

	// trimmed says that a state, or the client's copy, is a viewer's and lacks something. private says that
	// a change does not fit such a copy.
	trimmed, private bool

	// From a client. deleted holds the epochs of the plans that it has seen deleted.
	secret, deleted string
	changes         []*record.Change

	// A state frame repeats as saw the position that the client gave, and has all the nodes if whole. lost
	// says that the server has lost that position.
	saw         record.Position
	whole, lost bool
	roles       string
	// former holds the epochs of the lost histories that have been brought back into the server's plan.
	former string
	// empty, in the answer to a probe, says that the chat has had no plan since the deleted one.
	empty bool
	// The server's other frames have what changed since the version base.
	base    int
	baseTag string
	nodes   []*record.Node
	gone    []string
	// log holds the lines since saw or base, or with wholeLog all of them.
	log      string
	wholeLog bool
	receipt
}

// receipt is what a server knows of one client's changes.
type receipt struct {
	// last and lastID name the last one that it has applied or refused.
	last     int
	lastID   string
	refusals []*RefusedChange
}

// answers reports whether the receipt ends with this change. Release 1 has only numbers to go by.
func (r *receipt) answers(ch *record.Change) bool {
	return ch.Seq == r.last && (ch.ID == r.lastID || r.lastID == "" || ch.ID == "")
}

func (f *frame) Fields(c *json.Codec) {
	c.Text("type", &f.kind)
	record.FormatField(c, &f.format, record.FrameFormat)
	f.Position.Fields(c)
	c.Text("client", &f.client)
	c.Int("now", &f.now)
	c.Text("secret", &f.secret)
	c.Text("deleted", &f.deleted)
	c.List("changes", len(f.changes), func(i int) json.Shape { return json.At(&f.changes, i) })
	c.Object("saw", f.kind == frameState, func() json.Shape { return &f.saw })
	c.Bool("whole", &f.whole)
	c.Bool("lost", &f.lost)
	c.Text("roles", &f.roles)
	c.Text("former", &f.former)
	c.Bool("empty", &f.empty)
	c.Bool("trimmed", &f.trimmed)
	c.Bool("private", &f.private)
	c.Int("base", &f.base)
	c.Text("baseTag", &f.baseTag)
	record.NodesField(c, "nodes", &f.nodes)
	c.Texts("gone", &f.gone)
	c.Text("log", &f.log)
	c.Bool("wholeLog", &f.wholeLog)
	f.receipt.Fields(c)
	c.Require(len(f.changes) <= maxPushed, "changes", "at most "+strconv.Itoa(maxPushed))
}

func (r *receipt) Fields(c *json.Codec) {
	c.Int("last", &r.last)
	c.Text("lastId", &r.lastID)
	c.List("refusals", len(r.refusals), func(i int) json.Shape { return json.At(&r.refusals, i) })
}

func (r *Replica) encode(kind string, f *frame) string {
	f.kind, f.format, f.now = kind, max(r.ledger.Head.Format, 1), max(r.ledger.Request.Now, 1)
	return json.Encode(f)
}

func readFrame(written string) (*frame, *record.Refusal) {
	v, fault := json.Parse(written, record.MaxDepth)
	if fault != nil {
		return nil, badFrame(fault.String())
	}
	if refusal := record.CheckFormat(record.FormatOf(v), record.FrameFormat, "The other side of the sync"); refusal != nil {
		return nil, refusal
	}
	f := &frame{}
	if fault := json.Decode(v, f); fault != nil {
		return nil, badFrame(fault.String())
	}
	return f, nil
}

func badFrame(cause string) *record.Refusal {
	return record.Refuse(record.CodeInvalid, "The sync frame cannot be read: "+cause+".")
}
