package solver

import (
	"context"
	"math/bits"
)

// A scout goes ahead of a diver on a large board. It runs a frontier search from a batch of cells,
// which spares the mispredicted branches of a depth-first one, and takes the words that it finds.
// The diver is left only the cells that the scout could not follow to the end: past scoutDepth, out
// of room, or through a tile that can be read in several ways.
type scout struct {
	levels [2][scoutRoom]probe
	moves  [8 * scoutRoom]uint32 // a probe's index, above five bits for a direction

	offsets [32]int // by direction
	// barred holds, by direction, what a trail must not have for a path to move that way.
	barred [32]uint64
}

const (
	scoutBatch = 64 // one bit of a uint64 each
	scoutRoom  = 1 << 12
	scoutDepth = 8 // as far as a trail is exact
)

// A probe is a path from one cell of the batch.
type probe struct {
	// trail has a bit for each cell of the path: trailEnd, plus 8 for each row and 1 for each column
	// from its last cell, modulo 64. Cells that share a bit are at least 8 moves apart. A direction
	// has the number of the neighbour's bit.
	trail uint64
	start uint64 // its bit of the batch
	node  uint32
	live  uint32 // what the node had left to find
	place uint32
}

const trailEnd = 8 + 1

func (d *diver) sendScout(places []int) (left uint64) {
	if d.scout == nil {
		d.scout = new(scout)
	}
	d.scout.reset(d.search)
	d.err = context.Cause(d.ctx)
	return d.scout.search(d, places)
}

func (s *scout) reset(g *generalSearch) {
	for _, move := range eightMoves {
		direction := trailEnd + 8*move.Row + move.Col
		s.offsets[direction] = move.Row*g.grid.stride + move.Col
		s.barred[direction] = uint64(oneIf(!g.reuse)) << direction
		if !g.grid.allows(move) {
			s.barred[direction] = 1 << trailEnd // which every trail has
		}
	}
}

// search starts from places, each of which holds just the symbol of d.top. It returns, as bits, those
// that are left for a dive.
func (s *scout) search(d *diver, places []int) (left uint64) {
	left = uint64(d.live(d.top) >> 31) // any of them spells a word of one symbol
	for i, place := range places {
		s.levels[1][i] = probe{1 << trailEnd, 1 << i, d.top, d.live(d.top), uint32(place)}
	}
	for depth, count := 1, len(places); count > 0; depth++ {
		from, to := &s.levels[depth%2], &s.levels[(depth+1)%2]
		moves, room := s.look(d.marks, d.stride, from[:count]), scoutRoom
		if depth == scoutDepth {
			room = 0
		}
		for ; len(moves) > room; moves = moves[:len(moves)-1] {
			left |= from[moves[len(moves)-1]/32].start
		}
		count, left = s.advance(d, moves, from, to, left)
	}
	return left
}

// look lists the moves to neighbours that carry a live symbol.
func (s *scout) look(marks []byte, stride int, probes []probe) []uint32 {
	var count uint32
	for i := range probes {
		place, symbols, move := int(probes[i].place), probes[i].live|1<<wildcardMark, uint32(i)*32
		try := func(direction uint32, mark byte) {
			s.moves[count%(8*scoutRoom)] = move + direction
			count += symbols >> (mark % 32) & 1
		}
		try(0, marks[place-stride-1])
		try(1, marks[place-stride])
		try(2, marks[place-stride+1])
		try(8, marks[place-1])
		try(10, marks[place+1])
		try(16, marks[place+stride-1])
		try(17, marks[place+stride])
		try(18, marks[place+stride+1])
	}
	return s.moves[:count]
}

// advance makes the moves that the rules allow, and takes the words that they spell. Its branches are
// all rare.
func (s *scout) advance(d *diver, moves []uint32, from, to *[scoutRoom]probe, left uint64) (count int, _ uint64) {
	for _, move := range moves {
		p, direction := &from[move/32%scoutRoom], move%32
		place, allowed := int(p.place)+s.offsets[direction], oneIf(p.trail&s.barred[direction] == 0)
		mark := d.marks[place]
		parent, bit := p.node, uint32(1)<<(mark%32)
		if mark&chainFlag != 0 {
			tile := &d.search.spellings[d.search.grid.tileAt[place]]
			if tile.mark%32 == wildcardMark || tile.shortEnd != len(tile.symbols) {
				left |= p.start
				continue
			}
			if parent, bit = d.toLastSymbol(parent, tile.symbols); bit == 0 {
				continue
			}
		}
		node := d.nodes[parent].child(bit)
		live := d.live(node)
		if int(live>>31)&allowed != 0 {
			d.found = append(d.found, node)
			live = d.markOff(node, endsWord)
		}
		if live == 0 {
			d.markOff(parent, bit)
		}
		next := &to[uint(count)%scoutRoom]
		next.trail = bits.RotateLeft64(p.trail, trailEnd-int(direction)) | 1<<trailEnd
		next.start, next.node, next.live, next.place = p.start, node, live, uint32(place)
		count += allowed
	}
	return count, left
}

// toLastSymbol follows all but the last of symbols, and returns the bit of that one, or 0 if no word
// is left that way.
func (d *diver) toLastSymbol(node uint32, symbols []byte) (_, bit uint32) {
	bit = 1 << symbols[0]
	for _, symbol := range symbols[1:] {
		child := d.nodes[node].child(bit)
		if d.live(child) == 0 {
			d.markOff(node, bit)
		}
		if node, bit = child, d.live(child)&(1<<symbol); bit == 0 {
			break
		}
	}
	return node, bit
}
