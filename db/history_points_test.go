package db_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/solver"
)

// Under ruzzle, CAT is worth (4+1+1)*3 by the lower A and 4+2+1 by the upper.
const bonusBoard = "CA{2L}/A{3W}T"

func (f *fixture) recordBonusBoard(rules solver.Rules) db.Solve {
	game := must(f.Game(f.t.Context(), "v1", rules))
	return must(game.Record(f.t.Context(), must(solver.ParseBoard(bonusBoard)), ""))
}

const wordsWithPoints = "SELECT word || ':' || points FROM found_words WHERE solve_id = ?"

func TestHistoryKeepsEachWordsPoints(t *testing.T) {
	f := newFixture(t)
	f.importWords("", "AT CAT")
	recorded := f.recordBonusBoard(solver.Ruzzle())
	if got := f.column(wordsWithPoints, recorded.ID); got != "AT:6 CAT:18" || recorded.Score != 24 {
		t.Errorf("found_words has %s, and the score is %d", got, recorded.Score)
	}
	if stored := must(f.SolveByID(t.Context(), recorded.ID)); !reflect.DeepEqual(stored, recorded) {
		t.Errorf("recorded %+v, but stored %+v", recorded, stored)
	}
	byLength := f.recordBonusBoard(solver.Contest())
	if got := f.column(wordsWithPoints, byLength.ID); got != "AT:0 CAT:1" {
		t.Errorf("scored by length: %s", got)
	}
	if got := f.column("SELECT solve_id FROM word_points"); got != "1" {
		t.Errorf("the solves with stored points are %s", got)
	}

	f.tampered = true
	f.sql.MustExec(`UPDATE word_points SET points = '{"AT":7,"CAT":17}'`)
	if got := f.problems(); !strings.Contains(got, "solve 1: its words' points") {
		t.Errorf("verify found %q", got)
	}
}

func TestStreamGivesPointsAndPaths(t *testing.T) {
	f := newFixture(t)
	f.importWords("", "AT CAT")
	game := must(f.Game(t.Context(), "v1", solver.Ruzzle()))
	boards := []solver.Board{must(solver.ParseBoard("XX/")), must(solver.ParseBoard(bonusBoard))}
	var last string
	source := db.FeedSlice(slices.Repeat(boards, 700))
	options := db.StreamOptions{Record: true, Paths: true}
	check(t, game.SolveAll(t.Context(), source, options, func(solves []db.Solve) error {
		last = fmt.Sprint(solves[len(solves)-1].Result)
		return nil
	}))
	if want := "{24 CAT 2 [AT CAT] [6 18] [[{1 0} {1 1}] [{0 0} {1 0} {1 1}]]}"; last != want {
		t.Errorf("got %s, want %s", last, want)
	}
}

func TestRescoreImpactAndSearchFollowBonuses(t *testing.T) {
	f := newFixture(t)
	f.importWords("", "AT CAT")
	f.importWords("", "AT TACA")
	f.recordBonusBoard(solver.Ruzzle())
	if impact := must(f.Impact(t.Context(), "v1", "v2", nil)); impact.ScoreChange.Int64() != 8*3-18 {
		t.Errorf("the impact is %+v", impact)
	}
	check(t, f.Rescore(t.Context(), db.Filter{}, "v2", nil))
	if got := f.column(wordsWithPoints, 2); got != "AT:6 TACA:24" {
		t.Errorf("rescored as %s", got)
	}
	for board, want := range map[string]bool{
		"A{2L}C/TA{3W}": true, "A{3W}C/TA{3L}": false, "CA/AT": false,
	} {
		if got := must(f.Seen(t.Context(), must(solver.ParseBoard(board)))); got != want {
			t.Errorf("%s has been seen: %t", board, got)
		}
	}
}
