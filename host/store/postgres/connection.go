package postgres

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/chatplan/chatplan/host/store"
)

const (
	// statementTimeout ends the wait for a server that has gone silent, which pgx would never give up on.
	statementTimeout = 20 * time.Second
	pingTimeout      = 2 * time.Second
)

// unprepared puts first the argument that has pgx send a statement whole, in one round trip, whatever the
// pool's own mode is. Behind a pooler in transaction mode, a prepared statement would stay on a connection
// that serves another client next.
func unprepared(arguments ...any) []any {
	return append([]any{pgx.QueryExecModeExec}, arguments...)
}

// exec returns the number of rows that the statement wrote or selected.
func (s *Store) exec(ctx context.Context, statement string, arguments ...any) (rows int64, _ error) {
	err := s.withConnection(ctx, func(ctx context.Context, conn *pgx.Conn) error {
		done, err := conn.Exec(ctx, statement, unprepared(arguments...)...)
		rows = done.RowsAffected()
		return err
	})
	return rows, err
}

func query[T any](ctx context.Context, s *Store, scan pgx.RowToFunc[T], statement string, arguments ...any) (all []T, _ error) {
	err := s.withConnection(ctx, func(ctx context.Context, conn *pgx.Conn) (err error) {
		rows, _ := conn.Query(ctx, statement, unprepared(arguments...)...) // The rows hold the error.
		all, err = pgx.CollectRows(rows, scan)
		return err
	})
	return all, err
}

// withConnection names the cause of a failure, unless that is the end of the caller's context.
func (s *Store) withConnection(ctx context.Context, use func(context.Context, *pgx.Conn) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	bounded, cancel := context.WithTimeout(ctx, statementTimeout)
	defer cancel()
	conn, err := s.pool.Acquire(bounded)
	if err == nil {
		err = use(bounded, conn.Conn())
		release(conn)
	}
	if err == nil {
		return nil
	}
	cause := causeOf(err)
	if errors.Is(cause, store.ErrUnreachable) {
		s.dropDead(context.WithoutCancel(ctx))
	}
	if cause == nil || ctx.Err() != nil {
		return err
	}
	return fmt.Errorf("%w: %w", cause, err)
}

// causeOf returns nil for an error of the statement's own.
func causeOf(err error) error {
	answer, answered := errors.AsType[*pgconn.PgError](err)
	switch {
	case !answered:
		return store.ErrUnreachable
	case answer.Code == "40001": // How a stricter isolation level says that another came first.
		return store.ErrConflict
	case answer.Code == "53100":
		return store.ErrFull
	case answer.Code == "XX001" || answer.Code == "XX002":
		return store.ErrCorrupt
	case answer.SeverityUnlocalized == "FATAL" || answer.Code == "08P01": // The second is how PgBouncer fails.
		return store.ErrUnreachable
	}
	return nil
}

// dropDead pings the idle connections. When one has died or gone silent the others may have too, and each
// would fail one more call. It takes them before it returns, so that the next call gets none of them.
func (s *Store) dropDead(ctx context.Context) {
	taking, cancel := context.WithTimeout(ctx, pingTimeout)
	defer cancel()
	for _, conn := range s.pool.AcquireAllIdle(taking) {
		go func() {
			ctx, cancel := context.WithTimeout(ctx, pingTimeout)
			defer cancel()
			_ = conn.Ping(ctx) // A failure closes it.
			release(conn)
		}()
	}
}

// release frees a closed connection's place at once. The pool would keep it for the 15 seconds that pgx waits
// for a silent server to hang up.
func release(conn *pgxpool.Conn) {
	if conn.Conn().IsClosed() {
		conn.Hijack()
	} else {
		conn.Release()
	}
}
