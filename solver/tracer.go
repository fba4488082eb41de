package solver

import (
	"context"
	"strings"
)

// A tracer looks for one word at a time on a grid. Before it backtracks it rules out what it can
// in polynomial time: a word that needs more of a letter than the board has, and every (place,
// position) from which the word cannot be finished even by reusing cells. Where the rules allow
// reuse, that leaves nothing to backtrack over.
type tracer struct {
	grid  *grid
	reuse bool
	stock letterStock
	used  []bool // by place
	// outlooks holds two bits a place for each position in the word, made when first needed.
	outlooks [][]uint64

	ctx       context.Context
	err       error // why the trace stopped early
	steps     int   // work done, over all words
	nextPoll  int
	stepLimit int // where to give up; 0 for never

	word     string
	path     []int // places
	farthest int   // the longest prefix, in bytes, that some walk spells, reusing cells or not
}

// What is known about finishing the word from a place.
const (
	unexplored = iota
	deadEnd
	hopeful
)

// pollEvery is how many steps a search takes between looks at its context.
const pollEvery = 1 << 12

func (t *tracer) reset(g *grid, reuse bool) {
	t.grid, t.reuse = g, reuse
	t.used = zeroed(t.used, len(g.tileAt))
	t.stock.fill(g)
}

// possible is the quick test: it is false for a word that the board has too few letters for.
func (t *tracer) possible(word string) bool {
	t.steps += len(word)
	return t.reuse || t.stock.suffices(word)
}

// trace calls found for each path, in t.path, until it returns false.
func (t *tracer) trace(ctx context.Context, word string, found func() bool) error {
	t.begin(ctx, word)
	for place := range t.grid.tileAt {
		if t.mayMatch(place, 0) && !t.extend(place, 0, found) {
			break
		}
	}
	return t.err
}

// exists reports whether the word has a path, and leaves the first in t.path.
func (t *tracer) exists(ctx context.Context, word string) (found bool, err error) {
	if t.possible(word) {
		err = t.trace(ctx, word, func() bool {
			found = true
			return false
		})
	}
	return found, err
}

// longestWalk returns the longest prefix that can be spelled if cells may be reused.
func (t *tracer) longestWalk(ctx context.Context, word string) (string, error) {
	t.begin(ctx, word)
	for place := 0; place < len(t.grid.tileAt) && t.err == nil; place++ {
		if t.mayMatch(place, 0) && t.walks(place, 0) {
			break
		}
	}
	return word[:t.farthest], t.err
}

func (t *tracer) begin(ctx context.Context, word string) {
	t.ctx, t.err, t.word, t.path, t.farthest = ctx, nil, word, t.path[:0], 0
	t.steps += len(t.grid.tileAt) / 8
	for len(t.outlooks) < len(word) {
		t.outlooks = append(t.outlooks, nil)
	}
	for i := range word {
		t.outlooks[i] = t.outlooks[i][:0]
	}
}

// stopped counts a step and reports whether the trace must end.
func (t *tracer) stopped() bool {
	if t.steps++; t.steps >= t.nextPoll && t.err == nil {
		t.nextPoll = t.steps + pollEvery
		t.err = context.Cause(t.ctx)
		if t.stepLimit != 0 && t.steps > t.stepLimit {
			t.err = ErrTimeout
		}
	}
	return t.err != nil
}

// extend tries every path that enters place with word[:position] spelled. It returns false to stop.
func (t *tracer) extend(place, position int, found func() bool) bool {
	if t.stopped() {
		return false
	}
	goOn := true
	t.used[place] = !t.reuse
	t.path = append(t.path, place)
	for _, end := range t.match(place, position) {
		switch {
		case end == 0 || !goOn:
		case end == len(t.word):
			goOn = found()
		case t.finishes(place, end):
			for _, move := range t.grid.moves {
				if next := place + move; goOn && !t.used[next] && t.mayMatch(next, end) {
					goOn = t.extend(next, end, found)
				}
			}
		}
	}
	t.used[place] = false
	if goOn {
		t.path = t.path[:len(t.path)-1]
	}
	return goOn
}

// walks is extend for a path that may reuse cells.
func (t *tracer) walks(place, position int) bool {
	for _, end := range t.match(place, position) {
		if end != 0 && t.finishes(place, end) {
			return true
		}
	}
	return false
}

// finishes reports whether a path that may reuse cells can leave place and spell word[position:].
func (t *tracer) finishes(place, position int) bool {
	t.farthest = max(t.farthest, position)
	if position == len(t.word) {
		return true
	}
	if len(t.outlooks[position]) == 0 {
		t.outlooks[position] = zeroed(t.outlooks[position], len(t.used)/32+1)
	}
	known, shift := &t.outlooks[position][place/32], uint(place)%32*2
	if *known>>shift&3 == unexplored && !t.stopped() {
		outlook := uint64(deadEnd)
		for _, move := range t.grid.moves {
			if t.mayMatch(place+move, position) && t.walks(place+move, position) {
				outlook = hopeful
				break
			}
		}
		*known |= outlook << shift
	}
	return *known>>shift&3 == hopeful
}

// mayMatch is the cheap part of match: most tiles fail on their first byte.
func (t *tracer) mayMatch(place, position int) bool {
	number := t.grid.tileAt[place]
	return number == wildcardTile || number != holeTile && t.grid.tiles[number].short[0] == t.word[position]
}

// match returns the positions at which the tile on place can end if it starts at position. Unused
// slots hold 0; only a Q that may be either has two.
func (t *tracer) match(place, position int) (ends [2]int) {
	number, rest := t.grid.tileAt[place], t.word[position:]
	if number == wildcardTile {
		return [2]int{position + letterSize(rest)}
	}
	tile := &t.grid.tiles[number]
	if startsWithLetters(rest, tile.short) {
		ends[0] = position + len(tile.short)
	}
	if len(tile.long) > len(tile.short) && startsWithLetters(rest, tile.long) {
		ends[1] = position + len(tile.long)
	}
	return ends
}

// startsWithLetters is false for a prefix that would part a letter from its marks.
func startsWithLetters(word, prefix string) bool {
	rest, ok := strings.CutPrefix(word, prefix)
	return ok && !startsWithMark(rest)
}
