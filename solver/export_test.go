package solver

import "context"

// SolveGenerally skips the frontier search.
func (s *Solver) SolveGenerally(ctx context.Context, board Board) (Result, error) {
	w := &workspace{tally: newTally(s.trie)}
	wordNodes, err := s.searchGeneral(ctx, w, board)
	return w.tally.result(wordNodes, &s.scoring, []string{}), err
}

// FitsFrontier reports whether the frontier search takes a board to the end.
func (s *Solver) FitsFrontier(board Board) bool {
	_, ok := s.searchFrontier(new(workspace), board)
	return ok
}

// WithPortableKernel is BOGGLEDB_KERNEL=portable for one solver.
func WithPortableKernel() Option { return func(s *Solver) { s.kernel = portableKernel } }

// WithPlainVectorKernel does without the popcount instruction, even where the processor has it.
func WithPlainVectorKernel() Option {
	return func(s *Solver) { s.kernel = min(s.kernel, vectorKernel) }
}

// Reseal gives altered trie bytes the checksum that they should have.
func Reseal(data []byte) {
	if len(data) >= trieBodyOffset {
		sum := trieChecksum(data[trieBodyOffset:])
		copy(data[len(trieMagic):], []byte{byte(sum), byte(sum >> 8), byte(sum >> 16), byte(sum >> 24)})
	}
}

// WithEagerScout makes the general search send its scout on the smallest board.
func WithEagerScout() Option { return func(s *Solver) { s.fewestToScout = 1 } }
