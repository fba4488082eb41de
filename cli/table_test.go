package cli

import (
	"bufio"
	"strings"
	"testing"
	"time"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/solver"
)

// shown returns what write puts on a screen.
func shown(t *testing.T, s screen, write func(*app) error) string {
	t.Helper()
	var out strings.Builder
	a := &app{out: bufio.NewWriter(&out), screen: s}
	if err := write(a); err != nil {
		t.Fatal(err)
	}
	if err := a.out.Flush(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

type pet struct {
	name, note string
	legs       int
}

func petTable(pets ...pet) func(*app) error {
	return func(a *app) error {
		return listAll(newTable(a, []column[pet]{
			{"NAME", func(p *pet) value { return text(p.name) }, 6},
			{"NOTE", func(p *pet) value { return optional(p.note) }, 6},
			{"LEGS", func(p *pet) value { return integer(p.legs) }, 0},
		}...), pets)
	}
}

func TestTableLayout(t *testing.T) {
	for name, test := range map[string]struct {
		screen screen
		pets   []pet
		want   []string
	}{
		"no rows, no heading": {},
		"an empty column is left out": {screen{}, []pet{{"cat", "", 4}, {"centipede", "", 100}}, []string{
			"NAME       LEGS",
			"cat           4",
			"centipede   100",
		}},
		"wide characters take two columns, and marks none": {screen{}, []pet{{"こねこ", "", 4}, {"e\u0301mu", "", 2}}, []string{
			"NAME    LEGS",
			"こねこ     4",
			"e\u0301mu        2",
		}},
		"text is clipped to fit, and numbers never": {screen{width: 20}, []pet{{"hippopotamus", "", 123456789}}, []string{
			"NAME            LEGS",
			"hippopot…  123456789",
		}},
		"a wide character is not cut in half": {screen{width: 12}, []pet{{"こねこねこ", "", 4}}, []string{
			"NAME    LEGS",
			"こね…      4",
		}},
		"headings are bold where there is colour": {screen{80, true}, []pet{{"cat", "", 4}}, []string{
			"\x1b[1mNAME  LEGS\x1b[0m",
			"cat      4",
		}},
	} {
		got := strings.TrimSuffix(shown(t, test.screen, petTable(test.pets...)), "\n")
		if want := strings.Join(test.want, "\n"); got != want {
			t.Errorf("%s: got\n%s\nwant\n%s", name, got, want)
		}
	}
}

func TestLongTableKeepsAColumnForLateValues(t *testing.T) {
	pets := append(make([]pet, sampleRows), pet{"cat", "late", 4})
	got := shown(t, screen{}, petTable(pets...))
	if !strings.HasPrefix(got, "NAME  NOTE  LEGS\n") || !strings.HasSuffix(got, "\ncat   late     4\n") || strings.Count(got, "\n") != len(pets)+1 {
		t.Errorf("got\n%s", got)
	}
}

func TestHistoryFitsEightyColumns(t *testing.T) {
	board, err := importer.ParseBoard("PERS/LATG/SINE/TERS", importer.BoardOptions{})
	if err != nil {
		t.Fatal(err)
	}
	solves := []db.Solve{{
		ID: 1_000_000, SolvedAt: time.Now(), Dictionary: "english-6b5f0f", Rules: "boggle,min-length=4", Board: board,
		Result: solver.Result{Score: 3625, Count: 1045, Longest: "REPLASTERING"}, Tag: strings.Repeat("金曜日", 20),
	}}
	got := shown(t, screen{width: 80}, func(a *app) error { return listAll(solveTable(a), solves) })
	for line := range strings.Lines(got) {
		if width := widthOf(strings.TrimSuffix(line, "\n")); width > 80 {
			t.Errorf("%d columns: %s", width, line)
		}
	}
	for _, whole := range []string{"1000000", "3625", "1045", "PERS/LATG/SINE/TERS"} {
		if !strings.Contains(got, whole) {
			t.Errorf("%s is clipped in\n%s", whole, got)
		}
	}
}

func TestFirstSolveIsNotClippedInEightyColumns(t *testing.T) {
	board, _ := solver.ParseBoard("PERS/LATG/SINE/TERS")
	solves := []db.Solve{{
		ID: 1, SolvedAt: time.Date(2020, 3, 1, 12, 0, 0, 0, time.Local), Dictionary: "english-6b5f0f", Rules: "contest", Board: board,
		Result: solver.Result{Score: 2575, Count: 816, Longest: "ARGENTITES"},
	}}
	got := shown(t, screen{width: 80}, func(a *app) error { return listAll(solveTable(a), solves) })
	if want := " 1  2020-03-01  english  contest   2575    816  ARGENTITES  PERS/LATG/SINE/TERS\n"; !strings.HasSuffix(got, want) {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
