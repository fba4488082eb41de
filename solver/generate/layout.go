package generate

import (
	"math/rand/v2"
	"slices"

	"github.com/boggledb/boggledb/solver"
)

// none is the tile of an empty cell, the die of such a cell, and the cell of a die not in use.
const none = -1

// A layout is a board in the making. With dice it is always part of a legal roll, because it
// keeps a matching of cells to dice. A search can then think in letters alone: when it wants an S
// that the cell's own die lacks, the other cells trade dice, unseen, to free one that has it.
type layout struct {
	set    *tileSet
	tiles  []tile // by cell
	dieAt  []int  // by cell
	cellOf []int  // by die

	tried []bool   // scratch for findDie
	names []string // scratch for board
}

func newLayout(set *tileSet) *layout {
	l := &layout{
		set:    set,
		tiles:  make([]tile, set.cells()),
		dieAt:  make([]int, len(set.dice)),
		cellOf: make([]int, len(set.dice)),
		tried:  make([]bool, len(set.dice)),
		names:  make([]string, set.cells()),
	}
	l.empty()
	return l
}

func (l *layout) empty() {
	for cell := range l.tiles {
		l.tiles[cell] = none
	}
	for i := range l.dieAt {
		l.dieAt[i], l.cellOf[i] = none, none
	}
}

func (l *layout) clone() *layout {
	c := newLayout(l.set)
	c.copyFrom(l)
	return c
}

func (l *layout) copyFrom(other *layout) {
	copy(l.tiles, other.tiles)
	copy(l.dieAt, other.dieAt)
	copy(l.cellOf, other.cellOf)
}

// board needs every cell to be filled.
func (l *layout) board() solver.Board { return l.set.board(l.set.cols, l.tiles, l.names) }

// roll fills the empty cells fairly, with the dice that are not in use.
func (l *layout) roll(rng *rand.Rand) {
	spare := slices.Grow(make([]int, 0, 36), len(l.cellOf)) // the boxed sets stay on the stack
	for die, cell := range l.cellOf {
		if cell == none {
			spare = append(spare, die)
		}
	}
	for cell, t := range l.tiles {
		switch {
		case t != none:
		case l.set.dice == nil:
			l.tiles[cell] = l.set.draw(rng)
		default:
			pick := rng.IntN(len(spare))
			die, faces := spare[pick], l.set.dice[spare[pick]]
			spare[pick], spare = spare[len(spare)-1], spare[:len(spare)-1]
			l.tiles[cell], l.dieAt[cell], l.cellOf[die] = faces[rng.IntN(len(faces))], die, cell
		}
	}
}

// put shows a tile on a cell. It reports false, and changes nothing, if the dice cannot show that
// beside the other cells' tiles.
func (l *layout) put(cell int, t tile) bool {
	if l.set.dice == nil {
		l.tiles[cell] = t
		return true
	}
	oldTile, oldDie := l.tiles[cell], l.dieAt[cell]
	l.lift(cell)
	l.tiles[cell] = t
	clear(l.tried)
	if l.findDie(cell) {
		return true
	}
	if l.tiles[cell] = oldTile; oldDie != none {
		l.dieAt[cell], l.cellOf[oldDie] = oldDie, cell
	}
	return false
}

// lift empties a cell.
func (l *layout) lift(cell int) {
	l.tiles[cell] = none
	if l.set.dice != nil && l.dieAt[cell] != none {
		l.cellOf[l.dieAt[cell]] = none
		l.dieAt[cell] = none
	}
}

// findDie gives a cell a die for its tile, if need be from a cell that can find another. It is
// the augmenting path of bipartite matching.
func (l *layout) findDie(cell int) bool {
	for _, die := range l.set.diceWith[l.tiles[cell]] {
		if l.tried[die] {
			continue
		}
		if l.tried[die] = true; l.cellOf[die] == none || l.findDie(l.cellOf[die]) {
			l.dieAt[cell], l.cellOf[die] = die, cell
			return true
		}
	}
	return false
}

// swap exchanges two filled cells.
func (l *layout) swap(a, b int) {
	l.tiles[a], l.tiles[b] = l.tiles[b], l.tiles[a]
	if l.set.dice != nil {
		l.dieAt[a], l.dieAt[b] = l.dieAt[b], l.dieAt[a]
		l.cellOf[l.dieAt[a]], l.cellOf[l.dieAt[b]] = a, b
	}
}
