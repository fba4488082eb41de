package db_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/solver"
)

// A modelRound is an open round as plain maps. Its players are by key.
type modelRound struct {
	players map[string]*modelPlayer
	closed  bool
}

type modelPlayer struct {
	name     string
	points   map[string]int // -1 for a rejected word
	finished bool
}

func (m *modelRound) isTaken(name string) bool {
	for _, p := range m.players {
		if strings.EqualFold(p.name, name) {
			return true
		}
	}
	return false
}

func (m *modelRound) merge(source *modelRound) {
	m.closed = m.closed || source.closed
	keys := slices.SortedFunc(maps.Keys(source.players), func(a, b string) int {
		return strings.Compare(source.players[a].name, source.players[b].name)
	})
	for _, key := range keys {
		theirs := source.players[key]
		if m.players[key] == nil {
			name := theirs.name
			for n := 2; m.isTaken(name); n++ {
				name = fmt.Sprintf("%s (%d)", theirs.name, n)
			}
			m.players[key] = &modelPlayer{name: name, points: map[string]int{}}
		}
		ours := m.players[key]
		ours.finished = ours.finished || theirs.finished
		for word, points := range theirs.points {
			if had, has := ours.points[word]; !has || points > had {
				ours.points[word] = points
			}
		}
	}
}

func (m *modelRound) finders(word string) (count int) {
	for _, p := range m.players {
		if points, has := p.points[word]; has && points >= 0 {
			count++
		}
	}
	return count
}

// results returns the players by key, with no times and no reasons.
func (m *modelRound) results(cancel bool) map[string]db.PlayerResult {
	results := map[string]db.PlayerResult{}
	for key, p := range m.players {
		result := db.PlayerResult{Name: p.name, Finished: p.finished}
		for _, word := range slices.Sorted(maps.Keys(p.points)) {
			entry := db.PlayerWord{Word: word, Verdict: db.Counted, Points: p.points[word]}
			if entry.Points < 0 {
				entry.Verdict, entry.Points = db.Rejected, 0
			} else if cancel && m.closed && m.finders(word) > 1 {
				entry.Verdict, entry.Points = db.Cancelled, 0
			}
			result.Score, result.Words = result.Score+entry.Points, append(result.Words, entry)
		}
		results[key] = result
	}
	for key, result := range results {
		result.Rank = 1
		for _, other := range results {
			if other.Score > result.Score {
				result.Rank++
			}
		}
		results[key] = result
	}
	return results
}

func describe(p db.PlayerResult, withWords bool) string {
	text := fmt.Sprint(p.Rank, " ", p.Name, " ", p.Score, " ", p.Finished)
	for _, w := range p.Words {
		if withWords {
			text += fmt.Sprintf(" %s:%s:%d", w.Word, w.Verdict, w.Points)
		}
	}
	return text + "\n"
}

// A playedCopy is one copy of a file with an open round, and its model.
type playedCopy struct {
	*fixture
	modelRound
	opened db.RoundView
	rules  solver.Rules
}

// modelBoard's words are worth from 2 to over 1,024 points, which covers every range of scores.
const (
	modelBoard = "A{9W}B{9W}/A{3L}B{4W}/AC"
	modelWords = "AB BA AA ABA BAB ABAB CAB BAA CC DAB"
)

func expectError(t *rapid.T, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Fatalf("got the error %v, want %v", got, want)
	}
}

func (c *playedCopy) join(t *rapid.T, key string) {
	name := rapid.SampledFrom([]string{"ann", "Ann", "bo", "cy", "dee"}).Draw(t, "name")
	_, err := c.JoinRound(t.Context(), c.opened.Code, name, key)
	var want error
	switch p := c.players[key]; {
	case p != nil && !strings.EqualFold(p.name, name):
		want = db.ErrInvalidRound
	case p != nil:
	case c.closed:
		want = db.ErrRoundOver
	case c.isTaken(name):
		want = db.ErrNameTaken
	default:
		c.players[key] = &modelPlayer{name: name, points: map[string]int{}}
	}
	expectError(t, err, want)
}

func (c *playedCopy) submit(t *rapid.T, key string) {
	word := rapid.SampledFrom(strings.Fields(modelWords+" BB AC")).Draw(t, "word")
	paths := everyPath(c.opened.Board, c.rules, word)
	points, counts := bestPoints(c.opened.Board, c.rules, word)
	var path solver.Path
	if len(paths) > 0 && rapid.Bool().Draw(t, "dragged") {
		path = rapid.SampledFrom(paths).Draw(t, "path")
		points = pathPoints(c.opened.Board, c.rules, word, path)
	}
	if counts = counts && slices.Contains(strings.Fields(modelWords), word); !counts {
		points = -1
	}
	got, err := c.SubmitWord(t.Context(), c.opened.Code, key, strings.ToLower(word), path)
	p := c.players[key]
	if p == nil {
		expectError(t, err, db.ErrNoPlayer)
		return
	}
	had, repeat := p.points[word]
	if !repeat || points > had {
		if c.closed || p.finished {
			expectError(t, err, db.ErrRoundOver)
			return
		}
		p.points[word] = points
	}
	expectError(t, err, nil)
	left := c.opened.CommonCount
	for _, points := range p.points {
		left -= min(1, points+1)
	}
	for _, words := range got.Left {
		left -= words
	}
	if got.Points != max(0, points) || (got.Refusal == nil) != counts || got.Repeat != repeat ||
		got.Score != c.results(false)[key].Score || left != 0 {
		t.Fatalf("got %+v for %+v", got, p)
	}
}

func (c *playedCopy) finish(t *rapid.T, key string) {
	view, err := c.FinishRound(t.Context(), c.opened.Code, key)
	p := c.players[key]
	if p == nil {
		expectError(t, err, db.ErrNoPlayer)
		return
	}
	expectError(t, err, nil)
	p.finished = true
	found := len(view.Own.With(db.Counted)) + len(view.Own.With(db.Cancelled))
	if found+len(view.Missed) != view.WordCount || len(view.Finders) != view.WordCount {
		t.Fatalf("got %+v", view)
	}
	for word, finders := range view.Finders {
		if finders != c.finders(word) {
			t.Fatalf("%s has %d finders, want %d", word, finders, c.finders(word))
		}
	}
}

// compare holds each way of reading the round to the model.
func (c *playedCopy) compare(t *rapid.T) {
	results := c.results(c.opened.Cancel)
	ranked := slices.SortedFunc(maps.Values(results), func(a, b db.PlayerResult) int {
		return 2*(a.Rank-b.Rank) + strings.Compare(a.Name, b.Name)
	})
	same := func(what string, got, want []db.PlayerResult, withWords bool) {
		var gotText, wantText string
		for _, p := range got {
			gotText += describe(p, withWords)
		}
		for _, p := range want {
			wantText += describe(p, withWords)
		}
		if gotText != wantText {
			t.Fatalf("%s:\n%swant:\n%s", what, gotText, wantText)
		}
	}
	var paged []db.PlayerResult
	query := db.StandingsQuery{Code: c.opened.Code, Limit: rapid.IntRange(1, 3).Draw(t, "limit")}
	var view db.RoundView
	for more := true; more; more = view.Next != "" {
		view = must(c.Standings(t.Context(), query))
		paged, query.After = append(paged, view.Players...), view.Next
	}
	same("the standings", paged, ranked, false)
	if view.PlayerCount != len(ranked) || view.Closed != c.closed {
		t.Fatalf("got %+v", view)
	}
	same("the round", must(c.Round(t.Context(), view.SolveID)).Players, ranked, true)
	var want []string
	for key, result := range results {
		view := must(c.Standings(t.Context(), db.StandingsQuery{Code: c.opened.Code, Key: key}))
		same("the player's own result", []db.PlayerResult{*view.Own}, []db.PlayerResult{result}, true)
		if !result.Finished && (view.Missed != nil || view.Finders != nil) {
			t.Fatalf("words are given away: %+v", view)
		}
		won := result.Rank == 1 && len(results) > 1
		want = append(want, fmt.Sprint(result.Name, result.Score, len(result.With(db.Counted)), won))
	}
	var got []string
	for _, s := range must(c.Leaderboard(t.Context(), db.Filter{})) {
		got = append(got, fmt.Sprint(s.Player, s.Score, s.Words, s.Wins == 1))
	}
	slices.Sort(got)
	if slices.Sort(want); !slices.Equal(got, want) {
		t.Fatalf("the leaderboard is %q, want %q", got, want)
	}
}

// The round reaches the second file by a merge, under another ID. Both files must then verify.
func TestOpenRoundsAgreeWithModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		first, second := newFixture(t), newFixture(t)
		first.importWords("", modelWords)
		second.importWords("other", "AB")
		second.record("v1", solver.Boggle(), "AB/", "")
		rules := must(solver.ParseRules(rapid.SampledFrom([]string{"ruzzle", "wordhunt"}).Draw(t, "rules")))
		game := must(first.Game(t.Context(), "v1", rules))
		options := db.OpenRoundOptions{Cancel: rapid.Bool().Draw(t, "cancel")}
		opened := must(game.OpenRound(t.Context(), must(game.ParseBoard(modelBoard)), options))
		second.merge(first.path)
		var copies []*playedCopy
		for _, f := range []*fixture{first, second} {
			copies = append(copies,
				&playedCopy{f, modelRound{players: map[string]*modelPlayer{}}, opened, rules})
		}
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		for step := range 70 {
			i, key := random.IntN(2), fmt.Sprint("key", random.IntN(5))
			switch c, action := copies[i], random.IntN(40); {
			case step < 8 || action < 5:
				c.join(t, key)
			case action < 8:
				c.fixture.merge(copies[1-i].path)
				c.modelRound.merge(&copies[1-i].modelRound)
				c.compare(t)
			case step > 40 && action < 11:
				c.finish(t, key)
			case step > 50 && action < 13:
				must(c.CloseRound(t.Context(), opened.Code))
				c.closed = true
			default:
				c.submit(t, key)
			}
		}
		for _, c := range copies {
			c.compare(t)
		}
	})
}

// openRound opens one on the board CA/TS, and has each list played by a player whose key is the name.
func (f *fixture) openRound(ref string, options db.OpenRoundOptions, lists ...string) string {
	f.t.Helper()
	ctx := f.t.Context()
	game := must(f.Game(ctx, ref, solver.Boggle()))
	code := must(game.OpenRound(ctx, must(game.ParseBoard("CA/TS")), options)).Code
	for _, list := range lists {
		p := player(list)
		must(f.JoinRound(ctx, code, p.Name, p.Name))
		for _, word := range p.Words {
			must(f.SubmitWord(ctx, code, p.Name, word, nil))
		}
	}
	return code
}

func TestOpenRoundClosesOnTimeWithNoWrite(t *testing.T) {
	f, ctx := newFixture(t), t.Context()
	f.importWords("", "ACT CAT CATS")
	options := db.OpenRoundOptions{Cancel: true, ClosesAt: time.Now().Add(time.Hour)}
	code := f.openRound("v1", options, "ann cat act", "bo cat")
	const verdicts = "SELECT verdict FROM player_words ORDER BY player, word"
	if got := f.column(verdicts); got != "counted counted counted" {
		t.Errorf("before the close: %s", got)
	}
	f.sql.MustExec("UPDATE open_rounds SET closes_at = closes_at - 3600001") // an hour passes
	_, wordErr := f.SubmitWord(ctx, code, "bo", "cats", nil)
	_, joinErr := f.JoinRound(ctx, code, "cy", "")
	if !errors.Is(wordErr, db.ErrRoundOver) || !errors.Is(joinErr, db.ErrRoundOver) {
		t.Errorf("after the close: %v, %v", wordErr, joinErr)
	}
	view := must(f.Standings(ctx, db.StandingsQuery{Code: code}))
	if got := f.column(verdicts); got != "counted cancelled cancelled" || !view.Closed ||
		view.Players[0].Score != 1 || must(f.Leaderboard(ctx, db.Filter{}))[1].Score != 0 {
		t.Errorf("after the close: %s in %+v", got, view)
	}
}

func TestOpenRoundKeepsItsVersionAndCommonWords(t *testing.T) {
	f, ctx := newFixture(t), t.Context()
	f.importWords("all", "AT ACT CAT CATS")
	f.importWords("easy", "AT CAT CATS")
	game := must(f.Game(ctx, "all", solver.Contest()))
	opened := must(game.OpenRound(ctx, must(game.ParseBoard("CA/TS")), db.OpenRoundOptions{Common: "easy"}))
	f.importWords("all", "SCAT")
	f.importWords("easy", "ACT")

	later := openFixture(t, f.path)
	key := must(later.JoinRound(ctx, opened.Code, "ann", ""))
	if got := must(later.SubmitWord(ctx, opened.Code, key, "scat", nil)); got.Refusal == nil {
		t.Errorf("a word of a later version counts: %+v", got)
	}
	// ACT is a bonus, and AT is worth no points, so neither is to find.
	got := must(later.SubmitWord(ctx, opened.Code, key, "act", nil))
	if got.Score != 1 || opened.CommonCount != 2 || !reflect.DeepEqual(got.Left, map[int]int{3: 1, 4: 1}) {
		t.Errorf("got %+v in %+v", got, opened)
	}
	if strings.Contains(f.column("SELECT hex(key_hash) || key_hash FROM round_players"), key) {
		t.Error("the file has the key")
	}
}

func TestConcurrentCallsOpenJoinAndCountOnce(t *testing.T) {
	f := newFixture(t)
	f.importWords("", "ACT CAT CATS")
	stores := []*fixture{f, openFixture(t, f.path)}
	var playing sync.WaitGroup
	for i := range 16 {
		playing.Go(func() {
			stores[i%2].openRound("v1", db.OpenRoundOptions{Name: "today"}, "ann cat cats sat")
		})
	}
	playing.Wait()
	got := f.column("SELECT count(*) FROM history UNION ALL SELECT count(*) FROM player_words")
	view := must(f.Standings(t.Context(), db.StandingsQuery{Name: "today"}))
	if got != "1 3" || view.PlayerCount != 1 || view.Players[0].Score != 2 {
		t.Errorf("got %s solves and words, and %+v", got, view)
	}
}

// Words that wait behind another writer are stored together, and each still gets its own answer.
func TestWordsThatShareAWrite(t *testing.T) {
	f, ctx := newFixture(t), t.Context()
	f.importWords("", "ACT CAT CATS")
	open := f.openRound("v1", db.OpenRoundOptions{}, "ann", "bo")
	closed := f.openRound("v1", db.OpenRoundOptions{}, "ann")
	must(f.CloseRound(ctx, closed))
	lock := f.sql.MustBegin()
	lock.MustExec("UPDATE open_rounds SET seconds = 0")

	var playing sync.WaitGroup
	for _, c := range []struct {
		code, key, word string
		want            error
	}{
		{open, "ann", "cat", nil}, {open, "ann", "cat", nil}, {open, "ann", "cats", nil},
		{open, "bo", "cat", nil}, {open, "cy", "cat", db.ErrNoPlayer},
		{closed, "ann", "cat", db.ErrRoundOver},
	} {
		playing.Go(func() {
			if _, err := f.SubmitWord(ctx, c.code, c.key, c.word, nil); !errors.Is(err, c.want) {
				t.Errorf("%+v: %v", c, err)
			}
		})
	}
	impatient, cancel := context.WithTimeout(ctx, 200*time.Millisecond)
	defer cancel()
	if _, err := f.SubmitWord(impatient, open, "bo", "act", nil); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("behind the lock: %v", err)
	}
	check(t, lock.Rollback())
	playing.Wait()
	if got := f.column("SELECT player || word FROM player_words ORDER BY 1"); got != "annCAT annCATS boCAT" {
		t.Errorf("stored %s", got)
	}
}

func TestNameKeepsItsRoundThroughAMerge(t *testing.T) {
	here, there, today := newFixture(t), newFixture(t), db.OpenRoundOptions{Name: "today"}
	here.importWords("", "CAT")
	there.importWords("", "CAT")
	ours, theirs := here.openRound("v1", today), there.openRound("v1", today, "bo cat")
	if merged := here.merge(there.path); merged.Added != 1 || merged.RoundWords != 1 {
		t.Errorf("merged %+v", merged)
	}
	kept := must(here.Standings(t.Context(), db.StandingsQuery{Code: theirs}))
	if again := here.openRound("v1", today); again != ours || kept.PlayerCount != 1 {
		t.Errorf("the name gives %s, not %s; the other round is %+v", again, ours, kept)
	}
}

func TestTakenNames(t *testing.T) {
	f := newFixture(t)
	f.importWords("", "CAT")
	code := f.openRound("v1", db.OpenRoundOptions{}, "Zoë", "Straße", "Işık", "İpek", "ΟΔΟΣ")
	for _, name := range []string{" ZOE\u0308", "zo\u200bë", "STRASSE", "IŞIK", "ipek", "οδος", "Ｚｏë"} {
		if _, err := f.JoinRound(t.Context(), code, name, ""); !errors.Is(err, db.ErrNameTaken) {
			t.Errorf("%q: %v", name, err)
		}
	}
	for _, name := range []string{"", "\u200b", "a\nb", "a\xff", strings.Repeat("a", 101)} {
		if _, err := f.JoinRound(t.Context(), code, name, ""); !errors.Is(err, db.ErrInvalidRound) {
			t.Errorf("%q: %v", name, err)
		}
	}
}

func TestOpenRoundLimits(t *testing.T) {
	f, ctx := newFixture(t), t.Context()
	f.tampered = true
	f.importWords("", "ACT CAT")
	code := f.openRound("v1", db.OpenRoundOptions{}, "ann")
	f.sql.MustExec("UPDATE round_players SET rejected = 199, counted = 4999")
	for _, c := range []struct {
		word string
		kept bool
	}{{strings.Repeat("z", 101), false}, {"zz", true}, {"zzz", false}, {"zz", true}, {"cat", true}} {
		if got := must(f.SubmitWord(ctx, code, "ann", c.word, nil)); got.Kept != c.kept {
			t.Errorf("%s: %+v", c.word, got)
		}
	}
	if got := f.column("SELECT word FROM player_words"); got != "CAT ZZ" {
		t.Errorf("the words kept are %s", got)
	}
	f.sql.MustExec("UPDATE round_scores SET players = 200000 WHERE shift = 63")
	_, wordErr := f.SubmitWord(ctx, code, "ann", "act", nil)
	_, joinErr := f.JoinRound(ctx, code, "bo", "")
	if !errors.Is(wordErr, db.ErrInvalidRound) || !errors.Is(joinErr, db.ErrInvalidRound) {
		t.Errorf("past the limits: %v, %v", wordErr, joinErr)
	}
}

func TestOpenRoundIsDeletedWhole(t *testing.T) {
	f := newFixture(t)
	f.importWords("", "CAT")
	code := f.openRound("v1", db.OpenRoundOptions{}, "ann cat")
	f.sql.MustExec("DELETE FROM solves")
	for _, table := range []string{"open_rounds", "round_players", "round_words", "round_finders", "round_scores"} {
		if rows := f.column("SELECT count(*) FROM " + table); rows != "0" {
			t.Errorf("%s has %s rows", table, rows)
		}
	}
	if _, err := f.SubmitWord(t.Context(), code, "ann", "cat", nil); !errors.Is(err, db.ErrNoRound) {
		t.Errorf("playing on: %v", err)
	}
}

func TestVerifyFindsAChangedOpenRound(t *testing.T) {
	for change, want := range map[string]string{
		"UPDATE round_words SET points = 5 WHERE word = 'ACT'":        `"ACT" of "ann" is counted for 5`,
		"UPDATE round_words SET path = '[[1,1]]' WHERE player = 'bo'": `a replay has it rejected`,
		"DELETE FROM round_words WHERE player = 'bo'":                 `"bo" has the score 1`,
		"UPDATE round_players SET found = x'ff'":                      `the row of "ann"`,
		"UPDATE round_finders SET finder = 'bo'":                      "round_finders",
		"DELETE FROM round_scores WHERE shift = 0":                    "round_scores",
		`UPDATE open_rounds SET common = '["DOG"]'`:                   `"DOG" is not on the board`,
	} {
		f := newFixture(t)
		f.tampered = true
		f.importWords("", "CAT ACT")
		f.openRound("v1", db.OpenRoundOptions{}, "ann cat act", "bo cat")
		f.sql.MustExec(change)
		if got := f.problems(); !strings.Contains(got, want) {
			t.Errorf("after %s: %q", change, got)
		}
	}
}

func TestSuggestionsComeFromBothKindsOfRound(t *testing.T) {
	f := newFixture(t)
	f.importWords("house", "CAT DOG")
	f.recordRound("", "ann sat scat dog zzz at", "bo sat cast")
	must(f.Edit(t.Context(), "house", db.Edit{Add: entries("CAST")}))
	f.openRound("house", db.OpenRoundOptions{}, "ann sat tact", "cy sat acts c4t")
	f.importWords("other", "CAT")
	f.openRound("other", db.OpenRoundOptions{}, "dee tas")
	if got := fmt.Sprint(must(f.Suggestions(t.Context(), "house"))); got != "[{SAT 3} {ACTS 1} {SCAT 1}]" {
		t.Errorf("got %s", got)
	}
}
