package db_test

import (
	"strings"
	"testing"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/solver"
)

// format2 was written by commit 9c1b72b. Never change it, or what these tests expect of it.
const format2 = "../testdata/format2.db"

func TestFormat2ViewsHoldWhatWasWritten(t *testing.T) {
	f := openFixture(t, copyOfSample(t, format2))
	for query, want := range map[string]string{
		`SELECT concat_ws('|', id, date(solved_at), dictionary, rules, board, score, words, tag, rescored_from)
			FROM history WHERE id <= 4 OR rescored_from ORDER BY id`: `
			1|2026-12-26|v1|boggle|C[OE]U/SFR/XUE|6|["COEUR","OEUF","RUE","SOEUR"]|plain
			2|2026-12-26|v1|ruzzle|C{3W}[OE]U/SF{2L}R/XUE|59|["COEUR","OEUF","RUE","SOEUR"]|round
			3|2026-12-26|v2|boggle|C[OE]U/SFR/XUE|5|["COEUR","RUE","SOEUR"]|plain|1
			4|2026-12-26|v2|ruzzle|C{3W}[OE]U/SF{2L}R/XUE|47|["COEUR","RUE","SOEUR"]|round|2
			9|2026-12-25|v4|boggle|CAT/TOS|5|["ACT","CAT","COAST","COAT"]|round 1|5
			10|2026-12-25|v4|boggle|[QU]IT/|1|["QUIT"]|round 1|6`,
		`SELECT word || '|' || points FROM found_words WHERE solve_id = 2 ORDER BY word`: `
			COEUR|32 OEUF|12 RUE|4 SOEUR|11`,
		`SELECT concat_ws('|', solve_id, player, word, verdict, points, reason) FROM player_words ORDER BY 1`: `
			2|first|CHAT|rejected|0|not in the dictionary
			2|first|COEUR|counted|32 2|first|RUE|cancelled|0
			2|second|OEUF|counted|12 2|second|RUE|cancelled|0`,
		`SELECT concat_ws('|', word, original, definition, frequency) FROM dictionary_words
			WHERE dictionary = 'v2' ORDER BY word`: `
			COEUR|cœur|a heart|4.25 ROUE|roue RUE|rue|a street|9 SOEUR|sœur`,
		`SELECT player || '|' || score FROM app_scores`: `first|59`,
	} {
		if got := f.column(query); got != strings.Join(strings.Fields(want), " ") {
			t.Errorf("%s:\n got %s\nwant %s", query, got, want)
		}
	}
}

func TestFormat2VerifiesAndGoesOnWorking(t *testing.T) {
	ctx, f := t.Context(), openFixture(t, copyOfSample(t, format2))
	want := db.Verification{Dictionaries: 6, Solves: 12, Proofs: 1}
	if got := must(f.Verify(ctx, db.VerifyOptions{})); got != want {
		t.Errorf("verified %+v", got)
	}
	if round := must(f.Round(ctx, 2)); round.Players[0].Name != "first" || round.Players[1].Rank != 2 {
		t.Errorf("the round is %+v", round)
	}
	if merged := f.merge(copyOfFormat1(t)); merged.Added != 0 {
		t.Errorf("what was merged before adds %d solves", merged.Added)
	}
	if merged := newFixture(t).merge(f.path); merged.Added != 12 || merged.ProofClasses == 0 {
		t.Errorf("an empty database gains %+v", merged)
	}
	if solve := f.record("french", solver.Boggle(), "SŒ/RU", ""); solve.ID != 13 || solve.Longest != "SOEUR" {
		t.Errorf("the next solve, through the map, is %+v", solve)
	}
}
