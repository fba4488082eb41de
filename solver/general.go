package solver

import (
	"context"
	"sync"
	"sync/atomic"
)

// A generalSearch takes every board that the frontier search cannot: one that is large, has
// wildcards, or repeats its letters so much that the frontier overflows.
//
// The work is shared out by first symbol, not by region of the board. Each part of the trie then
// has one owner, which prunes it without locks and keeps it in its own cache.
type generalSearch struct {
	trie          *Trie
	reuse         bool
	fewestToScout int
	grid          grid
	// spellings holds the symbols of each of the grid's tiles.
	spellings []tileSymbols
	symbols   []byte // backs spellings
	marks     []byte // by place
	// done holds, by node, the bits of its symbols that have nothing left to find. Between boards
	// it is all zero.
	done   []uint32
	divers []*diver
	found  []uint32
}

// tileSymbols is a tile's symbols. A tile may end after shortEnd of them as well as after all.
type tileSymbols struct {
	symbols  []byte
	shortEnd int
	mark     byte
}

// A mark says in one byte what a place holds. Its low five bits number a bit of a node's symbols,
// so one shift tells whether a path can enter.
const (
	wildcardMark = symbolCount     // a bit that divers set in every node
	blockedMark  = symbolCount + 1 // a bit that is never set: a hole, or a place on the path
	chainFlag    = 1 << 5          // more symbols follow the first
)

// parallelCells is the size from which a board is worth more than one goroutine.
const parallelCells = 32 * 32

// run returns the nodes of the words on a board.
func (g *generalSearch) run(ctx context.Context, s *Solver, board Board) ([]uint32, error) {
	g.prepare(s, board)
	jobs := 1
	if board.Rows()*board.Cols() >= parallelCells {
		jobs = min(s.jobs, symbolCount)
	}
	for len(g.divers) < jobs {
		g.divers = append(g.divers, &diver{search: g})
	}
	divers := g.divers[:jobs]
	if jobs == 1 {
		divers[0].run(ctx, new(atomic.Uint32))
	} else {
		g.runTogether(ctx, divers)
	}

	var err error
	g.found = g.found[:0]
	for _, d := range divers {
		g.found = append(g.found, d.found...)
		for _, node := range d.touched {
			g.done[node] = 0
		}
		if err == nil {
			err = d.err
		}
	}
	return g.found, err
}

func (g *generalSearch) runTogether(ctx context.Context, divers []*diver) {
	var nextSymbol atomic.Uint32
	var running sync.WaitGroup
	for _, d := range divers {
		running.Go(func() { d.run(ctx, &nextSymbol) })
	}
	running.Wait()
}

func (g *generalSearch) prepare(s *Solver, board Board) {
	g.trie, g.reuse, g.fewestToScout = s.trie, s.rules.Reuse, s.fewestToScout
	if g.done == nil {
		g.done = make([]uint32, len(s.trie.nodes))
	}
	g.grid.lay(board, &s.rules)
	g.spellings, g.symbols = g.spellings[:0], g.symbols[:0]
	for number, tile := range g.grid.tiles {
		spelling := tileSymbols{mark: blockedMark}
		start := len(g.symbols)
		g.symbols, spelling.shortEnd = s.trie.alphabet.encodeTile(g.symbols, tile.short, tile.long)
		switch spelling.symbols = g.symbols[start:]; {
		case number == wildcardTile:
			spelling.mark = wildcardMark | chainFlag
		case len(spelling.symbols) == 1:
			spelling.mark = spelling.symbols[0]
		case len(spelling.symbols) > 1:
			spelling.mark = spelling.symbols[0] | chainFlag
		}
		g.spellings = append(g.spellings, spelling)
	}
	g.marks = zeroed(g.marks, len(g.grid.tileAt))
	for place, number := range g.grid.tileAt {
		g.marks[place] = g.spellings[number].mark
	}
}
