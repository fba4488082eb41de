package generate

import (
	"math/rand/v2"
	"slices"
)

// plantEffort is how many cells are tried for one word before it is left to the annealing.
const plantEffort = 1 << 11

// A planter writes words along random paths. Waiting for a search to stumble on a word of sixteen
// letters would take for ever; it is far easier to start with the word and keep it.
type planter struct {
	rng    *rand.Rand
	layout *layout
	path   []int
	effort int
}

// sow starts a board afresh: the words that the order needs, as far as they will go, and a fair
// roll around them.
func (o *order) sow(rng *rand.Rand, l *layout) {
	l.empty()
	p := planter{rng: rng, layout: l}
	for _, ways := range o.seedlings {
		p.plant(ways)
	}
	if len(o.longWords) > 0 {
		p.plantOneOf(o.longWords)
	}
	l.roll(rng)
}

// plantOneOf plants a word drawn from a list. Few of the longest words may suit the tiles, but it
// is quick to tell which; it is slow to find that one has no room.
func (p *planter) plantOneOf(words []string) {
	const mostDraws, mostPlantings = 1 << 12, 8
	speller := newSpeller(p.layout.set)
	for draws, plantings := 0, 0; draws < mostDraws && plantings < mostPlantings; draws++ {
		if ways, _ := speller.spellings(words[p.rng.IntN(len(words))]); len(ways) > 0 {
			if p.plant(ways) {
				return
			}
			plantings++
		}
	}
}

// plant lays one of a word's spellings. It reports false, and changes no tile, if it finds no room.
func (p *planter) plant(ways []spelling) bool {
	if len(ways) == 0 {
		return false
	}
	starts := make([]int, min(len(p.layout.tiles), 64))
	first := p.rng.IntN(len(p.layout.tiles))
	for i := range starts {
		starts[i] = (first + i) % len(p.layout.tiles)
	}
	p.path, p.effort = p.path[:0], plantEffort
	return p.extend(ways[p.rng.IntN(len(ways))], starts)
}

// extend lays rest from one of cells. It tries first those that show the right tile already,
// because sharing leaves room for other words.
func (p *planter) extend(rest spelling, cells []int) bool {
	p.rng.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
	for _, wanted := range [...]tile{rest[0], none} {
		for _, cell := range cells {
			if p.layout.tiles[cell] != wanted || !p.layout.set.rules.Reuse && slices.Contains(p.path, cell) {
				continue
			}
			if p.effort--; p.effort < 0 || wanted == none && !p.layout.put(cell, rest[0]) {
				return false
			}
			p.path = append(p.path, cell)
			if len(rest) == 1 || p.extend(rest[1:], p.layout.set.neighbours(make([]int, 0, 8), cell)) {
				return true
			}
			p.path = p.path[:len(p.path)-1]
			if wanted == none {
				p.layout.lift(cell)
			}
		}
	}
	return false
}
