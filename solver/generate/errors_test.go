package generate_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/generate"
)

// wantRefusal checks an error's reason, and the settings that it blames.
func wantRefusal(t *testing.T, brief generate.Brief, tiles generate.Tiles, says, settings string) {
	t.Helper()
	opts := generate.Options{Tiles: tiles, Timeout: time.Second}
	boards, err := collect(t, solverOf(fewWords, solver.Boggle()), brief, opts)
	refusal, ok := errors.AsType[*generate.ImpossibleError](err)
	if len(boards) > 0 || !ok || !errors.Is(err, generate.ErrImpossible) {
		t.Errorf("got %v and %v; want a refusal that says %q", boards, err, says)
		return
	}
	if !strings.Contains(err.Error(), says) || fmt.Sprint(refusal.Settings) != "["+settings+"]" {
		t.Errorf("got %q about %v; want %q about %s", err, refusal.Settings, says, settings)
	}
}

func TestImpossibleBounds(t *testing.T) {
	type brief = generate.Brief
	common := trieOf("AT", "TEA", "COFFEE")
	for _, c := range []struct {
		brief          brief
		says, settings string
	}{
		{brief{MinScore: -1}, "minimum cannot be negative", ""},
		{brief{MaxWords: new(-1)}, "maximum cannot be negative", ""},
		{brief{MinWords: 5, MaxWords: new(4)}, "5 words, but may have at most 4", "min-words max-words"},
		{brief{MinScore: 1, MaxScore: new(0)}, "1 point, but may have at most 0", "min-score max-score"},
		{brief{MinCommon: 1}, "which words are common", "common"},
		{brief{CoverCommon: true}, "which words are common", "common"},
		{brief{MinCommon: 2, Common: common}, "only 1 of the common words", "min-common common"},
		{brief{CoverCommon: true, Common: trieOf("AT")}, "none of the common", "cover-common common"},
		{brief{MinCommon: 1, MaxCommon: new(0), Common: common}, "1 common", "min-common max-common"},
		{
			brief{Require: []string{"TEA"}, MaxCommon: new(0), Common: common},
			"include 1 common word", "require max-common",
		},
		{brief{NoDeadCells: true, MaxWords: new(0)}, "at least 1 word", "no-dead-cells max-words"},
		{brief{MinWords: 100}, "the dictionary has only 80", "min-words"},
		{brief{MinScore: 1000}, "worth only 143", "min-score"},
		{brief{MinScore: 23, MaxWords: new(2)}, "would score at most 22", "min-score max-words"},
		{brief{MinWords: 10, MaxScore: new(9)}, "would score at least 10", "min-words max-score"},
		{brief{MinLongest: 17}, "no word of 17 letters", "min-longest"},
		{brief{MinLongest: 8, MaxScore: new(10)}, "worth more than the 10", "min-longest max-score"},
		{brief{Require: []string{"STAR"}, MaxWords: new(3)}, "spell 4 words", "require max-words"},
		{brief{Require: []string{"TEA", "SUN"}, MaxWords: new(1)}, "2 required", "require max-words"},
		{brief{Require: []string{"TEA"}, Avoid: common}, "both required and", "require avoid"},
	} {
		wantRefusal(t, c.brief, generate.Tiles{}, c.says, c.settings)
	}
}

func TestImpossibleRequiredWords(t *testing.T) {
	small := generate.Tiles{Rows: 2, Cols: 2}
	for _, c := range []struct {
		words string
		tiles generate.Tiles
		says  string
	}{
		{"it's", small, "letters and nothing else"},
		{"coffee", small, "COFFEE: it is not in the dictionary"},
		{"AT", small, "3 letters or more"},
		{"QAT", small, "Q without a U"},
		{"EARTH", small, "do not fit on a 2x2 board"},
		{"EARTH", templated("???/.?."), "do not fit on a 2x3 board on this template"},
		{"TEA", generate.Tiles{Dice: diceOf("T E", "A", "S", "N")}, "cannot show all its letters"},
		{"TEA SUN", small, "together they need more letters"},
		{"TEA SEA", generate.Tiles{Dice: diceOf("T S", "E", "A", "N")}, "together they need more"},
	} {
		wantRefusal(t, generate.Brief{Require: strings.Fields(c.words)}, c.tiles, c.says, "require")
	}
	wantRefusal(t, generate.Brief{Require: []string{"EARTH"}}, templated("???/Z?Z"),
		"cannot show all its letters", "require template")
	small.MaxRepeats = 1
	wantRefusal(t, generate.Brief{Require: []string{"TREE"}}, small,
		"1 copy of a letter cannot show", "require max-repeats")
}

func TestImpossibleTiles(t *testing.T) {
	type tiles = generate.Tiles
	board := func(text string) solver.Board { return must(solver.ParseBoard(text)) }
	for _, c := range []struct {
		tiles          tiles
		says, settings string
	}{
		{tiles{Dice: boxed("new").Dice, Rows: 5, Cols: 5}, "25 dice, but the set has 16", "dice size"},
		{tiles{Dice: diceOf("A", "B")}, "do not fill a square", "size"},
		{tiles{Dice: diceOf("A", "", "C", "D")}, "die 2 has no faces", "dice"},
		{tiles{Dice: diceOf("7")}, `die 1: "7" is not a tile`, "dice"},
		{tiles{Rows: 3}, "has no cells", ""},
		{tiles{Rows: 1 << 20, Cols: 1 << 20}, "past the limit", ""},
		{tiles{Rows: 9, Cols: 9, MaxRepeats: 2}, "no way was found to make", "max-repeats"},
		{tiles{Template: board("??/"), Rows: 2, Cols: 1}, "is 1x2", "template size"},
		{tiles{Template: board("QU?/"), MaxRepeats: 1}, "more than 1 copy", "template max-repeats"},
		{tiles{Template: board("AB/"), Dice: diceOf("A B", "C")}, "no roll of", "template dice"},
		{tiles{Template: board("?{2W}/"), Dice: diceOf(".")}, "blocked faces", "template dice"},
		{tiles{Template: board("??.?/"), Dice: diceOf("A", "B")}, "takes 3 dice", "dice template"},
	} {
		wantRefusal(t, generate.Brief{}, c.tiles, c.says, c.settings)
	}
}

func TestTemplatesThatBreakTheBrief(t *testing.T) {
	wantRefusal(t, generate.Brief{Avoid: trieOf("RAT")}, templated("RA?/?T?"),
		"the template's tiles spell RAT", "template avoid")
	wantRefusal(t, generate.Brief{MinWords: 5}, templated("STAR/"),
		"at least 5 words (it has 4 words)", "template min-words")
}

func TestLetterWithoutValueIsNeverDrawn(t *testing.T) {
	rules := must(solver.ParseRules("boggle,letter-values=scrabble,digraphs=LL"))
	s := solverOf([]string{"ALLÉE", "CAFÉ"}, rules)
	for _, board := range mustCollect(t, s, generate.Brief{}, generate.Options{Count: 5}) {
		if strings.ContainsAny(board.String(), "ÉL") {
			t.Errorf("%v cannot be scored", board)
		}
	}
	boards, err := collect(t, s, generate.Brief{}, generate.Options{Tiles: generate.Tiles{Dice: diceOf("A É")}})
	if missing, ok := errors.AsType[*solver.NoValueError](err); !ok || missing.Letter != "É" {
		t.Errorf("got %v and %v; want an error that names É", boards, err)
	}
}

func TestDistinctBoardsRunOut(t *testing.T) {
	opts := generate.Options{Tiles: generate.Tiles{Dice: diceOf("A I T")}, Count: 100}
	boards, err := collect(t, solverOf(fewWords, solver.Contest()), generate.Brief{}, opts)
	var unmet *generate.UnmetError
	ranOut := errors.As(err, &unmet) && strings.Contains(err.Error(), "ran out")
	if len(boards) != 3 || !ranOut || unmet.Made != 3 {
		t.Errorf("got %v and %v; want three boards before they run out", boards, err)
	}
}

func TestTimeoutBlamesExclude(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		brief := generate.Brief{Exclude: func(context.Context, solver.Board) (bool, error) {
			time.Sleep(2 * time.Second)
			return true, nil
		}}
		opts := generate.Options{Timeout: 5 * time.Second}
		_, err := collect(t, solverOf(fewWords, solver.Boggle()), brief, opts)
		const want = "no board met the brief in 5s: 3 boards were excluded"
		if err == nil || err.Error() != want {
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
		NoDeadCells: true, Common: trieOf("ZOO"), MinCommon: 1, CoverCommon: true,
	}
	unmet := &generate.UnmetError{}
	for timeout := 20 * time.Millisecond; unmet.Closest == (solver.Board{}); timeout *= 2 {
		boards, err := collect(t, s, brief, generate.Options{Tiles: tiles, Timeout: timeout})
		if !errors.As(err, &unmet) {
			t.Fatalf("got %v and %v; want an UnmetError", boards, err)
		}
	}
	var constraints []string
	for _, miss := range unmet.Misses {
		constraints = append(constraints, miss.Setting)
	}
	const want = "min-words min-score require min-common avoid no-dead-cells cover-common"
	if got := strings.Join(constraints, " "); got != want {
		t.Errorf("the misses are %s, want %s", got, want)
	}
	for _, part := range []string{
		"at least 3 words (the best try had ", "at least 3 points (", "of the 2, without ",
		"at least 1 common word (the best try had 0 common words)",
		"no avoided word (the best try had X)", "every cell in a word (",
		"every cell in a common word (the best try had 5 dead cells)",
	} {
		if !strings.Contains(unmet.Error(), part) {
			t.Errorf("%q does not say %q", unmet, part)
		}
	}
}
