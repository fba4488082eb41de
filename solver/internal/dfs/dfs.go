// Package dfs is depth-first search over a trie and a board together, with pruning: it never again
// enters a subtree whose words are all found. A board goes in, and the trie nodes of its words come
// out. It takes any board.
//
// Paths start in batch.go, and go on in recursion.go if they are long or meet a special tile. When
// that stalls, fallback.go takes turns with it.
//
// On a large board the work is shared out by first symbol, not by region of the board. Each part of
// the trie then has one owner, which prunes it without locks and keeps it in its own cache.
package dfs

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/boggledb/boggledb/solver/internal/grid"
	"github.com/boggledb/boggledb/solver/internal/trie"
)

// A Search holds the memory for searching with one trie, a board at a time.
type Search struct {
	trie    *trie.Trie
	options Options
	grid    grid.Grid
	// spellings holds the symbols of each of the grid's tiles.
	spellings []tileSymbols
	symbols   []byte // backs spellings
	labels    []byte // by place
	// firstPlaces holds, by label, the first place that bears it, or 0 if none does.
	firstPlaces [2 * chainFlag]int
	// done holds, by node, the bits of its symbols that have nothing left to find. Between boards
	// it is all zero.
	done    []uint32
	workers []*worker
	active  []*worker // those of the last board
	found   []uint32
}

// Options say what a search may use of the processor. They do not change what it finds.
type Options struct {
	Jobs    int // how many goroutines share the board
	UseAVX2 bool
}

// tileSymbols is a tile's symbols. A tile may end after shortEnd of them as well as after all.
type tileSymbols struct {
	symbols  []byte
	shortEnd int
	label    byte
}

// A label says in one byte what a place holds. Its low five bits number a bit of a node's symbols,
// so one shift tells whether a path can enter.
const (
	wildcardLabel = trie.SymbolCount     // a bit that workers set in every node
	blockedLabel  = trie.SymbolCount + 1 // a bit that is never set: a hole, or a place on the path
	chainFlag     = 1 << 5               // more symbols follow the first
)

// New returns a search for the words of a trie.
func New(t *trie.Trie) *Search { return &Search{trie: t, done: make([]uint32, len(t.Nodes()))} }

// Run returns the nodes of the words on a board, which are valid until the next call.
func (s *Search) Run(
	ctx context.Context, board grid.Board, rules grid.Rules, options Options,
) ([]uint32, error) {
	s.options = options
	s.prepare(board, rules)
	jobs := min(options.Jobs, trie.SymbolCount)
	for len(s.workers) < jobs {
		s.workers = append(s.workers, &worker{search: s})
	}
	workers := s.workers[:jobs]
	s.active = workers
	if jobs == 1 {
		workers[0].run(ctx, new(atomic.Uint32))
	} else {
		s.runTogether(ctx, workers)
	}

	var err error
	s.found = s.found[:0]
	for _, w := range workers {
		s.found = append(s.found, w.found...)
		for _, node := range w.touched {
			s.done[node] = 0
		}
		if err == nil {
			err = w.err
		}
	}
	return s.found, err
}

// Starts returns, for each word of the last board, a place before which none of its paths starts.
func (s *Search) Starts() map[string]int {
	starts := make(map[string]int, len(s.found))
	for _, w := range s.active {
		for i, node := range w.found {
			starts[s.trie.Word(s.trie.WordAt()[node].Index())] = w.starts[i]
		}
	}
	return starts
}

func (s *Search) runTogether(ctx context.Context, workers []*worker) {
	var nextSymbol atomic.Uint32
	var running sync.WaitGroup
	for _, w := range workers {
		running.Go(func() { w.run(ctx, &nextSymbol) })
	}
	running.Wait()
}

func (s *Search) prepare(board grid.Board, rules grid.Rules) {
	s.grid.Lay(board, rules)
	s.spellings, s.symbols = s.spellings[:0], s.symbols[:0]
	letters := s.trie.Alphabet()
	for number, tile := range s.grid.Tiles {
		spelling := tileSymbols{label: blockedLabel}
		start := len(s.symbols)
		s.symbols, spelling.shortEnd = letters.EncodeTile(s.symbols, tile.Short, tile.Long)
		spelling.symbols = s.symbols[start:]
		switch {
		case number == grid.WildcardTile:
			spelling.label = wildcardLabel | chainFlag
		case len(spelling.symbols) == 1:
			spelling.label = spelling.symbols[0]
		case len(spelling.symbols) > 1:
			spelling.label = spelling.symbols[0] | chainFlag
		}
		s.spellings = append(s.spellings, spelling)
	}
	s.labels = grid.Zeroed(s.labels, len(s.grid.TileAt))
	clear(s.firstPlaces[:])
	for place, number := range slices.Backward(s.grid.TileAt) {
		label := s.spellings[number].label
		s.labels[place], s.firstPlaces[label] = label, place
	}
}
