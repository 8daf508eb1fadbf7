package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"sync"

	"github.com/chatplan/chatplan/host/store"
)

type statement int

const (
	begin statement = iota
	commit
	rollback
	firstHead
	nextHead
	put
	remove
)

var queries = [...]string{
	begin:     `BEGIN IMMEDIATE`,
	commit:    `COMMIT`,
	rollback:  `ROLLBACK`,
	firstHead: `INSERT INTO records VALUES (?, 'head', ?) ON CONFLICT DO NOTHING`,
	nextHead:  `UPDATE records SET value = ?2 WHERE chat = ?1 AND key = 'head' AND value = ?3`,
	put:       `INSERT INTO records VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET value = excluded.value`,
	remove:    `DELETE FROM records WHERE chat = ? AND key = ?`,
}

// writer owns the one connection that writes. Changes that arrive during a commit share the next one,
// and so its wait for the disk.
type writer struct {
	db         *sql.DB
	conn       *sql.Conn
	statements []*sql.Stmt
	// turn is held by whoever uses the connection.
	turn chan struct{}
	// rebuildDue is set while the file may hold stray copies of a deleted chat's rows.
	rebuildDue bool

	mu      sync.Mutex
	waiting []*write
}

type write struct {
	chat     string
	change   store.Change
	conflict bool
	done     chan error
}

func openWriter(ctx context.Context, path string) (*writer, error) {
	// fullfsync is for macOS, where a plain fsync does not reach the disk.
	db, err := connect(path, "_pragma=journal_mode(wal)&_pragma=synchronous(full)&_pragma=fullfsync(1)"+
		"&_pragma=journal_size_limit(16777216)&_pragma=secure_delete(1)")
	if err != nil {
		return nil, err
	}
	w := &writer{db: db, turn: make(chan struct{}, 1)}
	if err := w.prepare(ctx); err != nil {
		return nil, errors.Join(err, w.close())
	}
	return w, nil
}

func (w *writer) prepare(ctx context.Context) (err error) {
	if w.conn, err = w.db.Conn(ctx); err != nil {
		return err
	}
	for kind, query := range queries {
		// The statements after the first three name the table.
		if statement(kind) == firstHead {
			if err := w.transact(ctx, func() error { return initialize(ctx, w.conn) }); err != nil {
				return err
			}
		}
		prepared, err := w.conn.PrepareContext(ctx, query)
		if err != nil {
			return err
		}
		w.statements = append(w.statements, prepared)
	}
	return nil
}

// save commits in the caller's own goroutine, unless another caller takes the change along first.
func (w *writer) save(ctx context.Context, chat string, change store.Change) error {
	mine := &write{chat: chat, change: change, done: make(chan error, 1)}
	w.mu.Lock()
	w.waiting = append(w.waiting, mine)
	w.mu.Unlock()
	select {
	case err := <-mine.done:
		return err
	case w.turn <- struct{}{}:
		if len(mine.done) == 0 {
			w.commitWaiting(ctx)
		}
		<-w.turn
		return <-mine.done
	}
}

func (w *writer) commitWaiting(ctx context.Context) {
	w.mu.Lock()
	batch := w.waiting
	w.waiting = nil
	w.mu.Unlock()
	err := w.transact(ctx, func() error {
		for _, write := range batch {
			if err := w.apply(ctx, write); err != nil {
				return err
			}
		}
		return nil
	})
	if err == nil && slices.ContainsFunc(batch, func(write *write) bool { return write.change.Erases && !write.conflict }) {
		w.erase(ctx)
	}
	for _, write := range batch {
		if err == nil && write.conflict {
			write.done <- store.ErrConflict
		} else {
			write.done <- err
		}
	}
}

func (w *writer) transact(ctx context.Context, body func() error) error {
	err := w.exec(ctx, begin)
	if err == nil {
		err = body()
	}
	if err == nil {
		err = w.exec(ctx, commit)
	}
	if err != nil {
		_ = w.exec(ctx, rollback) // After some failures SQLite has rolled back already.
	}
	return err
}

// apply writes the head first, so that a conflict leaves nothing to undo.
func (w *writer) apply(ctx context.Context, write *write) error {
	swapped, err := w.swapHead(ctx, write)
	if write.conflict = !swapped; err != nil || write.conflict {
		return err
	}
	for _, record := range write.change.Put {
		if err := w.exec(ctx, put, write.chat, record.Key, string(record.Value)); err != nil {
			return err
		}
	}
	for _, key := range write.change.Delete {
		if err := w.exec(ctx, remove, write.chat, key); err != nil {
			return err
		}
	}
	return nil
}

func (w *writer) swapHead(ctx context.Context, write *write) (bool, error) {
	kind, arguments := firstHead, []any{write.chat, string(write.change.NewHead)}
	if write.change.OldHead != nil {
		kind, arguments = nextHead, append(arguments, string(write.change.OldHead))
	}
	result, err := w.statements[kind].ExecContext(ctx, arguments...)
	if err != nil {
		return false, err
	}
	rows, err := result.RowsAffected()
	return rows == 1, err
}

func (w *writer) exec(ctx context.Context, kind statement, arguments ...any) error {
	_, err := w.statements[kind].ExecContext(ctx, arguments...)
	return err
}

func (w *writer) close() (err error) {
	w.turn <- struct{}{}
	defer func() { <-w.turn }()
	if w.rebuildDue {
		err = w.rebuild(context.Background())
	}
	for _, prepared := range w.statements {
		_ = prepared.Close() // It would only repeat the statement's last error.
	}
	if w.conn != nil {
		_ = w.conn.Close() // It fails only when it is closed already.
	}
	return errors.Join(err, w.db.Close())
}
