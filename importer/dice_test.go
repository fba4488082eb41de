package importer_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/solver"
)

func ExampleReadDice() {
	file := "# Two dice\nHIMNQuU\nE I O . . .\n"
	dice, err := importer.ReadDice("dice.txt", strings.NewReader(file), "", importer.Spelling{})
	fmt.Println(dice, err)
	// Output: [[H I M N QU U] [E I O . . .]] <nil>
}

func TestReadDiceForms(t *testing.T) {
	const first, firstFaces = "AAEEGN\n", "[A A E E G N]"
	for _, c := range []struct{ line, faces string }{
		{"H I M N Qu U", "[H I M N QU U]"},
		{"h,i,m,n,qu,u,,", "[H I M N QU U]"},
		{"\"H\";\"I\";\"M\";\"N\";\"Qu\";\"U\"\r\n", "[H I M N QU U]"},
		{"\tH\tI\u00a0M N [QU] U ", "[H I M N QU U]"},
		{"HIMNQuU", "[H I M N QU U]"},
		{"HIMNQUU", "[H I M N QU U]"},
		{"himnquu", "[H I M N QU U]"},
		{"Himnquu", "[H I M N QU U]"},
		{"HIMN[QU]U", "[H I M N QU U]"},
		{"HIMNQU", "[H I M N Q U]"},
		{"AnErHeInQuTh", "[AN ER HE IN QU TH]"},
		{"A B C D", "[A B C D]"},
		{"ING [ATION] ?", "[ING ATION ?]"},
		{"ÄÖÜßE\u0301ж", "[Ä Ö Ü SS É Ж]"},
		{"EIO...", "[E I O . . .]"},
		{"E I O # # #", "[E I O . . .]"},
		{"# # # E I O", "[. . . E I O]"},
		{"###EIO", "[. . . E I O]"},
		{"ABBJOO # the second", "[A B B J O O]"},
		{"A B B J O O # B", "[A B B J O O]"},
		{"A B C # a short one", "[A B C]"},
		{"# five words of prose here", ""},
		{"# A B B J O O", ""},
		{"######", ""},
	} {
		dice, err := importer.ReadDice("d", strings.NewReader(first+c.line), "", importer.Spelling{})
		want := "[" + strings.TrimSpace(firstFaces+" "+c.faces) + "]"
		if got := fmt.Sprint(dice); err != nil || got != want {
			t.Errorf("%q: got %s, %v; want %s", c.line, got, err, want)
		}
	}
}

func TestReadDiceUsesEncodingAndSpelling(t *testing.T) {
	dice, err := importer.ReadDice("d", strings.NewReader("sep=;\r\xe9 i\r\xf1 a"), "latin1", importer.Spelling{Language: "tr", KeepAccents: true})
	if got := fmt.Sprint(dice); err != nil || got != "[[É İ] [Ñ A]]" {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestReadDiceFaults(t *testing.T) {
	for _, c := range []struct {
		text string
		line int
		says string
	}{
		{"", 0, "no dice"},
		{"# nothing\n\n", 0, "no dice"},
		{"AAEEGN\n\nA B 3 D E F", 3, `"3" is not a face`},
		{"AAEEGN\nAB[QU", 2, `"[QU" is not a face`},
		{"A,B,,D,E,F", 1, "face 3 is empty"},
		{"AAEEGN ABBJOO ACHOPS AFFKPS", 1, "a die a line"},
		{"AAEEGN\nE I O # #", 2, "blocked face or start a comment"},
		{"AAEEGN\n\xe9ABCDE", 2, "not UTF-8"},
		{strings.Repeat("AAEEGN\n", 400_000), 0, "at most 2 MiB"},
	} {
		_, err := importer.ReadDice("d", strings.NewReader(c.text), "", importer.Spelling{})
		var fault *importer.Error
		if !errors.As(err, &fault) || fault.Place != (importer.Place{File: "d", Line: c.line}) || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%.30q: got %v; want line %d and %q", c.text, err, c.line, c.says)
		}
	}
}

func TestReadDiceChoosesASet(t *testing.T) {
	set := func(dice int, faces string) string { return strings.Repeat(faces+"\n", dice) + "\n" }
	for _, c := range []struct {
		text string
		size importer.Size
		want string
	}{
		{set(4, "AB") + set(9, "CD"), importer.Size{Rows: 3, Cols: 3}, "9 dice from [C D], 1 warning"},
		{set(2, "AB") + set(2, "CD"), importer.Size{Rows: 2, Cols: 2}, "4 dice from [A B], 0 warning"},
		{set(4, "AB") + set(12, "CD"), importer.Size{}, "16 dice from [A B], 0 warning"},
		{set(4, "AB") + set(9, "CD"), importer.Size{}, "Size [2x2 3x3]"},
		{set(4, "AB") + set(4, "CD"), importer.Size{Rows: 2, Cols: 2}, "2 sets of dice for 2x2"},
	} {
		warnings := 0
		opts := importer.BoardOptions{Size: c.size, OnWarning: func(error) { warnings++ }}
		dice, err := importer.ReadDice("d", strings.NewReader(c.text), "", importer.Spelling{}, opts)
		got := importer.DescribeError(err)
		if err == nil {
			got = fmt.Sprintf("%d dice from %v, %d warning", len(dice), dice[0], warnings)
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%q for %v: got %s, want %s", c.text, c.size, got, c.want)
		}
	}
}

func FuzzReadDice(f *testing.F) {
	f.Add("# Two sets\nHIMNQuU\nE I O # # #\n\na,b,[th],?\r\n")
	f.Fuzz(func(t *testing.T, text string) {
		dice, err := importer.ReadDice("d", strings.NewReader(text), "", importer.Spelling{}, importer.BoardOptions{})
		if err != nil {
			checkInputFault(t, err)
		}
		for _, faces := range dice {
			if _, err := solver.NewBoard(len(faces), faces); err != nil {
				t.Errorf("the faces %q are not tiles: %v", faces, err)
			}
		}
	})
}
