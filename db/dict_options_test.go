package db_test

import (
	"testing"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/solver"
)

func TestVersionsOfRelease1KeepTheirLigatures(t *testing.T) {
	f := newFixture(t)
	for _, spelling := range []importer.Spelling{{KeepLigatures: true, Legacy: true}, {}} {
		list := must(importer.NewList("nl", spelling, []string{"tĳd"}))
		must(f.Import(t.Context(), list, db.ImportOptions{}))
	}
	// This is what release 1 stored for a list with no options.
	if got := f.column("SELECT options FROM dictionaries WHERE label = 'v1'"); got != "{}" {
		t.Fatalf("v1 has the options %s, want {}", got)
	}
	must(f.Edit(t.Context(), "v1", db.Edit{Add: []importer.Entry{{Word: "ĳs"}}}))

	for label, want := range map[string]string{"v1": "TĲ/DS", "v2": "T[IJ]/DS", "v3": "TĲ/DS"} {
		game := must(f.Game(t.Context(), label, solver.Contest()))
		board := must(game.ParseBoard("tĳ/ds"))
		solve := must(game.Record(t.Context(), board, ""))
		if board.String() != want || solve.Score == 0 {
			t.Errorf("%s scores %d on %s, want a score on %s", label, solve.Score, board, want)
		}
	}
}
