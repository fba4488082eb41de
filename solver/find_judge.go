package solver

import (
	"slices"
	"strings"

	"github.com/boggledb/boggledb/solver/internal/grid"
	"github.com/boggledb/boggledb/solver/internal/worth"
)

// Points judges a given path for a word, and returns what the word is worth on it. A
// [*NoPathError] says why it does not count. The cells are judged before the word is.
func (f *Finder) Points(word string, path Path) (int, error) {
	word = strings.ToUpper(word)
	places := make([]int, 0, len(path))
	for i, cell := range path {
		if reason := f.refuseStep(places, cell); reason != 0 {
			return 0, &NoPathError{Word: word, Reason: reason, Step: i + 1}
		}
		places = append(places, f.grid.Place(cell.Row, cell.Col))
		if len(places) > MaxWordLength {
			return 0, &NoPathError{Word: word, Reason: NotAWord}
		}
	}
	if reason := f.refuse(word); reason != 0 {
		return 0, &NoPathError{Word: word, Reason: reason}
	}
	search := f.borrow()
	defer f.giveBack(search)
	if !search.Spells(f.grid.Digraphs.Pack(word), places) {
		return 0, &NoPathError{Word: word, Reason: OtherWord}
	}
	points := float64(f.rules.Worth(word))
	if f.values != nil {
		points += worth.Of(f.values, places)
	}
	return exactPoints(points)
}

// refuseStep returns the reason why a path may not go on from places to a cell, or 0.
func (f *Finder) refuseStep(places []int, cell Cell) Reason {
	place := f.grid.Place(cell.Row, cell.Col)
	switch {
	case !f.board.contains(cell) || f.grid.TileAt[place] == grid.HoleTile:
		return NoTile
	case len(places) == 0:
		return 0
	}
	last := places[len(places)-1]
	switch {
	case place == last || !f.rules.Reuse && slices.Contains(places, place):
		return ReusesCell
	case !slices.Contains(f.grid.Moves, place-last):
		return NotNeighbours
	}
	return 0
}
