package db_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/solver"
)

func exitIf(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// openExample opens a new database in a folder that cleanUp removes.
func openExample(ctx context.Context) (store *db.Store, cleanUp func()) {
	folder, err := os.MkdirTemp("", "example")
	exitIf(err)
	store, err = db.Open(ctx, filepath.Join(folder, "boggle.db"))
	exitIf(err)
	return store, func() {
		exitIf(store.Close())
		exitIf(os.RemoveAll(folder))
	}
}

// Import a list, solve and record a board, check a player's word, and read the history back.
func Example() {
	ctx := context.Background()
	store, cleanUp := openExample(ctx)
	defer cleanUp()

	words := strings.NewReader("icpc\nacm\ncontest\ngcpc\nprogramm\n")
	list, err := importer.ReadList(ctx, importer.ListOptions{}, importer.Source{Name: "words.txt", Reader: words})
	exitIf(err)
	version, err := store.Import(ctx, list, db.ImportOptions{})
	exitIf(err)
	game, err := store.Game(ctx, version.Label, solver.Boggle())
	exitIf(err)
	board, err := game.ParseBoard("acma apca togi nest")
	exitIf(err)
	solve, err := game.Record(ctx, board, "round 1")
	exitIf(err)
	fmt.Println(solve.Score, solve.Words)

	_, err = game.Check(ctx, board, "programm")
	fmt.Println(err)

	for past, err := range store.History(ctx, db.Query{Filter: db.Filter{Word: "contest"}}) {
		exitIf(err)
		fmt.Println(past.ID, past.Dictionary, past.Board, past.Tag)
	}
	// Output:
	// 8 [ACM CONTEST GCPC ICPC]
	// the letter R is missing from the board
	// 1 v1 ACMA/APCA/TOGI/NEST round 1
}

func ExampleGame_Check() {
	ctx := context.Background()
	store, cleanUp := openExample(ctx)
	defer cleanUp()

	game, err := store.Game(ctx, "english-common", solver.Boggle())
	exitIf(err)
	board, err := game.ParseBoard("CAT/DOG")
	exitIf(err)
	for _, typed := range []string{"coat", "tact", "tac", "c4t"} {
		if play, err := game.Check(ctx, board, typed); err != nil {
			fmt.Printf("%s: %v\n", typed, err)
		} else {
			fmt.Println(play.Word, play.Points, play.Path)
		}
	}
	// Output:
	// COAT 1 [{0 0} {1 1} {0 1} {0 2}]
	// tact: the path breaks after TAC
	// tac: not in the dictionary
	// c4t: "c4t" is not a word: a word is 1 to 100 letters and nothing else
}

func ExampleGame_SolveAll() {
	ctx := context.Background()
	store, cleanUp := openExample(ctx)
	defer cleanUp()

	game, err := store.Game(ctx, "english-common", solver.Boggle())
	exitIf(err)
	boards, err := importer.NewBoardReader("boards.txt", strings.NewReader("DOG/\nQIT/\n"), game.BoardOptions())
	exitIf(err)
	defer boards.Close()
	exitIf(game.SolveAll(ctx, boards, db.StreamOptions{Words: true}, func(solves []db.Solve) error {
		for _, solve := range solves {
			fmt.Println(solve.Board, solve.Words)
		}
		return nil
	}))
	// Output:
	// DOG/ [DOG GOD]
	// [QU]IT/ [QUIT]
}

// Before publishing an edit, see what it would do to the boards that have been played.
func ExampleStore_Impact() {
	ctx := context.Background()
	store, cleanUp := openExample(ctx)
	defer cleanUp()

	list, err := importer.NewList("pets", importer.Spelling{}, []string{"cat", "cats", "dog"})
	exitIf(err)
	_, err = store.Import(ctx, list, db.ImportOptions{})
	exitIf(err)
	game, err := store.Game(ctx, "v1", solver.Boggle())
	exitIf(err)
	board, err := game.ParseBoard("CAT/TOS")
	exitIf(err)
	_, err = game.Record(ctx, board, "")
	exitIf(err)

	_, err = store.Edit(ctx, "v1", db.Edit{Add: []importer.Entry{{Word: "coast"}}, Remove: []string{"cats"}})
	exitIf(err)
	_, err = store.Impact(ctx, "v1", "v2", func(c db.Change) error {
		fmt.Println(c.Board, c.OldScore, "to", c.NewScore, "gained", c.Gained, "lost", c.Lost)
		return nil
	})
	exitIf(err)
	// Output: CAT/TOS 2 to 3 gained [COAST] lost [CATS]
}
