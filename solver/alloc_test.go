//go:build !race

package solver_test

import (
	"testing"

	"github.com/boggledb/boggledb/internal/bulk"
	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/internal/frontier"
)

// The race detector makes sync.Pool drop what it is given, hence the build constraint.
func TestScoringAllocatesNothing(t *testing.T) {
	trie := mustTrie(t, []string{"QUITE", "TIE", "ÉTÉ"})
	for _, s := range []*solver.Solver{mustSolver(t, trie, solver.Boggle()), mustSolver(t, trie, solver.Boggle(), solver.WithKernel(frontier.Portable()))} {
		buffer := bulk.NewBuffer(s)
		for _, text := range []string{"QITE/ABCD", "[QU]ITE/AÉCD", "QITE/AB?D"} {
			allocations := testing.AllocsPerRun(20, func() {
				board, _ := solver.ParseBoard(text)
				scored, _ := s.Score(t.Context(), board)
				buffer.Reset()
				solved, _ := buffer.Solve(t.Context(), board)
				if scored.Longest != "QUITE" || solved.Words[0] != "QUITE" {
					t.Fatal(scored, solved)
				}
			})
			if allocations != 0 {
				t.Errorf("%s: %v allocations", text, allocations)
			}
		}
	}
}

func TestScoringDigraphsAllocatesNothing(t *testing.T) {
	s, board := mustSolver(t, mustTrie(t, []string{"LLAN"}, welsh), solver.Boggle()), mustBoard(t, "[LL]A/[CH]N")
	allocations := testing.AllocsPerRun(20, func() {
		if scored, err := s.Score(t.Context(), board); scored.Count != 1 {
			t.Fatal(scored, err)
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}
