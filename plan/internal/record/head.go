package record

import "github.com/chatplan/chatplan/plan/internal/json"

// HeadKey is the key of the head.
const HeadKey = "head"

// Head is the one record that every write replaces.
type Head struct {
	// Format is the version in which all the plan's records are stored.
	Format int
	// Stamp is new with every write, so a host can tell whether a plan in memory is the stored one.
	Stamp string
	// Records counts all the others, so that a missing one is noticed.
	Records int

	// What hosts show without the engine.
	UpdatedAt                    string
	Revision, Nodes, Done, Total int
	Skipped, Dropped             int
	Current                      string
	Untold, Unsent, Refused      int
	// While nothing is in progress, Next is the item to start. Without one, Awaiting is the held item or group
	// at which the work has stopped.
	Next, Awaiting string

	// LastID is where this replica stands in its round of all ids.
	LastID int
	// The calls numbered from Forgotten+1 to Calls are remembered, as far as their records last.
	Calls, Forgotten int
	// LastNews is the remembered call whose news a retry may hear again, until anything else happens.
	LastNews int
	// LastCheckpoint is the number of the newest checkpoint.
	LastCheckpoint int
	// Reordered is set while one of the untold edits may be a move.
	Reordered bool
	// These count the untold edits whose records did not fit their budget: removals of done items, and the others.
	UntoldCleared, UntoldCut int
	// The agent has yet to hear of the refused changes numbered from ToldRefused+1 to LastRefused.
	LastRefused, ToldRefused int

	Turn Turn
	Position
	// LogTail is the end of the log of versions, and LogPages counts the records that hold the rest.
	LogTail  string
	LogPages int
	// LoggedFrom is the version after which each line of the log names every node that changed. The lines of
	// older formats do not.
	LoggedFrom int
	// Deleted is what deleting leaves: the names that the last few plans went by.
	Deleted Names
	AsClient
	AsServer

	// Unknown holds the members that a later release has added.
	Unknown string
}

// Position is a point in the server's history: its own on a server, the last confirmed one on a client.
type Position struct {
	// Epoch is random. It is "" until the server has stored a change.
	Epoch   string
	Version int
	// Tag is random with each version. It tells a server restored from a backup from one that was not.
	Tag string
}

// AsClient is what only a client's head has.
type AsClient struct {
	// Client is this replica's public name, and Secret proves it.
	Client, Secret string
	// The changes numbered from Acked+1 to Seq are in the outbox.
	Seq, Acked int
	// Roles are those of its token when the server last told them.
	Roles []string
	// Trimmed says that the server has left out of this copy what a viewer may not have.
	Trimmed bool
	// Download is how far it has got with a plan that comes in parts.
	Download Bookmark
}

// Bookmark says what a client has of a plan that comes in parts: the nodes with ids up to Last, as they were
// at that position.
type Bookmark struct {
	Position
	Last string
	// ForViewer says that the parts lack what a viewer may not have.
	ForViewer bool
}

// BookmarkField carries a bookmark, unless it is zero.
func BookmarkField(c *json.Codec, name string, b *Bookmark) {
	c.Object(name, *b != Bookmark{}, func() json.Shape { return b })
}

// Fields reads and writes the bookmark.
func (b *Bookmark) Fields(c *json.Codec) {
	b.Position.Fields(c)
	c.Text("last", &b.Last)
	c.Bool("forViewer", &b.ForViewer)
}

// AsServer is what only a server's head has.
type AsServer struct {
	// Former holds the epochs of the clients that held something which this server had lost.
	Former Names
	// Founder holds what began the plan, unless this server did: a client's push, or the refill of an epoch.
	Founder Names
	// TrailEnd is the end of the trail of writes, and TrailPages counts the pages that it has ever had.
	TrailEnd   string
	TrailPages int
}

// Fields reads and writes the record.
func (h *Head) Fields(c *json.Codec) {
	c.Int("format", &h.Format)
	c.Require(h.Format > 0, "format", "a number from 1")
	c.Text("stamp", &h.Stamp)
	c.Int("records", &h.Records)
	c.Text("updatedAt", &h.UpdatedAt)
	c.Int("revision", &h.Revision)
	c.Int("nodes", &h.Nodes)
	c.Int("done", &h.Done)
	c.Int("total", &h.Total)
	c.Int("skipped", &h.Skipped)
	c.Int("dropped", &h.Dropped)
	c.Text("current", &h.Current)
	c.Int("untold", &h.Untold)
	c.Int("unsent", &h.Unsent)
	c.Int("refused", &h.Refused)
	c.Text("next", &h.Next)
	c.Text("awaiting", &h.Awaiting)
	c.Int("lastId", &h.LastID)
	c.Int("calls", &h.Calls)
	c.Int("forgotten", &h.Forgotten)
	c.Int("lastNews", &h.LastNews)
	c.Int("lastMark", &h.LastCheckpoint)
	c.Bool("reordered", &h.Reordered)
	c.Int("untoldCleared", &h.UntoldCleared)
	c.Int("untoldCut", &h.UntoldCut)
	c.Int("lastRefused", &h.LastRefused)
	c.Int("toldRefused", &h.ToldRefused)
	h.Turn.fields(c)
	h.Position.Fields(c)
	c.Text("client", &h.Client)
	c.Text("secret", &h.Secret)
	c.Int("seq", &h.Seq)
	c.Int("acked", &h.Acked)
	c.Texts("roles", &h.Roles)
	c.Bool("trimmed", &h.Trimmed)
	BookmarkField(c, "download", &h.Download)
	NamesField(c, "former", &h.Former)
	NamesField(c, "deleted", &h.Deleted)
	NamesField(c, "founder", &h.Founder)
	c.Text("log", &h.LogTail)
	c.Int("logPages", &h.LogPages)
	c.Int("loggedFrom", &h.LoggedFrom)
	c.Text("trail", &h.TrailEnd)
	c.Int("trailPages", &h.TrailPages)
	c.Int("claimedUntil", new(int)) // A host adds it to ask for the next write, and that write leaves it out.
	c.Rest(&h.Unknown, keyMember)
	c.Require(h.Stamp != "", "stamp", "text")
}

// Fields reads and writes the position's members.
func (p *Position) Fields(c *json.Codec) {
	c.Text("epoch", &p.Epoch)
	c.Int("version", &p.Version)
	c.Text("tag", &p.Tag)
}
