//go:build unix

package e2e

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/boggledb/boggledb/db"
)

// limited prepares a command that can write no file beyond a size, which stands in for a full disk.
func (f folder) limited(bytes int64, args ...string) *exec.Cmd {
	const block = 512
	return f.program("sh", append([]string{"-c", fmt.Sprintf(`ulimit -f %d && exec "$0" "$@"`, bytes/block), binary}, args...)...)
}

func TestFullDiskDuringFirstMigration(t *testing.T) {
	for _, room := range []int64{0, 512, 4 << 10, 8 << 10, 16 << 10, 40 << 10} {
		f := emptyFolder(t)
		f.write("words.txt", "cat\ndog\n")
		equal(t, "version", f.run(f.limited(room, "import", "words.txt")).expect(1, db.ErrDiskFull.Error()), "")
		equal(t, "version, given room", f.ok("import", "words.txt"), "v1\n")
		f.ok("verify")
	}
}

func TestFullDiskDuringImport(t *testing.T) {
	f := folderWithSolves(t, 10)
	earlier := f.history()
	f.write("words.txt", manyWords())
	for _, args := range [][]string{{"import", "words.txt"}, {"dict", "edit", "v1", "--add-file", "words.txt"}} {
		equal(t, "version", f.run(f.limited(64<<10, args...)).expect(1, db.ErrDiskFull.Error()), "")
		f.expectKept(earlier)
		equal(t, "words", f.query("SELECT count(*) FROM dictionary_words"), fmt.Sprint(countLines(shortWords())))
	}
	equal(t, "version, given room", f.ok("import", "words.txt"), "v2\n")
}

func TestFullDiskDuringSolve(t *testing.T) {
	f := folderWithSolves(t, 0)
	p := f.start(f.limited(1<<20, solveAsJSON()...))
	p.send(richBoard + "\n")
	p.line()
	go func() { _, _ = p.stdin.Write([]byte(boards(100_000))) }() // fails once the process has ended
	printed := p.wait().expect(1, db.ErrDiskFull.Error())
	equal(t, "history", f.history(), printed)
	f.expectKept(printed + f.ok(solveAsJSON(richBoard)...))
}

func TestFullDiskDuringBackup(t *testing.T) {
	f := folderWithSolves(t, 1000)
	f.run(f.limited(64<<10, "backup", "copy.db")).expect(1, "copy.db", db.ErrDiskFull.Error())
	equal(t, "files", f.files(), database)
}

// There is not even room for the log's index, which SQLite wants for reading.
func TestFullDiskStillServesReaders(t *testing.T) {
	f := folderWithSolves(t, 5)
	history, answer := f.ok("history"), f.ok("solve", "--no-record", richBoard)
	for range 2 { // the first attempt may leave an empty log
		equal(t, "history", f.run(f.limited(0, "history")).expect(0), history)
		equal(t, "answer", f.run(f.limited(0, "solve", "--no-record", richBoard)).expect(0), answer)
		equal(t, "unrecorded answer", f.run(f.limited(0, "solve", richBoard)).expect(1, db.ErrDiskFull.Error()), "")
	}
	if got := f.ok("verify"); !strings.Contains(got, "5 solves") {
		t.Errorf("verify says %s", got)
	}
}

// Only the temporary copy outgrows the limit. The index that keeps app_filler's row IDs takes the page
// that app_spare has freed, near the start of the file.
func TestFullTemporaryFolderIsNotBlamedOnTheDatabase(t *testing.T) {
	f := folderWithSolves(t, 5)
	history := f.history()
	client := f.connect()
	client.MustExec("CREATE TABLE app_spare (x)")
	client.MustExec("CREATE TABLE app_filler AS SELECT zeroblob(40000000)") // more than SQLite caches
	client.MustExec("DROP TABLE app_spare")
	check(t, client.Close())
	f.run(f.limited(4<<20, "compact")).expect(1, db.ErrTempFull.Error(), "TMPDIR")
	f.expectKept(history)
}
