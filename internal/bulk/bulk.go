// Package bulk has what package db needs of a solver to work through many boards quickly, and what
// no user should have to know: memory that is used again, and word counts without lists of words.
//
// Package solver implements it, and so cannot be imported here. Board and Result always stand for
// its types of those names, and are inferred: call NewBuffer(s) with a *solver.Solver.
package bulk

import (
	"context"
	"iter"
)

// A Solver is a *solver.Solver.
type Solver[Board, Result any] interface {
	Score(ctx context.Context, board Board) (Result, error)
}

// A Buffer solves boards as its solver does, but keeps their words and paths in memory of its own,
// until it is reset. Using one again takes a quarter off the time for the paths of 4x4 boards. Only
// one goroutine at a time may use it.
type Buffer[Board, Result any] interface {
	Solve(ctx context.Context, board Board) (Result, error)
	SolvePaths(ctx context.Context, board Board) (Result, error)
	// SolveAsJSON is for rules without letter values. It returns a result with no Words, and those as
	// a JSON array that is valid until the next call. For 4x4 boards, that takes an eighth less
	// time than listing the words and joining them.
	SolveAsJSON(ctx context.Context, board Board) (Result, []byte, error)
	// Score is for rules without letter values. It returns a board's score and number of words, and
	// leaves its longest word to Longest. Looking those up together lets their cache misses overlap,
	// which makes rolled 4x4 boards 5% quicker.
	Score(ctx context.Context, board Board) (score, count int, err error)
	// Longest returns the longest word of each board that Score has had since the last Reset.
	Longest() []string
	// Reset lets the buffer overwrite the results that it holds.
	Reset()
}

// A Counter scores boards, and counts on how many of them each word is found. It never lists a
// board's words, so on 4x4 boards it is twice as fast as counting those of a list. It takes 16
// bytes for each word of the trie. Only one goroutine at a time may use it.
type Counter[Board, Result any] interface {
	// Score counts the board's words, unless it fails.
	Score(ctx context.Context, board Board) (Result, error)
	// All yields each word that has been found, in code-point order, with its number of boards.
	All() iter.Seq2[string, int]
}

// Constructors is filled in by package solver as it is initialized.
var Constructors struct{ Buffer, Counter func(solver any) any }

// NewBuffer returns an empty buffer.
func NewBuffer[Board, Result any](s Solver[Board, Result]) Buffer[Board, Result] {
	return Constructors.Buffer(s).(Buffer[Board, Result])
}

// NewCounter returns a counter that has seen no board.
func NewCounter[Board, Result any](s Solver[Board, Result]) Counter[Board, Result] {
	return Constructors.Counter(s).(Counter[Board, Result])
}
