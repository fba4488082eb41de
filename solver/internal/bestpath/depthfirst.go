package bestpath

// This file is a depth-first search for boards that are too large for levels.go. It walks the board
// and a trie of the board's own words together, in reading order. If only first paths are wanted, a
// word leaves the trie once it is found, so the search gets quicker as it goes. Goroutines share
// the work by first symbol, which gives each part of the trie one owner.
//
// A word joins the trie only at the place near which the search for words first found it, so the
// trie holds few words at a time. That makes paths on a 1000x1000 board twice as quick.
//
// A repetitive board has too many paths to walk. The search has an allowance of steps for each
// starting cell, and whenever it has overdrawn that by what one word costs package wordpath, it
// leaves one more word to that package.

import (
	"context"
	"math/bits"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/boggledb/boggledb/solver/internal/branchless"
	"github.com/boggledb/boggledb/solver/internal/grid"
	"github.com/boggledb/boggledb/solver/internal/trie"
	"github.com/boggledb/boggledb/solver/internal/wordpath"
	"github.com/boggledb/boggledb/solver/internal/worth"
)

const stepsPerStart = 1024 // a few times what an ordinary large board takes

// A worker is one goroutine's search.
type worker struct {
	*wordTrie
	grid   *grid.Grid
	values []worth.Cell
	best   []Best
	codes  []byte // a copy of wordTrie.codeAt, in which the path is blocked out
	path   []int
	// eitherQs counts the tiles of two spellings on the path. Paths through one spelling all come
	// before those through the other, so a word that is found may yet have an earlier path from the
	// same start. Such words wait in lingering until that start has been searched.
	eitherQs  int
	lingering []*node

	offsets    [8]int // by direction
	directions uint32 // those that the rules allow

	ctx       context.Context
	err       error
	allowance int // the steps left before a word is given up
	wordCost  int // the steps that giving up a word earns
	untilPoll int
}

// searchDepthFirst fills in best, apart from the words that it gives up.
func searchDepthFirst(ctx context.Context, task Task, best []Best) error {
	if len(task.Words) == 0 {
		return nil
	}
	words := newWordTrie(task.Words, task.Starts, task.Grid)
	var nextSymbol atomic.Uint32
	var group errgroup.Group
	for range min(task.Jobs, trie.SymbolCount) {
		w := &worker{
			wordTrie: words, grid: task.Grid, values: task.Values, best: best, ctx: ctx,
			codes: slices.Clone(words.codeAt), wordCost: 512 + len(words.codeAt)/2,
		}
		w.offsets, w.directions = task.Grid.Directions()
		group.Go(func() error { return w.run(&nextSymbol) })
	}
	return group.Wait()
}

// run takes first symbols from a counter that the workers share, until none is left.
func (w *worker) run(nextSymbol *atomic.Uint32) error {
	root := w.nodes[trie.Root]
	for w.err == nil {
		symbol := byte(nextSymbol.Add(1) - 1)
		if symbol >= trie.SymbolCount {
			break
		}
		if bit := uint32(1) << symbol; root.Symbols&bit != 0 {
			w.startEverywhere(symbol, &w.nodes[root.Child(bit)])
		}
	}
	return w.err
}

// startEverywhere searches for the words below top, the node of a first symbol.
func (w *worker) startEverywhere(symbol byte, top *node) {
	w.allowance = w.wordCost
	waiting := w.waiting[symbol]
	for place, code := range w.codes {
		if code != symbol && code != complexTile {
			continue
		}
		for len(waiting) > 0 && waiting[0].start <= place {
			w.addWord(top, waiting[0].rest)
			waiting = waiting[1:]
		}
		if top.live == 0 && len(waiting) == 0 || w.err != nil {
			return
		}
		w.allowance = min(w.allowance+stepsPerStart, w.wordCost+stepsPerStart)
		w.enter(place, top, symbol, worth.Start())
		for _, n := range w.lingering {
			n.live &^= trie.EndsWord
		}
		w.lingering = w.lingering[:0]
	}
}

// enter goes through the tile on place, if that can start with the symbol that has led to n.
func (w *worker) enter(place int, n *node, symbol byte, total worth.Total) {
	if w.codes[place] == symbol {
		w.leave(place, n, total)
		return
	}
	number := w.grid.TileAt[place]
	eitherQ := branchless.OneIf(w.grid.Tiles[number].MayBeEither())
	w.eitherQs += eitherQ
	w.throughTile(number, n, symbol, func(end *node) { w.leave(place, end, total) })
	w.eitherQs -= eitherQ
}

// leave takes the word at n, if there is one, and goes on from place to its neighbours.
func (w *worker) leave(place int, n *node, total worth.Total) {
	w.allowance--
	w.untilPoll--
	if (w.allowance < 0 || w.untilPoll < 0) && w.pause(n) {
		return
	}
	ways := w.ways(place, n.live)
	if ways|n.live&trie.EndsWord == 0 {
		return // most paths end here
	}
	if w.values != nil {
		total = total.Add(w.values[place])
	}
	w.path = append(w.path, place)
	if n.live&trie.EndsWord != 0 {
		w.take(n, total.Points())
	}
	code := w.codes[place]
	if !w.grid.Reuse {
		w.codes[place] = blocked
	}
	for ; ways != 0; ways &= ways - 1 {
		next := place + w.offsets[bits.TrailingZeros32(ways)%8]
		if w.codes[next] == complexTile {
			w.eachChild(n, w.firstSymbols(w.grid.TileAt[next]), func(child *node, symbol byte) {
				w.enter(next, child, symbol, total)
			})
			continue
		}
		bit := uint32(1) << w.codes[next]
		child := &w.nodes[n.Child(bit)]
		w.leave(next, child, total)
		if child.live == 0 {
			n.live &^= bit
		}
	}
	w.codes[place] = code
	w.path = w.path[:len(w.path)-1]
}

// ways returns, as bits, the directions of the neighbours that may carry one of symbols. It has no
// branch to mispredict.
func (w *worker) ways(place int, symbols uint32) uint32 {
	symbols |= uint32(branchless.OneIf(symbols&trie.SymbolBits != 0)) << complexTile
	return w.directions & grid.NeighboursAmong(w.codes, place, w.grid.Stride, symbols)
}

// take keeps the path if it is the best so far for the word at n.
func (w *worker) take(n *node, points float64) {
	best := &w.best[n.word]
	isFirst := best.Points == unsettled
	if points > best.Points ||
		points == best.Points && w.eitherQs > 0 && slices.Compare(w.path, best.Places) < 0 {
		best.Points, best.Places = points, append(best.Places[:0], w.path...)
	}
	switch {
	case w.values != nil:
	case w.eitherQs == 0:
		n.live &^= trie.EndsWord
	case isFirst:
		w.lingering = append(w.lingering, n)
	}
}

// pause looks at the context and at the allowance. It reports whether the search must end.
func (w *worker) pause(n *node) bool {
	if w.err == nil {
		w.err = context.Cause(w.ctx)
	}
	if w.err != nil {
		w.untilPoll = 0
		return true
	}
	w.untilPoll = wordpath.PollEvery
	if w.allowance < 0 {
		if index, ok := w.removeWord(n); ok {
			w.best[index].Points = unsettled
			w.allowance = w.wordCost
		}
	}
	return false
}
