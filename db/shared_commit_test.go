package db_test

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/solver"
)

// updateTogether queues the changes behind the write lock, in order, so that they form one group.
func (f *fixture) updateTogether(changes ...func(*db.Tx) error) []error {
	results := make([]error, len(changes))
	var running sync.WaitGroup
	check(f.t, f.WithLock(f.t.Context(), func() {
		for i, change := range changes {
			running.Go(func() {
				defer func() {
					if cause := recover(); cause != nil {
						results[i] = fmt.Errorf("panic: %v", cause)
					}
				}()
				results[i] = f.Update(f.t.Context(), change)
			})
			for f.WaitingToCommit() <= i {
				time.Sleep(time.Millisecond)
			}
		}
	}))
	running.Wait()
	return results
}

func TestFailedUpdateHarmsNoOtherInItsCommit(t *testing.T) {
	ctx := t.Context()
	exec := func(statement string) func(*db.Tx) error {
		return func(tx *db.Tx) error { return errorOf(tx.ExecContext(ctx, statement)) }
	}
	for name, c := range map[string]struct {
		fail func(*db.Tx) error
		runs int // of the update before it
	}{
		"error":        {func(*db.Tx) error { return io.ErrClosedPipe }, 1},
		"panic":        {func(*db.Tx) error { panic("in the embedder's code") }, 1},
		"deferred key": {exec("INSERT INTO app_late VALUES (999)"), 1},
		"user_version": {exec("PRAGMA user_version = 7"), 1},
		"ROLLBACK":     {exec("ROLLBACK"), 2},
		"COMMIT":       {exec("COMMIT"), 2},
		"cancelled in a short write": {func(tx *db.Tx) error {
			ctx, cancel := context.WithTimeout(ctx, time.Millisecond)
			defer cancel()
			return errors.Join(errorOf(tx.ExecContext(ctx, `INSERT INTO app_late WITH RECURSIVE n (i) AS
				(SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 10000) SELECT i FROM n WHERE i < 0`)), io.EOF)
		}, 1},
		"interrupted write": {func(tx *db.Tx) error {
			ctx, cancel := context.WithTimeout(ctx, 50*time.Millisecond)
			defer cancel()
			return errorOf(tx.ExecContext(ctx, `INSERT INTO app_late
				WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i FROM n WHERE i < 0`))
		}, 2},
	} {
		t.Run(name, func(t *testing.T) {
			f, game, _ := catGame(t)
			f.sql.MustExec(appSchema + "; CREATE TABLE app_late (id REFERENCES solves (id) DEFERRABLE INITIALLY DEFERRED)")
			runs := 0
			results := f.updateTogether(
				func(tx *db.Tx) error { runs++; return play(ctx, tx, game, "ann") },
				func(tx *db.Tx) error { return errors.Join(play(ctx, tx, game, "bo"), c.fail(tx)) },
				func(tx *db.Tx) error { return play(ctx, tx, game, "cy") })
			if results[0] != nil || results[1] == nil || results[2] != nil || runs > c.runs {
				t.Errorf("got %v, and the first ran %d times", results, runs)
			}
			got := f.column("SELECT player FROM app_games ORDER BY 1") + " " + f.column("SELECT count(*) FROM solves")
			if got != "ann cy 2" {
				t.Errorf("stored %s", got)
			}
		})
	}
}

func TestEndlessStatementEndsWithItsContextsError(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	err := f.Update(t.Context(), func(tx *db.Tx) error {
		return tx.QueryRowContext(ctx, `
			WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n`).Scan(new(int))
	})
	if !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

// One caller stores the words of all who are waiting, and has to do so again if the commit is undone.
func TestWordsOutliveTheCallerThatStoresThem(t *testing.T) {
	f, ctx := newFixture(t), t.Context()
	f.importWords("", "ACT CAT CATS")
	code := f.openRound("v1", db.OpenRoundOptions{}, "ann", "bo")
	first, cancel := context.WithCancel(ctx)
	defer cancel()
	var running sync.WaitGroup
	start := func(call func(), waiting func() int, want int) {
		running.Go(call)
		for waiting() < want {
			time.Sleep(time.Millisecond)
		}
	}
	var secondErr error
	check(t, f.WithLock(ctx, func() {
		start(func() { _, _ = f.SubmitWord(first, code, "ann", "cat", nil) }, f.WaitingToCommit, 1)
		start(func() { _, secondErr = f.SubmitWord(ctx, code, "bo", "act", nil) }, f.WaitingWords, 2)
		start(func() {
			_ = f.Update(ctx, func(tx *db.Tx) error {
				cancel()
				return errorOf(tx.ExecContext(ctx, "ROLLBACK"))
			})
		}, f.WaitingToCommit, 2)
	}))
	running.Wait()
	if got := f.column("SELECT word FROM player_words WHERE player = 'bo'"); secondErr != nil || got != "ACT" {
		t.Errorf("the second caller got %v, and has %q", secondErr, got)
	}
}

func TestUpdatesShareACommitButNotTheirStatements(t *testing.T) {
	ctx := t.Context()
	f, game, _ := catGame(t)
	f.sql.MustExec(appSchema)
	before := f.commitsInLog()
	var leaked *db.Tx
	var statement *sql.Stmt
	results := f.updateTogether(
		func(tx *db.Tx) error {
			leaked, statement = tx, must(tx.PrepareContext(ctx, "DELETE FROM app_games"))
			return play(ctx, tx, game, "ann")
		},
		func(tx *db.Tx) error {
			if _, err := leaked.ExecContext(ctx, "DELETE FROM app_games"); !errors.Is(err, sql.ErrTxDone) {
				t.Errorf("the earlier transaction says %v", err)
			}
			if _, err := statement.ExecContext(ctx); err == nil {
				t.Error("the earlier statement still runs")
			}
			return play(ctx, tx, game, "bo")
		})
	check(t, errors.Join(results...))
	if commits, scores := f.commitsInLog()-before, appScores(t, f.Store); commits != 1 || scores != "ann1,bo1" {
		t.Errorf("%d commits stored %s", commits, scores)
	}
}

func TestRecordAfterTheEmbeddersRollbackStoresItsRulesAgain(t *testing.T) {
	ctx := t.Context()
	f, game, board := catGame(t)
	check(t, f.Update(ctx, func(tx *db.Tx) error {
		must(tx.ExecContext(ctx, "SAVEPOINT mine"))
		must(tx.Record(ctx, game, board, "undone"))
		must(tx.ExecContext(ctx, "rollback to mine"))
		return errorOf(tx.Record(ctx, game, board, "kept"))
	}))
	if got := f.column("SELECT tag || rules FROM history"); got != "keptcontest" {
		t.Errorf("stored %s", got)
	}
}

func TestViewReadsAndCannotWrite(t *testing.T) {
	onFileAndInMemory(t, func(t *testing.T, store *db.Store, game *db.Game) {
		ctx := t.Context()
		check(t, store.Update(ctx, func(tx *db.Tx) error { return play(ctx, tx, game, "ann") }))
		check(t, store.View(ctx, func(tx *db.Tx) error {
			var player string
			check(t, tx.QueryRowContext(ctx, "SELECT player FROM app_scores").Scan(&player))
			if count := must(store.Count(ctx, db.Filter{})); player != "ann" || count != 1 {
				t.Errorf("the view has %s, and the store %d solves", player, count)
			}
			return nil
		}))
		for _, write := range []func(*db.Tx) error{
			func(tx *db.Tx) error { return errorOf(tx.ExecContext(ctx, "DELETE FROM app_games")) },
			func(tx *db.Tx) error { return play(ctx, tx, game, "bo") },
		} {
			if err := store.View(ctx, write); !errors.Is(err, db.ErrReadOnly) {
				t.Errorf("a write gave %v", err)
			}
		}
		check(t, store.Backup(ctx, t.TempDir()+"/copy.db")) // The connection may write a copy again.
	})
}

func TestViewSeesOneMoment(t *testing.T) {
	ctx := t.Context()
	f, game, board := catGame(t)
	var before, after int
	check(t, f.View(ctx, func(tx *db.Tx) error {
		check(t, tx.QueryRowContext(ctx, "SELECT count(*) FROM history").Scan(&before))
		must(game.Record(ctx, board, ""))
		return tx.QueryRowContext(ctx, "SELECT count(*) FROM history").Scan(&after)
	}))
	if now := must(f.Count(ctx, db.Filter{})); before != 0 || after != 0 || now != 1 {
		t.Errorf("the view saw %d and %d solves, and there are %d", before, after, now)
	}
}

// BenchmarkSharedUpdates compares 64 callers of Update with one. Each records a board and a row of
// its own.
func BenchmarkSharedUpdates(b *testing.B) {
	ctx, f := b.Context(), benchFixture(b)
	f.importWords("", "CAT")
	game := must(f.Game(ctx, "v1", solver.Contest()))
	check(b, f.Update(ctx, func(tx *db.Tx) error { return errorOf(tx.ExecContext(ctx, appSchema)) }))
	rate := func(calls int64, callers int) float64 {
		var taken atomic.Int64
		var running sync.WaitGroup
		began := time.Now()
		for range callers {
			running.Go(func() {
				for taken.Add(1) <= calls {
					check(b, f.Update(ctx, func(tx *db.Tx) error { return play(ctx, tx, game, "ann") }))
				}
			})
		}
		running.Wait()
		return float64(calls) / time.Since(began).Seconds()
	}
	for b.Loop() {
		lone := rate(3000, 1)
		b.ReportMetric(lone, "lone-calls/s")
		b.ReportMetric(rate(30_000, 64)/lone, "x-lone-rate")
	}
}
