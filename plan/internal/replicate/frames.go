package replicate

import (
	"strconv"

	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
)

// The types of frame. docs/protocol.md says what each is for.
const (
	frameHello   = "hello"
	framePush    = "push"
	frameState   = "state"
	framePart    = "part"
	frameAck     = "ack"
	frameDelta   = "delta"
	frameDeleted = "deleted"
	// These three have no members.
	frameChanged = "changed"
	frameKnown   = "known"
	frameUnknown = "unknown"
)

// maxPushed is the most changes in one push.
const maxPushed = 100

// helloFrame says who a client is, and where it stands in the server's history.
type helloFrame struct {
	record.Position
	client, secret string
	// deleted holds the names of the plans that it has seen deleted.
	deleted record.Names
	// trimmed says that its copy is a viewer's, and lacks something.
	trimmed  bool
	download record.Bookmark
}

func (f *helloFrame) Fields(c *json.Codec) {
	f.Position.Fields(c)
	c.Text("client", &f.client)
	c.Text("secret", &f.secret)
	record.NamesField(c, "deleted", &f.deleted)
	c.Bool("trimmed", &f.trimmed)
	record.BookmarkField(c, "download", &f.download)
	c.Require(f.Epoch == "" || record.ValidID(f.Epoch), "epoch", "an epoch")
	c.Require(len(f.deleted) <= keptNames, "deleted", "at most "+strconv.Itoa(keptNames)+" names")
}

// pushFrame is a hello with the client's oldest unsent changes.
type pushFrame struct {
	helloFrame
	// now is the client's clock, by which the server tells how long ago each change was made.
	now     int
	changes []*record.Change
}

func (f *pushFrame) Fields(c *json.Codec) {
	f.helloFrame.Fields(c)
	c.Int("now", &f.now)
	c.List("changes", len(f.changes), func(i int) json.Shape { return json.At(&f.changes, i) })
	c.Require(len(f.changes) <= maxPushed, "changes", "at most "+strconv.Itoa(maxPushed))
}

// batch is nodes to store, and the ids of those to delete.
type batch struct {
	nodes []*record.Node
	gone  []string
}

func (b *batch) Fields(c *json.Codec) {
	record.NodesField(c, "nodes", &b.nodes)
	c.Texts("gone", &b.gone)
}

func (b *batch) fitsInFrame() bool { return record.WeightOf(b.nodes) <= record.FrameWeight }

// update is what a state and a delta share: the server's position, and the way there.
type update struct {
	record.Position
	// now is the server's clock.
	now int
	batch
	// log holds the lines that the client lacks.
	log string
	// former holds the epochs of the lost histories that have been brought back into the server's plan.
	former record.Names
	// The receipt is for the client whose frame the server is answering, or passing on.
	client string
	receipt
}

func (u *update) Fields(c *json.Codec) {
	u.Position.Fields(c)
	c.Int("now", &u.now)
	u.batch.Fields(c)
	c.Text("log", &u.log)
	record.NamesField(c, "former", &u.former)
	c.Text("client", &u.client)
	u.receipt.Fields(c)
}

// stateFrame answers a hello.
type stateFrame struct {
	update
	// saw repeats the position that the client gave. lost says that the server's history lacks it.
	saw  record.Position
	lost bool
	// whole says that the nodes are all there are, and not those that changed since saw. wholeLog says the
	// same of the log.
	whole, wholeLog bool
	// follows is set if the nodes complete the parts that the client has.
	follows record.Bookmark
	// trimmed says that the client's copy is to have only the nodes that a viewer may, and that there are others.
	trimmed bool
	roles   []string
}

func (f *stateFrame) Fields(c *json.Codec) {
	f.update.Fields(c)
	c.Object("saw", true, func() json.Shape { return &f.saw })
	c.Bool("lost", &f.lost)
	c.Bool("whole", &f.whole)
	c.Bool("wholeLog", &f.wholeLog)
	record.BookmarkField(c, "follows", &f.follows)
	c.Bool("trimmed", &f.trimmed)
	c.Texts("roles", &f.roles)
}

// partFrame answers a hello when the whole plan does not fit in a state. The last part is a state.
type partFrame struct {
	// saw and sawDownload repeat what the client gave.
	saw         record.Position
	sawDownload record.Bookmark
	// follows says that this adds to the client's parts. Otherwise it takes their place.
	follows bool
	batch
	// reaches is for the client to give in its next hello.
	reaches record.Bookmark
}

func (f *partFrame) Fields(c *json.Codec) {
	c.Object("saw", true, func() json.Shape { return &f.saw })
	record.BookmarkField(c, "sawDownload", &f.sawDownload)
	c.Bool("follows", &f.follows)
	f.batch.Fields(c)
	record.BookmarkField(c, "reaches", &f.reaches)
}

// deltaFrame has what changed since the version base. The client that pushed the change gets it as an ack.
type deltaFrame struct {
	update
	base    int
	baseTag string
	// private says that it does not fit a viewer's copy.
	private bool
}

func (f *deltaFrame) Fields(c *json.Codec) {
	f.update.Fields(c)
	c.Int("base", &f.base)
	c.Text("baseTag", &f.baseTag)
	c.Bool("private", &f.private)
}

// deletedFrame says that the plan with that epoch was deleted, or the one that this client holds.
type deletedFrame struct {
	epoch, client string
	// empty, in the answer to a probe, says that the chat has had no plan since.
	empty bool
}

func (f *deletedFrame) Fields(c *json.Codec) {
	c.Text("epoch", &f.epoch)
	c.Text("client", &f.client)
	c.Bool("empty", &f.empty)
}

// ChangedFrame stands in for a delta that a client may not have, or that only another process has.
func ChangedFrame() string { return bareFrame(frameChanged) }

// bareFrame writes a frame of a type that has no members.
func bareFrame(kind string) string { return record.WriteFrame(kind, json.Func(func(*json.Codec) {})) }

// receipt is what a server knows of one client's changes.
type receipt struct {
	// last and lastID name the last one that it has applied or refused.
	last     int
	lastID   string
	refusals []*RefusedChange
}

func (r *receipt) Fields(c *json.Codec) {
	c.Int("last", &r.last)
	c.Text("lastId", &r.lastID)
	c.List("refusals", len(r.refusals), func(i int) json.Shape { return json.At(&r.refusals, i) })
}

// endsWith reports whether this change is the last that the server has had. A change or a receipt that was
// stored without an id has only the number to go by.
func (r *receipt) endsWith(ch *record.Change) bool {
	return ch.Seq == r.last && (ch.ID == r.lastID || r.lastID == "" || ch.ID == "")
}

func unknownType() *record.Refusal { return record.BadFrame("its type is unknown") }
