// Package postgres keeps plans in PostgreSQL, in three tables whose names begin with chatplan_. Any number of
// processes may share them, chatplan/server's in Node too.
//
// schema.sql, beside this file, has the tables for a program that runs its own migrations.
package postgres

import (
	"context"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/chatplan/chatplan/host/store"
)

// Store is a store.Shared and a store.Selective. It has nothing to close.
type Store struct{ pool *pgxpool.Pool }

var (
	_ store.Shared    = (*Store)(nil)
	_ store.Selective = (*Store)(nil)
)

// Open creates the tables if need be. It refuses, and leaves untouched, tables that a newer version wrote.
// The pool stays the caller's to close.
func Open(ctx context.Context, pool *pgxpool.Pool) (*Store, error) {
	ctx, cancel := context.WithTimeout(ctx, statementTimeout)
	defer cancel()
	options := pgx.TxOptions{IsoLevel: pgx.ReadCommitted}
	if err := pgx.BeginTxFunc(ctx, pool, options, func(tx pgx.Tx) error { return setUp(ctx, tx) }); err != nil {
		return nil, fmt.Errorf("open the database: %w", err)
	}
	return &Store{pool: pool}, nil
}

// PostgreSQL's text cannot hold NUL, and an id or a name can.
var (
	escape   = strings.NewReplacer(`\`, `\\`, "\x00", `\0`).Replace
	unescape = strings.NewReplacer(`\\`, `\`, `\0`, "\x00").Replace
)

// Head implements store.Store.
func (s *Store) Head(ctx context.Context, chat string) ([]byte, error) {
	heads, err := query(ctx, s, pgx.RowTo[[]byte], `SELECT value FROM chatplan_records WHERE chat = $1 AND key = 'head'`, escape(chat))
	if len(heads) == 0 {
		return nil, err
	}
	return heads[0], nil
}

// Load implements store.Store.
func (s *Store) Load(ctx context.Context, chat string) ([]store.Record, error) {
	return query(ctx, s, scanRecord, `SELECT key, value FROM chatplan_records WHERE chat = $1`, escape(chat))
}

// LIMIT keeps the planner from making this a join, for which it may read all of the chat's rows.
const selectNamed = `SELECT record.key, record.value FROM unnest($2::text[]) AS named (key),
	LATERAL (SELECT key, value FROM chatplan_records WHERE chat = $1 AND key = named.key LIMIT 1) AS record`

// Read implements store.Selective.
func (s *Store) Read(ctx context.Context, chat string, keys []string) ([]store.Record, error) {
	return query(ctx, s, scanRecord, selectNamed, escape(chat), keys)
}

// Keys implements store.Selective.
func (s *Store) Keys(ctx context.Context, chat string) ([]string, error) {
	return query(ctx, s, pgx.RowTo[string], `SELECT key FROM chatplan_records WHERE chat = $1`, escape(chat))
}

func scanRecord(row pgx.CollectableRow) (record store.Record, err error) {
	err = row.Scan(&record.Key, &record.Value)
	return record, err
}

// A change is one statement, and so one transaction and one round trip. All of it hangs on the head's swap.
// The notice names only the chat, since any role of the database may listen. With
// `chat = $1 AND key = ANY (…)` the planner would read all of the chat's rows to delete one.
const (
	firstHead = `WITH head AS (
		INSERT INTO chatplan_records (chat, key, value) VALUES ($1, 'head', $2) ON CONFLICT DO NOTHING RETURNING chat)`
	nextHead = `WITH head AS (
		UPDATE chatplan_records SET value = $2 WHERE chat = $1 AND key = 'head' AND value = $6 RETURNING chat)`
	otherRecords = `, put AS (
		INSERT INTO chatplan_records (chat, key, value)
		SELECT chat, key, value FROM head, unnest($3::text[], $4::text[]) AS changed (key, value)
		ON CONFLICT (chat, key) DO UPDATE SET value = excluded.value
	), deleted AS (
		DELETE FROM chatplan_records WHERE (chat, key) IN (SELECT chat, key FROM head, unnest($5::text[]) AS key)
	) SELECT pg_notify('` + channel + `', chat) FROM head`
)

// Save implements store.Store. Once begun it ignores ctx, so that only a lost connection leaves its answer in
// doubt.
func (s *Store) Save(ctx context.Context, chat string, change store.Change) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	keys, values := make([]string, len(change.Put)), make([]string, len(change.Put))
	for i, record := range change.Put {
		keys[i], values[i] = record.Key, string(record.Value)
	}
	statement, arguments := firstHead+otherRecords, []any{escape(chat), string(change.NewHead), keys, values, change.Delete}
	if change.OldHead != nil {
		statement, arguments = nextHead+otherRecords, append(arguments, string(change.OldHead))
	}
	rows, err := s.exec(context.WithoutCancel(ctx), statement, arguments...)
	if err == nil && rows == 0 {
		return store.ErrConflict
	}
	return err
}
