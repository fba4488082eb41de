package e2e

import (
	"os"
	"strings"
	"testing"
)

// publicData returns the folder of data by others, whose licences keep it out of the repository. The
// sample word lists in it are read by the tests of package importer.
func publicData(t *testing.T) folder {
	root := os.Getenv("BOGGLEDB_TEST_DATA")
	if root == "" {
		t.Skip("BOGGLEDB_TEST_DATA names no folder of public data")
	}
	return folder{t, root}
}

func TestPrincetonScores(t *testing.T) {
	t.Parallel()
	data, f := folder{t, publicData(t).path("princeton")}, emptyFolder(t)
	_, rows, _ := strings.Cut(data.read("scores.tsv"), "\n")
	versions := map[string]string{}
	for row := range strings.Lines(rows) {
		cells := strings.Split(row, "\t")
		board, list, score, count, longest := cells[0], cells[1], cells[2], cells[3], cells[4]
		if versions[list] == "" {
			versions[list] = strings.TrimSpace(f.ok("import", data.path(list)))
		}
		got := f.ok("solve", "--rules", "boggle", "--dict", versions[list], data.path(board))
		equal(t, board+" with "+list, got, score+" "+longest+" "+count+"\n")
	}
	if len(versions) == 0 {
		t.Error("scores.tsv has no rows")
	}
}

func TestContestFiles(t *testing.T) {
	data, f := folder{t, publicData(t).path("contests")}, emptyFolder(t)
	judged := 0
	for name := range strings.FieldsSeq(data.files()) {
		if stem, isInput := strings.CutSuffix(name, ".in"); isInput {
			contest, _, _ := strings.Cut(stem, "-")
			equal(t, name, f.ok("judge", contest, data.path(name)), data.read(stem+".out"))
			equal(t, name+" piped", f.pipe(data.read(name), "judge", contest), data.read(stem+".out"))
			judged++
		}
	}
	if judged == 0 {
		t.Error("there are no inputs")
	}
	equal(t, "files made", f.files(), "")
}

func TestPublishedBestBoards(t *testing.T) {
	t.Parallel()
	f := emptyFolder(t)
	f.ok("import", publicData(t).path("enable2k.txt"))
	for board, want := range map[string]string{
		"STR/EAE/DLP": "545", "PERS/LATE/SIND": "1651", "PERS/LATG/SINE/TERS": "3625", "LIGDR/MANES/IETIL/DSRAC/SEPES": "10406",
	} {
		for _, kernel := range []string{"", "portable"} {
			cmd := f.command("solve", "--rules", "boggle", board)
			cmd.Env = append(cmd.Env, "BOGGLEDB_KERNEL="+kernel)
			score, _, _ := strings.Cut(f.run(cmd).expect(0), " ")
			equal(t, board+" "+kernel, score, want)
		}
	}
}
