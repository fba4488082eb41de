package db

// Transactions that callers share, and the embedder's own SQL.

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/boggledb/boggledb/db/internal/sqlite"
	"github.com/boggledb/boggledb/solver"
)

// shareCommit runs write in a transaction that other calls may share, as [sqlite.DB.Share] does.
func (s *Store) shareCommit(ctx context.Context, write func(*recorder) error) error {
	return s.file.Share(ctx, func(tx *sqlite.Tx) error { return write(s.sharedRecorder(tx)) })
}

// sharedRecorder returns the one recorder of a transaction. A new one has to look up the IDs of its
// dictionary and rules, which would be half the time of a call in a group.
func (s *Store) sharedRecorder(tx *sqlite.Tx) *recorder {
	r, ok := tx.Memo.(*recorder)
	if !ok {
		r = s.newRecorder(tx)
		tx.Memo = r
	}
	return r
}

// A Tx is a transaction of [Store.Update] or [Store.View]. It runs the embedder's SQL, with the
// methods and results of [sql.Tx], and records solves. It is valid only during the call, on one
// goroutine at a time.
//
// Tables, indexes, views and triggers whose names begin with app_ belong to the embedder. The SQL
// may read the public views, but must write nothing else, and must not end the transaction. A
// transaction that changes PRAGMA user_version is refused.
type Tx struct {
	store       *Store
	tx          *sqlite.Tx // nil in a view
	standard    *sql.Tx
	ended       bool
	failure     error // of a write that may have been left half done
	mayRollBack bool  // some of its SQL has the word ROLLBACK
	// closers close the rows and statements, which must not live on into another caller's turn.
	closers []func() error
}

// Update runs change in a transaction, and commits it unless change fails or panics, or ctx has
// ended. It returns once the commit is on disk.
//
// Concurrent calls take turns and share a commit, and one that fails or is cancelled harms no other.
// A statement that has begun gets a second to finish after its context ends, as interrupting a write
// makes SQLite undo the whole transaction. If that happens even so, or a caller's SQL rolls back, the
// others run again. So change should have no effect outside tx that cannot be repeated.
//
// The transaction holds the file's write lock, so keep it short, and use only tx inside it. The
// store shows what has been committed, which leaves out the calls just before this one, and a write
// through it would wait for the lock and then fail with [ErrBusy].
func (s *Store) Update(ctx context.Context, change func(tx *Tx) error) error {
	return s.file.Share(ctx, func(inner *sqlite.Tx) error {
		format, err := userVersion(ctx, inner)
		if err != nil {
			return err
		}
		tx := &Tx{store: s, tx: inner, standard: inner.Standard()}
		err = tx.run(change)
		if err := cmp.Or(err, tx.failure, ctx.Err()); err != nil {
			return err
		}
		after, err := userVersion(ctx, inner)
		if err == nil && after != format {
			return s.file.Named(errFormatChanged)
		}
		return err
	})
}

// View runs look in a transaction that only reads, and sees one moment. It waits for no writer.
// Writing through tx fails, and View then returns an error that matches [ErrReadOnly].
func (s *Store) View(ctx context.Context, look func(tx *Tx) error) error {
	return s.file.View(ctx, func(standard *sql.Tx) error {
		return (&Tx{store: s, standard: standard}).run(look)
	})
}

// run calls the embedder's function, and then makes tx useless.
func (tx *Tx) run(use func(*Tx) error) error {
	defer func() {
		for _, closer := range tx.closers {
			_ = closer() // The embedder has had any error that matters.
		}
		tx.forgetUndoneIDs()
		tx.ended = true
	}()
	return use(tx)
}

// Many programs keep their schema's version in user_version. Here that would commit, and then the
// file could not be opened again.
var errFormatChanged = errors.New(
	"PRAGMA user_version holds boggledb's format: keep your schema's version in an app_ table")

func userVersion(ctx context.Context, tx *sqlite.Tx) (version int, err error) {
	// Watching a context would cost more than this query.
	err = tx.GetPrepared(context.WithoutCancel(ctx), "PRAGMA user_version", nil, &version)
	return version, err
}

// Record is [Game.Record] within the transaction. The solve has its ID at once, for the embedder's
// rows to refer to, but it is stored only if the transaction commits.
func (tx *Tx) Record(
	ctx context.Context, game *Game, board solver.Board, tag string,
) (Solve, error) {
	b, err := game.solveToRecord(ctx, board, tag)
	if err != nil {
		return Solve{}, err
	}
	if err := tx.record(game, func(r *recorder) error { return r.insert(ctx, b) }); err != nil {
		return Solve{}, err
	}
	return b.solves[0], nil
}

// record runs a write of the game's. If that fails, so does the transaction.
func (tx *Tx) record(game *Game, write func(*recorder) error) error {
	switch {
	case tx.ended:
		return sql.ErrTxDone
	case tx.tx == nil:
		return fmt.Errorf("%w in a view", ErrReadOnly)
	case game.store != tx.store:
		return errors.New("the game was loaded from another store")
	}
	tx.forgetUndoneIDs()
	err := write(tx.store.sharedRecorder(tx.tx))
	tx.failure = cmp.Or(tx.failure, err)
	return err
}

// forgetUndoneIDs drops the recorder if the embedder's ROLLBACK TO may have undone rows that it knows.
func (tx *Tx) forgetUndoneIDs() {
	if tx.mayRollBack && tx.tx != nil {
		tx.tx.Memo = nil
	}
}

// ExecContext is [sql.Tx.ExecContext].
func (tx *Tx) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	return tx.standard.ExecContext(tx.admit(ctx, query), query, args...)
}

// QueryContext is [sql.Tx.QueryContext].
func (tx *Tx) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	rows, err := tx.standard.QueryContext(tx.admit(ctx, query), query, args...)
	if err == nil {
		tx.closers = append(tx.closers, rows.Close)
	}
	return rows, err
}

// QueryRowContext is [sql.Tx.QueryRowContext].
func (tx *Tx) QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row {
	row := tx.standard.QueryRowContext(tx.admit(ctx, query), query, args...)
	tx.closers = append(tx.closers, func() error { return row.Scan() })
	return row
}

// PrepareContext is [sql.Tx.PrepareContext].
func (tx *Tx) PrepareContext(ctx context.Context, query string) (*sql.Stmt, error) {
	statement, err := tx.standard.PrepareContext(tx.admit(ctx, query), query)
	if err == nil {
		tx.closers = append(tx.closers, statement.Close)
	}
	return statement, err
}

// admit returns the context in which to run a query. After the call, that is one that has ended with
// [sql.ErrTxDone], as the transaction itself may be running another caller's change.
func (tx *Tx) admit(ctx context.Context, query string) context.Context {
	if tx.ended {
		ended, cancel := context.WithCancelCause(context.Background())
		cancel(sql.ErrTxDone)
		return causeAsErr{ended}
	}
	tx.mayRollBack = tx.mayRollBack || strings.Contains(strings.ToUpper(query), "ROLLBACK")
	if tx.tx == nil || ctx.Done() == nil || ctx.Err() != nil {
		return ctx
	}
	return tx.withGrace(ctx)
}

// withGrace returns a context that ends a second after ctx. A server's callers are cancelled all the
// time, and each interrupted write would make the others in its commit run again.
func (tx *Tx) withGrace(ctx context.Context) context.Context {
	const grace = time.Second
	late, cancel := context.WithCancelCause(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(grace, func() { cancel(ctx.Err()) }) })
	tx.closers = append(tx.closers, func() error { stop(); return nil })
	return causeAsErr{late}
}

// causeAsErr makes database/sql, which reports only a context's Err, report its cause.
type causeAsErr struct{ context.Context }

func (c causeAsErr) Err() error { return context.Cause(c.Context) }
