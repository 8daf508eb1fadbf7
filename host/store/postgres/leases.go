package postgres

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/chatplan/chatplan/host/store"
)

const (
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
	return query(ctx, s, scanLease, `SELECT agent, activity, expires FROM chatplan_leases WHERE chat = $1`, escape(chat))
}

func scanLease(row pgx.CollectableRow) (store.Lease, error) {
	var agent, activity string
	var expires int64
	err := row.Scan(&agent, &activity, &expires)
	return store.Lease{Agent: unescape(agent), Activity: activity, Expires: time.UnixMilli(expires)}, err
}

// SetLease implements store.Shared.
func (s *Store) SetLease(ctx context.Context, chat string, lease store.Lease) (err error) {
	if lease.Expires.After(time.Now()) {
		_, err = s.exec(ctx, setLease, escape(chat), escape(lease.Agent), lease.Activity, lease.Expires.UnixMilli())
	} else {
		_, err = s.exec(ctx, endLease, escape(chat), escape(lease.Agent))
	}
	return err
}
