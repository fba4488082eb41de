package db_test

// What an embedding program may do that the command never does.

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/solver"
)

func TestGameKeepsItsOwnRules(t *testing.T) {
	f, rules := newFixture(t), solver.Boggle()
	f.importWords("", "CAT")
	game := must(f.Game(t.Context(), "v1", rules))
	rules.Points[0].Points, game.Solver().Rules().Points[0].Points = 10, 20
	board := must(game.ParseBoard("CAT/"))
	must(game.Record(t.Context(), board, ""))
	stored := f.column("SELECT rules || ' ' || score || ' ' || points FROM history, found_words")
	if play := must(game.Check(t.Context(), board, "cat")); play.Points != 1 || stored != "boggle 1 1" {
		t.Errorf("the play is worth %d, and history has %s", play.Points, stored)
	}
}

func TestErrorThatWrapsEOFIsNoEnd(t *testing.T) {
	f, cutOff := newFixture(t), fmt.Errorf("fetching page 2: %w", io.EOF)
	f.importWords("", "CAT")
	game := must(f.Game(t.Context(), "v1", solver.Contest()))
	failing := func(text string) io.Reader { return io.MultiReader(strings.NewReader(text), iotest.ErrReader(cutOff)) }
	reader := must(importer.NewBoardReader("boards", failing("CAT/\n"), game.BoardOptions()))
	defer reader.Close()
	feed := db.Feed(func(yield func(solver.Board, error) bool) { yield(solver.Board{}, cutOff) })
	_, listErr := importer.ReadList(t.Context(), importer.ListOptions{}, importer.Source{Reader: failing("cat\ndog\n")})
	for name, err := range map[string]error{
		"reader": game.SolveAll(t.Context(), reader, db.StreamOptions{}, nil),
		"feed":   game.SolveAll(t.Context(), feed, db.StreamOptions{}, nil),
		"list":   listErr,
	} {
		if !errors.Is(err, cutOff) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestBadArgumentsAreErrorsAndChangeNothing(t *testing.T) {
	f, ctx := newFixture(t), t.Context()
	f.importWords("", "CAT")
	board := f.record("v1", solver.Contest(), "CAT/", "").Board
	game := must(f.Game(ctx, "v1", solver.Contest()))
	for want, err := range map[string]error{
		"list: the reader is nil":   errorOf(importer.ReadList(ctx, importer.ListOptions{}, importer.Source{Name: "list"})),
		"boards: the reader is nil": errorOf(importer.NewBoardReader("boards", nil, importer.BoardOptions{})),
		"the trie is nil":           errorOf(solver.New(nil, solver.Contest())),
		"no words":                  errorOf(f.Import(ctx, &importer.List{}, db.ImportOptions{})),
		"all: the filter selects":   errorOf(f.DeleteSolves(ctx, db.Filter{})),
		"the note is not UTF-8":     errorOf(f.Edit(ctx, "v1", db.Edit{Add: entries("dog"), Note: "\xff"})),
		"the tag is not UTF-8":      errorOf(game.Record(ctx, board, "\xff")),
		"the tag is not":            game.SolveAll(ctx, db.FeedSlice([]solver.Board{board}), db.StreamOptions{Record: true, Tag: "\xff"}, nil),
	} {
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if got := f.column("SELECT count(*) FROM solves UNION ALL SELECT count(*) FROM dictionaries"); got != "1 1" {
		t.Errorf("solves and dictionaries: %s", got)
	}
}

func TestZeroBoardIsTheSameErrorInEveryCall(t *testing.T) {
	_, game, _ := catGame(t)
	ctx, zero, players := t.Context(), solver.Board{}, []db.Player{{Name: "ann"}}
	for call, err := range map[string]error{
		"Record":      errorOf(game.Record(ctx, zero, "")),
		"RecordRound": errorOf(game.RecordRound(ctx, zero, players, db.RoundOptions{})),
		"Check":       errorOf(game.Check(ctx, zero, "cat")),
		"CheckPath":   errorOf(game.CheckPath(ctx, zero, nil, "cat")),
	} {
		if err == nil || !strings.HasPrefix(err.Error(), "the board is empty") {
			t.Errorf("%s: %v", call, err)
		}
	}
}

func errorOf[T any](_ T, err error) error { return err }

func TestBoardFromElsewhereGetsTheDictionarysSpelling(t *testing.T) {
	f := newFixture(t)
	f.importText("", "été", importer.ListOptions{Spelling: importer.Spelling{FoldAccents: true}})
	game, board := must(f.Game(t.Context(), "v1", solver.Contest())), must(solver.ParseBoard("ÉT/ÉX"))
	if solve := must(game.Record(t.Context(), board, "")); solve.Longest != "ETE" || solve.Board.String() != "ET/EX" {
		t.Errorf("recorded %+v", solve)
	}
	withoutWords := f.history(db.Query{})[0]
	check(t, errors.Join(errorOf(game.Check(t.Context(), board, "été")), errorOf(f.Trace(t.Context(), withoutWords, "été"))))
}

func TestLoadingAGameDoesNotWaitForAWriter(t *testing.T) {
	f, loaded := newFixture(t), 0
	f.importWords("", "CAT")
	must(f.Import(t.Context(), must(importer.NewList("", importer.Spelling{}, []string{"DOG"})), db.ImportOptions{
		OnProgress: func(_, _ int64) { loaded = must(f.Trie(t.Context(), "v1")).Len() },
	}))
	if loaded != 1 {
		t.Errorf("loaded %d words", loaded)
	}
}

func TestValuesSurviveJSON(t *testing.T) {
	f := newFixture(t)
	f.importWords("", "CAT")
	type values struct {
		Solve db.Solve
		Rules solver.Rules
		Query db.Query
		Sizes [2]importer.Size
	}
	sent := values{
		f.record("v1", solver.Contest(), "CAT/", "x"), must(solver.ParseRules("superbig,q=either")),
		db.Query{Order: db.ByLongest}, [2]importer.Size{{Rows: 3, Cols: 4}},
	}
	var received values
	text := must(json.Marshal(sent))
	check(t, json.Unmarshal(text, &received))
	if !reflect.DeepEqual(sent, received) || !strings.Contains(string(text), `"board":"CAT/","score":1,"longest_word":"CAT","word_count":1,"words":["CAT"],"tag":"x"`) {
		t.Errorf("%s came back as %+v", text, received)
	}
}
