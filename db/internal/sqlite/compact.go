package sqlite

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// Size returns the bytes that the database takes, once its log has been copied into the file.
func (db *DB) Size(ctx context.Context) (bytes int64, err error) {
	const query = `SELECT page_count * page_size FROM pragma_page_count, pragma_page_size`
	err = db.Get(ctx, &bytes, query)
	return bytes, err
}

// Compact rewrites the file without its unused pages. It holds the write lock throughout. If the
// disposable table is damaged, it is emptied first.
func (db *DB) Compact(ctx context.Context) error {
	err := db.vacuum(ctx, Patience)
	if !errors.Is(err, ErrDamaged) {
		return err
	}
	if err := db.Write(ctx, func(tx *Tx) error { return tx.replaceDisposable(ctx) }); err != nil {
		return err
	}
	return db.vacuum(ctx, Patience)
}

// RepairDisposable empties the disposable table, however damaged it is. It waits for no other
// writer.
func (db *DB) RepairDisposable(ctx context.Context) error {
	// Rewriting a larger file would hold up the caller and every writer. There the old table's pages
	// stay unused until the file is compacted.
	const quickToRewrite = 64 << 20
	if err := db.TryWrite(ctx, func(tx *Tx) error { return tx.replaceDisposable(ctx) }); err != nil {
		return err
	}
	if size, err := db.Size(ctx); err != nil || size > quickToRewrite {
		return err
	}
	return db.vacuum(ctx, 0)
}

// replaceDisposable makes SQLite forget the table, and creates it again. DROP TABLE will not do, as
// it has to read the damaged pages in order to free them.
func (tx *Tx) replaceDisposable(ctx context.Context) error {
	table := tx.db.options.Disposable
	var definition string
	err := tx.Get(ctx, &definition, `SELECT sql FROM sqlite_schema WHERE name = ?`, table)
	if err != nil {
		return err
	}
	_, err = tx.Exec(context.WithoutCancel(ctx), `
		PRAGMA writable_schema = ON;
		DELETE FROM sqlite_schema WHERE tbl_name = ?;
		PRAGMA writable_schema = RESET;`+definition, table)
	return err
}

func (db *DB) vacuum(ctx context.Context, patience time.Duration) error {
	err := db.lock(ctx, patience, func(w *writer) error {
		if db.inMemory {
			release, err := db.excludeViews()
			if err != nil {
				return err
			}
			defer release()
			defer db.excludeReaders()()
		}
		// VACUUM builds a whole copy as temporary data, which is too much for memory.
		if err := w.keepTemporaryData(true); err != nil {
			return err
		}
		return w.keepingRowIDs(ctx, func() error {
			_, err := w.conn.ExecContext(ctx, "PRAGMA wal_checkpoint(TRUNCATE); VACUUM")
			if isDiskFull(err) && db.logIsUnusedAndHasRoom() {
				return ErrTempFull
			}
			return err
		})
	})
	if err != nil {
		return err
	}
	defer db.writer.release()
	return db.emptyLog(ctx)
}

// keepingRowIDs runs a VACUUM. That renumbers the rows of a table that has neither a primary key nor
// an index, so each such table has an empty index meanwhile. One that a crash leaves is harmless.
func (w *writer) keepingRowIDs(ctx context.Context, vacuum func() error) error {
	var indexes []struct{ Add, Remove string }
	err := w.conn.SelectContext(ctx, &indexes, `
		SELECT
			format('CREATE INDEX "row_ids_of_%w" ON "%w" (0 + 0) WHERE 0;', name, name) AS "add",
			format('DROP INDEX IF EXISTS "row_ids_of_%w";', name) AS remove
		FROM pragma_table_list t
		WHERE schema = 'main' AND type = 'table' AND name NOT GLOB 'sqlite_*'
			AND NOT EXISTS (SELECT 1 FROM pragma_table_info(t.name) WHERE pk)
			AND NOT EXISTS (SELECT 1 FROM pragma_index_list(t.name) WHERE name NOT GLOB 'row_ids_of_*')`)
	if err != nil {
		return err
	}
	if len(indexes) == 0 {
		return vacuum()
	}
	var add, remove strings.Builder
	for _, index := range indexes {
		add.WriteString(index.Remove + index.Add)
		remove.WriteString(index.Remove)
	}
	if _, err = w.conn.ExecContext(ctx, add.String()); err == nil {
		err = vacuum()
	}
	_, removeErr := w.conn.ExecContext(context.WithoutCancel(ctx), remove.String())
	return cmp.Or(err, removeErr)
}

// logIsUnusedAndHasRoom tells which disk a VACUUM filled, as SQLite does not. It writes to the log
// only once its temporary copy is whole.
func (db *DB) logIsUnusedAndHasRoom() bool {
	if db.logSize() > 0 {
		return false
	}
	probe, err := os.CreateTemp(filepath.Dir(db.file), ".room-")
	if err != nil {
		return false
	}
	defer os.Remove(probe.Name())
	_, err = probe.Write(make([]byte, 64<<10))
	return errors.Join(err, probe.Close()) == nil
}

// emptyLog copies the log into the file, which only then shrinks. If readers keep it from doing so
// for a few seconds, it leaves that to a later checkpoint. The caller has the writer.
func (db *DB) emptyLog(ctx context.Context) error {
	for deadline := time.Now().Add(5 * time.Second); ; time.Sleep(10 * time.Millisecond) {
		var busy, frames, copied int
		row := db.writer.conn.QueryRowContext(ctx, "PRAGMA wal_checkpoint(TRUNCATE)")
		err := row.Scan(&busy, &frames, &copied)
		if err != nil || busy == 0 || time.Now().After(deadline) {
			return db.translate(err)
		}
	}
}
