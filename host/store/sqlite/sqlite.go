// Package sqlite keeps plans in one SQLite file, as `chatplan serve` does. It needs no C compiler.
package sqlite

import (
	"context"
	"database/sql"
	"encoding/json"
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

// selectNamed takes the keys as one JSON parameter. CROSS JOIN fixes the order of the loops, so each key is
// looked up and the chat is never scanned.
const selectNamed = `SELECT records.key, records.value FROM json_each(?2) AS named
	CROSS JOIN records ON records.chat = ?1 AND records.key = named.value`

// Store is a store.Selective. Several processes may share its file.
type Store struct {
	writer  *writer
	readers *sql.DB
	head    *sql.Stmt
	load    *sql.Stmt
	read    *sql.Stmt
}

var _ store.Selective = (*Store)(nil)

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
	if s.read, err = s.readers.PrepareContext(ctx, selectNamed); err != nil {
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
	return selectRecords(ctx, s.load, chat)
}

// Read implements store.Selective.
func (s *Store) Read(ctx context.Context, chat string, keys []string) ([]store.Record, error) {
	list, err := json.Marshal(keys)
	if err != nil {
		return nil, err
	}
	return selectRecords(ctx, s.read, chat, string(list))
}

func selectRecords(ctx context.Context, query *sql.Stmt, arguments ...any) ([]store.Record, error) {
	rows, err := query.QueryContext(ctx, arguments...)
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

// Keys implements store.Selective.
func (s *Store) Keys(ctx context.Context, chat string) ([]string, error) {
	rows, err := s.readers.QueryContext(ctx, `SELECT key FROM records WHERE chat = ?`, chat)
	if err != nil {
		return nil, classify(err)
	}
	defer func() { _ = rows.Close() }() // rows.Err reports the same.
	var keys []string
	for rows.Next() {
		var key string
		if err := rows.Scan(&key); err != nil {
			return nil, err
		}
		keys = append(keys, key)
	}
	return keys, classify(rows.Err())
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
