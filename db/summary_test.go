package db_test

import (
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/generate"
)

// englishRolls returns a game with a built-in list, and boards rolled with the usual dice.
func englishRolls(f *fixture, list string, count int) (game *db.Game, boards []solver.Board) {
	ctx := f.t.Context()
	game = must(f.Game(ctx, list, solver.Boggle()))
	tiles := generate.Tiles{Dice: &generate.DiceSets()[0]}
	options := generate.Options{Tiles: tiles, Seed: "1", Count: count}
	for board, err := range generate.Boards(ctx, game.Solver(), generate.Brief{}, options) {
		boards = append(boards, must(board, err))
	}
	return game, boards
}

func TestSummaryMatchesHistory(t *testing.T) {
	f := newFixture(t)
	game, boards := englishRolls(f, "english-common", 2500) // enough to be counted in parts
	var summary db.Summary
	options := db.StreamOptions{Record: true, Summary: &summary, CountWords: true}
	check(t, game.SolveAll(t.Context(), db.FeedSlice(boards), options, nil))

	stored := must(f.Stats(t.Context(), db.Filter{}, db.Grouping{}))
	if got, want := summary.Stats, stored; !reflect.DeepEqual(got, want) {
		t.Errorf("\n got %+v\nwant %+v", got, want)
	}
	var want []db.WordCount
	check(t, f.sql.Select(&want, `
		SELECT w.value AS word, count(*) AS solves FROM solves, json_each(words) w
		GROUP BY word ORDER BY solves DESC, word`))
	if !slices.Equal(summary.Words, want) {
		t.Error("the summary's word counts differ from SQL's")
	}
	var unrecorded db.Summary
	options = db.StreamOptions{Summary: &unrecorded, CountWords: true}
	check(t, game.SolveAll(t.Context(), db.FeedSlice(boards), options, nil))
	if !slices.Equal(unrecorded.Words, want) {
		t.Error("without recording, the summary's word counts differ from SQL's")
	}
	if !slices.Equal(must(f.WordCounts(t.Context(), db.Filter{})), want) {
		t.Error("history's word counts differ from SQL's")
	}
}

// BenchmarkWordCounts reports the time to count the words of a history, as a share of the time to
// solve and record it. It should be at most a third.
func BenchmarkWordCounts(b *testing.B) {
	f := newFixture(b)
	f.tampered = true // Verifying would take longer than the benchmark.
	game, boards := englishRolls(f, "english", 200_000)
	began := time.Now()
	check(b, game.SolveAll(b.Context(), db.FeedSlice(boards), db.StreamOptions{Record: true}, nil))
	recording := time.Since(began)
	for b.Loop() {
		must(f.WordCounts(b.Context(), db.Filter{}))
	}
	b.ReportMetric(b.Elapsed().Seconds()/float64(b.N)/recording.Seconds(), "x-record")
}
