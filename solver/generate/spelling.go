package generate

import (
	"slices"

	"github.com/boggledb/boggledb/solver"
)

// A spelling is the tiles that spell a word, in order. There can be several: with a die that shows
// TH, THIN is three tiles or four.
type spelling []tile

// Wildcards can make the spellings of a word too many to list, so these searches are bounded. One
// that is cut short proves nothing.
const (
	maxSpellings   = 64
	spellingEffort = 1 << 12
)

// A speller works out which tiles words need, and whether a board can hold them, with no thought
// for where they would go.
type speller struct {
	set    *tileSet
	hand   *layout // the tiles needed so far, in its first cells
	size   int     // how many those are
	effort int     // the steps left
}

func newSpeller(set *tileSet) *speller { return &speller{set: set, hand: newLayout(set)} }

// spellings returns the ways in which one board can spell a word, and whether that is all of them.
func (s *speller) spellings(word string) (ways []spelling, all bool) {
	var extend func(way spelling, rest string)
	extend = func(way spelling, rest string) {
		if rest == "" {
			if ways = append(ways, way); len(ways) == maxSpellings {
				s.effort = 0
			}
			return
		}
		for _, next := range s.set.openings(rest) {
			longer, before := append(slices.Clip(way), next.tile), s.size
			if s.effort--; s.effort > 0 && s.holdLast(longer) {
				extend(longer, rest[next.size:])
			}
			s.dropTo(before)
		}
	}
	s.effort = spellingEffort
	extend(nil, word)
	return ways, s.effort > 0
}

// mayShare reports false only if no board has the tiles for a spelling of each word at once.
func (s *speller) mayShare(words [][]spelling) bool {
	var share func(words [][]spelling) bool
	share = func(words [][]spelling) bool {
		if s.effort--; len(words) == 0 || s.effort <= 0 {
			return true
		}
		return slices.ContainsFunc(words[0], func(way spelling) bool {
			defer s.dropTo(s.size)
			for i := range way {
				if !s.holdLast(way[:i+1]) {
					return false
				}
			}
			return share(words[1:])
		})
	}
	s.effort = spellingEffort
	return share(words)
}

// holdLast makes sure of a cell for the last tile of way, given that the others have theirs.
func (s *speller) holdLast(way spelling) bool {
	last := way[len(way)-1]
	needed := occurrences(way, last)
	if s.set.rules.Reuse { // one cell serves again, but not twice running
		needed = occurrences(way[max(0, len(way)-2):], last)
	}
	if occurrences(s.hand.tiles[:s.size], last) >= needed {
		return true
	}
	if s.size == s.set.cells() || !s.hand.put(s.size, last) {
		return false
	}
	s.size++
	return true
}

func (s *speller) dropTo(size int) {
	for ; s.size > size; s.size-- {
		s.hand.lift(s.size - 1)
	}
}

func occurrences(tiles []tile, wanted tile) (n int) {
	for _, t := range tiles {
		if t == wanted {
			n++
		}
	}
	return n
}

// An opening is a tile that can spell the first size bytes of some text.
type opening struct {
	tile tile
	size int
}

// openings returns the tiles that can start text, the wildcard last.
func (s *tileSet) openings(text string) []opening {
	var found []opening
	add := func(name string, size int) {
		if t, ok := s.named(name); ok {
			found = append(found, opening{t, size})
		}
	}
	var ends []int // of the first letters
	size := 0
	for letter := range solver.Letters(text) {
		size += len(letter)
		if ends = append(ends, size); len(ends) == s.widest {
			break
		}
	}
	for _, end := range ends {
		add(text[:end], end)
		if text[:end] == "QU" && s.rules.Q == solver.QIsEither {
			add("Q", end)
		}
	}
	add(solver.Wildcard, ends[0])
	return found
}
