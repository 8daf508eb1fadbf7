package postgres

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

const (
	channel = "chatplan"
	// probeChannel tells whether notices arrive. A pooler in transaction mode leaves a LISTEN on a connection
	// that serves others next, and on channel it would bring them a notice of every change.
	probeChannel = "chatplan_probe"
	probeTimeout = 2 * time.Second
	// pollEvery is how often a watcher that hears nothing has its caller look for itself.
	pollEvery = 2 * time.Second
	// sweepEvery is also how often a connection that died in silence can be noticed.
	sweepEvery = 30 * time.Second
	// sweep never waits for a row, so it cannot deadlock with another server's.
	sweep = `DELETE FROM chatplan_leases WHERE (chat, agent) IN (
		SELECT chat, agent FROM chatplan_leases WHERE expires < $1 FOR UPDATE SKIP LOCKED)`
)

// Watch implements store.Shared. It takes one connection out of the pool for LISTEN. Where no notice arrives,
// as behind a pooler in transaction mode, it closes that and calls ready every two seconds. Meanwhile it
// deletes the leases that have lapsed.
func (s *Store) Watch(ctx context.Context, ready func(), changed func(chat string)) error {
	conn, err := s.listen(ctx)
	if errors.Is(err, errNoNotices) {
		return s.poll(ctx, ready)
	}
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close(ctx) }() // It is closed whatever it says.
	ready()
	for {
		if err := sweepAndListen(ctx, conn, changed); err != nil {
			return err
		}
	}
}

var errNoNotices = errors.New("notices do not arrive")

// listen returns a connection of the caller's own that listens on channel.
func (s *Store) listen(ctx context.Context) (*pgx.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, statementTimeout)
	defer cancel()
	pooled, err := s.pool.Acquire(ctx)
	if err != nil {
		return nil, err
	}
	conn := pooled.Hijack()
	if err = s.probe(ctx, conn); err == nil {
		_, err = conn.Exec(ctx, "UNLISTEN "+probeChannel+"; LISTEN "+channel)
	}
	if err != nil {
		_ = conn.Close(ctx) // It is closed whatever it says.
		return nil, err
	}
	return conn, nil
}

// probe sends conn a notice from another connection, and returns errNoNotices if that does not arrive.
func (s *Store) probe(ctx context.Context, conn *pgx.Conn) error {
	if _, err := conn.Exec(ctx, "LISTEN "+probeChannel); err != nil {
		return err
	}
	sent := rand.Text()
	if _, err := s.exec(ctx, `SELECT pg_notify($1, $2)`, probeChannel, sent); err != nil {
		return err
	}
	heard, err := hear(ctx, conn, probeTimeout, func(notice *pgconn.Notification) bool { return notice.Payload == sent })
	if err == nil && !heard {
		return errNoNotices
	}
	return err
}

// sweepAndListen returns nil when it is time to sweep again.
func sweepAndListen(ctx context.Context, conn *pgx.Conn, changed func(chat string)) error {
	sweeping, cancel := context.WithTimeout(ctx, statementTimeout)
	defer cancel()
	if _, err := conn.Exec(sweeping, sweep, unprepared(time.Now().UnixMilli())...); err != nil {
		return err
	}
	_, err := hear(ctx, conn, sweepEvery, func(notice *pgconn.Notification) bool {
		if notice.Channel == channel {
			changed(unescape(notice.Payload))
		}
		return false
	})
	return err
}

// hear gives each notice to isLast, until that returns true or the time is up.
func hear(ctx context.Context, conn *pgx.Conn, limit time.Duration, isLast func(*pgconn.Notification) bool) (heardLast bool, _ error) {
	waiting, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	for {
		notice, err := conn.WaitForNotification(waiting)
		switch {
		case err != nil && ctx.Err() == nil && waiting.Err() != nil:
			return false, nil
		case err != nil:
			return false, err
		case notice != nil && isLast(notice):
			return true, nil
		}
	}
}

func (s *Store) poll(ctx context.Context, ready func()) error {
	var swept time.Time
	for {
		if time.Since(swept) >= sweepEvery {
			swept = time.Now()
			if _, err := s.exec(ctx, sweep, swept.UnixMilli()); err != nil {
				return err
			}
		}
		ready()
		select {
		case <-time.After(pollEvery):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
