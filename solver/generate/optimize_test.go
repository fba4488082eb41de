package generate_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/generate"
	"github.com/boggledb/boggledb/solver/internal/brute"
)

// patience bounds a search that should reach its target long before.
func patience(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	return ctx
}

// everyBoard returns all the boards that the letters can make.
func everyBoard(t *testing.T, rows, cols int, letters []string) []solver.Board {
	var boards []solver.Board
	var fill func(tiles []string)
	fill = func(tiles []string) {
		if len(tiles) < rows*cols {
			for _, letter := range letters {
				fill(append(tiles, letter))
			}
			return
		}
		board, err := solver.NewBoard(cols, tiles)
		if err != nil {
			t.Fatal(err)
		}
		boards = append(boards, board)
	}
	fill(nil)
	return boards
}

func TestOptimizeMatchesExhaustiveSearch(t *testing.T) {
	words := strings.Fields("ATE EAT SEA SET TEA EAST SEAT TEST TASTE STATE TEASE ESTATE ASSETS")
	boards := everyBoard(t, 2, 3, []string{"A", "E", "S", "T"})
	for _, c := range []struct {
		rules solver.Rules
		goal  generate.Goal
		dice  *generate.Dice
	}{
		{solver.Boggle(), generate.Score, nil},
		{solver.Ruzzle(), generate.Score, diceOf("A E", "A", "S T", "E S", "T", "S E")},
		{must(solver.ParseRules("wordsearch")), generate.Words, nil},
		{must(solver.ParseRules("wordhunt")), generate.Score, diceOf("A E", "A S", "S T", "E S", "A S", "S E")},
	} {
		value := func(board solver.Board) int {
			result := brute.Solve(board, c.rules, words)
			if c.goal == generate.Words {
				return result.Count
			}
			return result.Score
		}
		tiles := generate.Tiles{Dice: c.dice, Rows: 2, Cols: 3}
		best := 0
		for _, board := range boards {
			if tilesFault(board, c.rules, tiles) == nil {
				best = max(best, value(board))
			}
		}
		search := generate.Search{Tiles: tiles, Goal: c.goal, Seed: "1", Target: best}
		found, err := generate.Optimize(patience(t), solverOf(words, c.rules), search)
		if err != nil || len(found) != 1 || value(found[0].Board) != best {
			t.Errorf("%v, %v: got %v and %v; the best is %d", c.rules, c.goal, found, err, best)
		}
	}
}

func TestOptimizeRanksDistinctBoards(t *testing.T) {
	rules, tiles := solver.Boggle(), boxed("classic")
	tiles.Rows, tiles.Cols = 8, 2
	var records []int
	search := generate.Search{Tiles: tiles, Seed: "1", Target: 60, Top: 20}
	search.OnBest = func(f generate.Found) { records = append(records, f.Result.Score) }
	s := solverOf(fewWords, rules, solver.WithJobs(3))
	found, err := generate.Optimize(patience(t), s, search)
	if err != nil || len(found) != search.Top || found[0].Result.Score < search.Target {
		t.Fatalf("got %v and %v", found, err)
	}
	seen := map[solver.Board]bool{}
	for i, f := range found {
		want, image := brute.Solve(f.Board, rules, fewWords), f.Board.Symmetries()[0]
		switch {
		case f.Result.Score != want.Score, f.Result.Count != want.Count, f.Result.Longest != want.Longest:
			t.Errorf("%v has the result %v, want %v", f.Board, f.Result, want)
		case tilesFault(f.Board, rules, tiles) != nil:
			t.Errorf("%v is not a legal roll of 8 rows", f.Board)
		case i > 0 && f.Result.Score > found[i-1].Result.Score:
			t.Errorf("%v beats the board before it", f)
		case seen[image]:
			t.Errorf("%v is an image of an earlier board", f.Board)
		}
		seen[image] = true
	}
	rising := slices.IsSorted(records) && len(slices.Compact(slices.Clone(records))) == len(records)
	if !rising || slices.Max(records) != found[0].Result.Score {
		t.Errorf("OnBest was told of %v, and the best is %v", records, found[0])
	}
}

func TestOptimizeReturnsWhatItHasWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	search := generate.Search{OnBest: func(generate.Found) { cancel() }}
	found, err := generate.Optimize(ctx, solverOf(fewWords, solver.Boggle()), search)
	if err != nil || len(found) != 1 {
		t.Errorf("got %v and %v; want a board and no error", found, err)
	}
}

func TestOptimizeRefusesAnEmptyDictionary(t *testing.T) {
	_, err := generate.Optimize(t.Context(), solverOf(nil, solver.Boggle()), generate.Search{})
	if !errors.Is(err, generate.ErrImpossible) {
		t.Errorf("got %v, want ErrImpossible", err)
	}
}

func TestGoalText(t *testing.T) {
	var goal generate.Goal
	err := goal.UnmarshalText([]byte("Words"))
	if err != nil || goal != generate.Words || goal.String() != "words" {
		t.Errorf("got %v and %v", goal, err)
	}
	if err := goal.UnmarshalText([]byte("length")); err == nil {
		t.Error("an unknown goal was accepted")
	}
}
