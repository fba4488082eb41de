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
		"Boggle, min-length=4":              "boggle,min-length=4",
		"boggle,min-length=3":               "boggle",
		"big,q=either,points=5:2,3:1,reuse": "big,points=3:1,5:2,reuse=true,q=either",
		"scrabble":                          `no rules named "scrabble": choose from contest, boggle, big, superbig, wordhunt, algospot, wordsearch`,
		"boggle,size=4":                     `no rule named "size": choose from min-length, points, moves, reuse, q`,
		"boggle,moves=6":                    "moves is 6, but must be 4 or 8",
		"boggle,min-length=x":               `"x" is not a value for min-length`,
		"boggle,points=3:1,3:2":             "points: lengths must rise, but 3 follows 3",
		"boggle,points=3:-1":                "points: the value for length 3 must be from 0 to 1000000",
		"boggle,points=3":                   `points: "3" is not LENGTH:POINTS, as in 3:1,5:2,8:11`,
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
	board := mustBoard(t, "Q[QU]/[QA]Q\u0301")
	if got := solver.Boggle().Played(board).String(); got != "[QU][QU]/[QA]Q\u0301" {
		t.Errorf("under boggle: %s", got)
	}
	if got := solver.Contest().Played(board); got != board {
		t.Errorf("under contest: %s", got)
	}
}
