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
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/solver"
)

func TestCheckAndTraceAgree(t *testing.T) {
	f := newFixture(t)
	f.importWords("", "A AT CAT DOG TACT")
	game := must(f.Game(t.Context(), "v1", solver.Ruzzle()))
	solve := f.recordBonusBoard(solver.Ruzzle())
	for _, word := range []string{"cat", "a", "act", "dog", "zzz", "tact", "c4t", ""} {
		checked, checkErr := game.Check(t.Context(), solve.Board, word)
		traced, traceErr := f.Trace(t.Context(), solve, word)
		if !reflect.DeepEqual(checked, traced) || !reflect.DeepEqual(checkErr, traceErr) {
			t.Errorf("%q: checked %v, %v; traced %v, %v", word, checked, checkErr, traced, traceErr)
		}
		if word == "cat" && checked.Points != 18 {
			t.Errorf("CAT is worth %d", checked.Points)
		}
	}
}

func TestRefusalHasWordReasonAndPath(t *testing.T) {
	f := newFixture(t)
	f.importWords("", "AT SLATE TIGER")
	game := must(f.Game(t.Context(), "v1", solver.Boggle()))
	board := must(game.ParseBoard("PERS/LATG/SINE/TERS"))
	if play := must(game.Check(t.Context(), board, " slate\u00a0")); play.Word != "SLATE" {
		t.Errorf("with spaces around it: %v", play)
	}
	for typed, want := range map[string]db.Refusal{
		"sline": {Word: "SLINE", Reason: solver.NotInDictionary, HasPath: true},
		"zzzq":  {Word: "ZZZQ", Reason: solver.NotInDictionary},
		"a1":    {Word: "A1", Reason: solver.NotAWord},
		"at":    {Word: "AT", Reason: solver.TooShort, HasPath: true},
		"tiger": {Word: "TIGER", Reason: solver.BrokenPath},
	} {
		_, err := game.Check(t.Context(), board, typed+" ")
		got, ok := errors.AsType[*db.Refusal](err)
		if !ok || got.Word != want.Word || got.Reason != want.Reason || got.HasPath != want.HasPath {
			t.Fatalf("%q: got %#v", typed, err)
		}
		noPath, isNoPath := errors.AsType[*solver.NoPathError](err)
		if errors.Is(err, db.ErrNotAWord) != (want.Reason == solver.NotAWord) ||
			errors.Is(err, db.ErrNotInDictionary) != (want.Reason == solver.NotInDictionary) ||
			(isNoPath && noPath.Reason == want.Reason) != (typed == "at" || typed == "tiger") {
			t.Errorf("%q matches the wrong errors: %#v", typed, err)
		}
		players := []db.Player{{Name: "ann", Words: []string{typed}}}
		round := must(game.ScoreRound(t.Context(), board, players, db.RoundOptions{}))
		if word := round.Players[0].Words[0]; word.Word != got.Word || word.Reason != got.Unwrap().Error() {
			t.Errorf("%q: a round says %v, and Check %q", typed, word, got)
		}
	}
	_, withDictionary := game.Check(t.Context(), board, "a1")
	_, without := must(db.NewChecker(board, solver.Boggle(), importer.Spelling{}, nil))(t.Context(), "a1")
	if !reflect.DeepEqual(withDictionary, without) {
		t.Errorf("a1 is %q with a dictionary, and %q without", withDictionary, without)
	}
}

func TestSolveSpellsTheBoardAndRecordKeepsPaths(t *testing.T) {
	f := newFixture(t)
	f.importText("", "bär\n", importer.ListOptions{Spelling: importer.Spelling{Map: "de"}})
	game, board := must(f.Game(t.Context(), "v1", solver.Boggle())), must(solver.ParseBoard("BÄ/RX"))
	solve := must(game.Solve(t.Context(), board, db.WithPaths))
	if got := fmt.Sprint(solve.ID, solve.Words, solve.Paths); got != "0 [BAER] [[{0 0} {0 1} {1 0}]]" {
		t.Errorf("got %s", got)
	}
	recorded := must(game.Record(t.Context(), board, "", db.WithPaths))
	if recorded.ID != 1 || !reflect.DeepEqual(recorded.Result, solve.Result) {
		t.Errorf("recorded %+v", recorded)
	}
}

func TestCheckPath(t *testing.T) {
	f := newFixture(t)
	f.importWords("", "AT CAT COT QAT QUAT QUA")
	for _, c := range []struct {
		rules, board string
		cells        []int // counted row by row, on rows of two
		text, want   string
	}{
		{"ruzzle", bonusBoard, []int{0, 1, 3}, "", "CAT 7"},
		{"ruzzle", bonusBoard, []int{0, 2, 3}, "cat", "CAT 18"},
		{"ruzzle", bonusBoard, []int{0, 2, 3}, "cot", "the path does not spell it"},
		{"ruzzle", bonusBoard, []int{1, 0, 3}, "", "not in the dictionary"},
		{"ruzzle", bonusBoard, []int{0, 1, 0}, "", "it would reuse a cell"},
		{"ruzzle", bonusBoard, []int{0, 1, 4}, "zzz", "step 3 of the path is on no tile"},
		{"ruzzle", "C?/XT", []int{0, 1, 3}, "", "CAT 5"},
		{"ruzzle", "C?/XT", []int{0, 1, 3}, "cot", "COT 5"},
		{"ruzzle", "C?/XT", []int{0, 1, 2}, "", "not in the dictionary"},
		{"boggle", "QA/XT", []int{0, 1}, "", "QUA 1"},
		{"boggle", "QA/XT", []int{1, 3}, "", "too short for these rules"},
		{"wordhunt,q=either", "QA/XT", []int{0, 1, 3}, "", "QUAT 400"},
		{"wordsearch", "CX/TA", []int{0, 3, 2}, "",
			"step 2 of the path does not touch the one before"},
	} {
		game := must(f.Game(t.Context(), "v1", must(solver.ParseRules(c.rules))))
		var path solver.Path
		for _, cell := range c.cells {
			path = append(path, solver.Cell{Row: cell / 2, Col: cell % 2})
		}
		play, err := game.CheckPath(t.Context(), must(solver.ParseBoard(c.board)), path, c.text)
		got := fmt.Sprint(play.Word, " ", play.Points)
		if err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

// Without its text, a path stands for the word that is worth the most on it.
func TestCheckPathAgreesWithBruteForce(t *testing.T) {
	dictionary := strings.Fields("A AA AB ABA ABAB BA BAQ BQU Q QA QU QUA QUAB UA")
	f := newFixture(t)
	f.importWords("", strings.Join(dictionary, " "))
	rapid.Check(t, func(t *rapid.T) {
		rules, board := drawPlayRules(t), drawMarkedBoard(t)
		game := must(f.Game(t.Context(), "v1", rules))
		for range 20 {
			path := drawDrag(t)
			var best db.Play
			for _, word := range dictionary {
				var want db.Play
				isDragged := func(p solver.Path) bool { return slices.Equal(p, path) }
				if slices.ContainsFunc(everyPath(board, rules, word), isDragged) {
					want = db.Play{Word: word, Path: path, Points: pathPoints(board, rules, word, path)}
				}
				if best.Word == "" || want.Points > best.Points {
					best = want
				}
				got, err := game.CheckPath(t.Context(), board, path, strings.ToLower(word))
				if !reflect.DeepEqual(got, want) || (err == nil) != (want.Word != "") {
					t.Fatalf("%s by %v on %v under %v: got %v, %v", word, path, board, rules, got, err)
				}
			}
			got, err := game.CheckPath(t.Context(), board, path, "")
			if !reflect.DeepEqual(got, best) || (err == nil) != (best.Word != "") {
				t.Fatalf("%v on %v under %v: got %v, %v; want %v", path, board, rules, got, err, best)
			}
		}
	})
}

// drawDrag draws a short walk on a 3x3 board, which may stand still, turn back or leave the board.
func drawDrag(t *rapid.T) solver.Path {
	start, step := rapid.IntRange(0, 2), rapid.IntRange(-1, 1)
	cell := solver.Cell{Row: start.Draw(t, "row"), Col: start.Draw(t, "col")}
	var path solver.Path
	for range rapid.IntRange(1, 4).Draw(t, "cells") {
		path = append(path, cell)
		cell.Row += step.Draw(t, "down")
		cell.Col += step.Draw(t, "across")
	}
	return path
}
