package solver_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/boggledb/boggledb/solver"
)

func TestCanonicalFormReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		board := drawGame(t).board
		if again := mustBoard(t, board.String()); again != board {
			t.Fatalf("%v read back as %v", board, again)
		}
		if again, err := solver.NewBoard(board.Cols(), slices.Collect(board.Tiles())); again != board {
			t.Fatalf("the tiles of %v made %v, %v", board, again, err)
		}
	})
}

func FuzzParseBoard(f *testing.F) {
	f.Add("[qu]ite/AB.D/EF?H/IJKA\u030b/")
	f.Fuzz(func(t *testing.T, text string) {
		board, err := solver.ParseBoard(text)
		if err != nil {
			return
		}
		if again, err := solver.NewBoard(board.Cols(), slices.Collect(board.Tiles())); again != board || mustBoard(t, board.String()) != board {
			t.Fatalf("%q became %q, and then %q, %v", text, board, again, err)
		}
	})
}

func TestParseBoard(t *testing.T) {
	for text, want := range map[string]string{
		"cat":        "CAT/",
		"ab/cd/":     "AB/CD",
		"[a][qu]/.?": "A[QU]/.?",
		"":           "row 1 is empty",
		"AB//CD":     "row 2 is empty",
		"AB/C":       "row 2 has a length of 1, but row 1 has 2",
		"A[BC":       `row 1: "[" is not closed by "]"`,
		"AB/C1":      `row 2: "1" is not a tile: use letters, . for a hole or ? for a wildcard`,
		"[]":         `row 1: "" is not a tile: use letters, . for a hole or ? for a wildcard`,

		"[" + strings.Repeat("A", 101) + "]": "row 1: a tile has more than 100 letters",
	} {
		board, err := solver.ParseBoard(text)
		if got := board.String(); got != want && fmt.Sprint(err) != want {
			t.Errorf("%q: got %q, %v; want %s", text, got, err, want)
		}
	}
	if _, err := solver.ParseBoard(strings.Repeat(strings.Repeat("A", 4097)+"/", 4096)); !errors.Is(err, solver.ErrBoardTooLarge) {
		t.Errorf("4096x4097: %v", err)
	}
}

func TestSymmetries(t *testing.T) {
	for text, want := range map[string]string{
		"ABC/DEF": "[ABC/DEF AD/BE/CF CBA/FED CF/BE/AD DA/EB/FC DEF/ABC FC/EB/DA FED/CBA]",
		"A[QU]/":  "[A/[QU] A[QU]/ [QU]/A [QU]A/]",
		"AA/AA":   "[AA/AA]",
	} {
		if got := fmt.Sprint(mustBoard(t, text).Symmetries()); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}
