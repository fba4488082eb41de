// Package brute is the plainest possible Boggle solver, for tests to hold the real one to. It tries
// each word on its own, from every cell, and prunes nothing.
package brute

import (
	"cmp"
	"slices"
	"strings"

	"github.com/boggledb/boggledb/internal/letter"
	"github.com/boggledb/boggledb/solver"
)

// Solve returns the result for a board. The words must be in upper case.
func Solve(board solver.Board, rules solver.Rules, words []string) solver.Result {
	result := solver.Result{Words: []string{}}
	if rules.HasLetterValues() || rules.Digraphs != "" {
		result.Points = []int{}
	}
	for _, word := range slices.Compact(slices.Sorted(slices.Values(words))) {
		path, points := Best(board, rules, word)
		if path == nil {
			continue
		}
		result.Words = append(result.Words, word)
		result.Count++
		result.Score += points
		if result.Points != nil {
			result.Points = append(result.Points, points)
		}
		if len(Letters(word, rules)) > len(Letters(result.Longest, rules)) {
			result.Longest = word
		}
	}
	return result
}

// Best returns the first of a word's best paths and its points, or nil if it has no path.
func Best(board solver.Board, rules solver.Rules, word string) (best solver.Path, most int) {
	limit := 1
	if rules.HasLetterValues() || rules.Q == solver.QIsEither && strings.Contains(word, "QU") {
		limit = -1
	}
	for _, path := range search(board, rules, word, limit) {
		if points := Points(board, rules, word, path); best == nil || points > most {
			best, most = path, points
		}
	}
	return best, most
}

// Points returns what a word is worth on one of its paths. Every letter must have a value.
func Points(board solver.Board, rules solver.Rules, word string, path solver.Path) int {
	sum, factor := 0, 1
	for _, cell := range path {
		bonus := board.BonusAt(cell)
		value, err := rules.TileValue(board.At(cell), bonus)
		if err != nil {
			panic(err)
		}
		sum += value * max(1, bonus.LetterFactor)
		factor *= max(1, bonus.WordFactor)
	}
	return sum*factor + rules.Points.For(len(Letters(word, rules)))
}

// Paths returns every path that spells a word, in reading order.
func Paths(board solver.Board, rules solver.Rules, word string) []solver.Path {
	return search(board, rules, word, -1)
}

// search stops once it has limit paths.
func search(board solver.Board, rules solver.Rules, word string, limit int) []solver.Path {
	letters := Letters(word, rules)
	if len(letters) < rules.MinLength {
		return nil
	}
	tiles := slices.Collect(board.Tiles())
	var paths []solver.Path
	var extend func(path solver.Path, rest []string)
	extend = func(path solver.Path, rest []string) {
		if len(rest) == 0 {
			paths = append(paths, slices.Clone(path))
			return
		}
		for i, tile := range tiles {
			cell := solver.Cell{Row: i / board.Cols(), Col: i % board.Cols()}
			if !mayFollow(path, cell, rules) {
				continue
			}
			for _, spelled := range spellings(tile, rules, rest[0]) {
				fits := len(spelled) <= len(rest) && slices.Equal(spelled, rest[:len(spelled)])
				if fits && len(paths) != limit {
					extend(append(path, cell), rest[len(spelled):])
				}
			}
		}
	}
	extend(nil, letters)
	slices.SortFunc(paths, func(a, b solver.Path) int {
		return slices.CompareFunc(a, b, func(x, y solver.Cell) int {
			return cmp.Or(x.Row-y.Row, x.Col-y.Col)
		})
	})
	return slices.CompactFunc(paths, slices.Equal)
}

// Letters splits a word or tile in a way of its own, so that the solver's way is tested too.
func Letters(text string, rules solver.Rules) (letters []string) {
	digraphs := strings.Split(string(rules.Digraphs), ",")
	for rest := slices.Collect(letter.All(text)); len(rest) > 0; {
		size := min(len(rest), 4)
		for size > 1 && !slices.Contains(digraphs, strings.Join(rest[:size], "")) {
			size--
		}
		letters, rest = append(letters, strings.Join(rest[:size], "")), rest[size:]
	}
	return letters
}

func mayFollow(path solver.Path, cell solver.Cell, rules solver.Rules) bool {
	if len(path) == 0 {
		return true
	}
	last := path[len(path)-1]
	rows := max(last.Row-cell.Row, cell.Row-last.Row)
	cols := max(last.Col-cell.Col, cell.Col-last.Col)
	touches := rows+cols == 1 || rules.Moves == 8 && rows == 1 && cols == 1
	return touches && (rules.Reuse || !slices.Contains(path, cell))
}

func spellings(tile string, rules solver.Rules, wanted string) [][]string {
	switch {
	case tile == solver.Wildcard:
		return [][]string{{wanted}}
	case tile == "Q" && rules.Q == solver.QIsQU:
		return [][]string{Letters("QU", rules)}
	case tile == "Q" && rules.Q == solver.QIsEither:
		return [][]string{{"Q"}, {"Q", "U"}}
	}
	return [][]string{Letters(tile, rules)}
}
