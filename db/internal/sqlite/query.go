package sqlite

import (
	"context"
	"database/sql"
	"fmt"
	"iter"

	"github.com/jmoiron/sqlx"
	sqlite3 "modernc.org/sqlite/lib"
)

// A Reader runs queries. A [DB] reads what has been committed, and a [Tx] its own writes too.
type Reader interface {
	// Get reads one row into a value or a struct, or fails with sql.ErrNoRows.
	Get(ctx context.Context, into any, query string, args ...any) error
	// Select reads every row into a slice.
	Select(ctx context.Context, into any, query string, args ...any) error
	// Scan fills targets from each row and yields nil, or yields an error and ends.
	Scan(ctx context.Context, query string, args []any, targets ...any) iter.Seq[error]
}

// Get implements [Reader].
func (db *DB) Get(ctx context.Context, into any, query string, args ...any) error {
	return db.read(ctx, func(pool *sqlx.DB) error {
		return db.translateRead(pool.GetContext(ctx, into, query, args...))
	})
}

// Select implements [Reader].
func (db *DB) Select(ctx context.Context, into any, query string, args ...any) error {
	return db.read(ctx, func(pool *sqlx.DB) error {
		return db.translateRead(pool.SelectContext(ctx, into, query, args...))
	})
}

// Scan implements [Reader]. The loop holds one of a few connections, so its body must not use the
// database or call the embedder's code: [DB.Stream] is for that. Nor are the rows certain until
// the loop has run to its end, as the last thing yielded may be [ErrChanged].
func (db *DB) Scan(ctx context.Context, query string, args []any, targets ...any) iter.Seq[error] {
	return func(yield func(error) bool) {
		wanted := true
		err := db.ScanWhile(ctx, query, args, targets, func() bool {
			wanted = yield(nil)
			return wanted
		})
		if err != nil && wanted {
			yield(err)
		}
	}
}

// ScanWhile fills targets from each row and calls more, until that returns false. Unlike a loop
// over [DB.Scan] that is left early, it tells whether the rows that were read are certain.
func (db *DB) ScanWhile(
	ctx context.Context, query string, args, targets []any, more func() bool,
) error {
	return db.read(ctx, func(pool *sqlx.DB) error {
		return db.translateRead(scan(ctx, pool, query, args, targets, more))
	})
}

func scan(
	ctx context.Context, q sqlx.QueryerContext, query string, args, targets []any,
	more func() bool,
) error {
	rows, err := q.QueryContext(ctx, query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			return err
		}
		if !more() {
			return nil
		}
	}
	return rows.Err()
}

// View runs the embedder's queries in a transaction that cannot write, and sees one moment. Views
// queue apart from other queries, so that look may use the database however many of them run.
func (db *DB) View(ctx context.Context, look func(*sql.Tx) error) error {
	if err := db.views.Acquire(ctx, 1); err != nil {
		return err
	}
	defer db.views.Release(1)
	var readers *readerPool
	var conn *sqlx.Conn
	err := db.read(ctx, func(pool *sqlx.DB) (err error) {
		readers = db.readers
		conn, err = pool.Connx(ctx)
		return db.translateRead(err)
	})
	if conn != nil {
		defer conn.Close()
	}
	if err != nil {
		return err
	}
	defer func() { _, _ = conn.ExecContext(context.Background(), "PRAGMA query_only = off") }()
	if _, err := conn.ExecContext(ctx, "PRAGMA query_only = on"); err != nil {
		return db.translateRead(err)
	}
	// A transaction that ended with ctx would do so on another goroutine, after the connection is reset.
	tx, err := conn.BeginTx(context.WithoutCancel(ctx), nil)
	if err != nil {
		return db.translateRead(err)
	}
	defer func() { _ = tx.Rollback() }() // It has written nothing.
	err = look(tx)
	switch {
	case db.changedUnder(readers):
		return db.Named(ErrChanged)
	case code(err) == sqlite3.SQLITE_READONLY:
		return fmt.Errorf("%w in a view: %w", ErrReadOnly, err)
	}
	return err
}

// excludeViews is [DB.excludeReaders] for views. It gives up, as its caller may be inside one.
func (db *DB) excludeViews() (release func(), _ error) {
	ctx, cancel := context.WithTimeout(context.Background(), Patience)
	defer cancel()
	all := int64(db.options.Readers)
	if db.views.Acquire(ctx, all) != nil {
		return nil, db.Named(ErrBusy)
	}
	return func() { db.views.Release(all) }, nil
}

// Checkpoint copies what it can of the log into the file, and waits for nobody.
func (db *DB) Checkpoint(ctx context.Context) {
	// The log stays valid if this fails.
	_ = db.read(ctx, func(pool *sqlx.DB) error {
		_, err := pool.ExecContext(ctx, "PRAGMA wal_checkpoint(PASSIVE)")
		return err
	})
}
