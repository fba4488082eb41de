package solver_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/internal/brute"
)

func TestFinderAgreesWithBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := drawGame(t)
		finder, err := solver.NewFinder(g.board, g.rules)
		if err != nil {
			t.Fatal(err)
		}
		for _, word := range g.words[:10] {
			want := brute.Paths(g.board, g.rules, word)
			var got []solver.Path
			for path, err := range finder.Paths(t.Context(), word) {
				if err != nil {
					t.Fatal(err)
				}
				got = append(got, path)
			}
			if !reflect.DeepEqual(got, want) {
				t.Fatalf("%s on %v under %v:\n got %v\nwant %v", word, g.board, g.rules, got, want)
			}
			path, err := finder.Path(t.Context(), word)
			if miss, missed := errors.AsType[*solver.NoPathError](err); missed && len(want) == 0 {
				checkReason(t, g, miss)
			} else if len(want) == 0 || !reflect.DeepEqual(path, want[0]) {
				t.Fatalf("%s on %v under %v: got %v, %v; want the first of %v", word, g.board, g.rules, path, err, want)
			}
		}
	})
}

func checkReason(t *rapid.T, g game, miss *solver.NoPathError) {
	g.rules.MinLength = 1
	if miss.Prefix != "" && (!strings.HasPrefix(miss.Word, miss.Prefix) || len(brute.Paths(g.board, g.rules, miss.Prefix)) == 0) {
		t.Fatalf("%s on %v: the prefix %s has no path", miss.Word, g.board, miss.Prefix)
	}
	if miss.Reason == solver.ReusesCell && g.rules.Reuse {
		t.Fatalf("%s on %v: refused for reuse, which %v allows", miss.Word, g.board, g.rules)
	}
}

func TestFindSaysWhyNot(t *testing.T) {
	board := mustBoard(t, "CATS/QEDO")
	for word, want := range map[string]string{
		"at":    "too short for these rules",
		"cab":   "the letter B is missing from the board",
		"cats!": "a word is 1 to 100 letters and nothing else",
		"cato":  "",
		"catc":  "the path breaks after CAT",
		"tat":   "it would reuse a cell",
		"tatc":  "it would reuse a cell",
		"uat":   "the path breaks at once: no tile starts it",
		"quad":  "",
	} {
		_, err := solver.Find(t.Context(), board, solver.Boggle(), word)
		if want == "" && err != nil || want != "" && (err == nil || err.Error() != want) {
			t.Errorf("%s: got %v, want %q", word, err, want)
		}
	}
}
