package solver

import (
	"cmp"
	"slices"
)

// A Result is what a board holds. A word counts once, however many paths spell it.
type Result struct {
	Score int `json:"score"`
	// Longest is the first in code-point order among equals, and empty if there is no word.
	Longest string `json:"longest_word"`
	// Count is the number of words.
	Count int `json:"word_count"`
	// Words are in code-point order, and nil from [Solver.Score].
	Words []string `json:"words,omitzero"`
	// Points has the worth of each of Words under rules with letter values or digraphs, and is
	// otherwise nil. [Result.WordPoints] serves under all rules.
	Points []int `json:"points,omitzero"`
	// Paths has the best path of each of Words if they come from [Solver.SolvePaths].
	Paths []Path `json:"paths,omitzero"`
}

// WordPoints returns what Words[i] is worth, given the rules that the board was solved under.
func (r *Result) WordPoints(i int, rules Rules) int {
	if r.Points != nil {
		return r.Points[i]
	}
	return rules.Worth(r.Words[i])
}

// A WordOrder is an order in which to list a board's words. Equals stay in code-point order.
type WordOrder int

// The orders of words.
const (
	ByWord   WordOrder = iota // code-point order, in which a [Solver] gives them
	ByPoints                  // the most points first
	ByLength                  // the most letters first
)

// TopWords returns a copy of a solver's result that lists only the first limit words in an order,
// or all of them if limit is 0. Points and Paths follow their words. Score, Longest and Count still
// describe the whole board. The rules are those that it was solved under.
func (r *Result) TopWords(order WordOrder, limit int, rules Rules) Result {
	indexes, ranks := make([]int, len(r.Words)), make([]int, len(r.Words))
	for i, word := range r.Words {
		indexes[i] = i
		switch order {
		case ByPoints:
			ranks[i] = r.WordPoints(i, rules)
		case ByLength:
			ranks[i] = rules.Digraphs.Length(word)
		}
	}
	slices.SortFunc(indexes, func(i, j int) int {
		return cmp.Or(cmp.Compare(ranks[j], ranks[i]), cmp.Compare(i, j))
	})
	if limit > 0 {
		indexes = indexes[:min(limit, len(indexes))]
	}
	top := *r
	top.Words = elementsAt(r.Words, indexes)
	top.Points = elementsAt(r.Points, indexes)
	top.Paths = elementsAt(r.Paths, indexes)
	return top
}

// elementsAt returns nil for a nil slice, which in a Result means that the field is not filled in.
func elementsAt[T any](all []T, indexes []int) []T {
	if all == nil {
		return nil
	}
	chosen := make([]T, len(indexes))
	for i, index := range indexes {
		chosen[i] = all[index]
	}
	return chosen
}
