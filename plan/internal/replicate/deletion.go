package replicate

import (
	"strings"

	"github.com/chatplan/chatplan/plan/internal/record"
)

// keptDeleted is in bytes, and holds the last ten deletions or more.
const keptDeleted = 480

// Delete empties a server's plan, and leaves the marker that keeps an old device from bringing it back.
func (r *Replica) Delete() (broadcast string) {
	head := &r.ledger.Head
	broadcast = r.encode(frameDeleted, &frame{Position: record.Position{Epoch: head.Epoch}})
	r.wipe()
	head.DeletedAt = max(r.ledger.Request.Now, 1)
	return broadcast
}

// wipe keeps the names that the plan went by. A client needs them too, for a server that is restored to
// before the deletion.
func (r *Replica) wipe() {
	head := &r.ledger.Head
	deleted := head.Deleted
	for _, name := range [...]string{head.Founder, head.Former, head.Epoch} {
		if name != "" {
			deleted += " " + name
		}
	}
	r.ledger.Wipe()
	head.Deleted = deleted[max(0, len(deleted)-keptDeleted):]
}

// holdsDeleted reports whether a client holds a plan that was deleted here. One that has never synced holds
// none of it, unless its own first push began that plan.
func (r *Replica) holdsDeleted(f *frame) bool {
	head, name := &r.ledger.Head, strings.TrimPrefix(f.Epoch, decoy)
	if name == "" {
		name = f.client
	}
	return name != head.Epoch && among(head.Deleted, name)
}

// among looks for a word in a list with spaces between them.
func among(list, word string) bool { return word != "" && strings.Contains(" "+list+" ", " "+word+" ") }
