package generate_test

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/generate"
	"github.com/boggledb/boggledb/solver/internal/brute"
)

func TestHintsMatchBruteForce(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		rules, board := drawRules(r), drawBoard(r)
		word := rapid.StringMatching(`(A|E|T|H|Q|U|QU|TH){1,4}`)
		words := rapid.SliceOfN(word, 0, 30).Draw(r, "words")
		typed := slices.Clone(words)
		for _, word := range words[:len(words)/2] {
			typed = append(typed, strings.ToLower(word))
		}

		got, err := generate.HintsFor(t.Context(), board, rules, typed)
		if want := bruteHints(board, rules, words); err != nil || !reflect.DeepEqual(got, want) {
			r.Fatalf("%v: got %v and %v, want %v", board, got, err, want)
		}
	})
}

// drawBoard uses few letters, so that words have several paths.
func drawBoard(r *rapid.T) solver.Board {
	tiles := []string{"A", "E", "T", "H", "Q", "U", "[QU]", "[TH]", solver.Hole, solver.Wildcard}
	rows, cols := rapid.IntRange(1, 3).Draw(r, "rows"), rapid.IntRange(1, 4).Draw(r, "cols")
	var text strings.Builder
	for range rows {
		for range cols {
			tile := rapid.SampledFrom(tiles).Draw(r, "tile")
			text.WriteString(tile)
			if tile != solver.Hole {
				text.WriteString(drawBonus(r).String())
			}
		}
		text.WriteString("/")
	}
	return must(solver.ParseBoard(text.String()))
}

func bruteHints(board solver.Board, rules solver.Rules, words []string) generate.Hints {
	var hints generate.Hints
	for range board.Rows() {
		hints.Starts = append(hints.Starts, make([]int, board.Cols()))
		hints.Uses = append(hints.Uses, make([]int, board.Cols()))
	}
	for _, word := range slices.Compact(slices.Sorted(slices.Values(words))) {
		starts, uses := map[solver.Cell]bool{}, map[solver.Cell]bool{}
		for _, path := range brute.Paths(board, rules, word) {
			starts[path[0]] = true
			for _, cell := range path {
				uses[cell] = true
			}
		}
		for cell := range starts {
			hints.Starts[cell.Row][cell.Col]++
		}
		for cell := range uses {
			hints.Uses[cell.Row][cell.Col]++
		}
	}
	return hints
}

func TestHintsStopWithTheContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	board := must(solver.ParseBoard("?????/?????/?????/?????"))
	_, err := generate.HintsFor(ctx, board, solver.Boggle(), []string{"CHARITABLENESSES"})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
}

func TestAWordWorthNoPointsIsNeverOneToFind(t *testing.T) {
	for _, c := range []struct {
		rules       solver.Rules
		board, want string
	}{
		{solver.Contest(), "AT/E.", "TEA"},
		{solver.Ruzzle(), "AT/E.", "AT TEA"},
		{solver.Ruzzle(), "??/E.", "TEA"},
	} {
		words := []string{"A", "AT", "TEA"}[c.rules.MinLength-1:]
		board := must(solver.ParseBoard(c.board))
		puzzle := must(generate.NewPuzzle(t.Context(), board, c.rules, words, trieOf(words...)))
		if strings.Join(puzzle.CommonWords, " ") != c.want || len(puzzle.CommonWords)+len(puzzle.BonusWords) != len(words) {
			t.Errorf("%s under %v: got %v, want %s", c.board, c.rules, puzzle, c.want)
		}
	}
}
