package replicate

import (
	"github.com/chatplan/chatplan/plan/internal/record"
	"github.com/chatplan/chatplan/plan/internal/rules"
)

// Which roles it takes to bring in a whole record. Package rules says what each actor may do to one that is here.

// roles are those of the token that the running command came with.
func (r *Replica) roles() record.Roles { return record.RolesNamed(r.ledger.Request.Roles) }

// tidyRecords also takes the members that this release does not know off a client's records, since it cannot
// tell which role they need.
func tidyRecords(ch *record.Change) {
	for _, o := range ch.Ops {
		if o.Record != nil {
			o.Record.Unknown = ""
			o.Record.Straighten()
		}
		if o.Group != nil {
			o.Group.Unknown = ""
		}
	}
}

// admit refuses a change that the roles do not allow. An import speaks for both sides. Any other operation
// may carry a record too, in case the server has dropped the step, and that loses what the roles may not write.
func admit(roles record.Roles, ch *record.Change) *record.Refusal {
	if refusal := roles.Require(ch.Actor); refusal != nil {
		return refusal
	}
	var group, stripped *record.Node
	for _, o := range ch.Ops {
		if o.Kind != record.OpAdopt {
			if o.Group != group { // A group's steps share its record.
				group, stripped = o.Group, strip(roles, o.Group)
			}
			o.Record, o.Group = strip(roles, o.Record), stripped
		} else if refusal := record.First(roles.Require(record.Agent), roles.Require(record.User), checkWhole(roles, o)); refusal != nil {
			return refusal
		}
	}
	return nil
}

// CheckImported refuses a file that has brought in steering, if it came with a token that may not steer.
func (r *Replica) CheckImported() *record.Refusal {
	roles := r.roles()
	if isHostsOwn := !roles.Writes(); isHostsOwn || roles.Steer {
		return nil
	}
	for _, id := range r.tree.Changed() {
		if n := r.tree.Node(id); !record.Same(n, strip(roles, n)) {
			return record.Refuse(record.CodeForbidden, "The file holds the user's steering, and the token lacks the role steer.")
		}
	}
	return nil
}

// strip gives a record, which may be nil, without the ticks, the steering and the evidence that the roles
// cannot vouch for. An agent's own work can come out held, so it may bring a hold.
func strip(roles record.Roles, n *record.Node) *record.Node {
	if n == nil {
		return nil
	}
	bare := n.Copy()
	if !roles.Steer {
		bare = n.Unsteered()
		bare.Held = n.Held && roles.Agent
	}
	if !roles.Agent {
		bare = bare.WithoutEvidence()
	}
	// Steering can reopen an item, by answering its block or sending it back.
	if mayTick := roles.User || roles.Steer && n.Ticked != record.Done; !mayTick {
		bare.Ticks = record.Ticks{}
	}
	return bare
}

// checkUnstripped names the role for lack of which strip takes something off a record, which may be nil.
// Evidence is no edit of the sender's, so it goes without a word.
func checkUnstripped(roles record.Roles, n *record.Node) *record.Refusal {
	switch bare := strip(roles, n); {
	case n == nil || record.Same(n.WithoutEvidence(), bare.WithoutEvidence()):
		return nil
	case n.Ticks != bare.Ticks:
		return roles.Require(record.User)
	}
	return roles.Require(record.Steer)
}

// checkWhole asks for the role of each side that has written in an operation's records.
func checkWhole(roles record.Roles, o *record.Op) *record.Refusal {
	return record.First(checkLacking(&rules.Uploader{Roles: roles}, o.Record), checkUnstripped(roles, o.Record), checkUnstripped(roles, o.Group))
}

// checkLacking asks for the roles that it takes to bring in a stripped record.
func checkLacking(from *rules.Uploader, n *record.Node) *record.Refusal {
	return record.First(
		from.RequireIf(hasAgentsWork(n) && !from.MovesForward, record.Agent),
		from.RequireIf(hasWritten(record.User, n) || n.Removal > 0, record.User))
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
	madeByAgent := n.Kind == record.Step && n.Origin == "" || n.Kind == record.Dropped
	finishedByAgent := n.Kind == record.Step && !n.Open() && n.Ticked != record.Done
	return madeByAgent || finishedByAgent || n.Status == record.InProgress || hasWritten(record.Agent, n)
}
