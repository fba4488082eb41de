package solver

import (
	"context"
	"iter"
)

// PathBuffer is replaced by internal/bulk.
type PathBuffer struct{ buffer buffer }

// Reset is replaced by internal/bulk.
func (b *PathBuffer) Reset() { b.buffer.Reset() }

// SolvePathsInto is replaced by internal/bulk.
func (s *Solver) SolvePathsInto(ctx context.Context, board Board, b *PathBuffer) (Result, error) {
	b.buffer.solver = s
	return b.buffer.SolvePaths(ctx, board)
}

// SolveInto is replaced by internal/bulk.
func (s *Solver) SolveInto(ctx context.Context, board Board, buffer []string) (Result, error) {
	return s.solve(ctx, board, want{words: true, wordRoom: buffer})
}

// WordCounter is replaced by internal/bulk.
type WordCounter struct{ counter *counter }

// NewWordCounter is replaced by internal/bulk.
func NewWordCounter(s *Solver) *WordCounter { return &WordCounter{newCounter(s)} }

// Score is replaced by internal/bulk.
func (c *WordCounter) Score(ctx context.Context, board Board) (Result, error) {
	return c.counter.Score(ctx, board)
}

// All is replaced by internal/bulk.
func (c *WordCounter) All() iter.Seq2[string, int] { return c.counter.All() }
