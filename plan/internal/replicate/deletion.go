package replicate

import "github.com/chatplan/chatplan/plan/internal/record"

// A plan goes by several names: its epoch, the epochs of lost histories that devices have brought back into
// it, and the client whose push began it. Deleting the plan keeps only those, on the server and on each
// device that is told, so that either side can stop the other from bringing it back.

// keptNames bounds a set of names. It holds those of about ten deletions.
const keptNames = 32

// Delete empties a server's plan, and leaves the marker that keeps an old device from bringing it back.
func (r *Replica) Delete() (broadcast Broadcast) {
	broadcast.Frame = record.WriteFrame(frameDeleted, &deletedFrame{epoch: r.ledger.Head.Epoch})
	r.wipe()
	return broadcast
}

func (r *Replica) wipe() {
	head := &r.ledger.Head
	deleted := withName(head.Deleted.With(head.Founder...).With(head.Former...), head.Epoch)
	r.ledger.Wipe()
	head.Deleted = deleted
}

// holdsDeleted reports whether a client holds a plan that was deleted here. One that has never synced holds
// none of it, unless its own first push began that plan.
func (r *Replica) holdsDeleted(epoch, client string) bool {
	head, name := &r.ledger.Head, epoch
	if name == "" {
		name = client
	}
	return name != head.Epoch && head.Deleted.Has(name)
}

// noteLost takes on the name of a history that this server has lost, and that a client is to bring back.
func (r *Replica) noteLost(epoch string) {
	head := &r.ledger.Head
	head.Former = withName(head.Former, epoch)
	if head.Epoch == "" {
		head.Founder = withName(head.Founder, epoch)
	}
}

// keepDeleted takes a client's word on the deletions that a restore or a wipe has made this server forget.
// A plan that began anew is not deleted for having taken in a deleted one: the client says so instead.
func (r *Replica) keepDeleted(deleted record.Names) (broadcast Broadcast) {
	head := &r.ledger.Head
	if deleted.HasAny(head.Founder.With(head.Epoch)) {
		head.Former = nil // These may be later plans of the chat, which their devices must still bring back.
		broadcast = r.Delete()
	}
	for _, name := range deleted {
		// They count as the oldest and push out no other name, or two clients could take turns for ever.
		if record.ValidID(name) && !head.Deleted.Has(name) && len(head.Deleted) < keptNames {
			head.Deleted = append(record.Names{name}, head.Deleted...)
		}
	}
	return broadcast
}

// noteUndeleted shows, once, that the server has a plan again which this device saw deleted.
func (r *Replica) noteUndeleted(u *update) {
	if head, names := &r.ledger.Head, u.former.With(u.Epoch); head.Deleted.HasAny(names) {
		head.Deleted = head.Deleted.Without(names)
		r.show(CodeUndeleted, "This plan was deleted. It has come back, because the server lost its record of that.", nil)
	}
}

// withName adds a name to a set, and forgets the oldest past its bound.
func withName(names record.Names, name string) record.Names {
	return names.With(name).Newest(keptNames)
}
