package sqlite

import (
	"cmp"
	"context"
	"database/sql"
	"sync/atomic"
	"time"

	"github.com/jmoiron/sqlx"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// Patience is how long a writer waits for others.
const Patience = time.Minute

// A writer is the one connection through which this process writes. It stays open, and so its
// prepared statements last from one transaction to the next.
type writer struct {
	turn       chan struct{} // full while a goroutine has the writer
	pool       *sqlx.DB
	conn       *sqlx.Conn            // nil until the first write
	prepared   map[string]*sqlx.Stmt // by their text
	tempOnDisk bool                  // temporary data goes to a file
	unsynced   bool                  // commits do not wait for the disk
	// inTransaction makes the connection refuse any commit but [Tx.Commit]. SQLite ends a transaction
	// by itself after some errors, and would then commit each later statement on its own.
	inTransaction atomic.Bool
	rolledBack    atomic.Bool // since the transaction began
}

func newWriter(source string) *writer {
	return &writer{
		turn:     make(chan struct{}, 1),
		pool:     sqlx.NewDb(sql.OpenDB(connector{source: source}), "sqlite"),
		prepared: map[string]*sqlx.Stmt{},
	}
}

// lock waits for this process's other writers, and then calls start until other processes let it
// succeed. Unless it fails, the caller has the writer and must release it.
//
// It polls every few milliseconds. SQLite's own handler backs off to a tenth of a second, and so
// starves behind a writer that commits and begins again at once; nor is it called when two
// processes switch a new file to the write-ahead log together.
func (db *DB) lock(ctx context.Context, patience time.Duration, start func(*writer) error) error {
	if err := cmp.Or(db.Writable(), ctx.Err()); err != nil {
		return err
	}
	w, deadline := db.writer, time.Now().Add(patience)
	select {
	case w.turn <- struct{}{}:
	default:
		select {
		case w.turn <- struct{}{}:
		case <-time.After(patience):
			return db.Named(ErrBusy)
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	for {
		err := w.connect(ctx)
		if err == nil {
			err = start(w)
		}
		if err == nil {
			return nil
		}
		if code(err) != sqlite3.SQLITE_BUSY || time.Now().After(deadline) || ctx.Err() != nil {
			w.release()
			return cmp.Or(ctx.Err(), db.translate(err))
		}
		time.Sleep(time.Millisecond)
	}
}

// YieldToWriters leaves the write lock free between the transactions of a long job, for long enough
// that any waiting program gets it. It spends the time on a checkpoint, which needs no such lock.
func (db *DB) YieldToWriters(ctx context.Context) {
	// Other SQLite clients sleep for up to 100 ms between tries.
	end := time.Now().Add(110 * time.Millisecond)
	db.Checkpoint(ctx)
	time.Sleep(time.Until(end))
}

func (w *writer) release() { <-w.turn }

// PrepareToWrite opens the writer's connection and reads the schema ahead of a write. It changes
// nothing in the file, and leaves any failure for that write to report.
func (db *DB) PrepareToWrite(ctx context.Context) {
	select {
	case db.writer.turn <- struct{}{}:
		defer db.writer.release()
		if db.writer.conn == nil {
			_ = db.writer.pool.PingContext(ctx)
		}
	default:
	}
}

// connect opens the connection, unless it is open.
func (w *writer) connect(ctx context.Context) error {
	if w.conn != nil {
		return nil
	}
	conn, err := w.pool.Connx(ctx)
	if err != nil {
		return err
	}
	if _, err := conn.ExecContext(ctx, "PRAGMA journal_mode = wal"); err != nil {
		_ = conn.Close()
		return err
	}
	w.conn = conn
	return withDriver(conn, func(c sqlite.HookRegisterer) error {
		c.RegisterCommitHook(w.refuseStrayCommit)
		c.RegisterRollbackHook(func() { w.rolledBack.Store(true) })
		return nil
	})
}

// syncCommits says whether the next commits wait for the disk. Checkpoints always do.
func (w *writer) syncCommits(synced bool) error {
	if w.unsynced != synced {
		return nil
	}
	pragma := "PRAGMA synchronous = normal"
	if synced {
		pragma = "PRAGMA synchronous = full"
	}
	if _, err := w.conn.ExecContext(context.Background(), pragma); err != nil {
		return err
	}
	w.unsynced = !synced
	return nil
}

// keepTemporaryData says where the next statements keep theirs. No transaction may be open.
//
// A sort fills as much memory as the cache before it spills to disk, and the allocator keeps that
// afterwards. So the cache is small meanwhile: at five million solves, a solve that upgrades the file
// peaks at 109 MiB and not 144.
func (w *writer) keepTemporaryData(onDisk bool) error {
	if w.tempOnDisk == onDisk {
		return nil
	}
	pragma := "PRAGMA temp_store = memory; PRAGMA cache_size = " + writerCachePages
	if onDisk {
		pragma = "PRAGMA temp_store = file; PRAGMA cache_size = 250"
	}
	if _, err := w.conn.ExecContext(context.Background(), pragma); err != nil {
		return err
	}
	w.tempOnDisk = onDisk
	return nil
}

// refuseStrayCommit is a commit hook, which turns the commit into a rollback by returning 1.
func (w *writer) refuseStrayCommit() int32 {
	if w.inTransaction.Load() {
		return 1
	}
	return 0
}

// close waits for the transaction that is open, if any.
func (w *writer) close() error {
	w.turn <- struct{}{}
	defer w.release()
	for _, statement := range w.prepared {
		_ = statement.Close()
	}
	if w.conn != nil {
		_ = w.conn.Close() // only hands the connection back to the pool
		w.conn = nil
	}
	return w.pool.Close()
}
