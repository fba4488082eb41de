package solver_test

import (
	"maps"
	"testing"

	"pgregory.net/rapid"

	"github.com/boggledb/boggledb/internal/bulk"
	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/internal/brute"
)

func TestCounterAgreesWithBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := drawGame(t)
		boards := []solver.Board{g.board, drawBoard(t, alphabets[0]), g.board}
		if rapid.Bool().Draw(t, "letter values") {
			g = drawBonusGame(t)
			boards = []solver.Board{g.board, g.board}
		}
		counter := bulk.NewCounter(mustSolver(t, g.trie(t), g.rules))
		wantCounts := map[string]int{}
		for _, board := range boards {
			want := brute.Solve(board, g.rules, g.words)
			got, err := counter.Score(t.Context(), board)
			if err != nil || got.Score != want.Score || got.Count != want.Count {
				t.Fatal("on", board, "under", g.rules, "\n got", got, err, "\nwant", want)
			}
			for _, word := range want.Words {
				wantCounts[word]++
			}
		}
		if got := maps.Collect(counter.All()); !maps.Equal(got, wantCounts) {
			t.Fatal("under", g.rules, "\n got", got, "\nwant", wantCounts)
		}
	})
}
