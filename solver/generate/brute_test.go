package generate_test

// This file checks boards by brute force.

import (
	"errors"
	"maps"
	"slices"

	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/generate"
	"github.com/boggledb/boggledb/solver/internal/brute"
)

// briefFault returns the first constraint that a board misses.
func briefFault(board solver.Board, rules solver.Rules, words []string, brief generate.Brief) error {
	has := brute.Solve(board, rules, words)
	outside := func(n, least int, most *int) bool { return n < least || most != nil && n > *most }
	isMissing := func(word string) bool { return !slices.Contains(has.Words, word) }
	hasPath := func(word string) bool { return traceable(board, rules, word) }
	var common []string
	if brief.Common != nil {
		common = wordsIn(withPoints(has, rules), brief.Common)
	}
	switch {
	case outside(has.Count, brief.MinWords, brief.MaxWords):
		return errors.New("the number of words is out of bounds")
	case outside(has.Score, brief.MinScore, brief.MaxScore):
		return errors.New("the score is out of bounds")
	case outside(len(common), brief.MinCommon, brief.MaxCommon):
		return errors.New("the number of common words is out of bounds")
	case rules.Digraphs.Length(has.Longest) < brief.MinLongest:
		return errors.New("the longest word is too short")
	case slices.ContainsFunc(brief.Require, isMissing):
		return errors.New("a required word is missing")
	case brief.Avoid != nil && slices.ContainsFunc(slices.Collect(brief.Avoid.Words()), hasPath):
		return errors.New("an avoided word can be traced")
	case brief.NoDeadCells && hasDeadCell(board, rules, has.Words):
		return errors.New("a cell is dead")
	case brief.CoverCommon && hasDeadCell(board, rules, common):
		return errors.New("a cell is in no common word")
	}
	return nil
}

func withPoints(result solver.Result, rules solver.Rules) (words []string) {
	for i, word := range result.Words {
		if result.WordPoints(i, rules) > 0 {
			words = append(words, word)
		}
	}
	return words
}

func traceable(board solver.Board, rules solver.Rules, word string) bool {
	rules.MinLength = 1
	return brute.Solve(board, rules, []string{word}).Count > 0
}

func wordsIn(words []string, list *solver.Trie) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return !list.Contains(word) })
}

func hasDeadCell(board solver.Board, rules solver.Rules, words []string) bool {
	unused := slices.Collect(board.Tiles())
	for _, word := range words {
		for _, cell := range slices.Concat(brute.Paths(board, rules, word)...) {
			unused[cell.Row*board.Cols()+cell.Col] = solver.Hole
		}
	}
	return slices.ContainsFunc(unused, func(tile string) bool { return tile != solver.Hole })
}

// tilesFault returns the first way in which a board is not made of the tiles.
func tilesFault(board solver.Board, rules solver.Rules, tiles generate.Tiles) error {
	shown := slices.Collect(board.Tiles())
	rolled := slices.Clone(shown)
	for cell, fixed := range slices.Backward(slices.Collect(tiles.Template.Tiles())) {
		if fixed != solver.Wildcard && fixed != shown[cell] {
			return errors.New("a tile of the template has changed")
		}
		if fixed == solver.Hole {
			rolled = slices.Delete(rolled, cell, cell+1)
		}
	}
	switch {
	case tiles.Rows > 0 && (board.Rows() != tiles.Rows || board.Cols() != tiles.Cols):
		return errors.New("the shape is wrong")
	case rules.Played(board) != board:
		return errors.New("the tiles are not as played")
	case !slices.Equal(board.Bonuses(), tiles.Template.Bonuses()):
		return errors.New("the marks are not the template's")
	case tiles.MaxRepeats > 0 && mostCopies(board, rules) > tiles.MaxRepeats:
		return errors.New("a letter has too many copies")
	case tiles.Dice != nil && !isRoll(rolled, tiles.Dice, rules):
		return errors.New("it is not a legal roll")
	}
	return nil
}

func mostCopies(board solver.Board, rules solver.Rules) int {
	copies := map[string]int{"": 0}
	for tile := range board.Tiles() {
		for letter := range rules.Digraphs.Letters(tile) {
			if solver.IsWord(letter) {
				copies[letter]++
			}
		}
	}
	return slices.Max(slices.Collect(maps.Values(copies)))
}

// isRoll reports whether each tile can be given a die of its own that shows it.
func isRoll(tiles []string, dice *generate.Dice, rules solver.Rules) bool {
	shows := func(faces []string, tile string) bool {
		bareQ := tile == "QU" && rules.Q == solver.QIsQU && slices.Contains(faces, "Q")
		return bareQ || slices.Contains(faces, tile)
	}
	cellOf := map[int]int{} // by die
	var assign func(cell int, tried map[int]bool) bool
	assign = func(cell int, tried map[int]bool) bool {
		for die, faces := range dice.Faces {
			if tried[die] || !shows(faces, tiles[cell]) {
				continue
			}
			tried[die] = true
			other, taken := cellOf[die]
			if !taken || assign(other, tried) {
				cellOf[die] = cell
				return true
			}
		}
		return false
	}
	for cell := range tiles {
		assign(cell, map[int]bool{})
	}
	return len(cellOf) == len(tiles)
}
