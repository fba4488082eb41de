package grid

import "github.com/boggledb/boggledb/internal/letter"

// Rules are the part of a game's rules that says which paths are allowed and what they spell.
type Rules struct {
	Moves int  // 8, or 4 to forbid diagonals
	Reuse bool // whether a path may come back to a cell
	Q     Q
	// MinLength is the fewest letters of a word that counts. A search may still report shorter ones.
	MinLength int
	Digraphs  letter.Digraphs
}

// Spellings is [Q.Spellings] with the digraphs packed. The long one goes on from the short.
func (r *Rules) Spellings(tile string) (short, long string) {
	short, long = r.Q.Spellings(tile)
	if len(short) == len(long) {
		short = r.Digraphs.Pack(short)
		return short, short
	}
	return short, long // Rules with a Q that may be either have no digraph QU.
}

// Q is what a tile that shows a bare Q spells. It has the values of solver.QSpelling.
type Q int

// The spellings of a bare Q.
const (
	QIsQ Q = iota
	QIsQU
	QIsEither
)

// Spellings returns what a tile may spell. The two are the same unless the tile is a Q that may be
// either.
func (q Q) Spellings(tile string) (short, long string) {
	switch {
	case tile != "Q" || q == QIsQ:
		return tile, tile
	case q == QIsQU:
		return "QU", "QU"
	}
	return "Q", "QU"
}

// A Move is the offset from a cell to one of its neighbours.
type Move struct{ Row, Col int }

// The moves are in reading order, in which a path over one repeated letter snakes through the board
// without cutting any of it off.
var (
	eightMoves = []Move{{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}, {1, 1}}
	fourMoves  = []Move{{-1, 0}, {0, -1}, {0, 1}, {1, 0}}
)

// Moves returns the 4 or 8 moves, in reading order. The caller must not change them.
func Moves(count int) []Move {
	if count == len(fourMoves) {
		return fourMoves
	}
	return eightMoves
}

// A Shape is all that decides which cells touch. Cells are numbered row by row, from zero.
type Shape struct{ Rows, Cols, Moves int }

// AppendNeighbours appends, in reading order, the cells that a path may go on to from cell.
func (s Shape) AppendNeighbours(cells []int, cell int) []int {
	fromRow, fromCol := cell/s.Cols, cell%s.Cols
	for _, move := range Moves(s.Moves) {
		row, col := fromRow+move.Row, fromCol+move.Col
		if row >= 0 && row < s.Rows && col >= 0 && col < s.Cols {
			cells = append(cells, row*s.Cols+col)
		}
	}
	return cells
}
