package report

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/boggledb/boggledb/solver"
)

// A section lists a board's words of one length.
type section struct {
	Length, Points int
	Total          int // listed or not
	Words          []word
}

type word struct {
	Text string
	Path string // cell numbers in reading order, as in "0 5 6"; empty if it was not traced
}

// bestWords returns up to limit words: those worth most and, among equals, the longest. Within a
// section they keep their order.
func bestWords(words []string, points solver.Points, limit int) []section {
	byLength := map[int]section{}
	for _, text := range words {
		length := solver.Length(text)
		s := byLength[length]
		s.Length, s.Points = length, points.For(length)
		if s.Total++; s.Total <= limit {
			s.Words = append(s.Words, word{Text: text})
		}
		byLength[length] = s
	}
	var best []section
	for _, s := range slices.SortedFunc(maps.Values(byLength), func(a, b section) int {
		return cmp.Or(cmp.Compare(b.Points, a.Points), cmp.Compare(b.Length, a.Length))
	}) {
		if limit == 0 {
			break
		}
		s.Words = detached(s.Words[:min(len(s.Words), limit)])
		limit -= len(s.Words)
		best = append(best, s)
	}
	return best
}

// detached copies words, each of which would otherwise keep its solve's whole list in memory.
func detached(words []word) []word {
	copies := make([]word, len(words))
	for i, w := range words {
		copies[i].Text = strings.Clone(w.Text)
	}
	return copies
}
