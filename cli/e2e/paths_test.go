package e2e

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func TestAwkwardPaths(t *testing.T) {
	names := []string{"two words", "a#b", "100%", "a%41", "été 字", "it's,a&mode=ro"}
	if runtime.GOOS != "windows" {
		names = append(names, "a?b", "file:a?mode=memory", ":memory:", `back\slash`)
	}
	for _, name := range names {
		f := folder{t, filepath.Join(t.TempDir(), name)}
		check(t, os.Mkdir(f.root, 0o755))
		f.write(name+".list", "cat\ndog\n")
		f.write(name+".txt", "CAT/DOG\n")
		equal(t, name, f.ok("import", "--db", name, name+".list"), "v1\n")
		solve := f.command(solveAsJSON(name + ".txt")...)
		solve.Env = append(solve.Env, "BOGGLEDB_PATH="+f.path(name))
		printed := f.run(solve).expect(0)
		f.ok("backup", "--db", name, name+".copy")
		equal(t, name+"'s copy", f.history("--db", name+".copy"), printed)
		equal(t, "files", f.files(), name+" "+name+".copy "+name+".list "+name+".txt")
		equal(t, "files above", folder{t, filepath.Dir(f.root)}.files(), name)
	}
}

// The system takes link/.. for the parent of the link's target, and so must the command.
func TestPathsThroughALinkedFolder(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows removes .. before it follows links")
	}
	f := emptyFolder(t)
	check(t, os.MkdirAll(f.path("real/inner"), 0o755))
	check(t, os.Symlink("real/inner", f.path("link")))
	f.pipe("cat\ndog\n", "import", "--db", "link/../a.db")

	inside := folder{t, f.path("link")}
	backup := inside.command("backup", "--db", "../a.db", "../b.db")
	backup.Env = append(backup.Env, "PWD="+inside.root) // as after a shell's cd
	inside.run(backup).expect(0)
	equal(t, "files", folder{t, f.path("real")}.files(), "a.db b.db inner")
}

func TestRejectsNeverOverwriteTheListOnStandardInput(t *testing.T) {
	f := emptyFolder(t)
	f.write("words.txt", "cat\nice cream\ndog\nhen\n")
	list := must(os.Open(f.path("words.txt")))
	defer list.Close()
	f.run(withInput(f.command("import", "--rejects", "words.txt"), list)).expect(2, "would destroy the input")
	equal(t, "rejects and version", f.ok("import", "--rejects", "-", "words.txt"), "words.txt:2\tphrase\tice cream\nv1\n")
}
