package cli

import (
	"bufio"
	"io"
	"testing"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/solver"
)

func TestPrintingResultsAllocatesNothing(t *testing.T) {
	// A batch overfills the buffer, so that lines meet its end too.
	solves := make([]db.Solve, 1000)
	for i := range solves {
		solves[i].Result = solver.Result{Score: 3625 + i, Longest: "REPLASTERING", Count: 1045}
	}
	a := &app{out: bufio.NewWriter(io.Discard)}
	command := solveCommand{formatFlag: formatFlag{Format: "text"}}
	emit := a.emitTo(command.listing(t.Context(), a, solver.Contest()))
	allocations := testing.AllocsPerRun(10, func() {
		if err := emit(solves); err != nil {
			t.Fatal(err)
		}
	})
	if allocations > 0 {
		t.Errorf("%v allocations for %d results", allocations, len(solves))
	}
}
