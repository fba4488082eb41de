package solver_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/boggledb/boggledb/solver"
)

func pointsUpTo(longest int, rules solver.Rules) (points []int) {
	for length := 1; length <= longest; length++ {
		points = append(points, rules.Points.For(length))
	}
	return points
}

// Stored solves name their preset, so a preset can never change.
func TestPresets(t *testing.T) {
	var got []string
	for _, r := range solver.Presets() {
		got = append(got, fmt.Sprintln(r, r.MinLength, pointsUpTo(10, r), r.Moves, r.Reuse, r.Q))
	}
	const want = `contest 1 [0 0 1 1 2 3 5 11 11 11] 8 false q
boggle 3 [0 0 1 1 2 3 5 11 11 11] 8 false qu
big 4 [0 0 1 1 2 3 5 11 11 11] 8 false qu
superbig 4 [0 0 1 1 2 3 5 11 18 20] 8 false qu
wordhunt 3 [0 0 100 400 800 1400 1800 2200 2600 3000] 8 false q
algospot 1 [0 0 1 1 2 3 5 11 11 11] 8 true q
wordsearch 1 [0 0 1 1 2 3 5 11 11 11] 4 false q
ruzzle 2 [0 0 0 0 5 10 15 20 25 30] 8 false q
wordblitz 2 [1 3 4 6 9 11 14 17 19 22] 8 false q
withfriends 2 [0 0 0 0 3 6 10 15 20 25] 8 false qu
`
	if got := strings.Join(got, ""); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestRulesReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rules := drawRules(t)
		if again, err := solver.ParseRules(rules.String()); err != nil || !reflect.DeepEqual(again, rules) {
			t.Fatalf("%#v read back as %#v, %v", rules, again, err)
		}
	})
}

func TestParseRules(t *testing.T) {
	for text, want := range map[string]string{
		"Boggle, min-length=4":                     "boggle,min-length=4",
		"boggle,min-length=3":                      "boggle",
		"big,q=either,points=5:2,3:1,reuse":        "big,points=3:1,5:2,reuse=true,q=either",
		"scrabble":                                 `no rules named "scrabble": choose from contest, boggle, big, superbig, wordhunt, algospot, wordsearch, ruzzle, wordblitz, withfriends`,
		"boggle,size=4":                            `no rule named "size": choose from min-length, points, moves, reuse, q, letter-values, digraphs`,
		"boggle,letter-values=Scrabble":            "boggle,letter-values=scrabble",
		"ruzzle,letter-values=none":                "ruzzle,letter-values=none",
		"ruzzle,letter-values=ruzzle,z=10":         "ruzzle,letter-values=ruzzle",
		"big,letter-values=İ=2,q=10,qu:9,q=either": "big,q=either,letter-values=Q:10,QU:9,İ:2",
		"big,letter-values=a=1,moves=4":            "big,moves=4,letter-values=A:1",
		"big,letter-values=[ing]=5,[ch]=4,ll=8":    "big,letter-values=CH:4,[ING]:5,LL:8",
		"big,letter-values=[ING]:5,[A]:1":          "big,letter-values=A:1,[ING]:5",
		"ruzzle,letter-values=ruzzle,aeiou=2": `letter-values: "aeiou=2" could be several letters or one tile: ` +
			"give each letter its value, as in A=1,E=1, or write a tile as [ING]=5",
		"big,letter-values=a=1,A=2": `letter-values: "A" is given twice`,
		"big,letter-values=a=-1":    "letter-values: the value of A must be from 0 to 1000000",
		"big,letter-values=?=1":     `letter-values: "?" is not a letter or a tile in capitals`,
		"boggle,moves=6":            "moves is 6, but must be 4 or 8",
		"boggle,min-length=x":       `"x" is not a value for min-length`,
		"boggle,points=3:1,3:2":     "points: lengths must rise, but 3 follows 3",
		"boggle,points=3:-1":        "points: the value for length 3 must be from 0 to 1000000",
		"boggle,points=3":           `points: "3" is not LENGTH:POINTS, as in 3:1,5:2,8:11`,
	} {
		rules, err := solver.ParseRules(text)
		got := rules.String()
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestPlayedSpellsOutOnlyABareQ(t *testing.T) {
	board := mustBoard(t, "Q{2L}[QU]/[QA]Q\u0301")
	if got := solver.Boggle().Played(board).String(); got != "[QU]{2L}[QU]/[QA]Q\u0301" {
		t.Errorf("under boggle: %s", got)
	}
	if got := solver.Contest().Played(board); got != board {
		t.Errorf("under contest: %s", got)
	}
}

func TestTileValues(t *testing.T) {
	for _, c := range []struct{ rules, tiles, want string }{
		{"ruzzle", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "[1 4 4 2 1 4 3 4 1 10 5 1 3 1 1 4 10 1 1 1 2 4 4 8 4 10]"},
		{"wordblitz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "[1 3 3 2 1 4 2 4 1 8 5 1 3 1 1 3 10 1 1 1 1 4 4 8 4 10]"},
		{"withfriends", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "[1 4 4 2 1 4 3 3 1 10 5 2 4 2 1 4 10 1 1 1 2 5 4 8 3 10]"},
		{"ruzzle", "[QU][TH]?.?{5}É{7}A{0}B{3L}", "[12 5 0 0 5 7 0 4]"},
		{"ruzzle,q=qu", "Q", "[12]"},
		{"ruzzle,q=either", "Q", "[10]"},
		{"withfriends,q=either", "Q", "[10]"},
		{"boggle", "A{8}É", "[0 0]"},
		{"ruzzle", "[TÉ]", "[the letter É has no value under these rules]"},
	} {
		rules, board := mustRules(t, c.rules), mustBoard(t, c.tiles)
		var got []any
		for col := range board.Cols() {
			cell := solver.Cell{Col: col}
			value, err := rules.TileValue(board.At(cell), board.BonusAt(cell))
			if err != nil {
				got = append(got, err)
			} else {
				got = append(got, value)
			}
		}
		if fmt.Sprint(got) != c.want {
			t.Errorf("%s under %s: got %v, want %s", c.tiles, c.rules, got, c.want)
		}
	}
}

func mustRules(t fataler, text string) solver.Rules {
	t.Helper()
	rules, err := solver.ParseRules(text)
	if err != nil {
		t.Fatal(err)
	}
	return rules
}
