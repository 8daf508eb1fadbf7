package replicate

import (
	"strings"

	"github.com/chatplan/chatplan/plan/internal/record"
)

// Served is the frame that answers a client, and the one for the chat's other sockets, if any.
type Served struct {
	Reply     string
	Broadcast Broadcast
}

// Serve answers the client's frame that the running command holds.
func (r *Replica) Serve() (served Served, refusal *record.Refusal) {
	request, head := &r.ledger.Request, &r.ledger.Head
	if len(request.Args) > record.MaxImport || request.Fault != "" {
		return Served{}, record.OverLimit("", "The frame", record.MaxImport, "bytes (16 MiB)")
	}
	f, refusal := readFrame(request.Args)
	if refusal != nil {
		return Served{}, refusal
	}
	known := r.clients.Rows[f.client]
	switch token := r.token(); {
	case f.kind != frameHello && f.kind != framePush:
		return Served{}, badFrame("its type is unknown")
	case !record.ValidID(f.client) || !record.ValidID(f.secret) || known != nil && f.secret != known.secret:
		return Served{}, badFrame("it does not prove its client")
	case f.Epoch != "" && !record.ValidID(f.Epoch):
		return Served{}, badFrame("its epoch is none")
	case len(f.deleted) > keptNames:
		return Served{}, badFrame("it names too many deleted plans")
	case token.agent && token.user:
		served.Broadcast = r.keepDeleted(f.deleted)
	}
	lines, onHistory := r.log.since(f.Position)
	lost := !onHistory && f.Epoch != "" && (f.Epoch != head.Epoch || f.Version >= head.Version || r.log.reaches(f.Version))
	switch {
	case r.holdsDeleted(f.Epoch, f.client):
		served.Reply = r.encode(frameDeleted, &frame{client: f.client})
	case f.kind == frameHello || f.Epoch != head.Epoch || lost || r.ledger.Wiped || r.needsRest(f):
		r.greet(f, lost, &served)
	default:
		return r.accept(f, lines)
	}
	return served, nil
}

// needsRest reports whether a client that has a viewer's copy may now have all of the plan.
func (r *Replica) needsRest(f *frame) bool { return f.trimmed && !r.IsViewer() }

// greet answers with the server's state. lost says that the client has seen versions that this server has
// not, as after a restore from a backup.
func (r *Replica) greet(f *frame, lost bool, served *Served) {
	head := &r.ledger.Head
	if lost && !among(head.Former, f.Epoch) && r.token().writes() {
		// It takes a version, so a restore to before it is noticed in turn.
		r.noteLost(f.Epoch)
		if delta := r.Publish(); served.Broadcast.Frame == "" {
			served.Broadcast = delta
		}
	}
	state := &frame{Position: head.Position, client: f.client, saw: f.Position, lost: lost, former: head.Former}
	state.whole = f.Position != head.Position || r.needsRest(f)
	state.roles = strings.Join(r.ledger.Request.Roles, " ")
	if known := r.clients.Rows[f.client]; known != nil {
		state.receipt = known.receipt
	}
	if state.whole {
		state.nodes = r.tree.EveryNode()
	}
	if r.IsViewer() {
		r.trim(state)
	}
	if f.now > 0 {
		var onHistory bool
		state.log, onHistory = r.log.since(f.Position)
		state.wholeLog = !onHistory
	} else if lost && f.Epoch == head.Epoch {
		state.Epoch = decoy + head.Epoch
	}
	served.Reply = r.encode(frameState, state)
}

// decoy goes before the epoch for a page of release 1, which refills a server only when that changes. Its
// next frame is answered with the real one. Really changing it would make every such page upload what it holds.
const decoy = "_"
