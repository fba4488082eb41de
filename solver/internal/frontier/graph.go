package frontier

import (
	"math/bits"
	"unicode/utf8"

	"github.com/boggledb/boggledb/solver/internal/grid"
	"github.com/boggledb/boggledb/solver/internal/trie"
)

// A mask is a set of the vertices of one block. A vector kernel uses uint32, to have more lanes.
type mask interface{ uint32 | uint64 }

// blockSize returns the number of vertices in a block: one for each bit of a mask.
func blockSize[M mask]() uint { return uint(bits.Len64(uint64(^M(0)))) }

const (
	maxVertices  = 256
	maxBlocks    = maxVertices / 32
	maxBlockSize = 64
)

// A graph is a board as the search sees it, with one symbol a vertex. Vertex i is the start of cell
// i. A tile of several symbols is a chain that goes on through extra vertices, so for QU, Q leads
// only to U, nothing else leads to U, and no word starts on U or ends on Q. A wildcard is a vertex
// that carries every symbol. Holes and four-way moves are only missing edges.
//
// The vertices are cut into blocks, so that the loops are the same for a board of any size. A 4x4
// or 5x5 board is one block.
type graph[M mask] struct {
	blocks      [maxBlocks]block[M]
	blockCount  int
	vertexCount uint
	reusable    M // what each block gets

	// Boards of one shape share their edges, except on the cells that start a chain.
	shape      grid.Shape
	neighbours [maxVertices]edges[M] // by cell
	touches    [maxBlocks]uint8      // by block: its leadsTo, but for chains
	chains     []uint                // the cells that start a chain on this board
}

// edges holds, by block, the vertices that one vertex leads to.
type edges[M mask] [maxBlocks]M

// A block is a run of vertices, which it numbers from zero.
type block[M mask] struct {
	// reach is for the kernel's prepare to fill: tables that map a few bits of a node's symbols to
	// the vertices that carry any of them.
	reach  [512]M
	next   [maxBlocks][maxBlockSize]M // by target block and vertex: where a path may go on
	with   [32]M                      // by symbol: the vertices that carry it
	symbol [maxBlockSize]uint8        // by vertex; 0 for a wildcard

	// The portable kernel has these by vertex, as a load is quicker than a shift by a variable.
	below    [maxBlockSize]uint32 // a bit for each symbol before its own
	endsWord [maxBlockSize]uint32 // trie.EndsWord if it is in mayEnd

	index     int
	size      int // the number of vertices
	mayStart  M
	mayEnd    M
	wildcards M
	reusable  M     // the vertices that a path may enter again: all, or none
	leadsTo   uint8 // a bit for this block, and for each other to which it has an edge
}

// starts returns the vertices on which some word starts.
func (b *block[M]) starts(root trie.Node) M {
	if root.Symbols&trie.SymbolBits == 0 {
		return 0
	}
	// The root lacks few symbols, so it is quicker to go through those.
	var others M
	for absent := trie.SymbolBits &^ root.Symbols; absent != 0; absent &= absent - 1 {
		others |= b.with[bits.TrailingZeros32(absent)%32]
	}
	return b.mayStart&^others | b.wildcards
}

// build reports false for a board that the graph cannot hold.
func (g *graph[M]) build(board grid.Board, rules grid.Rules, letters *trie.Alphabet) bool {
	if board.Rows*board.Cols > maxVertices {
		return false
	}
	g.reset(grid.Shape{Rows: board.Rows, Cols: board.Cols, Moves: rules.Moves}, rules.Reuse)
	text := board.Text
	for i, cell := 0, uint(0); i < len(text); cell++ {
		char := text[i]
		symbol := letters.Capitals[char]
		unmarked := i+1 == len(text) || text[i+1] < utf8.RuneSelf
		if symbol != trie.NoSymbol && char != 'Q' && unmarked {
			g.place(cell, symbol)
			i++
		} else {
			tile, size := grid.FirstTile(text[i:])
			if !g.placeTile(cell, tile, &rules, letters) {
				return false
			}
			i += size
		}
		if i < len(text) && text[i] == '/' {
			i++
		}
	}
	return true
}

// reset leaves a vertex for each cell, with no symbol.
func (g *graph[M]) reset(shape grid.Shape, reuse bool) {
	for _, cell := range g.chains {
		g.setEdges(cell, &g.neighbours[cell])
	}
	g.chains = g.chains[:0]
	if shape != g.shape {
		g.setShape(shape)
	}
	g.reusable = 0
	if reuse {
		g.reusable = ^M(0)
	}
	g.blockCount, g.vertexCount = 0, uint(shape.Rows*shape.Cols)
	for first := uint(0); first < g.vertexCount; first += blockSize[M]() {
		g.addBlock(min(g.vertexCount-first, blockSize[M]()))
	}
}

func (g *graph[M]) setShape(shape grid.Shape) {
	g.shape, g.touches = shape, [maxBlocks]uint8{}
	var buffer [8]int
	for cell := range uint(shape.Rows * shape.Cols) {
		var next edges[M]
		for _, neighbour := range shape.AppendNeighbours(buffer[:0], int(cell)) {
			target, vertex := uint(neighbour)/blockSize[M](), uint(neighbour)%blockSize[M]()
			next[target] |= 1 << vertex
			g.touches[cell/blockSize[M]()] |= 1 << target
		}
		g.neighbours[cell] = next
		g.setEdges(cell, &next)
	}
}

// addBlock adds a block, with a vertex for each of some cells.
func (g *graph[M]) addBlock(cells uint) {
	b := &g.blocks[g.blockCount]
	b.index, b.leadsTo = g.blockCount, g.touches[g.blockCount]|1<<g.blockCount
	b.with = [32]M{}
	b.size, b.mayStart, b.mayEnd = int(cells), 1<<cells-1, 1<<cells-1
	b.wildcards, b.reusable = 0, g.reusable
	g.blockCount++
}

// locate returns a vertex's block, and its number there.
func (g *graph[M]) locate(vertex uint) (*block[M], uint) {
	return &g.blocks[vertex/blockSize[M]()%maxBlocks], vertex % blockSize[M]()
}

func (g *graph[M]) setEdges(vertex uint, next *edges[M]) {
	b, v := g.locate(vertex)
	for target, vertices := range next {
		b.next[target][v] = vertices
		if vertices != 0 {
			b.leadsTo |= 1 << target
		}
	}
}

func (g *graph[M]) place(vertex uint, symbol uint8) {
	b, v := g.locate(vertex)
	b.symbol[v] = symbol
	b.with[symbol%32] |= 1 << v
}

// placeTile places any tile, and reports whether the graph can hold it.
func (g *graph[M]) placeTile(
	cell uint, tile string, rules *grid.Rules, letters *trie.Alphabet,
) bool {
	b, v := g.locate(cell)
	if tile == grid.Wildcard {
		g.place(cell, 0)
		b.wildcards |= 1 << v
		for symbol := range trie.SymbolCount {
			b.with[symbol] |= 1 << v
		}
		return !letters.HasMarks // with marks, a letter does not end at a fixed depth
	}
	short, long := rules.Spellings(tile)
	var buffer [32]byte
	symbols, shortEnd := letters.EncodeTile(buffer[:0], short, long)
	switch {
	case len(symbols) == 0:
		b.mayStart &^= 1 << v
	case len(symbols) == 1:
		g.place(cell, symbols[0])
	case g.vertexCount+uint(len(symbols))-1 > maxVertices:
		return false
	default:
		g.placeChain(cell, symbols, shortEnd)
	}
	return true
}

// placeChain places a tile of several symbols, which may end after shortEnd of them or after all.
func (g *graph[M]) placeChain(cell uint, symbols []byte, shortEnd int) {
	g.chains = append(g.chains, cell)
	vertex := cell
	for i, symbol := range symbols {
		g.place(vertex, symbol)
		b, v := g.locate(vertex)
		b.mayEnd &^= 1 << v
		var next edges[M]
		if i+1 == shortEnd || i+1 == len(symbols) {
			next = g.neighbours[cell]
			b.mayEnd |= 1 << v
		}
		following := g.vertexCount
		if i+1 < len(symbols) {
			if following%blockSize[M]() == 0 {
				g.addBlock(0)
			}
			g.vertexCount++
			g.blocks[g.blockCount-1].size++
			next[following/blockSize[M]()] |= 1 << (following % blockSize[M]())
		}
		g.setEdges(vertex, &next)
		vertex = following
	}
}
