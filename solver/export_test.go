package solver

import (
	"context"

	"github.com/boggledb/boggledb/solver/internal/frontier"
	"github.com/boggledb/boggledb/solver/internal/tally"
)

// SolveDepthFirst skips the frontier search.
func (s *Solver) SolveDepthFirst(ctx context.Context, board Board) (Result, error) {
	w, plan := &workspace{tally: tally.New(s.trie.inner())}, s.choose(board, want{})
	plan.frontier = false
	wordNodes, err := s.findWords(ctx, w, board, plan)
	return s.addUp(w, wordNodes, want{words: true}), err
}

// FitsFrontier reports whether the frontier search takes a board to the end.
func (s *Solver) FitsFrontier(board Board) bool {
	_, ok := new(frontier.Search).Run(s.kernel, s.trie.inner(), board.plain(), s.rules.paths())
	return ok
}

// WithKernel chooses the kernel of one solver.
func WithKernel(kernel *frontier.Kernel) Option { return func(s *Solver) { s.kernel = kernel } }
