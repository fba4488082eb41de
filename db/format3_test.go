package db_test

import (
	"flag"
	"strings"
	"testing"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/solver"
)

// format3 was written by TestWriteFormat3Sample. Once a release has that format, never change the
// file or what these tests expect of it.
const format3 = "../testdata/format3.db"

var writeSample = flag.Bool("write-sample", false, "write "+format3+", which must not exist")

const samplePlayerKey = "the-first-players-key"

func TestWriteFormat3Sample(t *testing.T) {
	if !*writeSample {
		t.Skip("needs -write-sample")
	}
	ctx, f := t.Context(), newFixture(t)
	welsh := importer.ListOptions{Spelling: importer.Spelling{Language: "cy"}}
	f.importText("welsh", "word,definition\nllan,a parish\nlan,\ntân,fire\ntan,until", welsh)
	must(f.Edit(ctx, "welsh", db.Edit{Name: "house", Remove: []string{"lan"}, Author: "first", Note: "rare"}))
	f.importText("welsh", "word,definition\nllan,a parish\nlan,\ntân,fire\ntan,until\nnant,a stream", welsh)
	must(f.MergeDictionaries(ctx, "house", "welsh", db.ThreeWayOptions{Author: "second"}))
	must(f.Tag(ctx, "house", "season-1", false))
	must(f.DeleteDictionary(ctx, f.importWords("trial", "CAT").Label))
	check(t, f.SetDefaults(ctx, db.Defaults{Dictionary: "house", Rules: "boggle"}))

	const board = "[LL]AT/NNL"
	original := f.record("v1", solver.Boggle(), board, "plain")
	check(t, f.Rescore(ctx, db.Filter{}, "house", nil))
	must(f.DeleteSolves(ctx, db.Filter{ID: original.ID}))

	game := must(f.Game(ctx, "season-1", solver.Boggle()))
	options := db.OpenRoundOptions{Name: "daily", Seconds: 90, Cancel: true}
	round := must(game.OpenRound(ctx, must(game.ParseBoard(board)), options))
	for player, words := range map[string]string{"first": "llan tan lan", "second": "tan"} {
		key := must(f.JoinRound(ctx, round.Code, player, strings.Replace(samplePlayerKey, "first", player, 1)))
		for word := range strings.FieldsSeq(words) {
			must(f.SubmitWord(ctx, round.Code, key, word, nil))
		}
	}
	f.sql.MustExec("UPDATE solves SET solved_at = unixepoch('2026-12-30')")
	f.sql.MustExec(appSchema+"; INSERT INTO app_games VALUES ('first', ?)", round.SolveID)
	f.merge(copyOfSample(t, format2))
	check(t, f.Backup(ctx, format3))
}

func TestFormat3ViewsHoldWhatWasWritten(t *testing.T) {
	f := openFixture(t, copyOfSample(t, format3))
	for query, want := range map[string]string{
		`SELECT concat_ws('|', label, list, parents, tags, author, note, is_head, kind)
			FROM dictionary_versions WHERE list IN ('welsh', 'house') ORDER BY label`: `
			v1|welsh|[]|[]|0|import
			v2|house|["v1"]|[]|first|rare|0|edit
			v3|welsh|["v1"]|[]|1|import
			v4|house|["v2","v3"]|["season-1"]|second|1|merge`,
		`SELECT concat_ws('|', id, dictionary, list, board, score, words, tag) FROM history
			WHERE id <= 3 ORDER BY id`: `
			2|v4|house|[LL]AT/NNL|3|["LLAN","NANT","TAN"]|plain
			3|v4|house|[LL]AT/NNL|3|["LLAN","NANT","TAN"]`,
		`SELECT word || '|' || points FROM found_words WHERE solve_id = 3 ORDER BY word`: `
			LLAN|1 NANT|1 TAN|1`,
		`SELECT concat_ws('|', player, word, verdict, points) FROM player_words WHERE solve_id = 3 ORDER BY 1`: `
			first|LAN|rejected|0 first|LLAN|counted|1 first|TAN|counted|1 second|TAN|counted|1`,
		`SELECT player || '|' || score FROM app_scores`: `first|3`,
	} {
		if got := f.column(query); got != strings.Join(strings.Fields(want), " ") {
			t.Errorf("%s:\n got %s\nwant %s", query, got, want)
		}
	}
}

func TestFormat3VerifiesAndGoesOnWorking(t *testing.T) {
	ctx, f := t.Context(), openFixture(t, copyOfSample(t, format3))
	want := db.Verification{Dictionaries: 10, Solves: 14, Proofs: 1}
	if got := must(f.Verify(ctx, db.VerifyOptions{})); got != want {
		t.Errorf("verified %+v", got)
	}
	if solve := f.record("", solver.Boggle(), "LLAN/", ""); solve.Dictionary != "v4" || solve.Count != 0 {
		t.Errorf("with the default list, L beside L gives %+v", solve)
	}
	code := f.column("SELECT code FROM open_rounds")
	must(f.SubmitWord(ctx, code, samplePlayerKey, "nant", nil))
	if players := must(f.CloseRound(ctx, code)).Players; players[0].Score != 2 || players[1].Score != 0 {
		t.Errorf("with TAN cancelled, the standings are %+v", players)
	}
	if merged := f.merge(copyOfSample(t, format2)); merged.Added != 0 {
		t.Errorf("what was merged before adds %d solves", merged.Added)
	}
}
