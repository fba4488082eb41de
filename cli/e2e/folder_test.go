package e2e

import (
	"database/sql"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/jmoiron/sqlx"
)

// database is the default name, so most commands need no --db.
const database = "boggle.db"

// A folder is where a test's commands run.
type folder struct {
	t    *testing.T
	root string
}

func emptyFolder(t *testing.T) folder { return folder{t, t.TempDir()} }

// folderWithSolves has a database with the short words as v1, and that many solves.
func folderWithSolves(t *testing.T, solves int) folder {
	t.Helper()
	f := emptyFolder(t)
	f.pipe(shortWords(), "import")
	f.pipe(boards(solves), "solve")
	return f
}

func (f folder) path(name string) string { return filepath.Join(f.root, name) }

func (f folder) read(name string) string { return string(must(os.ReadFile(f.path(name)))) }

func (f folder) write(name, content string) {
	f.t.Helper()
	check(f.t, os.WriteFile(f.path(name), []byte(content), 0o644))
}

// size is -1 for a missing file.
func (f folder) size(name string) int64 {
	info, err := os.Stat(f.path(name))
	if err != nil {
		return -1
	}
	return info.Size()
}

func (f folder) files() string {
	var names []string
	for _, entry := range must(os.ReadDir(f.root)) {
		names = append(names, entry.Name())
	}
	return strings.Join(names, " ")
}

// connect opens the database as another program would.
func (f folder) connect() *sqlx.DB {
	client := sqlx.MustOpen("sqlite", f.path(database))
	client.SetMaxOpenConns(1)
	client.MustExec("PRAGMA busy_timeout = 60000")
	return client
}

// query returns the one value that a statement selects.
func (f folder) query(statement string) string {
	f.t.Helper()
	client := f.connect()
	defer client.Close()
	var value sql.NullString
	check(f.t, client.Get(&value, statement))
	return value.String
}

// solveAsJSON prints each solve exactly as [folder.history] returns it.
func solveAsJSON(more ...string) []string {
	return append([]string{"solve", "--format", "jsonl", "--words"}, more...)
}

var notPrintedBySolve = regexp.MustCompile(`,"rescored_from":null|,"list":(null|"(\\.|[^"\\])*")`)

// history returns every solve as a line of JSON, oldest first. It leaves out an empty
// rescored_from and the list, which solve does not print.
func (f folder) history(more ...string) string {
	f.t.Helper()
	args := []string{"history", "--limit", "0", "--reverse", "--format", "jsonl"}
	return notPrintedBySolve.ReplaceAllString(f.ok(append(args, more...)...), "")
}

// expectKept checks that the database verifies, and holds all that solveAsJSON printed.
func (f folder) expectKept(printed string, more ...string) {
	f.t.Helper()
	f.ok(append([]string{"verify"}, more...)...)
	stored := map[string]bool{}
	for line := range strings.Lines(f.history(more...)) {
		stored[line] = true
	}
	for line := range strings.Lines(printed) {
		if strings.HasSuffix(line, "\n") && !stored[line] { // a kill may cut the last line short
			f.t.Fatalf("printed, but not among the %d stored solves: %s", len(stored), line)
		}
	}
}
