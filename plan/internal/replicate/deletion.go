package replicate

import (
	"strings"

	"github.com/chatplan/chatplan/plan/internal/record"
)

// A plan goes by several names: its epoch, the epochs of lost histories that devices have brought back into
// it, and the client whose push began it. Deleting the plan keeps only those, on the server and on each
// device that is told, so that either side can stop the other from bringing it back.

// keptNames bounds a list of names in bytes. It holds those of about ten deletions.
const keptNames = 480

// Delete empties a server's plan, and leaves the marker that keeps an old device from bringing it back.
func (r *Replica) Delete() (broadcast Broadcast) {
	head := &r.ledger.Head
	broadcast.Frame = r.encode(frameDeleted, &frame{Position: record.Position{Epoch: head.Epoch}})
	r.wipe()
	head.DeletedAt = max(r.ledger.Request.Now, 1)
	return broadcast
}

func (r *Replica) wipe() {
	head := &r.ledger.Head
	deleted := withNames(head.Deleted, head.Founder, head.Former, head.Epoch)
	r.ledger.Wipe()
	head.Deleted = deleted
}

// holdsDeleted reports whether a client holds a plan that was deleted here. One that has never synced holds
// none of it, unless its own first push began that plan.
func (r *Replica) holdsDeleted(epoch, client string) bool {
	head, name := &r.ledger.Head, strings.TrimPrefix(epoch, decoy)
	if name == "" {
		name = client
	}
	return name != head.Epoch && among(head.Deleted, name)
}

// noteLost takes on the name of a history that this server has lost, and that a client is to bring back.
func (r *Replica) noteLost(epoch string) {
	head := &r.ledger.Head
	head.Former = withNames(head.Former, epoch)
	if head.Epoch == "" {
		head.Founder = withNames(head.Founder, epoch)
	}
}

// keepDeleted takes a client's word on the deletions that a restore or a wipe has made this server forget.
// A plan that began anew is not deleted for having taken in a deleted one: the client says so instead.
func (r *Replica) keepDeleted(deleted string) (broadcast Broadcast) {
	head := &r.ledger.Head
	if anyAmong(deleted, head.Epoch+" "+head.Founder) {
		head.Former = "" // These may be later plans of the chat, which their devices must still bring back.
		broadcast = r.Delete()
	}
	for _, name := range strings.Split(deleted, " ") {
		// They push out no other name, or two clients could take turns for ever.
		if record.ValidID(name) && !among(head.Deleted, name) && len(head.Deleted+name) < keptNames {
			head.Deleted = name + " " + head.Deleted
		}
	}
	return broadcast
}

// noteUndeleted shows, once, that the server has a plan again which this device saw deleted.
func (r *Replica) noteUndeleted(f *frame) {
	head, names := &r.ledger.Head, f.Epoch+" "+f.former
	if !anyAmong(head.Deleted, names) {
		return
	}
	for _, name := range strings.Split(names, " ") {
		if among(head.Deleted, name) {
			head.Deleted = strings.ReplaceAll(head.Deleted, name, "")
		}
	}
	r.show(CodeUndeleted, "This plan was deleted. It has come back, because the server lost its record of that.", nil, "")
}

// withNames adds to a list of names, and forgets the oldest past its bound.
func withNames(list string, names ...string) string {
	for _, name := range names {
		if name != "" && !among(list, name) {
			list = strings.TrimPrefix(list+" "+name, " ")
		}
	}
	return list[max(0, len(list)-keptNames):]
}

// among looks for a word in a list with spaces between them.
func among(list, word string) bool { return word != "" && strings.Contains(" "+list+" ", " "+word+" ") }

// anyAmong reports whether two such lists share a word.
func anyAmong(list, words string) bool {
	for _, word := range strings.Split(words, " ") {
		if among(list, word) {
			return true
		}
	}
	return false
}
