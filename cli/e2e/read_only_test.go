//go:build unix

package e2e

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/boggledb/boggledb/db"
)

// asGuest runs a command as a user whom permissions bind, which they do not for root.
func (f folder) asGuest(args ...string) outcome {
	const nobody = 65534
	cmd := f.command(args...)
	if os.Geteuid() == 0 {
		check(f.t, os.Chmod(filepath.Dir(f.root), 0o755))
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	return f.run(cmd)
}

func (f folder) permit(files, itself fs.FileMode) {
	for _, entry := range must(os.ReadDir(f.root)) {
		check(f.t, os.Chmod(f.path(entry.Name()), files))
	}
	check(f.t, os.Chmod(f.root, itself))
	f.t.Cleanup(func() { _ = os.Chmod(f.root, 0o755) })
}

func TestReadOnlyDatabase(t *testing.T) {
	for name, mode := range map[string]struct{ files, folder fs.FileMode }{
		"file": {0o444, 0o777}, "folder": {0o666, 0o555}, "both": {0o444, 0o555},
	} {
		t.Run(name, func(t *testing.T) {
			f := folderWithSolves(t, 5)
			history, answer := f.ok("history"), f.ok("solve", "--no-record", richBoard)
			f.write("words.txt", "cat\ndog\n")
			f.ok("import", "words.txt") // its trie is not cached
			f.permit(mode.files, mode.folder)
			before := f.read(database)

			equal(t, "history", f.asGuest("history").expect(0), history)
			equal(t, "v1", f.asGuest("solve", "--no-record", "--dict", "v1", richBoard).expect(0), answer)
			equal(t, "v2", f.asGuest("solve", "--no-record", "CAT/DOG").expect(0), "2 CAT 2\n")
			f.asGuest("verify").expect(0)
			equal(t, "unrecorded answer", f.asGuest("solve", richBoard).expect(1, db.ErrReadOnly.Error(), "--no-record"), "")
			f.asGuest("import", "--name", "pets", "words.txt").expect(1, db.ErrReadOnly.Error())
			f.asGuest("history", "delete", "--all", "--yes").expect(1, db.ErrReadOnly.Error())

			elsewhere := emptyFolder(t)
			elsewhere.permit(0, 0o777)
			f.asGuest("backup", elsewhere.path(database)).expect(0)
			equal(t, "the backup's history", elsewhere.ok("history"), history)

			equal(t, "files", f.files(), database+" words.txt")
			equal(t, "the database being unchanged", f.read(database) == before, true)
		})
	}
}

func TestGuestSeesSolvesThatAreStillInTheLog(t *testing.T) {
	f := folderWithSolves(t, 0)
	owner := f.start(f.command(solveAsJSON()...))
	owner.send(richBoard + "\n")
	printed := owner.line()
	check(t, os.Symlink(database, f.path("link.db")))
	f.permit(0o444, 0o555)
	expectSeen := func(when string) {
		for _, file := range []string{database, "link.db"} {
			seen := f.asGuest("history", "--db", file, "--format", "jsonl").expect(0)
			equal(t, file+" "+when, notPrintedBySolve.ReplaceAllString(seen, ""), printed)
		}
	}
	expectSeen("while its owner runs")
	check(t, owner.cmd.Process.Kill())
	owner.wait()
	expectSeen("after a crash")
}

func TestNewDatabaseInAReadOnlyFolder(t *testing.T) {
	f := emptyFolder(t)
	f.permit(0, 0o555)
	equal(t, "answer", f.asGuest("solve", "--no-record", "--dict", "english-common", "DOG/").expect(0), "2 DOG 4\n")
	f.asGuest("solve", "DOG/").expect(1, database, "folder")
}
