// Package store is what package host needs of a database. Packages sqlite and postgres beside it each have
// such a Store.
//
// A plan is a set of records, each a short key with JSON text that a Store keeps as it is. One of them,
// the head, is different after every change, so comparing it is all the locking that a Store needs.
package store

import (
	"context"
	"errors"
)

// HeadKey is the key of a chat's head.
const HeadKey = "head"

// ErrConflict is what Save returns when another process changed the chat first. The command is then run
// again.
var ErrConflict = errors.New("the chat has changed since it was read")

// A Store may wrap one of these in its error, so that a server can tell its callers the cause.
var (
	ErrUnreachable = errors.New("the database cannot be reached")
	ErrFull        = errors.New("the database's disk is full")
	ErrCorrupt     = errors.New("the database is damaged")
)

// Record is one piece of a plan. Nobody changes a Value once it has been handed over.
type Record struct {
	Key   string
	Value []byte
}

// Change is what one command did to a chat. No key is in it twice.
type Change struct {
	// OldHead is the head that the command saw: nil for a chat with nothing stored.
	OldHead []byte
	// NewHead goes under HeadKey.
	NewHead []byte
	// Put and Delete are the other records.
	Put    []Record
	Delete []string
	// Erases says that the chat is being deleted. A store that can should keep no trace of the old values.
	Erases bool
}

// Store keeps the records of every chat. Its methods are called concurrently.
type Store interface {
	// Head returns the value under HeadKey, or nil if there is none.
	Head(ctx context.Context, chat string) ([]byte, error)

	// Load returns all of the chat's records as of one moment, the head too, in any order.
	Load(ctx context.Context, chat string) ([]Record, error)

	// Save applies the whole change or none of it, and returns once it is durable. If the stored head is
	// not change.OldHead, byte for byte, it returns ErrConflict.
	Save(ctx context.Context, chat string, change Change) error
}

// Selective is a Store that can read a part of a chat. With any other Store, a process that is behind loads
// the whole chat, and so does a delete.
type Selective interface {
	Store

	// Read returns those of the named records that exist, as of one moment, in any order. The keys are
	// distinct, may include HeadKey, and may be as many as 20,000.
	Read(ctx context.Context, chat string, keys []string) ([]Record, error)

	// Keys returns the keys of all of the chat's records, the head's too, in any order.
	Keys(ctx context.Context, chat string) ([]string, error)
}
