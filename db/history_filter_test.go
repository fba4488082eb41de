package db_test

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/solver"
)

func TestAFilterThatContradictsItselfIsRefused(t *testing.T) {
	f := smallHistory(t)
	for want, filter := range map[string]db.Filter{
		"min_score is above max_score": {MinScore: new(2), MaxScore: new(1)},
		"since is after until":         {Since: time.Unix(2, 0), Until: time.Unix(1, 0)},
		"symmetric needs board":        {Symmetric: true, Tag: "a"},
		"rules: ":                      {Rules: "chess"},
	} {
		_, err := f.Count(t.Context(), filter)
		if fault, ok := errors.AsType[*db.FilterError](err); !ok || !strings.HasPrefix(fault.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestDeletingNeedsAFieldThatSelects(t *testing.T) {
	f := smallHistory(t)
	for _, filter := range []db.Filter{{}, {Current: true}, {MaxID: 5}, {Symmetric: true}} {
		deleted, err := f.DeleteSolves(t.Context(), filter)
		if _, ok := errors.AsType[*db.FilterError](err); !ok || deleted > 0 {
			t.Errorf("%+v deleted %d, with %v", filter, deleted, err)
		}
	}
	if deleted := must(f.DeleteSolves(t.Context(), db.Filter{All: true})); deleted != 5 {
		t.Errorf("All deleted %d", deleted)
	}
	upToNow := db.Filter{All: true, MaxID: must(f.LastID(t.Context()))}
	f.record("v1", solver.Contest(), "CAT/", "later")
	if deleted := must(f.DeleteSolves(t.Context(), upToNow)); deleted > 0 {
		t.Error("the last ID of an empty history took in a later solve")
	}
}

// Rare and common tests take different plans, and the IDs span blocks of the indexes, with a gap.
func TestEveryPlanListsWhatAScanWould(t *testing.T) {
	f := newFixture(t)
	game, boards := englishRolls(f, "english-common", 900)
	for i, part := range slices.Collect(slices.Chunk(boards, 300)) {
		check(t, game.SolveAll(t.Context(), db.FeedSlice(part), db.StreamOptions{Record: true}, nil))
		f.sql.MustExec("UPDATE sqlite_sequence SET seq = ? WHERE name = 'solves'", 4096*(1+3*i)-150)
	}
	all := f.history(db.Query{Words: true})
	has := func(word string) func(db.Solve) bool {
		return func(s db.Solve) bool { return slices.Contains(s.Words, word) }
	}
	for _, c := range []struct {
		filter db.Filter
		passes func(db.Solve) bool
	}{
		{db.Filter{}, func(db.Solve) bool { return true }},
		{db.Filter{Word: "eat"}, has("EAT")}, // the end of HEAT and BEAT too
		{db.Filter{Word: all[7].Longest}, has(all[7].Longest)},
		{db.Filter{MinScore: new(20)}, func(s db.Solve) bool { return s.Score >= 20 }},
		{db.Filter{MinScore: new(30), MaxScore: new(30)}, func(s db.Solve) bool { return s.Score == 30 }},
		{db.Filter{Board: all[400].Board.String()}, func(s db.Solve) bool { return s.Board == all[400].Board }},
	} {
		want := slices.DeleteFunc(slices.Clone(all), func(s db.Solve) bool { return !c.passes(s) })
		if got := f.history(db.Query{Filter: c.filter}); len(want) == 0 || !slices.Equal(ids(got), ids(want)) {
			t.Errorf("%+v by time:\n got %v\nwant %v", c.filter, ids(got), ids(want))
		}
		if got := must(f.Stats(t.Context(), c.filter, db.Grouping{})).Solves; got != len(want) {
			t.Errorf("%+v sums up %d solves, and not %d", c.filter, got, len(want))
		}
		slices.SortStableFunc(want, func(a, b db.Solve) int { return cmp.Compare(b.Score, a.Score) })
		for _, reverse := range []bool{false, true} {
			query := db.Query{Filter: c.filter, Order: db.ByScore, Reverse: reverse, Limit: 9}
			var got []db.Solve
			for page := f.history(query); len(page) > 0; page = f.history(query) {
				got, query.After = append(got, page...), query.CursorAt(page[len(page)-1])
			}
			if !slices.Equal(ids(got), ids(want)) {
				t.Errorf("%+v by score:\n got %v\nwant %v", c.filter, ids(got), ids(want))
			}
			slices.Reverse(want)
		}
	}
}

func TestStatsByDayFollowTheTimeZone(t *testing.T) {
	f := smallHistory(t) // at 100 to 500 seconds into 1970
	for offset, want := range map[int]string{0: "1970-01-01:5 ", -250: "1969-12-31:2 1970-01-01:3 "} {
		got := ""
		for _, g := range must(f.Stats(t.Context(), db.Filter{}, db.Grouping{Day: time.FixedZone("", offset)})).Groups {
			got += fmt.Sprintf("%s:%d ", g.Day, g.Solves)
		}
		if got != want {
			t.Errorf("at %d seconds from UTC: got %s, want %s", offset, got, want)
		}
	}
}

func TestTotalsPassTheLargestInteger(t *testing.T) {
	const solves = 5000
	f := newFixture(t)
	f.importWords("", "ABCDEFGHIJKLMNOP")
	f.importWords("", "ZOO")
	game := must(f.Game(t.Context(), "v1", must(solver.ParseRules("ruzzle"))))
	board := must(game.ParseBoard("A{9W}B{9W}C{9W}D{9W}E{9W}F{9W}G{9W}H{9W}I{9W}J{9W}K{9W}L{9W}M{9W}N{9W}O{2W}P/"))
	boards := db.FeedSlice(slices.Repeat([]solver.Board{board}, solves))
	check(t, game.SolveAll(t.Context(), boards, db.StreamOptions{Record: true}, nil))
	want := big.NewInt(int64(must(f.SolveByID(t.Context(), 1)).Score))
	if want.Mul(want, big.NewInt(solves)).IsInt64() {
		t.Fatalf("%v is too small for this test", want)
	}
	if got := must(f.LengthCounts(t.Context(), db.Filter{}))[0].Points; got.Cmp(want) != 0 {
		t.Errorf("the points are %v, and not %v", got, want)
	}
	if got := must(f.Impact(t.Context(), "v1", "v2", nil)).ScoreChange; got.Cmp(want.Neg(want)) != 0 {
		t.Errorf("the impact is %v, and not %v", got, want)
	}
}
