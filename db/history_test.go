package db_test

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/solver"
)

func drawList(t *rapid.T) []string {
	letters := rapid.SampledFrom([]string{"A", "B", "E", "É", "Q", "U", "QU", "B\u0301"})
	join := func(letters []string) string { return strings.Join(letters, "") }
	return rapid.SliceOfN(rapid.Map(rapid.SliceOfN(letters, 1, 4), join), 15, 30).Draw(t, "words")
}

// fillHistory records random boards with v1, under several rules, and returns them newest first.
func fillHistory(t *rapid.T, f *fixture) []db.Solve {
	tiles := rapid.SampledFrom(strings.Fields("A B E É Q Q U QU BA B\u0301 . X ?"))
	const allRules = "contest boggle,min-length=2 algospot,q=either wordhunt,moves=4"
	for rules := range strings.FieldsSeq(allRules) {
		var boards []solver.Board
		for range 8 {
			cols := rapid.IntRange(1, 3).Draw(t, "cols")
			drawn := rapid.SliceOfN(tiles, 2*cols, 2*cols).Draw(t, "tiles")
			boards = append(boards, must(solver.NewBoard(cols, drawn)))
		}
		game := must(f.Game(t.Context(), "v1", must(solver.ParseRules(rules))))
		options := db.StreamOptions{Record: true, Tag: rules[:1]}
		check(t, game.SolveAll(t.Context(), db.FeedSlice(boards), options, nil))
	}
	return f.history(db.Query{Words: true})
}

// The index of fingerprints must never hide a solve that a plain scan would find.
func TestWordAndBoardFiltersMatchAScan(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := newFixture(t)
		f.importWords("", strings.Join(drawList(t), " "))
		all := fillHistory(t, f)
		expect := func(filter db.Filter, chosen func(db.Solve) bool) {
			isLeftOut := func(s db.Solve) bool { return !chosen(s) }
			want := slices.DeleteFunc(slices.Clone(all), isLeftOut)
			if got := f.history(db.Query{Filter: filter}); !slices.Equal(ids(got), ids(want)) {
				t.Fatalf("%+v: got %v, want %v", filter, ids(got), ids(want))
			}
		}
		for _, word := range must(f.Words(t.Context(), "v1")) {
			expect(db.Filter{Word: strings.ToLower(word)}, func(s db.Solve) bool {
				return slices.Contains(s.Words, word)
			})
		}
		for _, solve := range all[:12] {
			image := rapid.SampledFrom(solve.Board.Symmetries()).Draw(t, "image")
			played := func(s db.Solve) solver.Board {
				return must(solver.ParseRules(s.Rules)).Played(image)
			}
			expect(db.Filter{Board: image.String()}, func(s db.Solve) bool {
				return s.Board == played(s)
			})
			expect(db.Filter{Board: image.String(), Symmetric: true}, func(s db.Solve) bool {
				return slices.Contains(s.Board.Symmetries(), played(s))
			})
			if !must(f.Seen(t.Context(), image)) {
				t.Fatalf("%v has not been seen", image)
			}
		}
		got := f.column("SELECT sum(points) FROM found_words GROUP BY solve_id")
		want := f.column("SELECT score FROM history WHERE word_count > 0 ORDER BY id")
		if got != want {
			t.Fatalf("found_words adds up to %s, but the scores are %s", got, want)
		}
	})
}

// Impact and Rescore take different roads to the same answer.
func TestImpactForetellsRescore(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := newFixture(t)
		f.importWords("", strings.Join(drawList(t), " "))
		spelling := importer.Spelling{FoldAccents: rapid.Bool().Draw(t, "fold")}
		options := importer.ListOptions{Spelling: spelling}
		f.importText("new", strings.Join(drawList(t), "\n"), options)
		fillHistory(t, f)
		foretold, biggest := map[int64]db.Change{}, 1<<30
		var listed []db.Change
		impact := must(f.Impact(t.Context(), "v1", "v2", func(c db.Change) error {
			listed = append(listed, c)
			size := max(c.NewScore-c.OldScore, c.OldScore-c.NewScore)
			foretold[c.ID] = c
			if size > biggest {
				t.Fatalf("a change of %d follows one of %d", size, biggest)
			}
			biggest = size
			return nil
		}))
		var relisted []db.Change
		for change, err := range must(f.ChangesWithNoRoom(t.Context(), impact.From, impact.To)) {
			relisted = append(relisted, must(change, err))
		}
		if !reflect.DeepEqual(listed, relisted) {
			t.Fatalf("with no room to hold them, the changes are\n%+v\nand not\n%+v",
				relisted, listed)
		}
		check(t, f.Rescore(t.Context(), db.Filter{}, "v2", nil))
		rescored := f.history(db.Query{Filter: db.Filter{Dictionary: "v2"}, Words: true})
		if len(rescored) != impact.Solves || impact.Changed != len(foretold) {
			t.Fatalf("%d rescored and %d changes, but the summary is %+v",
				len(rescored), len(foretold), impact)
		}
		for _, after := range rescored {
			before := must(f.SolveByID(t.Context(), after.RescoredFrom))
			want := db.Change{
				ID: before.ID, Board: before.Board, Rules: after.Rules,
				OldScore: before.Score, NewScore: after.Score,
				OldLongest: before.Longest, NewLongest: after.Longest,
				Gained: missingFrom(before.Words, after.Words),
				Lost:   missingFrom(after.Words, before.Words),
				Tag:    before.Tag,
			}
			if slices.Equal(before.Words, after.Words) {
				want = db.Change{}
			}
			if got := foretold[before.ID]; !reflect.DeepEqual(got, want) {
				t.Fatalf("\n got %+v\nwant %+v", got, want)
			}
		}
	})
}

func missingFrom(have, want []string) []string {
	return slices.DeleteFunc(slices.Clone(want), func(word string) bool {
		return slices.Contains(have, word)
	})
}

func TestRescoreAddsASolveUnlessItsVersionIsCurrent(t *testing.T) {
	f := newFixture(t)
	for _, words := range []string{"CAT", "ACT", "AT"} {
		f.importWords("", words)
	}
	f.record("v1", solver.Boggle(), "CA/TS", "kept")
	for _, to := range []string{"v2", "v2", "v3", "v3", "v1", "v2"} {
		check(t, f.Rescore(t.Context(), db.Filter{}, to, nil))
	}
	const story = `SELECT format('%d:%s<%d,%s,%s', id, dictionary, rescored_from, rules, tag)
		FROM history`
	const want = "1:v1<0,boggle,kept 2:v2<1,boggle,kept 3:v3<1,boggle,kept 4:v1<1,boggle,kept 5:v2<1,boggle,kept"
	if got := f.column(story); got != want {
		t.Error(got)
	}
	must(f.DeleteSolves(t.Context(), db.Filter{Dictionary: "v1"}))
	check(t, f.Rescore(t.Context(), db.Filter{}, "v2", nil))
	if got := f.column("SELECT id FROM solves ORDER BY id"); got != "2 3 5" {
		t.Errorf("after deleting the original: %s", got)
	}
}

// smallHistory has the scores 1, 3, 0, 5 and 100.
func smallHistory(t *testing.T) *fixture {
	f := newFixture(t)
	f.importWords("pets", "CAT CATS ACT AT")
	f.importWords("pets", "CAT ACTRESS")
	f.record("v1", solver.Contest(), "CAT/", "a")
	f.record("v1", solver.Contest(), "CA/TS", "b")
	f.record("v1", solver.Contest(), "XX/", "")
	f.record("v2", solver.Contest(), "ACTRESS/", "a")
	f.record("v1", must(solver.ParseRules("wordhunt")), "TAC/", "")
	f.sql.MustExec("UPDATE solves SET solved_at = id * 100")
	return f
}

func TestQueries(t *testing.T) {
	f := smallHistory(t)
	for _, c := range []struct {
		query db.Query
		want  string
	}{
		{db.Query{}, "[5 4 3 2 1]"},
		{db.Query{Reverse: true, Limit: 2}, "[1 2]"},
		{db.Query{Order: db.ByScore}, "[5 4 2 1 3]"},
		{db.Query{Order: db.ByWords}, "[2 1 5 4 3]"},
		{db.Query{Order: db.ByLongest, Reverse: true}, "[3 1 5 2 4]"},
		{db.Query{Filter: db.Filter{Dictionary: "pets", Tag: "a"}}, "[4 1]"},
		{db.Query{Filter: db.Filter{Dictionary: "v2"}}, "[4]"},
		{db.Query{Filter: db.Filter{Dictionary: "english"}}, "[]"},
		{db.Query{Filter: db.Filter{Rules: "WordHunt,min-length=3"}}, "[5]"},
		{db.Query{Filter: db.Filter{MinScore: new(1), MaxScore: new(3)}}, "[2 1]"},
		{db.Query{Filter: db.Filter{MaxScore: new(0)}}, "[3]"},
		{db.Query{Filter: db.Filter{Since: time.Unix(200, 0), Until: time.Unix(400, 0)}}, "[4 3 2]"},
		{db.Query{Filter: db.Filter{Word: "act"}}, "[2]"},
		{db.Query{Filter: db.Filter{MaxID: 2}}, "[2 1]"},
	} {
		if got := fmt.Sprint(ids(f.history(c.query))); got != c.want {
			t.Errorf("%+v: got %s, want %s", c.query, got, c.want)
		}
	}
	_, err := f.Count(t.Context(), db.Filter{Dictionary: "pest"})
	if !errors.Is(err, db.ErrNoDictionary) {
		t.Errorf("a mistyped dictionary: %v", err)
	}
}

func TestStatsAndWordCounts(t *testing.T) {
	f := smallHistory(t)
	f.record("v1", solver.Contest(), "AC/ST", "")
	stats := must(f.Stats(t.Context(), db.Filter{}, db.Grouping{}))
	var got []string
	for _, g := range stats.Groups {
		got = append(got, fmt.Sprintln(g.Dictionary, g.Rules, g.Solves,
			g.MeanScore, g.MedianScore, g.MeanWords, g.Best.ID, g.Longest))
	}
	const want = "v1 contest 4 1.75 2 2.5 2 CATS\n" +
		"v1 wordhunt 1 100 100 1 5 CAT\n" +
		"v2 contest 1 5 5 1 4 ACTRESS\n"
	if strings.Join(got, "") != want {
		t.Errorf("groups: %q", got)
	}
	first, last := db.Bin{From: 0, To: 9, Solves: 5}, db.Bin{From: 100, To: 109, Solves: 1}
	if bins := stats.Histogram; len(bins) != 11 || bins[0] != first || bins[10] != last {
		t.Errorf("histogram: %v", bins)
	}
	counts := must(f.WordCounts(t.Context(), db.Filter{}))
	if got := fmt.Sprint(counts); got != "[{CAT 4} {AT 3} {ACT 2} {CATS 2} {ACTRESS 1}]" {
		t.Errorf("word counts: %s", got)
	}
}

func TestDeletedIDsAreNotReused(t *testing.T) {
	f := smallHistory(t)
	if deleted := must(f.DeleteSolves(t.Context(), db.Filter{Word: "cat"})); deleted != 3 {
		t.Errorf("deleted %d", deleted)
	}
	f.record("v1", solver.Contest(), "AT/", "")
	if got := fmt.Sprint(ids(f.history(db.Query{}))); got != "[6 4 3]" {
		t.Error(got)
	}
}

func TestVerifyNamesWhatDiffers(t *testing.T) {
	for tampering, want := range map[string]string{
		"UPDATE solves SET score = 9 WHERE id = 2":              "solve 2: score is 9, but a replay gives 3",
		`UPDATE solves SET words = '["AT","DOG"]' WHERE id = 1`: "solve 1: words differ: missing [CAT], extra [DOG]",
		"UPDATE solves SET longest_word = NULL WHERE id = 4":    `solve 4: longest_word is "", but a replay gives "ACTRESS"`,
		"UPDATE solves SET board = 'A/BC' WHERE id = 3":         "solve 3: cannot be replayed: row 2",
		"UPDATE solves SET dictionary_id = 9 WHERE id = 3":      "file: foreign key: 1 rows of solves point to nothing in dictionaries, first row 3",

		"DROP TRIGGER entries_not_updated; UPDATE entries SET word = 'ZOO' WHERE word = 'ACTRESS'": "dictionary v2: has 2 words with the hash",
		"DROP TRIGGER rule_sets_not_updated; UPDATE rule_sets SET moves = 4 WHERE id = 2":          "rules wordhunt: ",
		"DROP TRIGGER rule_points_not_deleted; DELETE FROM rule_points WHERE rule_set_id = 2":      "rules wordhunt: ",
	} {
		f := smallHistory(t)
		f.tampered = true
		f.sql.MustExec(tampering)
		if got := f.problems(); !strings.HasPrefix(got, want) {
			t.Errorf("%s:\n got %s\nwant %s", tampering, got, want)
		}
	}
}

func TestRescoresStayOneFamilyWithoutTheirOriginal(t *testing.T) {
	f := newFixture(t)
	for _, words := range []string{"CAT", "ACT", "AT"} {
		f.importWords("", words)
	}
	f.record("v1", solver.Contest(), "CAT/", "")
	for _, to := range []string{"v2", "v3"} {
		check(t, f.Rescore(t.Context(), db.Filter{}, to, nil))
	}
	must(f.DeleteSolves(t.Context(), db.Filter{Dictionary: "v1"}))
	for _, to := range []string{"v3", "v2"} {
		check(t, f.Rescore(t.Context(), db.Filter{}, to, nil))
	}
	const links = "SELECT id || '<' || coalesce(rescored_from, '') FROM solves ORDER BY id"
	if got := f.column(links); got != "2< 3<2 4<2" {
		t.Errorf("the solves and their originals are %s", got)
	}
}
