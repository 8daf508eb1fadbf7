// Package postgres keeps plans in PostgreSQL, in three tables whose names begin with chatplan_. Any number of
// processes may share them, chatplan/server's in Node too.
//
// schema.sql, beside this file, has the tables for a program that runs its own migrations.
package postgres

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/chatplan/chatplan/host/store"
)

const saveTimeout = 30 * time.Second

// Store is a store.Shared and a store.Selective. It has nothing to close.
type Store struct{ pool *pgxpool.Pool }

var (
	_ store.Shared    = (*Store)(nil)
	_ store.Selective = (*Store)(nil)
)

// Open creates the tables if need be. It refuses, and leaves untouched, tables that a newer version wrote.
// The pool stays the caller's to close.
func Open(ctx context.Context, pool *pgxpool.Pool) (*Store, error) {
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
	var head []byte
	err := s.pool.QueryRow(ctx, `SELECT value FROM chatplan_records WHERE chat = $1 AND key = 'head'`, escape(chat)).Scan(&head)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil, nil
	}
	return head, s.classify(ctx, err)
}

// Load implements store.Store.
func (s *Store) Load(ctx context.Context, chat string) ([]store.Record, error) {
	return s.selectRecords(ctx, `SELECT key, value FROM chatplan_records WHERE chat = $1`, escape(chat))
}

// LIMIT keeps the planner from making this a join, for which it may read all of the chat's rows.
const selectNamed = `SELECT record.key, record.value FROM unnest($2::text[]) AS named (key),
	LATERAL (SELECT key, value FROM chatplan_records WHERE chat = $1 AND key = named.key LIMIT 1) AS record`

// Read implements store.Selective.
func (s *Store) Read(ctx context.Context, chat string, keys []string) ([]store.Record, error) {
	return s.selectRecords(ctx, selectNamed, escape(chat), keys)
}

// Keys implements store.Selective.
func (s *Store) Keys(ctx context.Context, chat string) ([]string, error) {
	rows, _ := s.pool.Query(ctx, `SELECT key FROM chatplan_records WHERE chat = $1`, escape(chat)) // The rows hold the error.
	keys, err := pgx.CollectRows(rows, pgx.RowTo[string])
	return keys, s.classify(ctx, err)
}

func (s *Store) selectRecords(ctx context.Context, query string, arguments ...any) ([]store.Record, error) {
	rows, _ := s.pool.Query(ctx, query, arguments...) // The rows hold the error.
	records, err := pgx.CollectRows(rows, func(row pgx.CollectableRow) (record store.Record, err error) {
		err = row.Scan(&record.Key, &record.Value)
		return record, err
	})
	return records, s.classify(ctx, err)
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
	ctx = context.WithoutCancel(ctx)
	bounded, cancel := context.WithTimeout(ctx, saveTimeout)
	defer cancel()
	done, err := s.pool.Exec(bounded, statement, arguments...)
	if err == nil && done.RowsAffected() == 0 {
		return store.ErrConflict
	}
	return s.classify(ctx, err)
}

// classify names the cause, unless that is the end of the caller's context.
func (s *Store) classify(ctx context.Context, err error) error {
	if err == nil || ctx.Err() != nil {
		return err
	}
	cause := store.ErrUnreachable
	if answer, ok := errors.AsType[*pgconn.PgError](err); ok {
		switch {
		case answer.Code == "40001": // How a stricter isolation level says that another came first.
			cause = store.ErrConflict
		case answer.Code == "53100":
			cause = store.ErrFull
		case answer.Code == "XX001" || answer.Code == "XX002":
			cause = store.ErrCorrupt
		case answer.SeverityUnlocalized != "FATAL":
			return err
		}
	}
	if errors.Is(cause, store.ErrUnreachable) {
		// The idle connections have most likely died too, and each would fail one more call.
		s.pool.Reset()
	}
	return fmt.Errorf("%w: %w", cause, err)
}
