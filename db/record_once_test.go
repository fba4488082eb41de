package db_test

import (
	"sync"
	"sync/atomic"
	"testing"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/solver"
)

func TestOnceRecordsOnlyWhatIsNew(t *testing.T) {
	f := newFixture(t)
	f.importWords("pets", "cat quit")
	f.importWords("pets", "cat cats")
	for _, c := range []struct {
		dict       string
		rules      solver.Rules
		board, tag string
		id         int64
		repeat     bool
	}{
		{"v1", solver.Boggle(), "QI/TX", "a", 1, false},
		{"v1", solver.Boggle(), "[QU]I/TX", "a", 1, true},
		{"v1", solver.Boggle(), "QI/TX", "", 1, true},
		{"v1", solver.Boggle(), "QI/TX", "b", 2, false},
		{"v1", solver.Boggle(), "IQ/XT", "a", 3, false},
		{"v1", solver.Boggle(), "QI/TX{2W}", "a", 4, false},
		{"v1", solver.Contest(), "QI/TX", "a", 5, false},
		{"v2", solver.Boggle(), "QI/TX", "a", 6, false},
	} {
		game := must(f.Game(t.Context(), c.dict, c.rules))
		solve := must(game.Record(t.Context(), must(solver.ParseBoard(c.board)), c.tag, db.Once))
		stored := must(f.SolveByID(t.Context(), c.id))
		if solve.ID != c.id || solve.Repeat != c.repeat || solve.Tag != stored.Tag ||
			!solve.SolvedAt.Equal(stored.SolvedAt) {
			t.Errorf("%v: got %+v", c, solve)
		}
	}
}

func TestOnceHoldsForCallsAtOnce(t *testing.T) {
	f := newFixture(t)
	f.importWords("", "cat")
	game := must(f.Game(t.Context(), "", solver.Boggle()))
	board := must(solver.ParseBoard("CA/TS"))
	var recorded atomic.Int32
	var callers sync.WaitGroup
	for range 16 {
		callers.Go(func() {
			if !must(game.Record(t.Context(), board, "", db.Once)).Repeat {
				recorded.Add(1)
			}
		})
	}
	callers.Wait()
	if stored := len(f.history(db.Query{})); stored != 1 || recorded.Load() != 1 {
		t.Errorf("%d solves are stored, and %d calls say so; want 1", stored, recorded.Load())
	}
}
