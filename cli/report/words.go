package report

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/boggledb/boggledb/solver"
)

// A word is one of those that a board lists.
type word struct {
	Text       string
	Points     int
	Path       string // cell numbers in reading order, as in "0 5 6"; empty if it was not traced
	Definition string
}

// bestWords returns up to limit words: those worth most and, among equals, the longest.
func bestWords(result *solver.Result, rules solver.Rules, limit int) []word {
	words := make([]word, len(result.Words))
	for i, text := range result.Words {
		words[i] = word{Text: text, Points: result.WordPoints(i, rules)}
	}
	slices.SortStableFunc(words, func(a, b word) int {
		return cmp.Or(cmp.Compare(b.Points, a.Points),
			cmp.Compare(rules.Digraphs.Length(b.Text), rules.Digraphs.Length(a.Text)))
	})
	// Without these copies, the few words that are kept would hold the whole list in memory.
	best := slices.Clone(words[:min(len(words), limit)])
	for i := range best {
		best[i].Text = strings.Clone(best[i].Text)
	}
	return best
}

func cellNumbers(path solver.Path, cols int) string {
	numbers := make([]string, len(path))
	for i, cell := range path {
		numbers[i] = strconv.Itoa(cell.Row*cols + cell.Col)
	}
	return strings.Join(numbers, " ")
}
