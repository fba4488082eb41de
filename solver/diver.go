package solver

import (
	"bytes"
	"context"
	"math/bits"
	"sync/atomic"
)

// A diver is one goroutine's depth-first search, over the trie and the board together. It marks off
// each word that it finds, and never again enters a subtree with nothing left in it.
//
// The methods that go down the trie report whether their node is exhausted.
type diver struct {
	search *generalSearch
	nodes  []node
	done   []uint32
	marks  []byte // a copy, as the path is blocked out in it
	stride int
	// A diver always looks at the eight neighbours, and then keeps the directions that are allowed.
	offsets    [8]int
	directions uint32
	scout      *scout // made for the first large board

	found   []uint32 // nodes
	touched []uint32 // the nodes whose done is not zero

	ctx          context.Context
	err          error
	fuel         int    // steps until the next pause
	top          uint32 // the node of the first symbol
	stalled      bool   // whether the search has been on one starting cell since the last pause
	sifted       bool   // whether the words below top that are too long have been marked off
	foundAtPause int
	credit       int // steps that the tracer may take
	tracer       tracer
	traces       bool // whether the tracer has been set to this board
}

// run takes first symbols from a counter that divers share, until none is left.
func (d *diver) run(ctx context.Context, nextSymbol *atomic.Uint32) {
	d.reset(ctx)
	root := d.nodes[0]
	for d.err == nil {
		symbol := nextSymbol.Add(1) - 1
		if symbol >= symbolCount {
			return
		}
		if bit := uint32(1) << symbol; root.symbols&bit != 0 {
			d.top, d.sifted = root.child(bit), false
			d.startEverywhere(byte(symbol))
		}
	}
}

func (d *diver) reset(ctx context.Context) {
	g := d.search
	d.nodes, d.done, d.stride = g.trie.nodes, g.done, g.grid.stride
	d.marks = append(d.marks[:0], g.marks...)
	d.found, d.foundAtPause, d.touched = d.found[:0], 0, d.touched[:0]
	d.ctx, d.err, d.fuel, d.credit, d.traces = ctx, context.Cause(ctx), pollEvery, 0, false
	d.directions = 0
	for i, move := range eightMoves {
		d.offsets[i] = move.Row*d.stride + move.Col
		if g.grid.allows(move) {
			d.directions |= 1 << i
		}
	}
}

// startEverywhere searches from each tile that can give the first symbol, a batch at a time.
func (d *diver) startEverywhere(symbol byte) {
	var batch [scoutBatch]int
	for _, mark := range [...]byte{symbol, symbol | chainFlag, wildcardMark | chainFlag} {
		for places := d.placesOf(mark, 0, &batch); len(places) > 0; places = d.placesOf(mark, places[len(places)-1]+1, &batch) {
			dives := ^uint64(0) >> (scoutBatch - len(places))
			if mark == symbol && len(places) >= d.search.fewestToScout {
				dives = d.sendScout(places)
			}
			for ; dives != 0 && d.hasWork(); dives &= dives - 1 {
				d.stalled = false
				d.enter(places[bits.TrailingZeros64(dives)], d.top, symbol)
			}
			if !d.hasWork() {
				return
			}
		}
	}
}

func (d *diver) hasWork() bool { return d.err == nil && d.live(d.top) != 0 }

// placesOf returns, in batch, the next places that bear a mark.
func (d *diver) placesOf(mark byte, from int, batch *[scoutBatch]int) []int {
	for i := range batch {
		skip := bytes.IndexByte(d.marks[from:], mark)
		if skip < 0 {
			return batch[:i]
		}
		batch[i], from = from+skip, from+skip+1
	}
	return batch[:]
}

// enter goes through the tile on place, whose first symbol has led to node.
func (d *diver) enter(place int, node uint32, symbol byte) bool {
	switch mark := d.marks[place]; {
	case mark&chainFlag == 0:
		return d.leave(place, node)
	case mark == wildcardMark|chainFlag:
		return d.wildcard(place, node, &d.search.trie.alphabet.tree, symbol, false)
	}
	return d.chain(place, node, &d.search.spellings[d.search.grid.tileAt[place]], 1)
}

// leave takes the word at node, if there is one, and goes on from place to its neighbours.
func (d *diver) leave(place int, node uint32) bool {
	if d.fuel--; d.fuel < 0 && d.pause(node) {
		return true
	}
	n := d.nodes[node]
	live := n.symbols &^ d.done[node]
	if live&endsWord != 0 {
		d.found = append(d.found, node)
		live = d.markOff(node, endsWord)
	}
	if live == 0 {
		return true
	}
	ways := d.ways(place, live|1<<wildcardMark)
	if ways == 0 {
		return false
	}
	mark := d.marks[place]
	if !d.search.reuse {
		d.marks[place] = blockedMark
	}
	for ; ways != 0; ways &= ways - 1 {
		next := place + d.offsets[bits.TrailingZeros32(ways)%8]
		nextMark := d.marks[next]
		if nextMark&chainFlag == 0 {
			if bit := uint32(1) << (nextMark % 32); d.leave(next, n.child(bit)) {
				d.markOff(node, bit)
			}
			continue
		}
		symbols := uint32(1) << (nextMark % 32)
		if nextMark%32 == wildcardMark {
			symbols = symbolBits
		}
		d.eachChild(node, symbols, func(child uint32, symbol byte) bool { return d.enter(next, child, symbol) })
	}
	d.marks[place] = mark
	return d.live(node) == 0
}

// ways returns the directions, as bits, of the neighbours whose mark is among symbols. It has no
// branch to mispredict.
func (d *diver) ways(place int, symbols uint32) uint32 {
	above, level, below := d.marks[place-d.stride-1:][:3], d.marks[place-1:][:3], d.marks[place+d.stride-1:][:3]
	fits := func(mark byte) uint32 { return symbols >> (mark % 32) & 1 }
	return d.directions & (fits(above[0]) | fits(above[1])<<1 | fits(above[2])<<2 |
		fits(level[0])<<3 | fits(level[2])<<4 |
		fits(below[0])<<5 | fits(below[1])<<6 | fits(below[2])<<7)
}

// chain goes on through a tile of several symbols, of which taken have led to node.
func (d *diver) chain(place int, node uint32, tile *tileSymbols, taken int) bool {
	if taken == tile.shortEnd || taken == len(tile.symbols) {
		d.leave(place, node)
	}
	if taken < len(tile.symbols) {
		d.eachChild(node, 1<<tile.symbols[taken], func(child uint32, _ byte) bool {
			return d.chain(place, child, tile, taken+1)
		})
	}
	return d.live(node) == 0
}

// wildcard goes on through one letter: a character that is not a mark, then any marks. The symbol
// that led to node is a branch of code.
func (d *diver) wildcard(place int, node uint32, code *codeTree, symbol byte, wantMark bool) bool {
	if int(symbol) >= len(code.branches) {
		return true // only a forged trie has such a child
	}
	letters := d.search.trie.alphabet
	if code = &code.branches[symbol]; code.branches == nil {
		if isMark(code.char) != wantMark {
			return false
		}
		if exhausted := d.leave(place, node); exhausted || !letters.hasMarks {
			return exhausted
		}
		code, wantMark = &letters.tree, true
	}
	d.eachChild(node, symbolBits, func(child uint32, symbol byte) bool {
		return d.wildcard(place, child, code, symbol, wantMark)
	})
	return d.live(node) == 0
}

// eachChild visits the live children among symbols, and marks off those that come back exhausted.
func (d *diver) eachChild(node, symbols uint32, visit func(child uint32, symbol byte) bool) {
	for symbols &= d.live(node); symbols != 0; symbols &= (symbols - 1) & d.live(node) {
		bit := symbols & -symbols
		if visit(d.nodes[node].child(bit), byte(bits.TrailingZeros32(bit))) {
			d.markOff(node, bit)
		}
	}
}

func (d *diver) live(node uint32) uint32 { return d.nodes[node].symbols &^ d.done[node] }

// markOff notes that a child, or the node's own word, needs no more search. It returns what does.
func (d *diver) markOff(node, bit uint32) (live uint32) {
	if d.done[node] == 0 {
		d.touched = append(d.touched, node)
	}
	d.done[node] |= bit
	return d.live(node)
}
