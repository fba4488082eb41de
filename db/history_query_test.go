package db_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/solver"
)

func TestPagesAddUpToTheWholeListing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := newFixture(t)
		f.importWords("", strings.Join(drawList(t), " "))
		fillHistory(t, f)
		pageSize := rapid.IntRange(1, 9).Draw(t, "page size")
		for _, order := range []db.Order{db.ByTime, db.ByScore, db.ByWords, db.ByLongest} {
			for _, reverse := range []bool{false, true} {
				query := db.Query{Order: order, Reverse: reverse}
				want := ids(f.history(query))
				query.Limit = pageSize
				var got []int64
				for page := f.history(query); len(page) > 0 && len(got) <= len(want); {
					got = append(got, ids(page)...)
					cursor := query.CursorAt(page[len(page)-1])
					check(t, query.After.UnmarshalText(must(cursor.MarshalText())))
					page = f.history(query)
				}
				if !slices.Equal(got, want) {
					t.Fatalf("%+v: the pages have %v, want %v", query, got, want)
				}
			}
		}
	})
}

func TestCursorOutlivesItsSolve(t *testing.T) {
	f := smallHistory(t)
	query := db.Query{Order: db.ByScore, Limit: 2}
	last := f.history(query)[1]
	must(f.DeleteSolves(t.Context(), db.Filter{ID: last.ID}))
	f.record("v1", must(solver.ParseRules("wordhunt")), "CA/TS", "")
	query.After = query.CursorAt(last)
	if got := fmt.Sprint(ids(f.history(query))); got != "[2 1]" {
		t.Errorf("the second page is %s", got)
	}
	for _, text := range []string{"7", "7.", "7.0", "a.b", "1.2.3"} {
		if err := query.After.UnmarshalText([]byte(text)); err == nil {
			t.Errorf("%q was read as a cursor", text)
		}
	}
}

func TestOnlyTheNewestOfARescoreFamilyIsCurrent(t *testing.T) {
	f := newFixture(t)
	for _, words := range []string{"CAT", "ACT", "AT"} {
		f.importWords("", words)
	}
	f.record("v1", solver.Contest(), "CA/TS", "rescored")
	f.record("v1", solver.Contest(), "CA/TS", "left")
	current := db.Filter{Current: true}
	expect := func(when, want string) {
		t.Helper()
		if got := fmt.Sprint(ids(f.history(db.Query{Filter: current}))); got != want {
			t.Errorf("%s, %s are current; want %s", when, got, want)
		}
	}
	expect("at first", "[2 1]")
	check(t, f.Rescore(t.Context(), db.Filter{Tag: "rescored"}, "v3", nil))
	expect("after one rescore", "[3 2]")
	check(t, f.Rescore(t.Context(), db.Filter{Tag: "rescored"}, "v2", nil))
	expect("after two", "[4 2]")
	if got := fmt.Sprint(must(f.WordCounts(t.Context(), current))); got != "[{ACT 1} {CAT 1}]" {
		t.Errorf("the current words are %s", got)
	}
	must(f.DeleteSolves(t.Context(), db.Filter{ID: 1}))
	expect("without the original", "[4 2]")
	must(f.DeleteSolves(t.Context(), db.Filter{Current: true, All: true}))
	expect("after deleting what was current", "[3]")
}

func TestTagPrefixIsPlainText(t *testing.T) {
	f := newFixture(t)
	f.importWords("", "CAT")
	for _, tag := range []string{"day_1", "day-2", "Day_3", "monday_4", "", "100%*", "żółw"} {
		f.record("v1", solver.Contest(), "CAT/", tag)
	}
	for prefix, want := range map[string]string{
		"day": "[2 1]", "day_": "[1]", "day_1": "[1]", "day_12": "[]",
		"%": "[]", "*": "[]", "100%": "[6]", "żó": "[7]",
	} {
		query := db.Query{Filter: db.Filter{TagPrefix: prefix}}
		if got := fmt.Sprint(ids(f.history(query))); got != want {
			t.Errorf("%q: got %s, want %s", prefix, got, want)
		}
	}
}
