//go:build unix

package e2e

import (
	"os"
	"strings"
	"testing"

	"modernc.org/sqlite"

	"github.com/boggledb/boggledb/db"
)

// The sample databases, by their paths in the repository.
const (
	format1 = "testdata/format1.db"
	format2 = "testdata/format2.db"
)

func sampleFolder(t *testing.T, sample string) folder {
	f := emptyFolder(t)
	f.write(database, page(sample))
	return f
}

var samples = map[string]string{"1": format1, "2": format2}

func TestOnlyStoringUpgrades(t *testing.T) {
	t.Parallel()
	for format, sample := range samples {
		f := sampleFolder(t, sample)
		f.write("words.txt", "cat\ndog\n")
		f.write("ann.txt", "cat\n")
		f.write("same.db", page(sample))
		for line, code := range map[string]int{
			"history": 0, "history show 1": 0, "history stats": 0, "history words": 0,
			"history players": 0, "history report -o report.html": 0, "history --word cat --sort score": 0,
			"history --board CAT/TOS --symmetric": 0, "history delete --tag none --yes": 0,
			"dict list": 0, "dict show v1": 0, "dict export v2": 0, "dict diff v1 v2": 0,
			"dict log v2": 0, "dict lookup cat": 0, "dict search v1 --pattern C*": 0,
			"dict impact v1 v2": 0, "dict suggestions v2": 0, "dict languages": 0, "defaults": 0,
			"dict edit v2 --add zebra --dry-run": 0, "dict edit v2 --remove zebra": 0,
			"dict merge v2 v1 --dry-run": 0, "import --dry-run words.txt": 0,
			"solve --no-record CAT/TOS": 0, "solve --no-record --dict english CAT/TOS": 0,
			"find --dict v1 CAT/TOS cat": 0, "round --no-record CAT/TOS ann.txt": 0,
			"generate --dict v1": 0, "generate --dict v1 --fresh": 0,
			"verify": 0, "backup copy.db": 0, "merge --db other.db " + database: 0,
			// These find nothing to store.
			"merge same.db": 0, "solve": 0,
			// A write that fails takes its upgrade with it.
			"dict delete v1": 1, "solve --dict none CAT/": 1, "solve C4T/": 1,
		} {
			f.run(f.command(strings.Fields(line)...)).expect(code)
			if f.read(database) != page(sample) || f.size(writeAheadLog) >= 0 {
				t.Fatalf("%s changed a file of format %s", line, format)
			}
		}
	}
}

func TestUpgradeIsAlwaysAnnounced(t *testing.T) {
	for format, sample := range samples {
		notice := "Upgraded boggle.db from format " + format + " to 3, which earlier releases cannot open."
		for _, line := range []string{"upgrade", "solve CAT/", "dict edit v2 --add zebra", "compact"} {
			f := sampleFolder(t, sample)
			before := f.history("--until", "2026-12-27")
			o := f.run(f.command(strings.Fields(line)...))
			o.expect(0)
			upgraded := f.query("PRAGMA user_version") == "3"
			equal(t, line+" upgrading", upgraded, line != "compact")
			equal(t, line+" saying so", strings.Contains(o.stderr, notice), upgraded)
			equal(t, "history", f.history("--until", "2026-12-27"), before)
		}
	}
	f := folderWithSolves(t, 1)
	f.run(f.command("upgrade")).expect(0, "has the current format already")
	emptyFolder(t).run(f.command("upgrade", "--db", "none.db")).expect(1, "there is no database yet")
}

func TestTerminalShowsTheUpgradesProgress(t *testing.T) {
	f, term := sampleFolder(t, format2), newTerminal(t)
	cmd := f.command("upgrade")
	cmd.Stdout, cmd.Stderr = must(os.OpenFile(os.DevNull, os.O_WRONLY, 0)), term.device
	f.run(cmd).expect(0)
	if shown := term.finalText(); !strings.Contains(shown, "Upgrading boggle.db: step 1 of") {
		t.Errorf("the terminal got %q", shown)
	}
}

// The command lacks what this process registers.
func TestCommandBacksUpATableWithTheEmbeddersCollation(t *testing.T) {
	sqlite.MustRegisterCollationUtf8("backwards", func(a, b string) int { return strings.Compare(b, a) })
	f := folderWithSolves(t, 3)
	client := f.connect()
	client.MustExec(`CREATE TABLE app_names (name TEXT COLLATE backwards UNIQUE);
		INSERT INTO app_names VALUES ('ann'), ('bo')`)
	check(t, client.Close())

	f.ok("backup", "copy.db")
	f.run(f.command("compact")).expect(1, "the collation backwards")
	copied := must(db.Open(t.Context(), f.path("copy.db")))
	defer copied.Close()
	must(copied.Compact(t.Context()))
	check(t, copied.Backup(t.Context(), f.path("again.db")))
	equal(t, "verifying", must(copied.Verify(t.Context(), db.VerifyOptions{})), db.Verification{Dictionaries: 1, Solves: 3})
}

func TestBackupUpgradesNothing(t *testing.T) {
	f := sampleFolder(t, format1)
	f.ok("backup", "copy.db")
	equal(t, "the file being unchanged", f.read(database) == page(format1), true)

	restored := emptyFolder(t)
	restored.write(database, f.read("copy.db"))
	equal(t, "the copy's format", restored.query("PRAGMA user_version"), "1")
	equal(t, "the copy's history", restored.history(), f.history())
	restored.ok("verify")
}

func TestFormat1ThatCannotBeWrittenIsRead(t *testing.T) {
	upgraded := sampleFolder(t, format1)
	upgraded.ok("upgrade")
	readOnly, full := sampleFolder(t, format1), sampleFolder(t, format1)
	readOnly.permit(0o444, 0o555)
	for _, args := range [][]string{
		{"history", "--current", "--format", "jsonl"},
		{"history", "stats", "--by", "tag"},
		{"history", "words"},
		{"dict", "export", "v2", "--format", "csv"},
		{"solve", "--no-record", "--dict", "v2", "CAT/TOS"},
		{"verify"},
	} {
		want := upgraded.ok(args...)
		equal(t, "read-only "+args[0], readOnly.asGuest(args...).expect(0), want)
		equal(t, args[0]+" on a full disk", full.run(full.limited(40<<10, args...)).expect(0), want)
	}
	readOnly.asGuest("solve", "CAT/").expect(1, db.ErrReadOnly.Error())
	equal(t, "the file being unchanged", readOnly.read(database) == page(format1), true)
	equal(t, "the format on the full disk", full.query("PRAGMA user_version"), "1")
}
