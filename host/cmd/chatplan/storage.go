package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/chatplan/chatplan/host/store"
	"github.com/chatplan/chatplan/host/store/postgres"
	"github.com/chatplan/chatplan/host/store/sqlite"
)

const (
	databaseFile = "chatplan.db"
	lockFile     = "chatplan.lock"
	// connectTimeout holds unless the URL has connect_timeout.
	connectTimeout = 5 * time.Second
)

func openStore(ctx context.Context, c config) (_ store.Store, closeStore func() error, _ error) {
	if c.database != "" {
		return openPostgres(ctx, c.database)
	}
	unlock, err := lockFolder(c.dataDir)
	if err != nil {
		return nil, nil, err
	}
	file, err := sqlite.Open(ctx, filepath.Join(c.dataDir, databaseFile))
	if err != nil {
		return nil, nil, errors.Join(err, unlock())
	}
	return file, func() error { return errors.Join(file.Close(), unlock()) }, nil
}

func openPostgres(ctx context.Context, url string) (_ store.Store, closeStore func() error, _ error) {
	settings, err := pgxpool.ParseConfig(url)
	if err != nil { // Its text can hold a password that it failed to find.
		return nil, nil, errors.New("--database must be a PostgreSQL URL, such as postgres://user@host/name, with options that pgx knows")
	}
	settings.ConnConfig.ConnectTimeout = cmp.Or(settings.ConnConfig.ConnectTimeout, connectTimeout)
	pool, err := pgxpool.NewWithConfig(context.WithoutCancel(ctx), settings)
	if err != nil {
		return nil, nil, err
	}
	database, err := postgres.Open(ctx, pool)
	if err != nil {
		pool.Close()
		return nil, nil, err
	}
	return database, func() error {
		pool.Close()
		return nil
	}, nil
}

// lockFolder keeps a second server out. The data would be safe, but neither would tell its sockets of the
// other's changes. The system drops the lock when the process dies.
func lockFolder(dir string) (unlock func() error, _ error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(dir, lockFile))
	locked, err := lock.TryLock()
	if err == nil && !locked {
		err = fmt.Errorf("another server is using the data folder %s", dir)
	}
	return lock.Unlock, err
}
