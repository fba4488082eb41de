package grid

import (
	"unicode/utf8"

	"github.com/boggledb/boggledb/internal/letter"
)

// A Grid is a board of any size laid out for walking. Holes surround it, so a move never needs a
// bounds check, and equal tiles share a number. A place is an index into the grid: cell (row, col)
// is at place (row+1)*Stride + col + 1.
type Grid struct {
	Stride int
	TileAt []uint32 // the number of the tile on each place
	Tiles  []Tile   // by number
	Moves  []int    // the offsets of the places that a path may go on to, in reading order
	Reuse  bool     // whether a path may come back to a place
	// Digraphs are packed in the tiles. A word must be packed too before it is compared with them.
	Digraphs letter.Digraphs

	numbers map[string]uint32 // of the tiles that have no fixed number
}

// A Tile is one kind of tile on a grid.
type Tile struct {
	Short, Long string // what it spells; see [Rules.Spellings]
	Count       int    // how many the board has
}

// MayBeEither reports whether a tile has two spellings.
func (t *Tile) MayBeEither() bool { return len(t.Short) != len(t.Long) }

// Fixed tile numbers. A to Z follow them.
const (
	HoleTile = iota
	WildcardTile
	firstCapitalTile
)

const capitals = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

// Lay lays out a board, in the memory that the grid already has.
func (g *Grid) Lay(board Board, rules Rules) {
	g.Stride = board.Cols + 1 // one hole serves the end of a row and the start of the next
	g.TileAt = Zeroed(g.TileAt, (board.Rows+2)*g.Stride+1)
	g.Reuse, g.Digraphs = rules.Reuse, rules.Digraphs
	g.Moves = g.Moves[:0]
	for _, move := range Moves(rules.Moves) {
		g.Moves = append(g.Moves, move.Row*g.Stride+move.Col)
	}
	if g.numbers == nil {
		g.numbers = map[string]uint32{}
	}
	clear(g.numbers)
	g.Tiles = append(g.Tiles[:0], Tile{}, Tile{})
	for i := range capitals {
		g.addTile(capitals[i:i+1], &rules)
	}
	text := board.Text
	for i, place := 0, g.Stride+1; i < len(text); place++ {
		number := uint32(text[i]-'A') + firstCapitalTile
		if letter.IsCapital(text[i]) && (i+1 == len(text) || text[i+1] < utf8.RuneSelf) {
			i++
		} else {
			tile, size := FirstTile(text[i:])
			number = g.number(tile, &rules)
			i += size
		}
		g.TileAt[place] = number
		g.Tiles[number].Count++
	}
}

func (g *Grid) number(tile string, rules *Rules) uint32 {
	switch {
	case tile == "/" || tile == Hole:
		return HoleTile
	case tile == Wildcard:
		return WildcardTile
	case len(tile) == 1:
		return uint32(tile[0]-'A') + firstCapitalTile
	}
	number, ok := g.numbers[tile]
	if !ok {
		number = uint32(len(g.Tiles))
		g.numbers[tile] = number
		g.addTile(tile, rules)
	}
	return number
}

func (g *Grid) addTile(tile string, rules *Rules) {
	short, long := rules.Spellings(tile)
	g.Tiles = append(g.Tiles, Tile{Short: short, Long: long})
}

// LetterCount returns the most letters that a path can spell without reusing a cell.
func (g *Grid) LetterCount() int {
	letters := g.Tiles[WildcardTile].Count
	for _, tile := range g.Tiles {
		letters += tile.Count * letter.Count(tile.Long)
	}
	return letters
}

// Allows reports whether the rules allow a move.
func (g *Grid) Allows(move Move) bool {
	return len(g.Moves) == len(eightMoves) || move.Row == 0 || move.Col == 0
}

// Cell returns the row and column of a place.
func (g *Grid) Cell(place int) (row, col int) {
	// Many processors divide 32 bits several times as fast as 64.
	row = int(uint32(place) / uint32(g.Stride))
	return row - 1, place - row*g.Stride - 1
}

// Place returns the place of a row and column.
func (g *Grid) Place(row, col int) int { return (row+1)*g.Stride + col + 1 }

// Shape returns the board's size and moves.
func (g *Grid) Shape() Shape {
	return Shape{Rows: len(g.TileAt)/g.Stride - 2, Cols: g.Stride - 1, Moves: len(g.Moves)}
}

// Zeroed returns size zeros, in the memory of s if they fit. It serves the arrays that a search
// keeps for each place, from one board to the next.
func Zeroed[T comparable](s []T, size int) []T {
	if cap(s) < size {
		return make([]T, size)
	}
	s = s[:size]
	clear(s)
	return s
}
