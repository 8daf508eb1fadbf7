package replicate

import (
	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/rules"
)

// What Receive asks of the host.
const (
	greetAgain = "hello"
	wasDeleted = "deleted"
)

// Hello gives the frame that opens a sync.
func (r *Replica) Hello() string {
	r.tree.StartOutbox()
	return r.encode(frameHello, r.greeting())
}

// Push gives a frame with the oldest unsent changes, or "" if there are none.
func (r *Replica) Push() string {
	f, size := r.greeting(), 0
	for _, ch := range r.tree.Unsent(maxPushed) {
		if size < rules.MaxChangeWeight {
			f.changes, size = append(f.changes, ch), size+len(json.Encode(ch))
		}
	}
	if size == 0 {
		return ""
	}
	return r.encode(framePush, f)
}

func (r *Replica) greeting() *frame {
	head := &r.ledger.Head
	return &frame{Position: head.Position, client: head.Client, secret: head.Secret, deleted: head.Deleted, trimmed: head.Trimmed}
}

// Receive takes in a frame from the server, and gives "hello" if the host must greet again, "deleted", or "".
// Several tabs feed one replica, each from its own socket, so a frame may be one that it has had, or may
// come ahead of one that it needs.
func (r *Replica) Receive(written string) (string, *record.Refusal) {
	f, refusal := readFrame(written)
	if refusal != nil {
		return "", refusal
	}
	head := &r.ledger.Head
	here, mine := head.Position, f.client == head.Client && f.client != ""
	sameEpoch := f.Epoch == here.Epoch
	var fits bool
	switch f.kind {
	case frameDeleted:
		if mine || sameEpoch && f.Epoch != "" {
			r.wipe()
			return wasDeleted, nil
		}
		return greetAgain, nil
	case frameState:
		fits = mine && (f.saw == here || f.whole && sameEpoch && f.Version > here.Version && f.passes(here))
		if mine {
			head.Roles = f.roles
		}
	case frameAck, frameDelta:
		fits = f.base == here.Version && (sameEpoch || here.Epoch == "") && (f.now == 0 || f.baseTag == here.Tag)
		if f.private && head.Trimmed {
			fits = false
		}
	default:
		return "", badFrame("its type is unknown")
	}
	switch {
	case head.Client == "":
		return greetAgain, nil
	case fits:
		if !mine {
			f.receipt = receipt{}
		}
		r.noteUndeleted(f)
		return "", r.rebase(f)
	case head.Trimmed && f.kind == frameState && !f.trimmed:
		// Another tab's state came first, and had less.
	case sameEpoch && f.Version <= here.Version && (mine || f.kind == frameDelta) && !f.lost && r.hasHad(f):
		return "", nil
	}
	return greetAgain, nil
}

// passes reports whether a state that answers an earlier position has come by way of this one. If so, it
// keeps only the lines from there on.
func (f *frame) passes(p record.Position) (passed bool) {
	if f.now == 0 {
		return true
	}
	f.log, passed = linesAfter(f.log, lineStart(p))
	f.wholeLog = false
	return passed && !f.lost
}

// hasHad tells an old frame from one of a server that has been restored under an open socket.
func (r *Replica) hasHad(f *frame) bool {
	_, found := r.log.since(f.Position)
	return found || f.now == 0
}
