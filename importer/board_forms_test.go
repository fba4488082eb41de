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

// One board in three forms.
const (
	persBoard = "PERS/LATG/SINE/TERS"
	persGrid  = "PERS\nLATG\nSINE\nTERS\n"
	persLine  = "PERSLATGSINETERS\n"
)

func ofSize(rows, cols int) importer.BoardOptions {
	return importer.BoardOptions{Size: importer.Size{Rows: rows, Cols: cols}}
}

func times(n int, board string) []string { return slices.Repeat([]string{board}, n) }

// boardOfRows returns the canonical form of a board with the same row n times.
func boardOfRows(n int, row string) string { return strings.Join(times(n, row), "/") }

// readAllBoards returns the inputs and what ended them, nil for io.EOF.
func readAllBoards(t testing.TB, r io.Reader, opts importer.BoardOptions) ([]importer.Input, error) {
	t.Helper()
	reader, err := importer.NewBoardReader("in", r, opts)
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	var inputs []importer.Input
	for batch := make([]importer.Input, 7); ; {
		n, err := reader.Read(t.Context(), batch)
		inputs = append(inputs, batch[:n]...)
		if errors.Is(err, io.EOF) {
			return inputs, nil
		}
		if err != nil {
			return inputs, err
		}
	}
}

// describeBoards gives each input as its board or its error.
func describeBoards(inputs []importer.Input) []string {
	var texts []string
	for _, input := range inputs {
		if input.Err != nil {
			texts = append(texts, importer.DescribeError(input.Err))
		} else {
			texts = append(texts, input.Board.String())
		}
	}
	return texts
}

// bytewiseText is text in memory that comes a byte at a time.
type bytewiseText struct{ *strings.Reader }

func (r bytewiseText) Read(p []byte) (int, error) { return iotest.OneByteReader(r.Reader).Read(p) }

type boardCase struct {
	name, text string
	opts       importer.BoardOptions
	want       []string // a board, or "in:LINE: ...PART...PART" for an error
}

func checkBoardCases(t *testing.T, cases []boardCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			for _, r := range []io.Reader{strings.NewReader(c.text), bytewiseText{strings.NewReader(c.text)}} {
				inputs, err := readAllBoards(t, r, c.opts)
				if got := describeBoards(inputs); err != nil || !slices.EqualFunc(got, c.want, matchesBoardOrError) {
					t.Fatalf("%T gave\n%s\nand %v; want\n%s", r, strings.Join(got, "\n"), err, strings.Join(c.want, "\n"))
				}
			}
		})
	}
}

func matchesBoardOrError(got, want string) bool {
	if !strings.HasPrefix(want, "in:") {
		return got == want
	}
	for part := range strings.SplitSeq(want, "...") {
		var ok bool
		if _, got, ok = strings.Cut(got, part); !ok {
			return false
		}
	}
	return true
}

func TestOneBoardInEveryForm(t *testing.T) {
	var cases []boardCase
	for name, text := range map[string]string{
		"canonical":             persBoard,
		"closing slash":         "pers/latg/sine/ters/\n",
		"slashes and spaces":    "P E R S / L A T G / SINE / TERS",
		"grid":                  persGrid,
		"no last newline":       strings.TrimSpace(persGrid),
		"one line":              "perslatgsineters",
		"one line, separated":   "P,E,R,S; L,A,T,G; S,I,N,E; T,E,R,S",
		"groups":                "PERS LATG SINE TERS",
		"header":                "4 4\nP  E  R  S  \nL  A  T  G  \nS  I  N  E  \nT  E  R  S",
		"header with x":         "4x4\n\n" + persGrid,
		"count":                 "1\n" + persGrid,
		"comments":              "\n\n# best\n\n  # of 4/4\nPERS # top\nLATG\nSINE\nTERS\n\n# end",
		"CRLF":                  strings.ReplaceAll(persGrid, "\n", "\r\n"),
		"CR":                    strings.ReplaceAll(persGrid, "\n", "\r"),
		"CRCRLF":                strings.ReplaceAll(persGrid, "\n", "\r\r\n"),
		"double spaced":         strings.ReplaceAll(persGrid, "\n", "\n\n"),
		"UTF-8 mark":            "\ufeff" + persGrid,
		"UTF-16":                "\xff\xfe" + strings.Join(strings.Split(persGrid, ""), "\x00") + "\x00",
		"odd white space":       "P\u00a0E\u00a0R\u00a0S\nL\tA\tT\tG\nS\u3000I\u3000N\u3000E\nTE\u200bRS\n\x1a",
		"spreadsheet":           "sep=;\n;;;;\n4;4;;;\n\"P\";\"E\";\"R\";\"S\";\nL;A;T;G;\nS;I;N;E;\nT;E;R;S;\n;;;;\n",
		"spreadsheet with bars": "sep=|\nP|E|R|S\nL|A|T|G\nS|I|N|E\nT|E|R|S\n",
		"needless brackets":     "[P]ERS\nL [A] T G\nSINE\nTERS\n",
	} {
		cases = append(cases, boardCase{name: name, text: text, want: []string{persBoard}})
	}
	checkBoardCases(t, cases)
}

func TestBoardShapes(t *testing.T) {
	const (
		wideGrid  = "PERS\nLATE\nSIND\n"
		wideBoard = "PERS/LATE/SIND"
	)
	checkBoardCases(t, []boardCase{
		{name: "nothing", text: "\n# none\n"},
		{name: "one cell", text: "a\n", want: []string{"A/"}},
		{name: "one row", text: "CAT/\n", want: []string{"CAT/"}},
		{name: "one column", text: "3 1\nC\nA\nT\n", want: []string{"C/A/T"}},
		{name: "eight rows of four", text: persGrid + persGrid, want: times(2, persBoard)},
		{name: "sizes mixed", text: "AB\nCD\n" + persGrid + "abcdefghi\n" + persLine + wideBoard, want: []string{"AB/CD", persBoard, "ABC/DEF/GHI", persBoard, wideBoard}},
		{name: "lines of 25 and 36", text: strings.Repeat("ABCDE", 5) + "\n" + strings.Repeat("ABCDEF", 6), want: []string{boardOfRows(5, "ABCDE"), boardOfRows(6, "ABCDEF")}},
		{name: "size for grids, lines and groups", text: wideGrid + wideGrid + "PERSLATESIND\nPERS LATE SIND\n", opts: ofSize(3, 4), want: times(4, wideBoard)},
		{name: "slashes beat size", text: persBoard, opts: ofSize(3, 4), want: []string{persBoard}},
		{name: "header beats size", text: "3 4\n" + wideGrid + "\nAB\nCD\n", opts: ofSize(2, 2), want: []string{wideBoard, "AB/CD"}},
		{name: "header holds", text: "3 4\n" + strings.Repeat(wideGrid, 4) + "\n" + wideGrid, want: times(5, wideBoard)},
		{name: "header gives way", text: "3 4\n" + wideGrid + "\n" + persGrid + "\nAB\nCD\n" + persLine, want: []string{wideBoard, persBoard, "AB/CD", persBoard}},
		{name: "a header each", text: "2\n3 4\n" + wideGrid + "1 3\nC A T\n", want: []string{wideBoard, "CAT/"}},
		{name: "15 lines of 16", text: strings.Repeat(persLine, 15), want: times(15, persBoard)},
		{name: "17 lines of 16", text: strings.Repeat(persLine, 17), want: times(17, persBoard)},
		{name: "32 lines of 16", text: strings.Repeat(persLine, 32), want: times(32, persBoard)},
		{name: "16 lines with gaps", text: strings.Repeat(persLine+"\n", 16), want: times(16, persBoard)},
		{name: "16 lines of groups", text: strings.Repeat("PERS LATG SINE TERS\n", 16), want: times(16, persBoard)},
		{name: "16 lines as boards", text: strings.Repeat(persLine, 16), opts: ofSize(4, 4), want: times(16, persBoard)},
		{name: "16 lines as a grid", text: strings.Repeat(persLine, 16), opts: ofSize(16, 16), want: []string{boardOfRows(16, "PERSLATGSINETERS")}},
	})
}

func TestBoardTiles(t *testing.T) {
	qu := importer.BoardOptions{Q: solver.QIsQU}
	checkBoardCases(t, []boardCase{
		{name: "holes and wildcards", text: "a.\n? d\n", want: []string{"A./?D"}},
		{name: "several letters", text: "Qu NY\n[th]N\n", want: []string{"[QU][NY]/[TH]N"}},
		{name: "QU where only that fits", text: "QUITE\nABCD\nEFQUH\nQUIT\nquiteabcdefghijkl\nQUITE ABCD EFGH IJKL\nQUITE/ABCD", want: []string{
			"[QU]ITE/ABCD/EF[QU]H/QUIT", "[QU]ITE/ABCD/EFGH/IJKL", "[QU]ITE/ABCD/EFGH/IJKL", "[QU]ITE/ABCD"}},
		{name: "QU not otherwise", text: "QUITABCDEFGHIJKL\nQUIT/QUAD\nQU\nQU\n", want: []string{"QUIT/ABCD/EFGH/IJKL", "QUIT/QUAD", "QU/QU"}},
		{name: "QU in every row", text: strings.Repeat("QUITE\n", 4) + "\n" + strings.Repeat("QUITE\n", 5), want: []string{boardOfRows(4, "[QU]ITE"), boardOfRows(5, "QUITE")}},
		{name: "QU in every line", text: strings.Repeat("QUITEABCDEFGHIJKL\n", 40), want: times(40, "[QU]ITE/ABCD/EFGH/IJKL")},
		{name: "QU makes a row look like a board", text: "QUABCDEFG\n" + strings.Repeat("ABCDEFGH\n", 7) + "\nQUABCDEFGH\n" + strings.Repeat("ABCDEFGHIJ\n", 9), want: []string{
			"[QU]ABCDEFG/" + boardOfRows(7, "ABCDEFGH"), "QUABCDEFGH/" + boardOfRows(9, "ABCDEFGHIJ")}},
		{name: "Q as played", text: "QA/[QU]U\nQU/AB\nq a\nQu [Q]\n[QU]A/", opts: qu, want: []string{"[QU]A/[QU]U", "[QU]U/AB", "[QU]A/[QU][QU]", "[QU]A/"}},
		{name: "Q as either", text: "QA/", opts: importer.BoardOptions{Q: solver.QIsEither}, want: []string{"QA/"}},
		{name: "split before spelled", text: "aß\nﬁé\n", want: []string{"A[SS]/[FI]É"}},
		{name: "decomposed", text: "e\u0301\u1112\u1161\u11ab\nq\u0303я\n", want: []string{"É한/Q\u0303Я"}},
		{name: "Turkish", text: "iı/Ia", opts: importer.BoardOptions{Spelling: importer.Spelling{Language: "tr"}}, want: []string{"İI/IA"}},
		{name: "Latin-1", text: "\xe9a/", opts: importer.BoardOptions{Encoding: "latin1"}, want: []string{"ÉA/"}},
	})
}

func TestBonusMarksInEveryForm(t *testing.T) {
	var cases []boardCase
	for name, text := range map[string]string{
		"slashes":       "c{dl}a{3w}{8}t/qu{2W}?{TL}é{tw}/hen",
		"grid":          "c{dl}a{8}{3w}t\n[qu]{dw}?{3l}é{3W}\nhen\n",
		"one line":      "c{2l}a{8}{3w}tqu{2w}?{3l}é{3w}hen",
		"groups":        "c{2l}a{8}{3w}t qu{2w}?{3l}é{3w} hen",
		"spaced tiles":  "3 3\nC{2L} A{8}{3W} T\nQu{2W} ?{3L} É{3W}\nH E N\n",
		"spaced marks":  "C {2L} A {8} { 3W } T\nQu {2W} ? {3L} É {3W}\nH E N\n",
		"a spreadsheet": "\"C{2L}\";A{8}{3W};T\r\nQu{2W};?{3L};É{3W}\r\nH;E;N\r\n",
	} {
		want := []string{"C{2L}A{8}{3W}T/[QU]{2W}?{3L}É{3W}/HEN"}
		cases = append(cases, boardCase{name: name, text: text, want: want})
	}
	checkBoardCases(t, append(cases,
		boardCase{name: "Q as played", text: "Q{2L}U/AB", opts: importer.BoardOptions{Q: solver.QIsQU}, want: []string{"[QU]{2L}U/AB"}},
		boardCase{name: "an unknown mark", text: "AB\nC{2X}D\n", want: []string{"in:2: ...2X"}},
		boardCase{name: "a mark with no tile", text: "{2L}A/BC", want: []string{"in:1: ...follows no tile"}},
		boardCase{name: "letters after a mark", text: "Q{2L}U A\nB C\n", want: []string{"in:1: \"U\" is not a"}},
		boardCase{name: "an open mark", text: "AB\nCD{2L\n", want: []string{"in:2: ...not closed"}},
	))
}

func TestBoardsGoThroughTheMap(t *testing.T) {
	opts := importer.BoardOptions{Spelling: importer.Spelling{Map: "de,ca,j=I,ь=,.=,?="}}
	checkBoardCases(t, []boardCase{
		{name: "canonical", text: "JA/.?", opts: opts, want: []string{"IA/.?"}},
		{name: "grid", text: "äj\nL·L\n", opts: opts, want: []string{"[AE]I/LL"}},
		{name: "a dropped letter", text: "Aь/BC", opts: opts, want: []string{`in:1: the map drops the tile "ь"`}},
	})
}

func TestMalformedBoards(t *testing.T) {
	checkBoardCases(t, []boardCase{
		{name: "3 rows of 4", text: "PERS\nLATE\nSIND\n", want: []string{"in:1: 3 rows of 4...Size [3x4]"}},
		{name: "four of 3x4 are not three of 4x4", text: strings.Repeat("PERS\nLATE\nSIND\n\n", 4), want: times(4, "in:...Size [3x4]")},
		{name: "a gap in a grid", text: "PERS\nLATG\n,,,\nSINE\nTERS\n", want: []string{"in:1: 2 rows of 4...gap on line 3", "in:4: 2 rows of 4"}},
		{name: "5 rows of 4", text: persGrid + "ABCD\n", want: []string{persBoard, "in:5: ...Size [5x4 1x4]"}},
		{name: "16 lines of 16", text: "\n" + strings.Repeat(persLine, 16) + "\n" + persLine, want: []string{"in:2: ...Size [4x4 16x16]", persBoard}},
		{name: "9 lines of 9", text: strings.Repeat("A B C D E F G H I\n", 9), want: []string{"in:1: ...Size [3x3 9x9]"}},
		{name: "a lone row", text: "CAT", want: []string{`in:1: ..."CAT/"`}},
		{name: "groups that are not square", text: strings.Repeat("PERS LATE SIND\n", 3), want: times(3, `in:...3 groups..."/"`)},
		{name: "a digit", text: "AB\nC1\n", want: []string{`in:2: "1" is not a tile`}},
		{name: "an open bracket", text: "A[QU/BC", want: []string{"in:1: ...not closed"}},
		{name: "empty brackets", text: "A[]/", want: []string{`in:1: "[]" is not a tile`}},
		{name: "an empty cell", text: "A,B,C\nD,,F\nG,H,I\n", want: []string{"in:2: a cell is empty"}},
		{name: "a long tile", text: "[" + strings.Repeat("A", 101) + "]/", want: []string{"in:1: ...100 letters"}},
		{name: "an empty row", text: "AB//CD", want: []string{"in:1: row 2 is empty"}},
		{name: "ragged slashes", text: "QUAB/CDE/FG", want: []string{`in:1: row 3, "FG", has 2 tiles, but row 1 has 3`}},
		{name: "a stray character", text: "CA-T/DOG/HEN", want: []string{`in:1: "-" is not a tile`}},
		{name: "a stray character in a grid", text: "CAT\nDOG!\nHEN\n", want: []string{`in:2: "!" is not a tile`}},
		{name: "an open mark", text: "C{2LA/TS", want: []string{`in:1: "{" is not closed`}},
		{name: "one QU of two", text: "ABCD\nQUQUA\nABCD\nABCD\n", want: []string{"in:2: row 2...[QU]"}},
		{name: "short of its header", text: "4 4\nPERS\nLATE\nSIND\n", want: []string{"in:2: ...3 rows of 4...header on line 1 states 4x4"}},
		{name: "wider than its size", text: persGrid, opts: ofSize(4, 3), want: []string{"in:1: row 1...stated size is 4x3"}},
		{name: "a header alone", text: "2 2\n3 3\n", want: []string{"in:1: ...no board follows", "in:2: ...no board follows"}},
		{name: "a header of nothing", text: "0 4\n", want: []string{"in:1: 0x4 is not a size"}},
		{name: "JSON", text: `[ ["a", "b"], ["c", "d"] ]`, want: []string{"in:1: ...format json"}},
		{name: "a JSON record", text: `{"board": ["AB", "CD"]}`, want: []string{"in:1: ...format json"}},
		{name: "a choice in row 1", text: "A E/O C\nD E F\nG H I\n" + persGrid, want: []string{`in:1: the tile "E/O"`, persBoard}},
		{name: "a choice in row 3", text: "A B C\nD E F\nG E/O I\n" + persGrid, want: []string{`in:3: the tile "E/O"`, persBoard}},
		{name: "side by side", text: "A B   C D\nE F   G H\n", want: []string{"in:1: 2 boards of 2x2 stand side by side"}},
		{name: "side by side, run together", text: strings.Repeat("ABCD    EFGH\n", 4), want: []string{"in:1: 2 boards of 4x4"}},
		{name: "side by side, with a size", text: strings.Repeat("A B C   D E F\n", 3), opts: ofSize(3, 3), want: []string{"in:1: 2 boards of 3x3"}},
		{name: "a late count", text: persBoard + "\n7\n", want: []string{persBoard, `in:2: the number "7"`}},
	})
}

func TestABadBoardSpoilsNoOther(t *testing.T) {
	var cases []boardCase
	add := func(name, good, bad string) {
		for _, gap := range []string{"", "\n"} {
			for sizeName, opts := range map[string]importer.BoardOptions{"square": {}, "sized": ofSize(4, 4)} {
				cases = append(cases, boardCase{
					name: fmt.Sprintf("%s, %s, gap %q", name, sizeName, gap),
					text: strings.Join([]string{bad, good, bad, bad, good, good}, gap),
					opts: opts,
					want: []string{"in:", persBoard, "in:", "in:", persBoard, persBoard},
				})
			}
		}
	}
	for row := range 4 {
		for _, wrong := range []string{"AB", "ABC", "ABCDE", "AB1D", "AB[D"} {
			rows := times(4, "WXYZ\n")
			rows[row] = wrong + "\n"
			add(fmt.Sprintf("row %d is %s", row+1, wrong), persGrid, strings.Join(rows, ""))
		}
	}
	add("a short line", persLine, "ABCDEFGHIJKLMNO\n")
	add("a long line", persLine, "ABCDEFGHIJKLMNOPR\n")
	add("a digit in a line", persLine, "ABCDEFGHIJKLMN0P\n")
	add("short groups", "PERS LATG SINE TERS\n", "PERS LATG SINE TER\n")
	add("short slashes", persBoard+"\n", "ABCD/EFG\n")
	checkBoardCases(t, append(cases,
		boardCase{name: "a title", text: "Boards\n" + persGrid + persGrid, want: []string{"in:1:", persBoard, persBoard}},
		boardCase{name: "a title with a size", text: "Boards:\n" + persGrid, opts: ofSize(4, 4), want: []string{"in:1:", persBoard}},
		boardCase{name: "a title like a row", text: "GAME\n\n" + persGrid, want: []string{"in:1:", persBoard}},
		boardCase{name: "a word among lines", text: persLine + "CAT\n" + persLine, want: []string{persBoard, "in:2:", persBoard}},
		boardCase{name: "short, then another size", text: "ABCDE\nABCDE\n" + persGrid, want: []string{"in:1: 2 rows of 5", persBoard}},
		boardCase{name: "a row like a board", text: strings.Repeat("ABCDEFGHIJ\n", 4) + "ABCDEFGHI\n" + strings.Repeat("ABCDEFGHIJ\n", 5), want: []string{"in:5: row 5"}},
	))
}

func TestSizeAsText(t *testing.T) {
	for text, want := range map[string]string{
		"3x4": "3x4", "3X4": "3x4", "3 × 4": "3x4", "5": "5x5", "4096": "4096x4096", "1x16777216": "1x16777216",
		"": "", "0x4": "", "-1": "", "4x": "", "4x4x4": "", "four": "", "4097": "", "99999999999999999999x2": "",
	} {
		var size importer.Size
		if err := size.UnmarshalText([]byte(text)); size.String() != want || (err != nil) != (want == "" && text != "") {
			t.Errorf("%q gave %q and %v, want %q", text, size, err, want)
		}
	}
}
