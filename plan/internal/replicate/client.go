package replicate

import (
	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
)

// What Receive asks of the host.
const (
	greetAgain = "hello"
	wasDeleted = "deleted"
)

// Hello gives the frame that opens a sync.
func (r *Replica) Hello() string {
	r.tree.StartOutbox()
	return record.WriteFrame(frameHello, r.greeting())
}

// Push gives a frame with the oldest unsent changes, or "" if there are none.
func (r *Replica) Push() string {
	r.tree.SplitOversized()
	f, size := &pushFrame{helloFrame: *r.greeting(), now: r.ledger.Request.Now}, 0
	for i, ch := range r.tree.Unsent(maxPushed) {
		if size += len(json.Encode(ch)); i > 0 && size > record.FrameWeight {
			break
		}
		f.changes = append(f.changes, ch)
	}
	if size == 0 {
		return ""
	}
	return record.WriteFrame(framePush, f)
}

func (r *Replica) greeting() *helloFrame {
	head := &r.ledger.Head
	return &helloFrame{
		Position: head.Position, client: head.Client, secret: head.Secret,
		deleted: head.Deleted, trimmed: head.Trimmed, download: head.Download,
	}
}

// Receive takes in a frame from the server, and gives "hello" if the host must greet again, "deleted", or "".
// Several tabs feed one replica, each from its own socket, so a frame may be one that it has had, or may
// come ahead of one that it needs.
func (r *Replica) Receive(written string) (string, *record.Refusal) {
	kind, frame, refusal := record.OpenFrame(written)
	switch {
	case refusal != nil:
		return "", refusal
	case kind == frameState:
		return r.receiveState(frame)
	case kind == framePart:
		return r.receivePart(frame)
	case kind == frameAck || kind == frameDelta:
		return r.receiveDelta(frame, kind == frameAck)
	case kind == frameDeleted:
		return r.receiveDeleted(frame)
	case kind == frameChanged:
		return greetAgain, nil
	}
	return "", unknownType()
}

func (r *Replica) receiveState(frame json.Value) (string, *record.Refusal) {
	f, head := &stateFrame{}, &r.ledger.Head
	if refusal := record.ReadFrame(frame, f); refusal != nil {
		return "", refusal
	}
	if !r.isMe(f.client) {
		return greetAgain, nil
	}
	head.Roles = f.roles
	isAhead := f.Epoch == head.Epoch && f.Version > head.Version
	switch {
	case r.suitsCopy(f) && (f.saw == head.Position || isAhead && f.skipTo(head.Position)):
		return "", r.takeState(f)
	case head.Trimmed && !f.trimmed: // Another tab's state came first, and had less.
	case !f.lost && r.hasHad(f.Position):
		return "", nil
	}
	return greetAgain, nil
}

// suitsCopy reports whether this client still has what a state builds on, its position aside.
func (r *Replica) suitsCopy(f *stateFrame) bool {
	if !f.whole {
		return f.trimmed == r.ledger.Head.Trimmed
	}
	return f.follows.Last == "" || f.follows == r.ledger.Head.Download
}

// skipTo reports whether a state that answers an earlier position has come by way of this one. If so, it
// keeps only the lines from there on.
func (f *stateFrame) skipTo(p record.Position) (passed bool) {
	f.log, passed = linesAfter(f.log, entryAt(p).start())
	f.wholeLog = false
	return passed && !f.lost
}

func (r *Replica) receiveDelta(frame json.Value, isAck bool) (string, *record.Refusal) {
	f, head := &deltaFrame{}, &r.ledger.Head
	if refusal := record.ReadFrame(frame, f); refusal != nil {
		return "", refusal
	}
	mine := r.isMe(f.client)
	if !mine {
		f.receipt = receipt{}
	}
	isNext := f.base == head.Version && f.baseTag == head.Tag && (f.Epoch == head.Epoch || head.Epoch == "")
	buildsOnMore := f.private && head.Trimmed
	switch {
	case head.Client == "":
	case isNext && !buildsOnMore:
		return "", r.takeDelta(f, isAck)
	case (mine || !isAck) && r.hasHad(f.Position):
		return "", nil
	}
	return greetAgain, nil
}

func (r *Replica) receiveDeleted(frame json.Value) (string, *record.Refusal) {
	f := &deletedFrame{}
	if refusal := record.ReadFrame(frame, f); refusal != nil {
		return "", refusal
	}
	if r.isMe(f.client) || f.epoch != "" && f.epoch == r.ledger.Head.Epoch {
		r.wipe()
		return wasDeleted, nil
	}
	return greetAgain, nil
}

func (r *Replica) isMe(client string) bool { return client != "" && client == r.ledger.Head.Client }

// hasHad tells an old frame from one of a server that has been restored under an open socket.
func (r *Replica) hasHad(p record.Position) bool {
	if head := &r.ledger.Head; p.Epoch != head.Epoch || p.Version > head.Version {
		return false
	}
	_, found := r.log.since(p)
	return found
}
