package generate

import (
	"context"

	"github.com/boggledb/boggledb/solver"
)

// A Brief is what a board must be like. Its constraints all hold at once, and the zero value asks
// for nothing, which gives fair rolls. Words and scores are those of the solver's list and rules.
type Brief struct {
	// MinWords and MinScore are lower bounds, as is MinLongest on the longest word's letters.
	MinWords, MinScore, MinLongest int
	// MaxWords and MaxScore are upper bounds. They are pointers because 0 is a real bound.
	MaxWords, MaxScore *int
	// Require holds words of the dictionary that must be on the board.
	Require []string
	// Avoid holds words that must have no path, whatever their length, in the dictionary or not.
	Avoid *solver.Trie
	// NoDeadCells asks that every cell but a hole be on some path of some word that counts.
	NoDeadCells bool
	// At least MinCommon of the words that count must also be in Common.
	Common    *solver.Trie
	MinCommon int
	// Exclude refuses boards for reasons of the caller's own, such as having been played before. It
	// is asked at most once about a board, only if that meets everything else, and on the goroutine
	// that ranges over [Boards].
	Exclude func(context.Context, solver.Board) (bool, error)
}

// needsSolving reports whether the brief says anything about a board's words.
func (b Brief) needsSolving() bool {
	return b.boundsTotals() || b.MinCommon > 0 || len(b.Require) > 0 || b.Avoid != nil || b.NoDeadCells
}

// boundsTotals reports whether the brief bounds anything in a [solver.Result].
func (b Brief) boundsTotals() bool {
	return b.MinWords > 0 || b.MinScore > 0 || b.MinLongest > 0 || b.MaxWords != nil || b.MaxScore != nil
}

// checkBounds refuses numbers that contradict each other.
func (b Brief) checkBounds() error {
	switch {
	case min(b.MinWords, b.MinScore, b.MinLongest, b.MinCommon) < 0:
		return impossible("a minimum cannot be negative")
	case exceeds(0, b.MaxWords) || exceeds(0, b.MaxScore):
		return impossible("a maximum cannot be negative")
	case exceeds(b.MinWords, b.MaxWords):
		return impossible("--min-words %d is more than --max-words %d", b.MinWords, *b.MaxWords)
	case exceeds(b.MinScore, b.MaxScore):
		return impossible("--min-score %d is more than --max-score %d", b.MinScore, *b.MaxScore)
	case exceeds(b.MinCommon, b.MaxWords):
		return impossible("--min-common %d is more than --max-words %d", b.MinCommon, *b.MaxWords)
	case b.MinCommon > 0 && b.Common == nil:
		return impossible("--min-common needs --common to say which words are common")
	case b.MinLongest > 0 && exceeds(1, b.MaxWords):
		return impossible("--min-longest needs a word, but --max-words is 0")
	case b.NoDeadCells && exceeds(1, b.MaxWords):
		return impossible("--no-dead-cells needs a word, but --max-words is 0")
	}
	return nil
}

func exceeds(n int, bound *int) bool { return bound != nil && n > *bound }

func excess(n int, bound *int) cost {
	if bound == nil {
		return 0
	}
	return shortfall(*bound, n)
}
