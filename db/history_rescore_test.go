package db_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/solver"
)

// threeVersions returns a store with one list, whose versions find CAT, ACT and AT on CA/TS.
func threeVersions(t tester) *fixture {
	f := newFixture(t)
	for _, words := range []string{"CAT", "ACT", "AT"} {
		f.importWords("", words)
	}
	return f
}

// current returns the version of each tag's current solves.
func (f *fixture) current() map[string]string {
	versions := map[string]string{}
	for _, solve := range f.history(db.Query{Filter: db.Filter{Current: true}}) {
		versions[solve.Tag] += solve.Dictionary
	}
	return versions
}

func (f *fixture) rescore(filter db.Filter, to string) (added int) {
	f.t.Helper()
	check(f.t, f.Rescore(f.t.Context(), filter, to, func(solves []db.Solve) error {
		added += len(solves)
		return nil
	}))
	return added
}

func TestRescoringBackMakesTheEarlierVersionCurrent(t *testing.T) {
	f := threeVersions(t)
	f.record("v1", solver.Contest(), "CA/TS", "x")
	f.sql.MustExec("UPDATE solves SET solved_at = 4000000000") // from a clock that is ahead
	for _, to := range []string{"v2", "v1", "v2", "v1"} {
		first, second := f.rescore(db.Filter{}, to), f.rescore(db.Filter{}, to)
		if got := f.current()["x"]; got != to || first != 1 || second != 0 {
			t.Errorf("rescoring to %s added %d and then %d, and %s is current", to, first, second, got)
		}
	}
}

func TestRescoreGivesWayToAnotherWriter(t *testing.T) {
	f := threeVersions(t)
	f.recordMany(8193, "") // one more than a transaction takes
	err := f.Rescore(t.Context(), db.Filter{}, "v2", func([]db.Solve) error {
		f.rescore(db.Filter{ID: 8193}, "v2")
		return nil
	})
	// The last original is read after the first commit, and so its rescore would be a second one.
	if count := must(f.Count(t.Context(), db.Filter{})); !errors.Is(err, db.ErrConflict) || count != 2*8193 {
		t.Errorf("got %v, with %d solves", err, count)
	}
}

func TestWordsOfARescoredBoardCountOnce(t *testing.T) {
	f := threeVersions(t)
	f.record("v1", solver.Contest(), "CA/TS", "rescored")
	f.record("v1", solver.Contest(), "CA/TS", "left")
	f.rescore(db.Filter{Tag: "rescored"}, "v2")
	f.rescore(db.Filter{Tag: "rescored"}, "v3")
	for want, filter := range map[string]db.Filter{
		"[{AT 1} {CAT 1}]":  {},
		"[{CAT 2}]":         {Dictionary: "v1"},
		"[{ACT 1}]":         {Word: "act"},
		"[{ACT 1} {CAT 1}]": {MinScore: new(1)},
		"[{CAT 1}]":         {Dictionary: "v1", Current: true},
	} {
		if got := fmt.Sprint(must(f.WordCounts(t.Context(), filter))); got != want {
			t.Errorf("%+v: got %s, want %s", filter, got, want)
		}
	}
	const want = "[{contest 2 1 0} {contest 3 1 1}]"
	if got := fmt.Sprint(must(f.LengthCounts(t.Context(), db.Filter{}))); got != want {
		t.Errorf("the lengths are %s", got)
	}
}

func TestMergeLinksARescoreToTheOriginalThatItLost(t *testing.T) {
	kept := threeVersions(t)
	kept.record("v1", solver.Contest(), "CA/TS", "x")
	lost := kept.copy("1")
	lost.rescore(db.Filter{}, "v2")
	must(lost.DeleteSolves(t.Context(), db.Filter{Dictionary: "v1"}))
	keptBefore := kept.copy("2")
	kept.merge(lost.path)
	lost.merge(keptBefore.path)
	for name, f := range map[string]*fixture{"kept": kept, "lost": lost} {
		const links = "SELECT h.dictionary || o.dictionary FROM history h JOIN history o ON o.id = h.rescored_from"
		if got := f.column(links) + " " + f.current()["x"]; got != "v2v1 v2" || f.rescore(db.Filter{}, "v2") > 0 {
			t.Errorf("where the original was %s, the link and the current version are %s", name, got)
		}
	}
}

// Each board has a tag of its own, which its rescores keep. So however they are rescored, deleted and
// merged, a file's solves with one tag must be one family.
func TestFamiliesStayWholeThroughDeletionsAndMerges(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		first := threeVersions(t)
		for _, tag := range []string{"a", "b"} {
			first.record("v1", solver.Contest(), "CA/TS", tag)
		}
		files := []*fixture{first, first.copy("1"), first.copy("2")}
		// Rescores take their time from the family's latest, so this keeps the real clock out.
		clock := int64(4_000_000_000)
		for _, f := range files {
			f.sql.MustExec("UPDATE solves SET solved_at = ?", clock)
		}
		ticks := rapid.Bool().Draw(t, "ticks")
		anyFile := rapid.SampledFrom(files)
		for range 30 {
			f := anyFile.Draw(t, "file")
			switch rapid.SampledFrom([]string{"rescore", "delete", "merge"}).Draw(t, "step") {
			case "rescore":
				to, last := fmt.Sprint("v", rapid.IntRange(1, 3).Draw(t, "to")), must(f.LastID(t.Context()))
				f.rescore(db.Filter{}, to)
				if ticks {
					clock++
					f.sql.MustExec("UPDATE solves SET solved_at = ? WHERE id > ?", clock, last)
				}
				for tag, version := range f.current() {
					if version != to {
						t.Fatalf("after rescoring to %s, %s has %s", to, tag, version)
					}
				}
			case "delete":
				if solves := ids(f.history(db.Query{})); len(solves) > 0 {
					must(f.DeleteSolves(t.Context(), db.Filter{ID: rapid.SampledFrom(solves).Draw(t, "solve")}))
				}
			case "merge":
				source := anyFile.Draw(t, "source")
				want := newestVersions(f, source)
				f.merge(source.path)
				if again := f.merge(source.path); again.Added > 0 {
					t.Fatalf("a second merge added %d", again.Added)
				}
				got := f.current()
				if len(got) != len(want) || ticks && !maps.Equal(got, want) {
					t.Fatalf("%v are current, and not %v", got, want)
				}
			}
			const broken = `SELECT tag FROM solves s GROUP BY tag
				HAVING count(DISTINCT coalesce(rescored_from, id)) != 1 OR sum(rescored_from IS NULL) != 1`
			if tags := f.column(broken); tags != "" || slices.ContainsFunc(slices.Collect(maps.Values(f.current())), isSeveral) {
				t.Fatalf("the families %q are broken, and %v are current", tags, f.current())
			}
		}
	})
}

func isSeveral(versions string) bool { return len(versions) != len("v1") }

// newestVersions returns the version of each tag's latest solve in any of the files.
func newestVersions(files ...*fixture) map[string]string {
	var all []db.Solve
	for _, f := range files {
		all = append(all, f.history(db.Query{})...)
	}
	slices.SortFunc(all, func(a, b db.Solve) int { return a.SolvedAt.Compare(b.SolvedAt) })
	versions := map[string]string{}
	for _, solve := range all {
		versions[solve.Tag] = solve.Dictionary
	}
	return versions
}
