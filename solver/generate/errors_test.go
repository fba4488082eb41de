package generate_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/generate"
)

func TestImpossibleBriefs(t *testing.T) {
	s, small := solverOf(fewWords, solver.Boggle()), generate.Tiles{Rows: 2, Cols: 2}
	require := func(words ...string) generate.Brief { return generate.Brief{Require: words} }
	with := func(dice ...string) generate.Tiles { return generate.Tiles{Dice: diceOf(dice...)} }
	for _, c := range []struct {
		says  string
		brief generate.Brief
		tiles generate.Tiles
	}{
		{says: "minimum cannot be negative", brief: generate.Brief{MinScore: -1}},
		{says: "maximum cannot be negative", brief: generate.Brief{MaxWords: new(-1)}},
		{says: "--min-words 5 is more than --max-words 4", brief: generate.Brief{MinWords: 5, MaxWords: new(4)}},
		{says: "--min-score 1 is more than --max-score 0", brief: generate.Brief{MinScore: 1, MaxScore: new(0)}},
		{says: "--min-common needs --common", brief: generate.Brief{MinCommon: 1}},
		{says: "only 1 of the common words", brief: generate.Brief{MinCommon: 2, Common: trieOf("AT", "TEA", "COFFEE")}},
		{says: "--no-dead-cells needs a word", brief: generate.Brief{NoDeadCells: true, MaxWords: new(0)}},
		{says: "--min-words is 100", brief: generate.Brief{MinWords: 100}},
		{says: "--min-score is 1000", brief: generate.Brief{MinScore: 1000}},
		{says: "--max-words 2 allows at most 22", brief: generate.Brief{MinScore: 23, MaxWords: new(2)}},
		{says: "10 words are worth at least 10", brief: generate.Brief{MinWords: 10, MaxScore: new(9)}},
		{says: "--min-longest is 17", brief: generate.Brief{MinLongest: 17}},
		{says: "--min-longest is 6", brief: generate.Brief{MinLongest: 6}, tiles: small},
		{says: "--min-longest 8 is worth more", brief: generate.Brief{MinLongest: 8, MaxScore: new(10)}},
		{says: "letters and nothing else", brief: require("it's")},
		{says: "COFFEE: it is not in the dictionary", brief: require("coffee")},
		{says: "3 letters or more", brief: require("AT")},
		{says: "Q without a U", brief: require("QAT")},
		{says: "do not fit on a 2x2 board", brief: require("EARTH"), tiles: small},
		{says: "cannot show all its letters", brief: require("TEA"), tiles: with("T E", "A", "S", "N")},
		{says: "together they need more letters", brief: require("TEA", "SUN"), tiles: small},
		{says: "together they need more letters", brief: require("TEA", "SEA"), tiles: with("T S", "E", "A", "N")},
		{says: "also spell EAR", brief: generate.Brief{Require: []string{"HEART"}, Avoid: trieOf("EAR")}},
		{says: "also spell RATS", brief: generate.Brief{Require: []string{"STAR"}, Avoid: trieOf("RATS")}},
		{says: "alone spell 4 words", brief: generate.Brief{Require: []string{"STAR"}, MaxWords: new(3)}},
		{says: "--require names 2 words", brief: generate.Brief{Require: []string{"TEA", "SUN"}, MaxWords: new(1)}},
		{says: "takes 25 dice, but the set has 16", tiles: generate.Tiles{Dice: boxed("new").Dice, Rows: 5, Cols: 5}},
		{says: "do not fill a square", tiles: with("A", "B")},
		{says: "die 2 has no faces", tiles: with("A", "", "C", "D")},
		{says: `die 1: "7" is not a tile`, tiles: with("7")},
		{says: "has no cells", tiles: generate.Tiles{Rows: 3}},
		{says: "past the limit", tiles: generate.Tiles{Rows: 1 << 20, Cols: 1 << 20}},
	} {
		boards, err := collect(t, s, c.brief, generate.Options{Tiles: c.tiles, Timeout: time.Second})
		if len(boards) > 0 || !errors.Is(err, generate.ErrImpossible) || !strings.Contains(err.Error(), c.says) {
			t.Errorf("got %v and %v; want a refusal that says %q", boards, err, c.says)
		}
	}
}

func TestDistinctBoardsRunOut(t *testing.T) {
	opts := generate.Options{Tiles: generate.Tiles{Dice: diceOf("A I T")}, Count: 100}
	boards, err := collect(t, solverOf(fewWords, solver.Contest()), generate.Brief{}, opts)
	var unmet *generate.UnmetError
	if len(boards) != 3 || !errors.As(err, &unmet) || unmet.Made != 3 || !strings.Contains(err.Error(), "ran out") {
		t.Errorf("got %v and %v; want three boards before they run out", boards, err)
	}
}

func TestTimeoutBlamesExclude(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		brief := generate.Brief{Exclude: func(context.Context, solver.Board) (bool, error) {
			time.Sleep(2 * time.Second)
			return true, nil
		}}
		_, err := collect(t, solverOf(fewWords, solver.Boggle()), brief, generate.Options{Timeout: 5 * time.Second})
		if want := "no board met the brief in 5s: failed --fresh (it ruled out 3 boards)"; err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	})
}

func TestTimeoutNamesEachMiss(t *testing.T) {
	// Every order of these five tiles in a row misses every constraint, so it does not matter how
	// many are tried. The timeout grows until there has been time for one.
	s := solverOf([]string{"TEA", "SEA", "ZOO"}, solver.Boggle())
	tiles := generate.Tiles{Dice: diceOf("T", "E", "A", "S", "X"), Rows: 1, Cols: 5}
	brief := generate.Brief{
		MinWords: 3, MinScore: 3, Require: []string{"TEA", "SEA"}, Avoid: trieOf("X"),
		NoDeadCells: true, Common: trieOf("ZOO"), MinCommon: 1,
	}
	unmet := &generate.UnmetError{}
	for timeout := 20 * time.Millisecond; unmet.Closest == (solver.Board{}); timeout *= 2 {
		if boards, err := collect(t, s, brief, generate.Options{Tiles: tiles, Timeout: timeout}); !errors.As(err, &unmet) {
			t.Fatalf("got %v and %v; want an UnmetError", boards, err)
		}
	}
	for _, part := range []string{
		"--min-words 3 (the best try had ", "--min-score 3 (", "--require (", "of the 2, without ",
		"--min-common 1 (the best try had 0 common words)", "--avoid (the best try had X)", "--no-dead-cells (",
	} {
		if !strings.Contains(unmet.Error(), part) {
			t.Errorf("%q does not say %q", unmet, part)
		}
	}
}
