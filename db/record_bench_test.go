package db_test

import (
	"os"
	"slices"
	"testing"

	"github.com/jmoiron/sqlx"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/solver"
)

// BenchmarkGrowth reports the time to record boards into a history of -solves, against into none,
// under rules whose scores have many distinct values. It should be at most 1.5.
func BenchmarkGrowth(b *testing.B) {
	const pairs, boardsInPair = 3, 50_000
	long := benchFixture(b)
	_, boards := englishRolls(long, "english", boardsInPair)
	record := func(f *fixture, boards []solver.Board) float64 {
		game := must(f.Game(b.Context(), "english", solver.Ruzzle()))
		must(game.Record(b.Context(), boards[0], "")) // stores the list
		return timed(func() {
			check(b, game.SolveAll(b.Context(), db.FeedSlice(boards), db.StreamOptions{Record: true}, nil))
		}).Seconds()
	}
	record(long, boards[:9_999])
	fillWithCopies(b, long, *benchSolves)
	for b.Loop() {
		var ratios []float64
		for range pairs {
			empty := benchFixture(b)
			intoNone := record(empty, boards)
			check(b, empty.Close())
			check(b, os.Remove(empty.path))
			ratios = append(ratios, record(long, boards)/intoNone)
		}
		slices.Sort(ratios)
		b.ReportMetric(ratios[pairs/2], "x-empty")
	}
}

// fillWithCopies grows the indexes as recording would, in a fraction of the time: the copies have
// real scores and random fingerprints, but no words.
func fillWithCopies(b *testing.B, f *fixture, solves int) {
	client := sqlx.MustOpen("sqlite", f.path)
	defer client.Close()
	originals := must(f.LastID(b.Context()))
	for must(f.LastID(b.Context())) < int64(solves) {
		client.MustExec(`INSERT INTO solves
			(solved_at, dictionary_id, rule_set_id, score, word_count, longest_length, fingerprint, board, words)
			SELECT solved_at, dictionary_id, rule_set_id, score, 0, 0, abs(random() >> 1), board, '[]'
			FROM solves WHERE id <= ?`, originals)
	}
}
