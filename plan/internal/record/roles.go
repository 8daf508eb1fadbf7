package record

import "slices"

// Roles are the actors that the sender of a frame or a file may act as.
type Roles struct{ Agent, User, Steer bool }

// EveryRole may make any change.
var EveryRole = Roles{true, true, true}

// RolesNamed passes over names that allow no change, such as "read".
func RolesNamed(names []string) Roles {
	has := func(actor Actor) bool { return slices.Contains(names, string(actor)) }
	return Roles{has(Agent), has(User), has(Steer)}
}

// Writes reports whether the roles allow any change.
func (r Roles) Writes() bool { return r != Roles{} }

// Covers reports whether these roles include all of the others.
func (r Roles) Covers(others Roles) bool {
	return (r.Agent || !others.Agent) && (r.User || !others.User) && (r.Steer || !others.Steer)
}

// Require refuses a sender who may not act as the actor.
func (r Roles) Require(actor Actor) *Refusal {
	if actor == Agent && r.Agent || actor == User && r.User || actor == Steer && r.Steer {
		return nil
	}
	return Refuse(CodeForbidden, "The sync token lacks the role "+string(actor)+".")
}

// RequireIf is Require for a role that is only sometimes needed.
func (r Roles) RequireIf(needed bool, actor Actor) *Refusal {
	if !needed {
		return nil
	}
	return r.Require(actor)
}
