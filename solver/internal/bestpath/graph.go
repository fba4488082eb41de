package bestpath

import (
	"github.com/boggledb/boggledb/internal/letter"
	"github.com/boggledb/boggledb/solver/internal/grid"
	"github.com/boggledb/boggledb/solver/internal/worth"
)

const maxVertices = 64

// A graph is a small board with one letter on each vertex, and sets of vertices as bit masks. The
// cells come first, in reading order. A tile of several letters goes on through further vertices,
// which come after them all.
type graph struct {
	vertices  [maxVertices]vertex
	count     int
	cells     int
	capitals  ['Z' - 'A' + 1]uint64 // the vertices that carry each of A to Z
	others    map[string]uint64     // and each other letter
	wildcards uint64
	mayEnd    uint64
	// hasEitherQ is whether a tile has two spellings. A level then lists all the paths through the
	// one before those through the other, which is not reading order.
	hasEitherQ bool

	shape      grid.Shape
	neighbours [maxVertices]uint64 // by cell, for shape
}

type vertex struct {
	next  uint64      // where a path may go on
	keeps uint64      // the vertices that stay free once a path has entered it
	value worth.Total // what it gives to a path
	place int
}

// build reports false for a board whose tiles of several letters need too many vertices.
func (g *graph) build(board *grid.Grid, values []worth.Cell) bool {
	shape := board.Shape()
	g.cells = shape.Rows * shape.Cols
	g.setShape(shape)
	g.count, g.wildcards, g.mayEnd, g.hasEitherQ = g.cells, 0, 0, false
	clear(g.capitals[:])
	clear(g.others)
	for cell := range g.cells {
		place := board.Place(cell/shape.Cols, cell%shape.Cols)
		first := vertex{keeps: ^uint64(0), value: worth.Start(), place: place}
		if !board.Reuse {
			first.keeps &^= 1 << cell
		}
		if values != nil {
			first.value = first.value.Add(values[place])
		}
		g.vertices[cell] = first
		number := board.TileAt[place]
		if number == grid.WildcardTile {
			g.wildcards |= 1 << cell
			g.endTile(cell, cell)
		} else if !g.addTile(cell, &board.Tiles[number]) {
			return false
		}
	}
	return true
}

func (g *graph) setShape(shape grid.Shape) {
	if shape == g.shape {
		return
	}
	g.shape, g.neighbours = shape, [maxVertices]uint64{}
	for cell := range g.cells {
		for _, neighbour := range shape.AppendNeighbours(nil, cell) {
			g.neighbours[cell] |= 1 << neighbour
		}
	}
}

// addTile puts a tile's letters on its cell's vertex and on as many more as they need.
func (g *graph) addTile(cell int, tile *grid.Tile) bool {
	g.hasEitherQ = g.hasEitherQ || tile.MayBeEither()
	at, spelled := cell, 0
	for l := range letter.All(tile.Long) {
		if spelled > 0 {
			if g.count == maxVertices {
				return false
			}
			g.vertices[at].next |= 1 << g.count
			at = g.count
			g.vertices[at] = vertex{keeps: ^uint64(0), value: worth.Start()}
			g.count++
		}
		g.addLetter(at, l)
		spelled += len(l)
		if spelled == len(tile.Short) || spelled == len(tile.Long) {
			g.endTile(at, cell)
		}
	}
	return true
}

// endTile lets a path stop on a vertex, or go on from it to the neighbours of a cell.
func (g *graph) endTile(at, cell int) {
	g.vertices[at].next = g.neighbours[cell]
	g.mayEnd |= 1 << at
}

func (g *graph) addLetter(at int, l string) {
	if len(l) == 1 {
		g.capitals[l[0]-'A'] |= 1 << at
		return
	}
	if g.others == nil {
		g.others = map[string]uint64{}
	}
	g.others[l] |= 1 << at
}

// with returns the vertices that can spell the first letter of text, and that letter's size.
func (g *graph) with(text string) (vertices uint64, size int) {
	if letter.IsCapital(text[0]) && (len(text) == 1 || letter.IsCapital(text[1])) {
		return g.capitals[text[0]-'A'] | g.wildcards, 1
	}
	size = letter.Size(text)
	if size == 1 {
		return g.capitals[text[0]-'A'] | g.wildcards, 1
	}
	return g.others[text[:size]] | g.wildcards, size
}
