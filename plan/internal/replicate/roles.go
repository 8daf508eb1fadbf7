package replicate

import (
	"slices"

	"github.com/chatplan/chatplan/plan/internal/record"
)

// token is the roles that a frame came with.
type token struct{ agent, user, steer bool }

func (r *Replica) token() token { return tokenOf(r.ledger.Request.Roles) }

func tokenOf(roles []string) token {
	has := func(role record.Actor) bool { return slices.Contains(roles, string(role)) }
	return token{has(record.Agent), has(record.User), has(record.Steer)}
}

func (t token) writes() bool { return t != token{} }

// covers reports whether this token has every role of another's.
func (t token) covers(other token) bool {
	return (t.agent || !other.agent) && (t.user || !other.user) && (t.steer || !other.steer)
}

func (t token) has(role record.Actor) bool {
	return role == record.Agent && t.agent || role == record.User && t.user || role == record.Steer && t.steer
}

func (t token) require(role record.Actor, needed bool) *record.Refusal {
	if needed && !t.has(role) {
		return record.Refuse(record.CodeForbidden, "The sync token lacks the role "+string(role)+".")
	}
	return nil
}

// tidyRecords also takes the members that this release does not know off a client's records, since it cannot
// tell which role they need.
func tidyRecords(ch *record.Change) {
	for _, o := range ch.Ops {
		if o.Record != nil {
			o.Record.Unknown = ""
			straighten(o.Record)
		}
		if o.Group != nil {
			o.Group.Unknown = ""
		}
	}
}

// admit refuses a change that the token may not make. An import speaks for both sides. Any other operation
// may carry a record too, in case the server has dropped the step, and that loses what the token may not write.
func (t token) admit(ch *record.Change) *record.Refusal {
	if refusal := t.require(ch.Actor, true); refusal != nil {
		return refusal
	}
	for _, o := range ch.Ops {
		if o.Kind != record.OpAdopt {
			o.Record, o.Group = t.strip(o.Record), t.strip(o.Group)
		} else if refusal := record.First(t.require(record.Agent, true), t.require(record.User, true), t.checkWhole(o)); refusal != nil {
			return refusal
		}
	}
	return nil
}

// CheckImported refuses a file that has brought in steering, if it came with a token that may not steer.
func (r *Replica) CheckImported() *record.Refusal {
	t := r.token()
	if !t.writes() { // The host's own code imports.
		return nil
	}
	for _, id := range r.tree.Changed() {
		if n := r.tree.Node(id); !t.steer && !record.Same(n, t.strip(n)) {
			return record.Refuse(record.CodeForbidden, "The file holds the user's steering, and the token lacks the role steer.")
		}
	}
	return nil
}

// strip gives a record, which may be nil, without the ticks and the steering that the token cannot vouch
// for. An agent's own work can come out held, so it may bring a hold.
func (t token) strip(n *record.Node) *record.Node {
	if n == nil {
		return nil
	}
	bare := n.Copy()
	if !t.steer {
		bare = n.Unsteered()
		bare.Held = n.Held && t.agent
	}
	if !t.user && (!t.steer || n.Ticked == record.Done) {
		bare.Ticks = record.Ticks{}
	}
	return bare
}

// straighten makes the user's side of a record agree with itself, as it does in any that the rules made.
func straighten(n *record.Node) {
	if n.Ticked == record.Done {
		n.Status, n.Blocked = record.Done, false
	}
	if n.Kind == record.Own {
		n.Pinned, n.Steering = false, record.Steering{}
	} else if n.HasUsersWords() {
		n.Pinned = true
	}
}

// checkWhole asks for the role of each side that has written in an operation's records.
func (t token) checkWhole(o *record.Op) *record.Refusal {
	n := o.Record
	return record.First(
		t.require(record.Agent, hasAgentsWork(n)),
		t.require(record.User, hasWritten(record.User, n) || n.Removal > 0 || n.Ticks != t.strip(n).Ticks),
		t.require(record.Steer, !record.Same(n, t.strip(n)) || !record.Same(o.Group, t.strip(o.Group))))
}

func hasWritten(actor record.Actor, n *record.Node) bool {
	for i := range record.Fields {
		if f := &record.Fields[i]; f.Owner(n) == actor && f.Text(&n.Content) != "" {
			return true
		}
	}
	return false
}

func hasAgentsWork(n *record.Node) bool {
	return hasWritten(record.Agent, n) || n.Status == record.InProgress ||
		n.Kind == record.Step && (n.Origin == "" || !n.Open() && n.Ticked != record.Done)
}
