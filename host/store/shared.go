package store

import (
	"context"
	"time"
)

// Lease says what one agent of a chat is doing, and until when that is to be believed.
type Lease struct {
	// Agent is empty for the lead.
	Agent string
	// Activity is "working" or "waiting".
	Activity string
	// Expires is a whole number of milliseconds.
	Expires time.Time
}

// Shared is a Store that several processes serve pages from. Any Store keeps their plans safe. This one also
// lets a page on one process see at once what an agent does on another.
type Shared interface {
	Store

	// Leases returns the chat's leases, in any order. It may leave out those that have expired.
	Leases(ctx context.Context, chat string) ([]Lease, error)

	// SetLease replaces the lease of the same agent. One that has expired already ends it.
	SetLease(ctx context.Context, chat string, lease Lease) error

	// Watch calls ready once it is listening, and from then on changed after every Save and SetLease of any
	// process. Neither blocks. It returns when ctx ends or it can listen no longer, and is then called again.
	//
	// Each call of ready has the server look at every chat that has a socket. So a store that cannot hear of
	// changes may call it again and again instead.
	Watch(ctx context.Context, ready func(), changed func(chat string)) error
}
