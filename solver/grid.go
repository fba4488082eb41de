package solver

// A grid is a board of any size laid out for walking. Holes surround it, so a move never needs a
// bounds check, and equal tiles share a number.
type grid struct {
	stride  int
	tileAt  []uint32 // by place; cell (row, col) is at place (row+1)*stride + col + 1
	tiles   []tileKind
	numbers map[string]uint32 // of the tiles that have no fixed number
	moves   []int             // the offsets of the places that a path may go on to
}

type tileKind struct {
	short, long string // what it spells; see QSpelling.spellings
	count       int    // how many the board has
}

// Fixed tile numbers. A to Z follow them.
const (
	holeTile = iota
	wildcardTile
	firstCapitalTile
)

const capitals = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

// lay reuses the grid's memory for a board.
func (g *grid) lay(board Board, rules *Rules) {
	g.stride = board.Cols() + 1 // one hole serves the end of a row and the start of the next
	g.tileAt = zeroed(g.tileAt, (board.Rows()+2)*g.stride+1)
	g.moves = g.moves[:0]
	for _, move := range allowedMoves(rules.Moves) {
		g.moves = append(g.moves, move.Row*g.stride+move.Col)
	}
	if g.numbers == nil {
		g.numbers = map[string]uint32{}
	}
	clear(g.numbers)
	g.tiles = append(g.tiles[:0], tileKind{}, tileKind{})
	for i := range capitals {
		g.addKind(capitals[i:i+1], rules.Q)
	}
	text := board.text
	for i, place := 0, g.stride+1; i < len(text); place++ {
		number := uint32(text[i]-'A') + firstCapitalTile
		if isCapital(text[i]) && (i+1 == len(text) || text[i+1] < 0x80) {
			i++
		} else {
			tile, size := firstTile(text[i:])
			number = g.number(tile, rules.Q)
			i += size
		}
		g.tileAt[place] = number
		g.tiles[number].count++
	}
}

func (g *grid) number(tile string, q QSpelling) uint32 {
	switch {
	case tile == "/" || tile == Hole:
		return holeTile
	case tile == Wildcard:
		return wildcardTile
	case len(tile) == 1:
		return uint32(tile[0]-'A') + firstCapitalTile
	}
	number, ok := g.numbers[tile]
	if !ok {
		number = uint32(len(g.tiles))
		g.numbers[tile] = number
		g.addKind(tile, q)
	}
	return number
}

func (g *grid) addKind(tile string, q QSpelling) {
	short, long := q.spellings(tile)
	g.tiles = append(g.tiles, tileKind{short: short, long: long})
}

// letterCount is the most letters that a path can spell without reusing a cell.
func (g *grid) letterCount() int {
	letters := g.tiles[wildcardTile].count
	for _, tile := range g.tiles {
		letters += tile.count * Length(tile.long)
	}
	return letters
}

func (g *grid) allows(move Cell) bool {
	return len(g.moves) == len(eightMoves) || move.Row == 0 || move.Col == 0
}

func (g *grid) cell(place int) Cell { return Cell{place/g.stride - 1, place%g.stride - 1} }

// zeroed returns size zeros, in the memory of s if they fit.
func zeroed[T comparable](s []T, size int) []T {
	if cap(s) < size {
		return make([]T, size)
	}
	s = s[:size]
	clear(s)
	return s
}
