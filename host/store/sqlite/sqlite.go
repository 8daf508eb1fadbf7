// Package sqlite keeps plans in one SQLite file, as `chatplan serve` does. It needs no C compiler.
package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"github.com/chatplan/chatplan/host/store"
)

const maxReaders = 4

// Store is a store.Store. Several processes may share its file.
type Store struct {
	writer  *writer
	readers *sql.DB
	head    *sql.Stmt
	load    *sql.Stmt
}

// Open creates the file if need be. It refuses, and leaves untouched, a file that a newer version or
// another program wrote.
func Open(ctx context.Context, path string) (*Store, error) {
	s := &Store{}
	if err := s.open(ctx, path); err != nil {
		return nil, errors.Join(fmt.Errorf("open %s: %w", path, err), s.Close())
	}
	return s, nil
}

func (s *Store) open(ctx context.Context, path string) (err error) {
	if err := inspect(ctx, path); err != nil {
		return err
	}
	if s.writer, err = openWriter(ctx, path); err != nil {
		return err
	}
	if s.readers, err = connect(path, "_pragma=query_only(1)"); err != nil {
		return err
	}
	s.readers.SetMaxOpenConns(maxReaders)
	s.readers.SetMaxIdleConns(maxReaders)
	if s.head, err = s.readers.PrepareContext(ctx, `SELECT value FROM records WHERE chat = ? AND key = 'head'`); err != nil {
		return err
	}
	s.load, err = s.readers.PrepareContext(ctx, `SELECT key, value FROM records WHERE chat = ?`)
	return err
}

func connect(path, options string) (*sql.DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	address := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: "_pragma=busy_timeout(5000)&" + options,
	}
	return sql.Open("sqlite", address.String())
}

// Head implements store.Store.
func (s *Store) Head(ctx context.Context, chat string) ([]byte, error) {
	var head []byte
	// Watching for cancellation takes two goroutines, which cost more than this read.
	err := s.head.QueryRowContext(context.WithoutCancel(ctx), chat).Scan(&head)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	}
	return head, classify(err)
}

// Load implements store.Store.
func (s *Store) Load(ctx context.Context, chat string) ([]store.Record, error) {
	rows, err := s.load.QueryContext(ctx, chat)
	if err != nil {
		return nil, classify(err)
	}
	defer func() { _ = rows.Close() }() // rows.Err reports the same.
	var records []store.Record
	for rows.Next() {
		var record store.Record
		if err := rows.Scan(&record.Key, &record.Value); err != nil {
			return nil, err
		}
		records = append(records, record)
	}
	return records, classify(rows.Err())
}

// Save implements store.Store. Once begun it ignores ctx, so that its answer is never in doubt.
func (s *Store) Save(ctx context.Context, chat string, change store.Change) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return classify(s.writer.save(context.WithoutCancel(ctx), chat, change))
}

func classify(err error) error {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		switch failure.Code() & 0xff {
		case codes.SQLITE_FULL:
			return fmt.Errorf("%w: %w", store.ErrFull, err)
		case codes.SQLITE_CORRUPT, codes.SQLITE_NOTADB:
			return fmt.Errorf("%w: %w", store.ErrCorrupt, err)
		}
	}
	return err
}

// Close waits for a commit that is under way. After a chat's deletion it may also rebuild a large file.
func (s *Store) Close() (err error) {
	if s.readers != nil {
		err = s.readers.Close()
	}
	if s.writer != nil {
		err = errors.Join(err, s.writer.close())
	}
	return err
}
