package cli

import (
	"errors"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/boggledb/boggledb/cli/internal/output"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/solver"
)

func TestPrintingResultsAllocatesNothing(t *testing.T) {
	// A batch overfills the buffer, so that lines meet its end too.
	solves := make([]db.Solve, 5000)
	for i := range solves {
		solves[i].Result = solver.Result{Score: 3625 + i, Longest: "REPLASTERING", Count: 1045}
	}
	a := &app{out: output.NewPrinter(io.Discard, output.Screen{})}
	sink := &lineSink{app: a}
	sink.listing = output.Lines(a.out, sink.printSolve)
	allocations := testing.AllocsPerRun(10, func() {
		if err := sink.add(solves); err != nil {
			t.Fatal(err)
		}
	})
	if allocations > 0 {
		t.Errorf("%v allocations for %d results", allocations, len(solves))
	}
}

func inEightyColumns(t *testing.T, solves []db.Solve) string {
	t.Helper()
	var shown strings.Builder
	printer := output.NewPrinter(&shown, output.Screen{Width: 80})
	if err := errors.Join(output.List(solveTable(printer), solves), printer.Flush()); err != nil {
		t.Fatal(err)
	}
	return shown.String()
}

func TestHistoryFitsEightyColumns(t *testing.T) {
	board, err := importer.ParseBoard("PERS/LATG/SINE/TERS", importer.BoardOptions{})
	if err != nil {
		t.Fatal(err)
	}
	solves := []db.Solve{{
		ID: 1_000_000, SolvedAt: time.Now(),
		Dictionary: "english-6b5f0f", Rules: "boggle,min-length=4", Board: board,
		Result: solver.Result{Score: 3625, Count: 1045, Longest: "REPLASTERING"},
		Tag:    strings.Repeat("金曜日", 20),
	}}
	got := inEightyColumns(t, solves)
	for line := range strings.Lines(got) {
		if width := output.Width(strings.TrimSuffix(line, "\n")); width > 80 {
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
		ID: 1, SolvedAt: time.Date(2020, 3, 1, 12, 0, 0, 0, time.Local),
		Dictionary: "english-6b5f0f", Rules: "contest", Board: board,
		Result: solver.Result{Score: 2575, Count: 816, Longest: "ARGENTITES"},
	}}
	got := inEightyColumns(t, solves)
	want := " 1  2020-03-01  english  contest   2575    816  ARGENTITES  PERS/LATG/SINE/TERS\n"
	if !strings.HasSuffix(got, want) {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
