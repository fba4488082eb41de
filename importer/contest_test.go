package importer_test

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/solver"
)

const (
	baekjoonInput = "3\nPEAT\nQ\nPEAT\n\n2\n" + persGrid + "\nQUIT\nABCD\nEFGH\nIJKL\n"
	algospotInput = "2\nLIGDR\nMANES\nIETIL\nDSRAC\nSEPES\n2\nLIMA\nLIMA\nAAAAA\nAAAAA\nAAAAA\nAAAAA\nAAAAB\n1\nAB\n"
)

type contestReader func(name string, r io.Reader, enc importer.Encoding) ([]importer.Contest, error)

func readBaekjoonAsList(name string, r io.Reader, enc importer.Encoding) ([]importer.Contest, error) {
	contest, err := importer.ReadBaekjoon(name, r, enc)
	return []importer.Contest{contest}, err
}

func describeContests(contests []importer.Contest) string {
	var text string
	for _, contest := range contests {
		text += fmt.Sprint(contest.Words, contest.Boards)
	}
	return text
}

// fullBaekjoonInput has as many words as the contest allows, all of which could pass for rows.
func fullBaekjoonInput() string {
	return "299999\n" + strings.Repeat("BOGGLING\n", 299_999) + "\n29\n" + strings.Repeat(persGrid+"\n", 29)
}

func TestContestsHoweverTheyAreSaved(t *testing.T) {
	lineEnds := func(end string) func(string) string { return strings.NewReplacer("\n", end).Replace }
	for name, save := range map[string]func(string) string{
		"clean":           lineEnds("\n"),
		"CRLF":            lineEnds("\r\n"),
		"CR":              lineEnds("\r"),
		"more blanks":     lineEnds(" \n\n"),
		"NBSP":            lineEnds("\u00a0\n"),
		"spreadsheet":     lineEnds(",,\n"),
		"no blanks":       strings.NewReplacer("\n\n", "\n").Replace,
		"spaced rows":     strings.NewReplacer("PERS", "P E R S", "MANES", "M A N E S").Replace,
		"no last newline": strings.TrimSpace,
		"lower case":      strings.ToLower,
		"UTF-8 mark":      func(text string) string { return "\ufeff" + text },
		"UTF-16":          func(text string) string { return "\xfe\xff\x00" + strings.Join(strings.Split(text, ""), "\x00") },
	} {
		t.Run(name, func(t *testing.T) {
			contests, err := readBaekjoonAsList("in", strings.NewReader(save(baekjoonInput)), "")
			if got, want := describeContests(contests), "[PEAT Q PEAT] ["+persBoard+" QUIT/ABCD/EFGH/IJKL]"; err != nil || got != want {
				t.Errorf("got %s and %v, want %s", got, err, want)
			}
			contests, err = importer.ReadAlgospot("in", iotest.OneByteReader(strings.NewReader(save(algospotInput))), "")
			if got, want := describeContests(contests), "[LIMA LIMA] [LIGDR/MANES/IETIL/DSRAC/SEPES][AB] [AAAAA/AAAAA/AAAAA/AAAAA/AAAAB]"; err != nil || got != want {
				t.Errorf("got %s and %v, want %s", got, err, want)
			}
		})
	}
}

func TestAlgospotPlacesAndLongWords(t *testing.T) {
	long := strings.Repeat("A", 99) + "C"
	contests, err := importer.ReadAlgospot("in", strings.NewReader(strings.Replace(algospotInput, "\nAB\n", "\n"+long, 1)), "")
	if err != nil {
		t.Fatal(err)
	}
	if last := contests[1]; last.Place.String() != "in:10" || !slices.Equal(last.Words, []string{long}) {
		t.Errorf("got %v", last)
	}
}

func TestContestFaults(t *testing.T) {
	for _, c := range []struct {
		read       contestReader
		text, want string
	}{
		{readBaekjoonAsList, "", "in:1: expected the number of words, but the input ends"},
		{readBaekjoonAsList, "CAT\n", `in:1: expected the number of words, but found "CAT"`},
		{readBaekjoonAsList, "20000000\nCAT\n", "in:2: expected word 2 of 20000000, but the input ends"},
		{readBaekjoonAsList, "99999999999999999999\n", "in:1: the number of words is past the limit"},
		{readBaekjoonAsList, "2\nCAT\n\n1\n", `in:4: expected word 2 of 2, but found "1"`},
		{readBaekjoonAsList, "1\nCAT\nDOG\n", `in:3: expected the number of boards after 1 word, but found "DOG"`},
		{readBaekjoonAsList, "1\n" + strings.Repeat("A", 101), "in:2: expected a word of up to 100 letters"},
		{readBaekjoonAsList, "1\nCAT\n1\nABCD\nABC\n", `in:5: expected 4 letters for row 2 of board 1 of 1, but found "ABC"`},
		{readBaekjoonAsList, "1\nCAT\n2\n" + persGrid, "in:7: expected 4 letters for row 1 of board 2 of 2, but the input ends"},
		{readBaekjoonAsList, baekjoonInput + "MORE", `in:16: expected the end of the input after 2 boards, but found "MORE"`},
		{readBaekjoonAsList, "2\nCAT\nCAF\xc9\n", "in:3: " + importer.ErrEncoding.Error()},
		{readBaekjoonAsList, baekjoonInput + "\x00", "in:16: " + importer.ErrEncoding.Error()},
		{readBaekjoonAsList, algospotInput, "in:4: expected the number of boards"},
		{importer.ReadAlgospot, baekjoonInput, "in:2: expected 5 letters for row 1 of the board of case 1 of 3"},
		{importer.ReadAlgospot, strings.TrimSuffix(algospotInput, "AB\n"), "in:15: expected word 1 of 1 in case 2, but the input ends"},
		{importer.ReadAlgospot, algospotInput + "1", "in:17: expected the end of the input after 2 cases"},
	} {
		if _, err := c.read("in", strings.NewReader(c.text), ""); err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%q gave %v, want %s", c.text, err, c.want)
		}
	}
}

func checkRefusedAsBoards(t *testing.T, text string) {
	t.Helper()
	inputs, err := readAllBoards(t, strings.NewReader(text), importer.BoardOptions{})
	if len(inputs) > 0 || !errors.Is(err, importer.ErrContestFile) {
		t.Errorf("%.40q gave %d boards and %v, want none and ErrContestFile", text, len(inputs), err)
	}
}

func TestAContestIsNotBoards(t *testing.T) {
	for _, text := range []string{
		baekjoonInput, algospotInput, "\ufeff" + strings.ReplaceAll(algospotInput, "\n", "\r\n"),
		"4\n" + persGrid + "1\n" + persGrid, fullBaekjoonInput(),
	} {
		checkRefusedAsBoards(t, text)
	}
	checkBoardCases(t, []boardCase{
		{name: "grids", text: "4\n" + strings.Repeat(persGrid, 4), want: times(4, persBoard)},
		{name: "lines", text: "5\n" + strings.Repeat(persLine, 5), want: times(5, persBoard)},
		{name: "a 5x5 board", text: "1\n" + strings.Repeat("ABCDE\n", 5), want: []string{boardOfRows(5, "ABCDE")}},
	})
}

func TestPublishedContests(t *testing.T) {
	answers := publicBoardFiles(t, "contests/*.out")
	for name, text := range publicBoardFiles(t, "contests/*.in") {
		checkRefusedAsBoards(t, text)
		read, answered := contestReader(importer.ReadAlgospot), func(c importer.Contest) int { return len(c.Words) }
		if strings.HasPrefix(name, "baekjoon") {
			read, answered = readBaekjoonAsList, func(c importer.Contest) int { return len(c.Boards) }
		}
		contests, err := read(name, strings.NewReader(text), "")
		got, want := 0, strings.Count(answers[strings.TrimSuffix(name, "in")+"out"], "\n")
		for _, contest := range contests {
			got += answered(contest)
		}
		if err != nil || got != want {
			t.Errorf("%s asks %d questions, with %v; it has %d answers", name, got, err, want)
		}
	}
}

func TestAContestAllocatesNothingAWord(t *testing.T) {
	text := fullBaekjoonInput()
	allocations, _ := boardHeapUse(func() {
		if contest, err := importer.ReadBaekjoon("in", strings.NewReader(text), ""); len(contest.Words) != 299_999 {
			t.Errorf("got %d words and %v", len(contest.Words), err)
		}
	})
	if allocations > 3000 {
		t.Errorf("%d allocations", allocations)
	}
}

func BenchmarkReadBaekjoon(b *testing.B) {
	text := fullBaekjoonInput()
	b.ReportAllocs()
	for b.Loop() {
		if _, err := importer.ReadBaekjoon("in", strings.NewReader(text), ""); err != nil {
			b.Fatal(err)
		}
	}
}

func FuzzContests(f *testing.F) {
	f.Add(baekjoonInput)
	f.Add(algospotInput)
	f.Add("1\r\nstraße\r\n1 a b c ß éfgh ijkl mnop")
	f.Fuzz(func(t *testing.T, text string) {
		for side, read := range map[int]contestReader{4: readBaekjoonAsList, 5: importer.ReadAlgospot} {
			contests, err := read("in", strings.NewReader(text), "")
			if err != nil {
				checkInputFault(t, err)
			}
			for _, contest := range contests {
				if i := slices.IndexFunc(contest.Words, func(word string) bool { return !solver.IsWord(word) }); i >= 0 {
					t.Errorf("%q is not a word", contest.Words[i])
				}
				for _, board := range contest.Boards {
					if board.Rows() != side || board.Cols() != side {
						t.Errorf("%v is not %dx%[2]d", board, side)
					}
				}
			}
		}
	})
}
