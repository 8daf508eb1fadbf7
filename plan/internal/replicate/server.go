package replicate

import "github.com/chatplan/chatplan/plan/internal/record"

// Served is the frame that answers a client, and the one for the chat's other sockets, if any.
type Served struct {
	Reply     string
	Broadcast Broadcast
}

// Serve answers the client's frame that the running command holds.
func (r *Replica) Serve() (served Served, refusal *record.Refusal) {
	kind, f, refusal := r.readClientsFrame()
	if refusal != nil {
		return Served{}, refusal
	}
	if roles := r.roles(); roles.Agent && roles.User {
		served.Broadcast = r.keepDeleted(f.deleted)
	}
	unseen, onHistory := r.log.since(f.Position)
	lost := !onHistory && r.hasLost(f.Position)
	mayPush := f.Epoch == r.ledger.Head.Epoch && !lost && !r.ledger.Wiped && !r.needsRest(&f.helloFrame)
	switch {
	case r.holdsDeleted(f.Epoch, f.client):
		served.Reply = record.WriteFrame(frameDeleted, &deletedFrame{client: f.client})
	case kind == framePush && mayPush:
		return r.accept(f, unseen)
	default:
		r.greet(&f.helloFrame, lost, &served)
	}
	return served, nil
}

// readClientsFrame gives a hello as a push of nothing.
func (r *Replica) readClientsFrame() (kind string, f *pushFrame, refusal *record.Refusal) {
	request := &r.ledger.Request
	if refusal := request.CheckFrame(); refusal != nil {
		return "", nil, refusal
	}
	kind, frame, refusal := record.OpenFrame(request.Args)
	f = &pushFrame{}
	switch {
	case refusal != nil:
	case kind == frameHello:
		refusal = record.ReadFrame(frame, &f.helloFrame)
	case kind == framePush:
		refusal = record.ReadFrame(frame, f)
	default:
		refusal = unknownType()
	}
	if refusal == nil && !r.provesClient(&f.helloFrame) {
		refusal = record.BadFrame("it does not prove its client")
	}
	return kind, f, refusal
}

func (r *Replica) provesClient(f *helloFrame) bool {
	known := r.clients.Rows[f.client]
	return record.ValidID(f.client) && record.ValidID(f.secret) && (known == nil || f.secret == known.secret)
}

// hasLost is for a position that the log lacks. It reports whether the client has seen versions that this
// server has not, as after a restore from a backup. Otherwise the log may just not go back that far.
func (r *Replica) hasLost(p record.Position) bool {
	head := &r.ledger.Head
	return p.Epoch != "" && (p.Epoch != head.Epoch || p.Version >= head.Version || r.log.reaches(p.Version))
}

// greet answers with the server's state.
func (r *Replica) greet(f *helloFrame, lost bool, served *Served) {
	if lost && !r.ledger.Head.Former.Has(f.Epoch) && r.roles().Writes() {
		// It takes a version, so a restore to before it is noticed in turn.
		r.noteLost(f.Epoch)
		if delta := r.Publish(); served.Broadcast.Frame == "" {
			served.Broadcast = delta
		}
	}
	served.Reply = r.state(f, lost)
}

// HeadAnswers reports whether the running command holds a hello that can be served with no record but the head.
func (r *Replica) HeadAnswers() bool {
	if len(r.ledger.Request.Args) > record.MaxHello {
		return false
	}
	kind, f, refusal := r.readClientsFrame()
	return refusal == nil && kind == frameHello && (r.isCurrent(&f.helloFrame) || r.holdsDeleted(f.Epoch, f.client))
}
