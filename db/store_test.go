package db_test

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"testing/fstest"

	"github.com/jmoiron/sqlx"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/migrations"
	"github.com/boggledb/boggledb/solver"
)

func runSQL(t *testing.T, path, script string) {
	t.Helper()
	client := sqlx.MustOpen("sqlite", path)
	client.MustExec(script)
	check(t, client.Close())
}

// queryFile returns the first column of a query on a file that no store has open.
func queryFile(t *testing.T, path, query string) string {
	t.Helper()
	client := &fixture{t: t, sql: sqlx.MustOpen("sqlite", path)}
	defer client.sql.Close()
	return client.column(query)
}

func TestOtherFilesAreRefusedUntouched(t *testing.T) {
	writes := func(content []byte) func(string) {
		return func(path string) { check(t, os.WriteFile(path, content, 0o600)) }
	}
	for name, c := range map[string]struct {
		create func(path string)
		want   error
	}{
		"text":          {writes(bytes.Repeat([]byte("some words\n"), 500)), db.ErrNotSQLite},
		"one byte":      {writes([]byte("\n")), db.ErrNotSQLite},
		"other tables":  {func(p string) { runSQL(t, p, "CREATE TABLE notes (text)") }, db.ErrForeign},
		"other owner":   {func(p string) { runSQL(t, p, "PRAGMA application_id = 7") }, db.ErrForeign},
		"other, in WAL": {func(p string) { runSQL(t, p, "PRAGMA journal_mode = wal; CREATE TABLE notes (text)") }, db.ErrForeign},
		"newer": {func(p string) {
			check(t, must(db.Open(t.Context(), p)).Close())
			runSQL(t, p, "PRAGMA user_version = 99")
		}, db.ErrNewerFormat},
	} {
		folder := t.TempDir()
		path := filepath.Join(folder, "some.db")
		c.create(path)
		before := must(os.ReadFile(path))
		_, openErr := db.Open(t.Context(), path)
		_, existingErr := db.OpenWith(t.Context(), path, db.OpenOptions{Existing: true})
		if !errors.Is(openErr, c.want) || !errors.Is(existingErr, c.want) {
			t.Errorf("%s: got %v and %v, want %v", name, openErr, existingErr, c.want)
		}
		if !bytes.Equal(before, must(os.ReadFile(path))) || len(must(os.ReadDir(folder))) != 1 {
			t.Errorf("%s: the file or its folder changed", name)
		}
	}
}

func TestOpenExistingCreatesNothing(t *testing.T) {
	folder := t.TempDir()
	store := must(db.OpenWith(t.Context(), filepath.Join(folder, "none.db"), db.OpenOptions{Existing: true}))
	game := must(store.Game(t.Context(), "english-common", solver.Boggle()))
	if _, err := game.Record(t.Context(), must(game.ParseBoard("CAT/")), ""); !errors.Is(err, db.ErrNoDatabase) {
		t.Errorf("recording: %v", err)
	}
	if count := must(store.Count(t.Context(), db.Filter{Word: "cat"})); count != 0 || store.Exists() {
		t.Errorf("the store exists, with %d solves", count)
	}
	check(t, store.Close())
	if files := must(os.ReadDir(folder)); len(files) != 0 {
		t.Errorf("left %v", files)
	}
}

func TestAnyFileNameWorks(t *testing.T) {
	names := []string{"a b.db", "a#b.db", "a%41.db", "été.db", "a&mode=ro.db"}
	if runtime.GOOS != "windows" {
		names = append(names, "a?b.db", "file:a.db", ":memory:")
	}
	for _, name := range names {
		t.Chdir(t.TempDir())
		store := must(db.Open(t.Context(), name))
		check(t, store.Backup(t.Context(), name+"2"))
		check(t, store.Close())
		if files := must(os.ReadDir(".")); len(files) != 2 || files[0].Name() != name || files[1].Name() != name+"2" {
			t.Errorf("%s made %v", name, files)
		}
	}
}

// withLaterMigration is the schema of a later release.
func withLaterMigration(sql string) fs.FS {
	schema := fstest.MapFS{"9999_test.sql": {Data: []byte(sql)}}
	for _, name := range must(fs.Glob(migrations.Files(), "*.sql")) {
		schema[name] = &fstest.MapFile{Data: must(fs.ReadFile(migrations.Files(), name))}
	}
	return schema
}

func TestLaterMigrationKeepsEverything(t *testing.T) {
	f := newFixture(t)
	f.importWords("", "CAT")
	solve := f.record("v1", solver.Contest(), "CAT/", "")
	later := withLaterMigration("ALTER TABLE solves ADD COLUMN stars INTEGER NOT NULL DEFAULT 3;")
	for range 2 { // the second time there is nothing to do
		store := must(db.OpenWithMigrations(t.Context(), f.path, later))
		if got := must(store.SolveByID(t.Context(), solve.ID)); got.Longest != "CAT" {
			t.Errorf("the solve became %+v", got)
		}
		check(t, store.Close())
	}
	if got := f.column("SELECT stars || ',' || user_version FROM solves, pragma_user_version"); got != "3,4" {
		t.Errorf("stars and format are %s", got)
	}
	if _, err := db.Open(t.Context(), f.path); !errors.Is(err, db.ErrNewerFormat) {
		t.Errorf("this release then says: %v", err)
	}
}

func TestMigrationThatFailsHalfwayChangesNothing(t *testing.T) {
	f := newFixture(t)
	f.importWords("", "CAT")
	f.record("v1", solver.Contest(), "CAT/", "")
	broken := withLaterMigration("CREATE TABLE extra (a); DELETE FROM solves; SELECT * FROM missing;")
	if _, err := db.OpenWithMigrations(t.Context(), f.path, broken); err == nil {
		t.Fatal("the migration did not fail")
	}
	got := f.column(`SELECT user_version FROM pragma_user_version UNION ALL SELECT count(*) FROM solves
		UNION ALL SELECT count(*) FROM sqlite_schema WHERE name = 'extra'`)
	if got != "3 1 0" {
		t.Errorf("format, solves and new tables are %s", got)
	}
}

func TestBackupIsWholeAndOverwritesNothing(t *testing.T) {
	f := newFixture(t)
	f.importWords("", "CAT")
	f.record("v1", solver.Contest(), "CAT/", "")
	path := filepath.Join(t.TempDir(), "copy.db")
	check(t, f.Backup(t.Context(), path))
	f.record("v1", solver.Contest(), "TAC/", "")
	if err := f.Backup(t.Context(), path); !errors.Is(err, fs.ErrExist) {
		t.Errorf("a second backup: %v", err)
	}
	copied := must(db.OpenWith(t.Context(), path, db.OpenOptions{Existing: true}))
	defer copied.Close()
	if got := must(copied.Verify(t.Context(), db.VerifyOptions{})); got != (db.Verification{Dictionaries: 1, Solves: 1}) {
		t.Errorf("the copy has %+v", got)
	}
}

// Without fullfsync, a commit on macOS stops at the drive's cache.
func TestCommitsAreSynced(t *testing.T) {
	const full = 2
	var synchronous, fullfsync int
	f, _, _ := catGame(t)
	f.recordMany(1, "") // A stream syncs by itself, and must not leave that to other writers.
	check(t, f.Update(t.Context(), func(tx *db.Tx) error {
		row := tx.QueryRowContext(t.Context(), "SELECT * FROM pragma_synchronous, pragma_fullfsync")
		return row.Scan(&synchronous, &fullfsync)
	}))
	if synchronous != full || fullfsync != 1 {
		t.Errorf("synchronous is %d, and fullfsync %d", synchronous, fullfsync)
	}
}
