package wordpath

// This file gives an upper bound on what a partial path can come to, if no cell is used twice.
//
// Each letter has a base value: the least that a tile of just that letter is worth on this board.
// The rest of a word gives at most its letters' base values, and the best extras among the unused
// cells in its reach. On a board with no bonuses the bound is what every path is worth, so the
// first path ends the search however many there are.

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/boggledb/boggledb/internal/letter"
	"github.com/boggledb/boggledb/solver/internal/grid"
	"github.com/boggledb/boggledb/solver/internal/worth"
)

// An extra is a cell that gives more than the base values of its letters.
type extra struct {
	place, row, col int32
	worth.Cell      // Value is only what is above the base
}

type bound struct {
	grid         *grid.Grid
	base         map[string]int32 // by letter
	extras       []extra          // in the order of their places
	shortestTile int              // in letters

	// These describe the word. A position is an offset in bytes.
	baseLeft  []float64 // by position: the base values of the letters from there on
	tilesLeft []int     // by position: the most tiles that can spell those letters
	lastUse   []int     // by tile number: the last position at which it fits, or -1
	reachable [][]extra // by position: memory for inReach
	nearStart []extra   // memory for around
}

func (b *bound) reset(g *grid.Grid, values []worth.Cell) {
	b.grid, b.base, b.shortestTile = g, map[string]int32{}, math.MaxInt
	least := slices.Repeat([]int32{math.MaxInt32}, len(g.Tiles))
	for place, number := range g.TileAt {
		least[number] = min(least[number], values[place].Value)
	}
	for number, tile := range g.Tiles {
		if tile.Count > 0 && number != grid.HoleTile {
			b.base[tile.Short] = least[number]
			b.shortestTile = min(b.shortestTile, max(1, letter.Count(tile.Short)))
		}
	}
	tileBase := make([]int64, len(g.Tiles))
	for number, tile := range g.Tiles {
		for l := range letter.All(tile.Short) {
			tileBase[number] += int64(b.base[l])
		}
	}
	b.extras = b.extras[:0]
	for place, number := range g.TileAt {
		cell := values[place]
		cell.Value = int32(max(0, int64(cell.Value)-tileBase[number]))
		if cell.Value > 0 || cell.Factor > 1 {
			row, col := g.Cell(place)
			b.extras = append(b.extras, extra{int32(place), int32(row), int32(col), cell})
		}
	}
}

// begin prepares for a word. It leaves counts as it found them.
func (b *bound) begin(word string, counts *letterCounts) {
	b.baseLeft = grid.Zeroed(b.baseLeft, len(word))
	b.tilesLeft = grid.Zeroed(b.tilesLeft, len(word))
	for len(b.reachable) < len(word) {
		b.reachable = append(b.reachable, nil)
	}
	letters := slices.Collect(letter.All(word))
	position, base := len(word), 0.0
	for i, l := range slices.Backward(letters) {
		position -= len(l)
		left := counts.add(l, -1)
		if left >= 0 { // otherwise a wildcard must stand in, and it has no base value
			base += float64(b.base[l])
		}
		b.baseLeft[position] = base
		b.tilesLeft[position] = (len(letters) - i) / b.shortestTile
	}
	for _, l := range letters {
		counts.add(l, 1)
	}
	b.lastUse = b.lastUse[:0]
	for _, tile := range b.grid.Tiles {
		// A wildcard spells "", which fits everywhere.
		b.lastUse = append(b.lastUse, strings.LastIndex(word, tile.Short))
	}
}

// around returns the extras that a path from start might reach, the highest value first.
func (b *bound) around(start int) []extra {
	span := b.tilesLeft[0] * (b.grid.Stride + 1)
	firstFrom := func(place int) int {
		isFrom := func(i int) bool { return int(b.extras[i].place) >= place }
		return sort.Search(len(b.extras), isFrom)
	}
	rows := b.extras[firstFrom(start-span):firstFrom(start+span)]
	b.nearStart = b.appendUsable(b.nearStart[:0], rows, start, 0)
	slices.SortFunc(b.nearStart, func(x, y extra) int { return cmp.Compare(y.Value, x.Value) })
	return b.nearStart
}

// inReach returns the unused extras that a path may still take as it leaves place, in their order.
// They are good until the next call for that position.
func (b *bound) inReach(extras []extra, place, position int, used []bool) []extra {
	usable := b.appendUsable(b.reachable[position][:0], extras, place, position)
	b.reachable[position] = slices.DeleteFunc(usable, func(e extra) bool { return used[e.place] })
	return b.reachable[position]
}

// appendUsable appends the extras that are near enough to place, and whose tile is in the word from
// position on.
func (b *bound) appendUsable(usable, extras []extra, place, position int) []extra {
	row, col := b.grid.Cell(place)
	diagonals := b.grid.Allows(grid.Move{Row: 1, Col: 1})
	for _, e := range extras {
		rows, cols := abs(int(e.row)-row), abs(int(e.col)-col)
		moves := rows + cols
		if diagonals {
			moves = max(rows, cols)
		}
		if moves <= b.tilesLeft[position] && b.lastUse[b.grid.TileAt[e.place]] >= position {
			usable = append(usable, e)
		}
	}
	return usable
}

// mostPoints returns the bound for a path that has spelled up to position.
func (b *bound) mostPoints(total worth.Total, position int, extras []extra) float64 {
	tiles := b.tilesLeft[position]
	total.Sum += b.baseLeft[position]
	var withFactor [10]int
	for i, e := range extras {
		withFactor[e.Factor]++
		if i < tiles {
			total.Sum += float64(e.Value)
		}
	}
	for factor := len(withFactor) - 1; factor > 1; factor-- {
		for range min(tiles, withFactor[factor]) {
			total.Factor *= float64(factor)
			tiles--
		}
	}
	return total.Points()
}

func abs(n int) int { return max(n, -n) }
