package postgres

import (
	"context"
	_ "embed"
	"fmt"

	"github.com/jackc/pgx/v5"
)

const (
	// format is the version of the tables. A head has its records' version.
	format = 1
	// setupLock is "plan" in ASCII. Servers that start together take turns by it.
	setupLock = 0x706c616e
)

//go:embed schema.sql
var schema string

// setUp runs no DDL where the tables exist, so that a role which may only read and write rows will do.
func setUp(ctx context.Context, tx pgx.Tx) error {
	if _, err := tx.Exec(ctx, `SELECT pg_advisory_xact_lock($1)`, unprepared(setupLock)...); err != nil {
		return err
	}
	// Unlike to_regclass, a query of the catalogue sees what was committed during the wait for the lock.
	var exists bool
	var encoding string
	err := tx.QueryRow(ctx, `SELECT current_setting('server_encoding'), EXISTS (
		SELECT FROM pg_tables WHERE tablename = 'chatplan_format' AND schemaname = ANY (current_schemas(false)))`,
		unprepared()...,
	).Scan(&encoding, &exists)
	switch {
	case err != nil:
		return err
	case encoding != "UTF8" && encoding != "SQL_ASCII":
		return fmt.Errorf("its encoding is %s, and plans need UTF8", encoding)
	case !exists:
		_, err := tx.Exec(ctx, schema)
		return err
	}
	var version int
	if err := tx.QueryRow(ctx, `SELECT coalesce(max(version), 0) FROM chatplan_format`, unprepared()...).Scan(&version); err != nil {
		return err
	}
	if version != format {
		return fmt.Errorf("its tables have format %d and this version of chatplan reads format %d; they were left as they are", version, format)
	}
	return nil
}
