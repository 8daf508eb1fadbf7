package server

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

func (s *Server) openStore(ctx context.Context, config Config) (store.Store, error) {
	if config.Database != "" {
		return s.openPostgres(ctx, config.Database)
	}
	if err := s.lock(config.DataDir); err != nil {
		return nil, err
	}
	file, err := sqlite.Open(ctx, filepath.Join(config.DataDir, databaseFile))
	if err != nil {
		return nil, err
	}
	s.closers = append(s.closers, file.Close)
	return file, nil
}

func (s *Server) openPostgres(ctx context.Context, url string) (store.Store, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil { // Its text can hold a password that it failed to find.
		return nil, errors.New("--database must be a PostgreSQL URL, such as postgres://user@host/name, with options that pgx knows")
	}
	config.ConnConfig.ConnectTimeout = cmp.Or(config.ConnConfig.ConnectTimeout, connectTimeout)
	pool, err := pgxpool.NewWithConfig(context.WithoutCancel(ctx), config)
	if err != nil {
		return nil, err
	}
	s.closers = append(s.closers, func() error {
		pool.Close()
		return nil
	})
	return postgres.Open(ctx, pool)
}

// lock keeps a second server out. The data would be safe, but neither would tell its sockets of the
// other's changes. The system drops the lock when the process dies.
func (s *Server) lock(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(dir, lockFile))
	locked, err := lock.TryLock()
	if err != nil {
		return err
	}
	if !locked {
		return fmt.Errorf("another server is using the data folder %s", dir)
	}
	s.closers = append(s.closers, lock.Unlock)
	return nil
}
