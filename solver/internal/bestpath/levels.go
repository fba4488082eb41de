package bestpath

// This file is a breadth-first search for boards of up to 64 vertices. A level lists every path
// that spells one prefix of a word, in reading order. The words are sorted, so each keeps the
// levels that it shares with the one before, and no prefix is searched twice.

import (
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/boggledb/boggledb/internal/letter"
	"github.com/boggledb/boggledb/solver/internal/worth"
)

// maxSteps is the room for all the levels of one word. It bounds the time for a word, so the search
// needs no context. A word of an ordinary board takes about ten.
const maxSteps = 1 << 11

type levelSearch struct {
	graph  graph
	steps  [maxSteps]step
	levels []level // by the size in bytes of the prefix
	places []int   // backs the paths
}

// A step is the last move of a path.
type step struct {
	free   uint64 // the vertices that the path has not used up
	moves  uint64 // those of them that it may enter next
	total  worth.Total
	before uint32 // the index of the step before
	vertex uint32
}

// A level is a range of steps.
type level struct{ start, end uint32 }

// run fills in best, apart from the words that need more than maxSteps.
func (s *levelSearch) run(task Task, best []Best) {
	s.steps[0] = step{free: ^uint64(0), moves: 1<<s.graph.cells - 1, total: worth.Start()}
	s.levels = append(s.levels[:0], level{0, 1})
	s.places = s.places[:0]
	searched := "" // the prefix that the levels hold
	crowded := ""  // the latest prefix that did not fit
	for i, word := range task.Words {
		word = task.Grid.Digraphs.Pack(word)
		if crowded != "" && strings.HasPrefix(word, crowded) {
			continue
		}
		size := s.extend(word, sharedLetters(searched, word))
		searched = word[:size]
		if size < len(word) {
			crowded = word[:size+letter.Size(word[size:])]
			continue
		}
		last := s.bestOf(size)
		best[i].Points = s.steps[last].total.Points()
		if task.Paths {
			best[i].Places = s.pathTo(last, size)
		}
	}
}

// sharedLetters returns the size in bytes of the whole letters with which two words both start.
func sharedLetters(a, b string) int {
	size := 0
	for size < min(len(a), len(b)) && a[size] == b[size] {
		size++
	}
	for size > 0 && (insideLetter(a, size) || insideLetter(b, size)) {
		size--
	}
	return size
}

func insideLetter(word string, offset int) bool {
	if offset == len(word) || word[offset] < utf8.RuneSelf {
		return false
	}
	return !utf8.RuneStart(word[offset]) || letter.StartsWithMark(word[offset:])
}

// extend makes the levels of a word beyond the first size bytes. It returns the size of the prefix
// that it had room for.
func (s *levelSearch) extend(word string, size int) int {
	for len(s.levels) <= len(word) {
		s.levels = append(s.levels, level{})
	}
	from := s.levels[size]
	for size < len(word) {
		with, letterSize := s.graph.with(word[size:])
		end := from.end
		for i := from.start; i < from.end; i++ {
			before := &s.steps[i%maxSteps]
			for moves := before.moves & with; moves != 0; moves &= moves - 1 {
				if end >= maxSteps {
					return size
				}
				index := uint32(bits.TrailingZeros64(moves)) % maxVertices
				v, to := &s.graph.vertices[index], &s.steps[end]
				to.free = before.free & v.keeps
				to.moves = to.free & v.next
				to.total = before.total.Join(v.value)
				to.before, to.vertex = i, index
				end++
			}
		}
		size += letterSize
		from = level{from.end, end}
		s.levels[size] = from
	}
	return size
}

// bestOf returns the index of the last step of the first of the best paths of a word of size bytes.
func (s *levelSearch) bestOf(size int) uint32 {
	l := s.levels[size]
	best, most := l.start, -1.0
	if l.end-l.start == 1 {
		return best // the word is known to have a path
	}
	for i := l.start; i < l.end; i++ {
		step := &s.steps[i]
		if s.graph.mayEnd>>step.vertex&1 == 0 {
			continue
		}
		points := step.total.Points()
		if points > most || points == most && s.graph.hasEitherQ && s.precedes(i, best, size) {
			best, most = i, points
		}
	}
	return best
}

// precedes reports whether the path that ends in step a is before that in step b, in reading order.
func (s *levelSearch) precedes(a, b uint32, size int) bool {
	kept := len(s.places)
	order := slices.Compare(s.pathTo(a, size), s.pathTo(b, size))
	s.places = s.places[:kept]
	return order < 0
}

// pathTo returns the places of the path that ends in a step, and has at most the given length.
func (s *levelSearch) pathTo(last uint32, length int) []int {
	start := len(s.places) + length
	s.places = slices.Grow(s.places, length)[:start]
	for i := last; i != 0; i = s.steps[i%maxSteps].before {
		if index := s.steps[i%maxSteps].vertex % maxVertices; int(index) < s.graph.cells {
			start--
			s.places[start] = s.graph.vertices[index].place
		}
	}
	return s.places[start:]
}
