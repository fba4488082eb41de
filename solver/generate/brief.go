package generate

import (
	"context"

	"github.com/boggledb/boggledb/internal/prose"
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
	// The exception is a word that a required word cannot be spelled without, as ROOM is inside
	// CLASSROOM, and MOOR too when it is read backwards.
	Avoid *solver.Trie
	// NoDeadCells asks that every cell but a hole be on some path of some word that counts.
	NoDeadCells bool
	// A common word is one that counts, is worth points and is also in Common. MinCommon is the
	// fewest to have.
	Common    *solver.Trie
	MinCommon int
	// Exclude refuses boards for reasons of the caller's own, such as having been played before. It
	// is asked at most once about a board, only if that meets everything else, and on the goroutine
	// that ranges over [Boards].
	Exclude func(context.Context, solver.Board) (bool, error)
	// MaxCommon is the most common words to have.
	MaxCommon *int
	// CoverCommon asks that every cell but a hole be on some path of some common word.
	CoverCommon bool
	// OnUnavoidable, if set, is told before the first board of each required word that brings words
	// of Avoid with it.
	OnUnavoidable func(required string, unavoidable []string)
}

// needsSolving reports whether the brief says anything about a board's words.
func (b Brief) needsSolving() bool {
	namesWords := len(b.Require) > 0 || b.Avoid != nil
	return namesWords || b.boundsTotals() || b.boundsCommon() || b.NoDeadCells || b.CoverCommon
}

// boundsTotals reports whether the brief bounds anything in a [solver.Result].
func (b Brief) boundsTotals() bool {
	return b.boundsScore() || b.MinWords > 0 || b.MaxWords != nil || b.MinLongest > 0
}

func (b Brief) boundsScore() bool { return b.MinScore > 0 || b.MaxScore != nil }

func (b Brief) boundsCommon() bool { return b.MinCommon > 0 || b.MaxCommon != nil }

// checkBounds refuses numbers that contradict each other.
func (b Brief) checkBounds() error {
	switch {
	case min(b.MinWords, b.MinScore, b.MinLongest, b.MinCommon) < 0:
		return conflict{}.because("a minimum cannot be negative")
	case exceeds(0, b.MaxWords) || exceeds(0, b.MaxScore) || exceeds(0, b.MaxCommon):
		return conflict{}.because("a maximum cannot be negative")
	case b.Common == nil && (b.boundsCommon() || b.CoverCommon):
		return conflict{setCommon}.because("nothing says which words are common")
	}
	for _, pair := range []struct {
		least    int
		most     *int
		noun     string
		settings conflict
	}{
		{b.MinWords, b.MaxWords, "word", conflict{setMinWords, setMaxWords}},
		{b.MinScore, b.MaxScore, "point", conflict{setMinScore, setMaxScore}},
		{b.MinCommon, b.MaxCommon, "common word", conflict{setMinCommon, setMaxCommon}},
		{b.MinCommon, b.MaxWords, "word", conflict{setMinCommon, setMaxWords}},
		{oneIf(b.MinLongest > 0), b.MaxWords, "word", conflict{setMinLongest, setMaxWords}},
		{oneIf(b.NoDeadCells), b.MaxWords, "word", conflict{setNoDeadCells, setMaxWords}},
		{oneIf(b.CoverCommon), b.MaxWords, "word", conflict{setCoverCommon, setMaxWords}},
		{oneIf(b.CoverCommon), b.MaxCommon, "common word", conflict{setCoverCommon, setMaxCommon}},
	} {
		if exceeds(pair.least, pair.most) {
			return pair.settings.because("a board needs at least %s, but may have at most %d",
				prose.Count(pair.least, pair.noun), *pair.most)
		}
	}
	return nil
}

func exceeds(n int, bound *int) bool { return bound != nil && n > *bound }

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
