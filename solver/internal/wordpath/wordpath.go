// Package wordpath looks for one word at a time, by backtracking. A grid and a word go in, and the
// word's paths come out. It serves solver.Finder, and is the fallback of packages dfs and bestpath.
//
// Before it backtracks it rules out what it can in polynomial time: a word that needs more of a
// letter than the board has, and every place and position from which the word cannot be finished
// even by reusing cells. Where the rules allow reuse, that leaves nothing to backtrack over.
//
// Words go in, and letters and prefixes come out, with their digraphs packed as the grid's are.
package wordpath

import (
	"context"
	"errors"
	"strings"

	"github.com/boggledb/boggledb/internal/letter"
	"github.com/boggledb/boggledb/solver/internal/grid"
	"github.com/boggledb/boggledb/solver/internal/worth"
)

// A Search finds paths on one grid. Call [Search.Reset] first.
type Search struct {
	grid   *grid.Grid
	counts letterCounts
	used   []bool // by place
	// memo holds, for each position in the word, two bits a place: whether the word can be
	// finished from there. A position's row is made when it is first needed.
	memo [][]uint64

	ctx       context.Context
	err       error // why the search stopped early
	steps     int   // work done, over all words
	nextPoll  int
	stepLimit int // where to give up; 0 for never

	word string
	path []int // places
	// positions holds, by the number of tiles, the positions in the word that the path has come to.
	// There are several only after a Q that may be either. Following them together, not one after
	// the other, keeps the paths in reading order.
	positions [][]int
	farthest  int // the longest prefix, in bytes, that some walk spells, reusing cells or not

	// These serve [Search.Best].
	values     []worth.Cell // by place
	bound      bound
	arrivals   map[arrival]float64 // the highest sum of each
	best       []int
	bestPoints float64
}

// What is known about finishing the word from a place.
const (
	unexplored = iota
	deadEnd
	finishable
)

// PollEvery is how many steps a search takes between looks at its context.
const PollEvery = 1 << 12

// ErrGaveUp is returned by [Search.ExistsWithin] when its steps run out.
var ErrGaveUp = errors.New("the search gave up")

// Reset points the search at a grid, which must not change while it is in use.
func (s *Search) Reset(g *grid.Grid) {
	s.grid, s.values = g, nil
	s.used = grid.Zeroed(s.used, len(g.TileAt))
	s.counts.fill(g)
}

// Path returns the places of the path last found. The next call overwrites them.
func (s *Search) Path() []int { return s.path }

// Steps returns the work done so far, over all words, in units of about one move.
func (s *Search) Steps() int { return s.steps }

// HasLetters is the quick test: it is false for a word that the board has too few letters for.
func (s *Search) HasLetters(word string) bool {
	s.steps += len(word)
	return s.grid.Reuse || s.counts.suffices(word)
}

// Each calls found for each path, in reading order, until it returns false. [Search.Path] gives the
// path.
func (s *Search) Each(ctx context.Context, word string, found func() bool) error {
	s.begin(ctx, word)
	for place := range s.grid.TileAt {
		if s.mayMatch(place, 0) && !s.extend(place, found) {
			break
		}
	}
	return s.err
}

// Exists reports whether the word has a path. If so, [Search.Path] gives the first.
func (s *Search) Exists(ctx context.Context, word string) (found bool, err error) {
	if s.HasLetters(word) {
		err = s.Each(ctx, word, func() bool {
			found = true
			return false
		})
	}
	return found, err
}

// ExistsWithin is [Search.Exists] that gives up after about the given number of steps.
func (s *Search) ExistsWithin(ctx context.Context, word string, steps int) (bool, error) {
	s.stepLimit = s.steps + steps
	defer func() { s.stepLimit = 0 }()
	return s.Exists(ctx, word)
}

// LongestWalk returns the longest prefix that can be spelled if cells may be reused.
func (s *Search) LongestWalk(ctx context.Context, word string) (string, error) {
	s.begin(ctx, word)
	for place := 0; place < len(s.grid.TileAt) && s.err == nil; place++ {
		if s.mayMatch(place, 0) && s.walks(place, 0) {
			break
		}
	}
	return word[:s.farthest], s.err
}

// Spells reports whether the tiles on places, in their order, can spell the word.
func (s *Search) Spells(word string, places []int) bool {
	s.word = word
	reached := make([]bool, len(word)+1) // the positions at which the tiles so far can end
	reached[0] = true
	for _, place := range places {
		next := make([]bool, len(word)+1)
		for position := range len(word) {
			if reached[position] {
				ends := s.match(place, position)
				next[ends[0]], next[ends[1]] = true, true
			}
		}
		next[0] = false // match fills unused slots with 0
		reached = next
	}
	return reached[len(word)]
}

func (s *Search) begin(ctx context.Context, word string) {
	s.ctx, s.err, s.word, s.path, s.farthest = ctx, nil, word, s.path[:0], 0
	s.steps += len(s.grid.TileAt) / 8
	for len(s.memo) < len(word) {
		s.memo = append(s.memo, nil)
	}
	for len(s.positions) <= len(word) {
		s.positions = append(s.positions, []int{0})
	}
	for i := range word {
		s.memo[i] = s.memo[i][:0]
	}
}

// stopped counts a step and reports whether the search must end.
func (s *Search) stopped() bool {
	s.steps++
	if s.steps >= s.nextPoll && s.err == nil {
		s.nextPoll = s.steps + PollEvery
		s.err = context.Cause(s.ctx)
		if s.stepLimit != 0 && s.steps > s.stepLimit {
			s.err = ErrGaveUp
		}
	}
	return s.err != nil
}

// extend tries every path that goes on to place. It returns false to stop.
func (s *Search) extend(place int, found func() bool) bool {
	if s.stopped() {
		return false
	}
	positions, isWhole := s.enter(place)
	goOn := !isWhole || found()
	if len(positions) > 0 {
		for _, move := range s.grid.Moves {
			if next := place + move; goOn && s.mayEnter(next, positions) {
				goOn = s.extend(next, found)
			}
		}
	}
	s.used[place] = false
	if goOn {
		s.path = s.path[:len(s.path)-1]
	}
	return goOn
}

// enter adds place to the path. It returns, in rising order, the positions inside the word from
// which the path may still be finished, and whether the path spells the whole word.
func (s *Search) enter(place int) (positions []int, isWhole bool) {
	starts := s.positions[len(s.path)]
	s.used[place] = !s.grid.Reuse
	s.path = append(s.path, place)
	positions = s.positions[len(s.path)][:0]
	for _, start := range starts {
		for _, end := range s.match(place, start) {
			if end == len(s.word) {
				isWhole = true
			} else if end != 0 && s.finishes(place, end) {
				positions = append(positions, end)
			}
		}
	}
	s.positions[len(s.path)] = positions
	return positions, isWhole
}

// mayEnter is the cheap test of whether the path can go on to place.
func (s *Search) mayEnter(place int, positions []int) bool {
	return !s.used[place] && (len(positions) > 1 || s.mayMatch(place, positions[0]))
}

// walks is extend for a path that may reuse cells.
func (s *Search) walks(place, position int) bool {
	for _, end := range s.match(place, position) {
		if end != 0 && s.finishes(place, end) {
			return true
		}
	}
	return false
}

// finishes reports whether a path that may reuse cells can leave place and spell word[position:].
func (s *Search) finishes(place, position int) bool {
	s.farthest = max(s.farthest, position)
	if position == len(s.word) {
		return true
	}
	if len(s.memo[position]) == 0 {
		s.memo[position] = grid.Zeroed(s.memo[position], len(s.used)/32+1)
	}
	known, shift := &s.memo[position][place/32], uint(place)%32*2
	if *known>>shift&3 == unexplored && !s.stopped() {
		state := uint64(deadEnd)
		for _, move := range s.grid.Moves {
			if s.mayMatch(place+move, position) && s.walks(place+move, position) {
				state = finishable
				break
			}
		}
		*known |= state << shift
	}
	return *known>>shift&3 == finishable
}

// mayMatch is the cheap part of match: most tiles fail on their first byte.
func (s *Search) mayMatch(place, position int) bool {
	number := s.grid.TileAt[place]
	return number == grid.WildcardTile ||
		number != grid.HoleTile && s.grid.Tiles[number].Short[0] == s.word[position]
}

// match returns the positions at which the tile on place can end if it starts at position. Unused
// slots hold 0; only a Q that may be either has two.
func (s *Search) match(place, position int) (ends [2]int) {
	number, rest := s.grid.TileAt[place], s.word[position:]
	switch number {
	case grid.WildcardTile:
		return [2]int{position + letter.Size(rest)}
	case grid.HoleTile:
		return ends
	}
	tile := &s.grid.Tiles[number]
	if startsWithLetters(rest, tile.Short) {
		ends[0] = position + len(tile.Short)
	}
	if len(tile.Long) > len(tile.Short) && startsWithLetters(rest, tile.Long) {
		ends[1] = position + len(tile.Long)
	}
	return ends
}

// startsWithLetters is false for a prefix that would part a letter from its marks.
func startsWithLetters(word, prefix string) bool {
	rest, ok := strings.CutPrefix(word, prefix)
	return ok && !letter.StartsWithMark(rest)
}
