package postgres

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/chatplan/chatplan/host/store"
)

const (
	channel = "chatplan"
	// sweepEvery is also how soon a connection that died in silence is noticed.
	sweepEvery = 30 * time.Second
	// sweep never waits for a row, so it cannot deadlock with another server's.
	sweep = `DELETE FROM chatplan_leases WHERE (chat, agent) IN (
		SELECT chat, agent FROM chatplan_leases WHERE expires < $1 FOR UPDATE SKIP LOCKED)`

	setLease = `WITH written AS (
		INSERT INTO chatplan_leases (chat, agent, activity, expires) VALUES ($1, $2, $3, $4)
		ON CONFLICT (chat, agent) DO UPDATE SET activity = excluded.activity, expires = excluded.expires RETURNING chat
	) SELECT pg_notify('` + channel + `', chat) FROM written`
	endLease = `WITH written AS (
		DELETE FROM chatplan_leases WHERE chat = $1 AND agent = $2 RETURNING chat
	) SELECT pg_notify('` + channel + `', chat) FROM written`
)

// Leases implements store.Shared.
func (s *Store) Leases(ctx context.Context, chat string) ([]store.Lease, error) {
	rows, _ := s.pool.Query(ctx, `SELECT agent, activity, expires FROM chatplan_leases WHERE chat = $1`, escape(chat)) // The rows hold the error.
	leases, err := pgx.CollectRows(rows, func(row pgx.CollectableRow) (store.Lease, error) {
		var agent, activity string
		var expires int64
		err := row.Scan(&agent, &activity, &expires)
		return store.Lease{Agent: unescape(agent), Activity: activity, Expires: time.UnixMilli(expires)}, err
	})
	return leases, s.classify(ctx, err)
}

// SetLease implements store.Shared.
func (s *Store) SetLease(ctx context.Context, chat string, lease store.Lease) (err error) {
	if lease.Expires.After(time.Now()) {
		_, err = s.pool.Exec(ctx, setLease, escape(chat), escape(lease.Agent), lease.Activity, lease.Expires.UnixMilli())
	} else {
		_, err = s.pool.Exec(ctx, endLease, escape(chat), escape(lease.Agent))
	}
	return s.classify(ctx, err)
}

// Watch implements store.Shared. It takes one connection out of the pool for LISTEN, which hears nothing
// through a pooler in transaction mode. Meanwhile it deletes the leases that have lapsed.
func (s *Store) Watch(ctx context.Context, ready func(), changed func(chat string)) error {
	pooled, err := s.pool.Acquire(ctx)
	if err != nil {
		return err
	}
	conn := pooled.Hijack()
	defer func() { _ = conn.Close(ctx) }() // It is closed whatever it says.
	if _, err := conn.Exec(ctx, "LISTEN "+channel); err != nil {
		return err
	}
	ready()
	for {
		if err := sweepAndListen(ctx, conn, changed); err != nil {
			return err
		}
	}
}

// sweepAndListen returns nil when it is time to sweep again.
func sweepAndListen(ctx context.Context, conn *pgx.Conn, changed func(chat string)) error {
	round, cancel := context.WithTimeout(ctx, sweepEvery)
	defer cancel()
	if _, err := conn.Exec(round, sweep, time.Now().UnixMilli()); err != nil {
		return err
	}
	for {
		notice, err := conn.WaitForNotification(round)
		switch {
		case err == nil:
			changed(unescape(notice.Payload))
		case ctx.Err() == nil && errors.Is(round.Err(), context.DeadlineExceeded):
			return nil
		default:
			return err
		}
	}
}
