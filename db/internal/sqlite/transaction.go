package sqlite

import (
	"context"
	"database/sql"
	"iter"
	"os"
	"time"

	"github.com/jmoiron/sqlx"
)

// A Tx is a transaction, which holds the file's write lock. It does not end when its context does,
// as Ctrl-C should keep the boards solved so far.
type Tx struct {
	// Memo is for the caller to keep what it has learnt within the transaction, such as the IDs of
	// rows. It is cleared whenever a part of the transaction is undone.
	Memo any

	db *DB
	*writer
	standard *sql.Tx
	// upgrades is true if the file had an older format when the transaction was asked for, and
	// upgradedFrom is that format if no other process has upgraded it since.
	upgrades     bool
	upgradedFrom int
	// afterUpgrade tells whether anything but the upgrade has been written. See [Tx.onlyUpgrades].
	afterUpgrade *writeCount
}

// Write runs change in a transaction, and commits it unless it fails.
func (db *DB) Write(ctx context.Context, change func(*Tx) error) error {
	return db.write(ctx, Patience, change)
}

// TryWrite is [DB.Write] for what can as well be left unwritten. It fails with [ErrBusy] rather
// than wait for another writer, and with [ErrReadOnly] rather than upgrade the file.
func (db *DB) TryWrite(ctx context.Context, change func(*Tx) error) error {
	if !db.IsNewest() {
		return db.Named(ErrReadOnly)
	}
	return db.write(ctx, 0, change)
}

func (db *DB) write(ctx context.Context, patience time.Duration, change func(*Tx) error) error {
	tx, err := db.begin(ctx, patience, true)
	if err != nil {
		return err
	}
	defer tx.End()
	if err := change(tx); err != nil {
		return err
	}
	return tx.Commit()
}

// Begin starts a transaction. The caller must call [Tx.End], after [Tx.Commit] or in its place.
func (db *DB) Begin(ctx context.Context) (*Tx, error) { return db.begin(ctx, Patience, true) }

// BeginUnsynced is [DB.Begin] for a transaction whose commit does not wait for the disk. It
// outlasts a crash of the program at once, but a loss of power only after [DB.Sync].
func (db *DB) BeginUnsynced(ctx context.Context) (*Tx, error) {
	return db.begin(ctx, Patience, false)
}

// Sync makes every commit so far durable. It needs no lock, so the next transaction can run beside
// it. A commit that has left the log was synced by the checkpoint that copied it.
func (db *DB) Sync() error {
	if db.inMemory {
		return nil
	}
	// Closing a file drops the process's locks on it, but SQLite takes none on the log.
	log, err := os.OpenFile(db.file+"-wal", os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	defer log.Close()
	return db.syncError(log.Sync())
}

func (db *DB) begin(ctx context.Context, patience time.Duration, synced bool) (*Tx, error) {
	tx := &Tx{db: db, writer: db.writer}
	err := db.lock(ctx, patience, func(w *writer) (err error) {
		if err := w.syncCommits(synced); err != nil {
			return err
		}
		tx.upgrades = !db.IsNewest()
		// Building an index sorts the whole history, which is too much for memory.
		if err := w.keepTemporaryData(tx.upgrades && db.Format() > 0); err != nil {
			return err
		}
		tx.standard, err = w.conn.BeginTx(context.Background(), nil)
		return err
	})
	if err != nil {
		return nil, err
	}
	tx.inTransaction.Store(true)
	tx.rolledBack.Store(false)
	if tx.upgrades {
		if err := tx.migrate(ctx); err != nil {
			tx.End()
			return nil, err
		}
	}
	return tx, nil
}

// Commit stores the transaction's writes, durably unless it began unsynced. If there were none, a
// file of an older format stays as it is.
func (tx *Tx) Commit() error {
	if only, err := tx.onlyUpgrades(); only || err != nil {
		return err
	}
	if tx.db.inMemory {
		release, err := tx.db.excludeViews()
		if err != nil {
			return err
		}
		defer release()
		defer tx.db.excludeReaders()()
	}
	tx.inTransaction.Store(false)
	if err := tx.standard.Commit(); err != nil {
		return tx.db.translate(err)
	}
	if tx.upgrades {
		tx.db.format.Store(int64(len(tx.db.steps)))
	}
	if tell := tx.db.options.OnUpgrade; tell != nil && tx.upgradedFrom > 0 {
		tell(tx.upgradedFrom, len(tx.db.steps))
	}
	return nil
}

// End undoes whatever was not committed, and frees the connection.
func (tx *Tx) End() {
	_ = tx.standard.Rollback() // fails if there is nothing to undo
	tx.inTransaction.Store(false)
	tx.release()
}

// Standard returns the transaction as database/sql has it, to run the embedder's SQL. Its rows and
// statements are closed when the transaction ends, and its errors are not translated.
func (tx *Tx) Standard() *sql.Tx { return tx.standard }

// Exec runs one or more statements.
func (tx *Tx) Exec(ctx context.Context, statement string, args ...any) (sql.Result, error) {
	result, err := tx.conn.ExecContext(ctx, statement, args...)
	return result, tx.db.translate(err)
}

// ExecPrepared is [Tx.Exec] for a single statement that is run many times. It is parsed only
// once, and kept until the database is closed.
func (tx *Tx) ExecPrepared(ctx context.Context, statement string, args ...any) (sql.Result, error) {
	prepared, err := tx.prepare(ctx, statement)
	if err != nil {
		return nil, err
	}
	result, err := prepared.ExecContext(ctx, args...)
	return result, tx.db.translate(err)
}

// GetPrepared fills targets from the one row of a query that is run many times, or fails with
// sql.ErrNoRows.
func (tx *Tx) GetPrepared(ctx context.Context, query string, args []any, targets ...any) error {
	prepared, err := tx.prepare(ctx, query)
	if err != nil {
		return err
	}
	return tx.db.translate(prepared.QueryRowContext(ctx, args...).Scan(targets...))
}

func (tx *Tx) prepare(ctx context.Context, statement string) (*sqlx.Stmt, error) {
	if prepared := tx.prepared[statement]; prepared != nil {
		return prepared, nil
	}
	prepared, err := tx.conn.PreparexContext(ctx, statement)
	if err != nil {
		return nil, tx.db.translate(err)
	}
	tx.prepared[statement] = prepared
	return prepared, nil
}

// Get implements [Reader].
func (tx *Tx) Get(ctx context.Context, into any, query string, args ...any) error {
	return tx.db.translate(tx.conn.GetContext(ctx, into, query, args...))
}

// Select implements [Reader].
func (tx *Tx) Select(ctx context.Context, into any, query string, args ...any) error {
	return tx.db.translate(tx.conn.SelectContext(ctx, into, query, args...))
}

// Scan implements [Reader].
func (tx *Tx) Scan(ctx context.Context, query string, args []any, targets ...any) iter.Seq[error] {
	return func(yield func(error) bool) {
		more := func() bool { return yield(nil) }
		if err := scan(ctx, tx.conn, query, args, targets, more); err != nil {
			yield(tx.db.translate(err))
		}
	}
}
