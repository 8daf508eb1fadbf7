package sqlite

import "context"

// A deleted chat's text outlasts its rows in three places. The pragma secure_delete clears the space that rows
// have freed. A checkpoint empties the write-ahead log. Stray copies, which SQLite leaves where it has moved a
// row to another page, go only when the file is rebuilt.

// smallFile is the size in bytes up to which the file is rebuilt at each deletion. A larger one would keep the
// other chats waiting, so it is rebuilt when it is closed.
var smallFile = 8 << 20

// erase follows a commit that deleted a chat. The chat is gone whatever happens here, so a failure, as on a
// full disk, only leaves the work to close.
func (w *writer) erase(ctx context.Context) {
	w.rebuildDue = true
	var size int
	err := w.conn.QueryRowContext(ctx, `SELECT page_count * page_size FROM pragma_page_count, pragma_page_size`).Scan(&size)
	if err == nil && size <= smallFile {
		_ = w.rebuild(ctx)
	}
	_, _ = w.conn.ExecContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`)
}

func (w *writer) rebuild(ctx context.Context) error {
	_, err := w.conn.ExecContext(ctx, `VACUUM`)
	w.rebuildDue = err != nil
	return err
}
