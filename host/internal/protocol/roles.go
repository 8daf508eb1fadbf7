package protocol

import "slices"

// The roles. Any of them may read.
const (
	RoleAgent = "agent"
	RoleUser  = "user"
	RoleSteer = "steer"
	RoleRead  = "read"
)

// RoleNames lists them for a message.
const RoleNames = "agent, user, steer and read"

// IsRole says whether this version knows the role.
func IsRole(role string) bool {
	return role == RoleAgent || role == RoleUser || role == RoleSteer || role == RoleRead
}

// KnownRoles gives a copy without the roles that this version does not know.
func KnownRoles(roles []string) []string {
	return slices.DeleteFunc(slices.Clone(roles), func(role string) bool { return !IsRole(role) })
}

// MayEdit says whether the roles allow more than reading.
func MayEdit(roles []string) bool {
	return slices.ContainsFunc(roles, func(role string) bool { return IsRole(role) && role != RoleRead })
}
