package db_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jmoiron/sqlx"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/solver"
)

// format1 was written by the first release. Never change it, or what these tests expect of it: every
// later release must read it whole.
const format1 = "../testdata/format1.db"

func copyOfFormat1(t *testing.T) string { return copyOfSample(t, format1) }

func copyOfSample(t *testing.T, sample string) string {
	path := filepath.Join(t.TempDir(), "old.db")
	check(t, os.WriteFile(path, must(os.ReadFile(sample)), 0o600))
	return path
}

// onEachSample runs a test on a copy of each older format's sample.
func onEachSample(t *testing.T, test func(t *testing.T, format, path string)) {
	for format, sample := range map[string]string{"1": format1, "2": format2} {
		t.Run("format "+format, func(t *testing.T) { test(t, format, copyOfSample(t, sample)) })
	}
}

func TestSamplesUseEveryTable(t *testing.T) {
	onEachSample(t, testUsesEveryTable)
	testUsesEveryTable(t, "3", copyOfSample(t, format3))
}

func testUsesEveryTable(t *testing.T, want, path string) {
	f := &fixture{t: t, sql: sqlx.MustOpen("sqlite", path)}
	defer f.sql.Close()
	if format := f.column("PRAGMA user_version"); format != want {
		t.Fatalf("the sample is in format %s", format)
	}
	for table := range strings.FieldsSeq(f.column("SELECT name FROM sqlite_schema WHERE type = 'table'")) {
		if f.column("SELECT count(*) FROM "+table) == "0" {
			t.Errorf("%s is empty", table)
		}
	}
}

// A released migration is never edited: files that have had it would not get the change.
func TestSamplesMigrateToTheSchemaOfANewFile(t *testing.T) {
	const schema = `SELECT sql FROM sqlite_schema
		WHERE sql IS NOT NULL AND name NOT GLOB 'app_*' AND name != 'solves_by_time' ORDER BY name`
	for _, sample := range []string{format1, format2, format3} {
		old, fresh := openFixture(t, copyOfSample(t, sample)).column(schema), newFixture(t).column(schema)
		if old != fresh {
			t.Errorf("%s has:\n%s\na new file has:\n%s", sample, old, fresh)
		}
	}
}

func TestMigrationChangesNoRowOfAnyView(t *testing.T) {
	onEachSample(t, func(t *testing.T, _, path string) {
		before := map[string]string{} // by query
		views := queryFile(t, path, "SELECT name FROM sqlite_schema WHERE type = 'view'")
		for view := range strings.FieldsSeq(views) {
			columns := queryFile(t, path, "SELECT group_concat(name) FROM pragma_table_info('"+view+"')")
			query := "SELECT json_array(" + columns + ") FROM " + view + " ORDER BY 1"
			before[query] = queryFile(t, path, query)
		}
		f := openFixture(t, path)
		for query, want := range before {
			if got := f.column(query); got != want || got == "" {
				t.Errorf("%s:\n got %s\nwant %s", query, got, want)
			}
		}
	})
}

func TestFormat1ViewsHoldWhatWasWritten(t *testing.T) {
	f := openFixture(t, copyOfFormat1(t))
	for query, want := range map[string]string{
		`SELECT printf('%d|%s|%s|%s|%d|%s|%d|%s|%s', id, dictionary, rules, board, score, longest_word, word_count, words, tag)
			FROM history ORDER BY id`: `
			1|v1|boggle|CAT/TOS|4|CATS|4|["ACT","CAT","CATS","COAT"]|round 1
			2|v1|boggle|[QU]IT/|1|QUIT|1|["QUIT"]|round 1
			3|v1|contest,min-length=4,points=4:7|C?T/.OS|14|CATS|2|["CATS","COAT"]|
			4|v3|wordhunt|किताब/|100|किताब|1|["किताब"]|
			5|v2|boggle|CAT/TOS|5|COAST|4|["ACT","CAT","COAST","COAT"]|round 1
			6|v2|boggle|[QU]IT/|1|QUIT|1|["QUIT"]|round 1
			7|baekjoon-cad5f0|contest|ACMA/APCA/TOGI/NEST|6|CONTEST|2|["ACM","CONTEST"]|
			8|v2|contest|XYZ/|0||0|[]|`,
		`SELECT DISTINCT date(solved_at) FROM history`: `2026-12-25`,
		`SELECT word || '|' || points FROM found_words WHERE solve_id IN (3, 4, 7) ORDER BY solve_id, word`: `
			CATS|7 COAT|7 किताब|100 ACM|1 CONTEST|5`,
		`SELECT printf('%s|%s|%s|%s', word, original, definition, frequency) FROM dictionary_words WHERE dictionary = 'v2' ORDER BY word`: `
			ACT|act|to do something|300 CAT|cat|a small feline|120 COAST|coast|| COAT|coat||60 QUIT|quit|to stop|80`,
	} {
		if got := f.column(query); got != strings.Join(strings.Fields(want), " ") {
			t.Errorf("%s:\n got %s\nwant %s", query, got, want)
		}
	}
}

func TestNoUpgradeRefusesWritesOnlyToAnOlderFormat(t *testing.T) {
	onEachSample(t, func(t *testing.T, format, path string) {
		store := must(db.OpenWith(t.Context(), path, db.OpenOptions{NoUpgrade: true}))
		defer store.Close()
		_, err := store.DeleteSolves(t.Context(), db.Filter{ID: 8})
		if want := map[string]error{"1": db.ErrReadOnly, "2": db.ErrReadOnly}[format]; !errors.Is(err, want) {
			t.Errorf("deleting gave %v, want %v", err, want)
		}
		if got := queryFile(t, path, "PRAGMA user_version"); got != format {
			t.Errorf("the format became %s", got)
		}
	})
}

// A store that read without a lock, as a read-only one may, would fail with ErrChanged.
func TestNoUpgradeReadsOnWhileOthersWrite(t *testing.T) {
	const solves = 2000 // more than a loop is handed at once
	ctx, path := t.Context(), copyOfFormat1(t)
	store := must(db.OpenWith(ctx, path, db.OpenOptions{NoUpgrade: true}))
	defer store.Close()
	runSQL(t, path, fmt.Sprintf(`
		WITH RECURSIVE n (i) AS (SELECT 9 UNION ALL SELECT i + 1 FROM n WHERE i < %d)
		INSERT INTO solves (solved_at, dictionary_id, rule_set_id, score, word_count,
			longest_length, fingerprint, board, words)
		SELECT solved_at, dictionary_id, rule_set_id, score, word_count,
			longest_length, fingerprint, board, words
		FROM solves, n WHERE id = 8`, solves))
	listed := 0
	for _, err := range store.History(ctx, db.Query{}) {
		check(t, err)
		if listed == 0 {
			runSQL(t, path, "DELETE FROM solves WHERE id > 8")
		}
		listed++
	}
	if left := must(store.Count(ctx, db.Filter{})); listed != solves || left != 8 {
		t.Errorf("listed %d, and then counted %d", listed, left)
	}

	openFixture(t, path).recordRound("", "ann cat") // which upgrades the file
	if standings := must(store.Leaderboard(ctx, db.Filter{})); len(standings) != 1 {
		t.Errorf("the leaderboard is %+v", standings)
	}
}

func TestReadOnlyCreatesNoFile(t *testing.T) {
	folder, options := t.TempDir(), db.OpenOptions{ReadOnly: true}
	store := must(db.OpenWith(t.Context(), filepath.Join(folder, "missing.db"), options))
	defer store.Close()
	if files := must(os.ReadDir(folder)); store.Exists() || len(files) > 0 {
		t.Errorf("exists: %t, with the files %v", store.Exists(), files)
	}
}

func TestFormat1VerifiesAndGoesOnWorking(t *testing.T) {
	f := openFixture(t, copyOfFormat1(t))
	if got := must(f.Verify(t.Context(), db.VerifyOptions{})); got != (db.Verification{Dictionaries: 4, Solves: 8}) {
		t.Errorf("verified %+v", got)
	}
	first, edit := must(f.Dictionary(t.Context(), "v1")), must(f.Dictionary(t.Context(), "pets"))
	if first.Source != "pets.csv" || first.Account.Read != 6 || edit.Label != "v2" || edit.Parent != "v1" || edit.Note != "no plurals" {
		t.Errorf("the versions are %+v and %+v", first, edit)
	}
	found := f.history(db.Query{Filter: db.Filter{Word: "coast", Board: "TAC/SOT", Symmetric: true}})
	if len(found) != 1 || found[0].ID != 5 || found[0].RescoredFrom != 1 {
		t.Errorf("COAST is in %+v", found)
	}
	if solve := f.record("v1", solver.Boggle(), "TAC/", ""); solve.ID != 9 || solve.Longest != "CAT" {
		t.Errorf("the next solve is %+v", solve)
	}
	if next := f.importWords("", "DOG"); next.Label != "v4" {
		t.Errorf("the next version is %s", next.Label)
	}
}

func TestUpgradeNamesWhatIsInItsWay(t *testing.T) {
	for _, c := range []struct{ create, name, drop string }{
		{"CREATE TABLE player_words (word TEXT)", "player_words", "DROP TABLE player_words"},
		{"CREATE INDEX proofs ON solves (tag)", "proofs", "DROP INDEX proofs"},
		{"CREATE TABLE dictionary_versions (a)", "dictionary_versions", "DROP TABLE dictionary_versions"},
	} {
		path := copyOfFormat1(t)
		runSQL(t, path, c.create)
		reader := must(db.OpenWith(t.Context(), path, db.OpenOptions{}))
		if got := must(reader.Verify(t.Context(), db.VerifyOptions{})); got.Solves != 8 || got.Problems > 0 {
			t.Errorf("as it is, the file with %s has %+v", c.name, got)
		}
		check(t, reader.Close())
		_, err := db.Open(t.Context(), path)
		if err == nil || !strings.Contains(err.Error(), "needs the name "+c.name) {
			t.Fatalf("the error is %v", err)
		}
		runSQL(t, path, c.drop)
		if got := openFixture(t, path).column("SELECT count(*) FROM history"); got != "8" {
			t.Errorf("%s solves are left after the upgrade", got)
		}
	}
}

func TestUpgradeKeepsTheEmbeddersTriggersOnViews(t *testing.T) {
	onEachSample(t, func(t *testing.T, _, path string) {
		runSQL(t, path, `CREATE TABLE app_stars (id);
			CREATE TRIGGER app_star INSTEAD OF UPDATE ON history BEGIN INSERT INTO app_stars VALUES (OLD.id); END`)
		f := openFixture(t, path)
		f.sql.MustExec("UPDATE history SET tag = 'star' WHERE id = 2")
		if got := f.column("SELECT id FROM app_stars"); got != "2" {
			t.Errorf("the trigger stored %q", got)
		}
	})
}

func TestFirstWriteUpgradesAndIsThenRead(t *testing.T) {
	onEachSample(t, func(t *testing.T, format, path string) {
		var upgrades []string
		store := must(db.OpenWith(t.Context(), path, db.OpenOptions{
			OnUpgrade: func(from, to int) { upgrades = append(upgrades, fmt.Sprint(from, to)) },
		}))
		defer store.Close()
		f := &fixture{Store: store, t: t}
		if _, err := store.DeleteDictionary(t.Context(), "v1"); err == nil || len(upgrades) > 0 {
			t.Errorf("a refused write gave %v, and the upgrades %q", err, upgrades)
		}
		added := f.importWords("new", "CAT")
		if got := f.record("new", solver.Contest(), "CAT/", ""); got.Dictionary != added.Label {
			t.Errorf("the solve is %+v", got)
		}
		if got := strings.Join(upgrades, ","); got != format+" 3" || f.problems() != "" {
			t.Errorf("the upgrades are %q, and the problems %q", got, f.problems())
		}
	})
}

func TestWriteThatStoresNothingUpgradesNothing(t *testing.T) {
	onEachSample(t, func(t *testing.T, _, path string) {
		ctx, upgrades := t.Context(), 0
		store := must(db.OpenWith(ctx, path, db.OpenOptions{OnUpgrade: func(_, _ int) { upgrades++ }}))
		defer store.Close()
		for i, statement := range []string{"SELECT 1", "CREATE TABLE app_new (id)"} {
			check(t, store.Update(ctx, func(tx *db.Tx) error { return errorOf(tx.ExecContext(ctx, statement)) }))
			if upgrades != i {
				t.Errorf("%d upgrades after %s", upgrades, statement)
			}
			must(store.Dictionaries(ctx))
		}
	})
}
