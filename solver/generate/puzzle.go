package generate

import (
	"context"
	"strings"

	"github.com/boggledb/boggledb/solver"
)

// A Puzzle is a board's words as a daily game sets them: the player must find the common words,
// and the rest are a bonus.
type Puzzle struct {
	CommonWords []string `json:"common_words"`
	BonusWords  []string `json:"bonus_words"`
	Hints                // for the common words
}

// NewPuzzle splits the words that were found on a board by whether they are in common, and keeps
// their order. A word that is worth no points is a bonus word, however common it is. What
// [HintsFor] says of the context holds here too.
func NewPuzzle(
	ctx context.Context, board solver.Board, rules solver.Rules,
	words []string, common *solver.Trie,
) (Puzzle, error) {
	finder, err := solver.NewFinder(board, rules)
	if err != nil {
		return Puzzle{}, err
	}
	puzzle := Puzzle{CommonWords: []string{}, BonusWords: []string{}}
	for _, word := range words {
		isCommon := common.Contains(word)
		if isCommon {
			if isCommon, err = hasPoints(ctx, finder, rules, word); err != nil {
				return Puzzle{}, err
			}
		}
		if isCommon {
			puzzle.CommonWords = append(puzzle.CommonWords, word)
		} else {
			puzzle.BonusWords = append(puzzle.BonusWords, word)
		}
	}
	hints, err := HintsFor(ctx, board, rules, puzzle.CommonWords)
	if err != nil {
		return Puzzle{}, err
	}
	puzzle.Hints = hints
	return puzzle, nil
}

// hasPoints reports whether a word of the finder's board is worth anything.
func hasPoints(
	ctx context.Context, finder *solver.Finder, rules solver.Rules, word string,
) (bool, error) {
	if forLength := rules.Worth(strings.ToUpper(word)); forLength > 0 || !rules.HasLetterValues() {
		return forLength > 0, nil
	}
	path, err := finder.Path(ctx, word)
	if err != nil {
		return false, err
	}
	points, err := finder.Points(word, path)
	return points > 0, err
}

// Hints tell a player where words lie without giving them away. Both grids are by row and then by
// column. A word counts once for a cell, however many of its paths touch that cell.
type Hints struct {
	Starts [][]int `json:"starts"` // how many of the words have a path that starts on the cell
	Uses   [][]int `json:"uses"`   // how many have a path that includes the cell
}

// HintsFor returns the hints for some words on a board, such as those that a player has yet to
// find. The words may be in either case. A repeat counts once, and a word with no path not at all.
//
// It follows every path of every word. A board of many wildcards or of one repeated letter has very
// many, so give the context a deadline for boards that come from users.
func HintsFor(
	ctx context.Context, board solver.Board, rules solver.Rules, words []string,
) (Hints, error) {
	finder, err := solver.NewFinder(board, rules)
	if err != nil {
		return Hints{}, err
	}
	starts, uses := newWordCounter(board), newWordCounter(board)
	seen := make(map[string]bool, len(words))
	for _, word := range words {
		word = strings.ToUpper(word)
		if seen[word] {
			continue
		}
		seen[word] = true
		for path, err := range finder.Paths(ctx, word) {
			if err != nil {
				return Hints{}, err
			}
			starts.add(path[0], word)
			for _, cell := range path {
				uses.add(cell, word)
			}
		}
	}
	return Hints{Starts: starts.counts, Uses: uses.counts}, nil
}

// A wordCounter counts the distinct words at each cell, given all of one word's cells before any of
// the next word's.
type wordCounter struct {
	counts   [][]int
	lastWord [][]string
}

func newWordCounter(board solver.Board) wordCounter {
	var c wordCounter
	for range board.Rows() {
		c.counts = append(c.counts, make([]int, board.Cols()))
		c.lastWord = append(c.lastWord, make([]string, board.Cols()))
	}
	return c
}

func (c wordCounter) add(cell solver.Cell, word string) {
	if c.lastWord[cell.Row][cell.Col] != word {
		c.lastWord[cell.Row][cell.Col] = word
		c.counts[cell.Row][cell.Col]++
	}
}
