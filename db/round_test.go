package db_test

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/solver"
)

// player takes a name and then words.
func player(list string) db.Player {
	fields := strings.Fields(list)
	return db.Player{Name: fields[0], Words: fields[1:]}
}

// recordRound plays on the board CA/TS.
func (f *fixture) recordRound(tag string, lists ...string) db.Round {
	f.t.Helper()
	game := must(f.Game(f.t.Context(), "v1", solver.Boggle()))
	var players []db.Player
	for _, list := range lists {
		players = append(players, player(list))
	}
	options := db.RoundOptions{Tag: tag}
	round, err := game.RecordRound(f.t.Context(), must(game.ParseBoard("CA/TS")), players, options)
	check(f.t, err)
	return round
}

func TestRoundGivesVerdictsAndReasons(t *testing.T) {
	f := newFixture(t)
	f.importWords("", "AT CAT CATS ACT ACTS SCAT TACT DOG CAST")
	round := f.recordRound("",
		"bo cat Acts tact at", "ann CAT cats CATS act dog sat c4t", "cy")
	var players []string
	for _, p := range round.Players {
		players = append(players, fmt.Sprintf("{%s %d %d %v}", p.Name, p.Rank, p.Score, p.Words))
	}
	got := fmt.Sprint(players, round.Missed)
	want := "[{ann 1 2 [{ACT counted 1 } {C4T rejected 0 not a word: a word is 1 to 100 letters and nothing else} " +
		"{CAT cancelled 0 } " +
		"{CATS counted 1 } {DOG rejected 0 the letter D is missing from the board} " +
		"{SAT rejected 0 not in the dictionary}]} " +
		"{bo 2 1 [{ACTS counted 1 } {AT rejected 0 too short for these rules} {CAT cancelled 0 } " +
		"{TACT rejected 0 it would reuse a cell}]} {cy 3 0 []}] [{CAST 1} {SCAT 1}]"
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if stored := must(f.Round(t.Context(), round.Solve.ID)); !reflect.DeepEqual(stored, round) {
		t.Errorf("stored %+v\nof %+v", stored, round)
	}
}

func TestRoundsAgreeWithBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f, dictionary := newFixture(t), append(someWords.Draw(t, "dictionary"), "AB", "BA", "ABA")
		f.importWords("", strings.Join(dictionary, " "))
		for range 8 {
			rules, board := drawPlayRules(t), drawMarkedBoard(t)
			lists := rapid.SliceOfN(someWords, 1, 4).Draw(t, "lists")
			options := db.RoundOptions{NoCancel: rapid.Bool().Draw(t, "no cancelling")}

			var players []db.Player
			var want []string
			scores := map[string]int{}
			for i, list := range lists {
				name := fmt.Sprint("p", i)
				players = append(players, player(name+" "+strings.ToLower(strings.Join(list, " "))))
				others := slices.Concat(slices.Concat(lists[:i]...), slices.Concat(lists[i+1:]...))
				for _, word := range slices.Compact(slices.Sorted(slices.Values(list))) {
					points, found := bestPoints(board, rules, word)
					verdict := "counted"
					if !found || !slices.Contains(dictionary, word) {
						verdict, points = "rejected", 0
					} else if !options.NoCancel && slices.Contains(others, word) {
						verdict, points = "cancelled", 0
					}
					want = append(want, fmt.Sprintf("%s:%s:%s:%d", name, word, verdict, points))
					scores[name] += points
				}
			}

			game := must(f.Game(t.Context(), "v1", rules))
			round := must(game.RecordRound(t.Context(), board, players, options))
			got := f.column(`SELECT format('%s:%s:%s:%d', player, word, verdict, points)
				FROM player_words WHERE solve_id = ? ORDER BY player, word`, round.Solve.ID)
			if got != strings.Join(want, " ") {
				t.Fatalf("%v under %v:\n got %s\nwant %s", board, rules, got, want)
			}
			for _, p := range round.Players {
				rank := 1
				for _, score := range scores {
					if score > scores[p.Name] {
						rank++
					}
				}
				if p.Score != scores[p.Name] || p.Rank != rank {
					t.Fatalf("%v under %v: got %+v, want the scores %v", board, rules, p, scores)
				}
			}
		}
	})
}

func TestLeaderboardFollowsFiltersAndDeletion(t *testing.T) {
	f := newFixture(t)
	f.importWords("", "CAT CATS ACT ACTS SCAT")
	f.recordRound("mon", "ann cat act", "bo cats")
	f.recordRound("tue", "ann cat act", "bo cat cats acts scat")
	f.recordRound("tue", "cy cat")
	plain := f.record("v1", solver.Boggle(), "CA/TS", "tue")
	expect := func(filter db.Filter, want string) {
		t.Helper()
		if got := fmt.Sprint(must(f.Leaderboard(t.Context(), filter))); got != want {
			t.Errorf("%+v: got %s, want %s", filter, got, want)
		}
	}
	expect(db.Filter{}, "[{bo 2 1 4 3 4 boggle 2} {ann 2 1 3 2 3 boggle 1.5} {cy 1 0 1 1 1 boggle 1}]")
	expect(db.Filter{Tag: "mon", Word: "cat", MinScore: new(1)}, "[{ann 1 1 2 2 2 boggle 2} {bo 1 0 1 1 1 boggle 1}]")
	if _, err := f.Round(t.Context(), plain.ID); !errors.Is(err, db.ErrNoRound) {
		t.Errorf("a solve with no round: %v", err)
	}

	must(f.DeleteSolves(t.Context(), db.Filter{Tag: "mon"}))
	f.sql.MustExec("DELETE FROM solves WHERE id = 3")
	expect(db.Filter{}, "[{bo 1 1 3 3 3 boggle 3} {ann 1 0 1 1 1 boggle 1}]")
	if got := f.column("SELECT DISTINCT solve_id FROM player_words"); got != "2" {
		t.Errorf("the rounds left are %s", got)
	}
}

func TestVerifyFindsAChangedRound(t *testing.T) {
	for change, want := range map[string]string{
		"UPDATE round_words SET points = 5 WHERE word = 'ACT'": `"ACT" of "ann" is counted for 5`,
		"DELETE FROM round_words WHERE player = 'bo'":          `"CAT" of "ann" is cancelled`,
		"UPDATE round_players SET rank = 1":                    `"bo" has the score 0 and rank 1`,
		"DELETE FROM round_players":                            "foreign key",
	} {
		f := newFixture(t)
		f.tampered = true
		f.importWords("", "CAT ACT")
		f.recordRound("", "ann cat act", "bo cat")
		f.sql.MustExec(change)
		if got := f.problems(); !strings.Contains(got, want) {
			t.Errorf("after %s: %q", change, got)
		}
	}
}

func TestInvalidRoundRecordsNothing(t *testing.T) {
	f := newFixture(t)
	f.importWords("", "CAT")
	game := must(f.Game(t.Context(), "v1", solver.Boggle()))
	board := must(game.ParseBoard("CAT/"))
	for _, players := range [][]db.Player{
		nil,
		{{Name: " "}},
		{player("ann cat"), player("ann act")},
		{player("ann c\xffat")},
		{player("ann " + strings.Repeat("a", 1001))},
	} {
		_, err := game.RecordRound(t.Context(), board, players, db.RoundOptions{})
		if !errors.Is(err, db.ErrInvalidRound) {
			t.Errorf("%.60q: %v", players, err)
		}
	}
	if count := must(f.Count(t.Context(), db.Filter{})); count != 0 {
		t.Errorf("%d solves", count)
	}
}
