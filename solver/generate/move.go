package generate

import "math/rand/v2"

// A move changes one cell's tile, or swaps two cells' tiles.
type move struct {
	cell, other int  // other is none for a change
	from, to    tile // on cell
}

func randomMove(rng *rand.Rand, l *layout, culprits []int) move {
	cell := rng.IntN(len(l.tiles))
	if len(culprits) > 0 && rng.IntN(2) == 0 {
		cell = culprits[rng.IntN(len(culprits))]
	}
	if rng.IntN(2) == 0 {
		return move{cell, none, l.tiles[cell], l.set.draw(rng)}
	}
	other := rng.IntN(len(l.tiles))
	cell, other = min(cell, other), max(cell, other)
	return move{cell, other, l.tiles[cell], l.tiles[other]}
}

// apply reports false if the dice do not allow the move.
func (m move) apply(l *layout) bool {
	if m.other == none {
		return l.put(m.cell, m.to)
	}
	l.swap(m.cell, m.other)
	return true
}

// A moveMemory holds what moves lost when they were last tried. A board changes slowly, so a move
// that was ruinous a moment ago very likely still is, and need not be solved again to find out.
type moveMemory []memo

type memo struct {
	move move
	loss cost
}

func newMoveMemory(steps int) moveMemory { return make(moveMemory, min(steps, 1<<13)) }

// rulesOut reports whether the move lost too much. The loss fades a little each time, so that
// every move gets another try in the end.
func (m *memo) rulesOut(tolerated cost) bool {
	if m.loss <= tolerated {
		return false
	}
	m.loss -= m.loss/32 + 1
	return true
}

// about returns a move's memo. A move that is new, or was crowded out, has a loss of 0.
func (memory moveMemory) about(m move) *memo {
	const golden = 0x9e3779b97f4a7c15
	var hash uint64
	for _, part := range [...]int{m.cell, m.other, int(m.from), int(m.to)} {
		hash = (hash + uint64(part)) * golden
	}
	slot := &memory[hash>>32*uint64(len(memory))>>32]
	if slot.move != m {
		*slot = memo{move: m}
	}
	return slot
}
