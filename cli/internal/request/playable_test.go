package request_test

import (
	"errors"
	"path/filepath"
	"testing"

	"github.com/boggledb/boggledb/cli/internal/request"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/solver"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestBoardForAShortListHasWords(t *testing.T) {
	ctx := t.Context()
	store := must(db.Open(ctx, filepath.Join(t.TempDir(), "boggle.db")))
	defer store.Close()
	common := must(importer.Builtin("english-common"))
	var words []string
	for i := range 200 {
		words = append(words, common.Word(i*common.Len()/200))
	}
	list := must(importer.NewList("short", importer.Spelling{}, words))
	must(store.Import(ctx, list, db.ImportOptions{}))

	for _, rules := range []solver.Rules{solver.Boggle(), solver.Ruzzle()} {
		game := must(store.Game(ctx, "", rules))
		board := must(request.Playable(ctx, store, game, importer.Size{}))
		if must(game.Solve(ctx, board)).Count == 0 || (board.Bonuses() != nil) != rules.HasLetterValues() {
			t.Errorf("under %s, got %s", rules, board)
		}
		_, err := request.Playable(ctx, store, game, importer.Size{Rows: 1, Cols: 1})
		if _, ok := errors.AsType[*request.FieldError](err); !ok {
			t.Errorf("for a single cell, got %v", err)
		}
	}
}

func TestFamilyBoardHasNoOffensiveWord(t *testing.T) {
	ctx := t.Context()
	store := must(db.OpenMemory(ctx))
	defer store.Close()
	family := must(store.Game(ctx, "english-family", solver.Boggle()))
	words, _, err := store.Offensive(ctx, importer.Spelling{})
	offensive := must(solver.New(must(solver.NewTrie(must(words, err))), solver.Contest()))
	for range 20 {
		board := must(request.Playable(ctx, store, family, importer.Size{Rows: 5, Cols: 5}))
		if found := must(offensive.Solve(ctx, board)); found.Count > 0 {
			t.Fatalf("%s has %v", board, found.Words)
		}
	}
}
