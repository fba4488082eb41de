package layout

import (
	"slices"

	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/internal/grid"
)

// A Spelling is the tiles that spell a word, in order. There can be several: with a die that shows
// TH, THIN is three tiles or four.
type Spelling []Tile

// Wildcards can make the spellings of a word too many to list, so these searches are bounded. One
// that is cut short proves nothing.
const (
	maxSpellings   = 64
	spellingEffort = 1 << 12
)

// A Speller works out which tiles words need, and whether one board can hold them, with no thought
// for where they would go.
type Speller struct {
	set    *TileSet
	needed *Layout // the template's tiles, and those needed so far in the first open cells
	size   int     // how many open cells are in use
	copies []int   // by tile: how many cells of needed show it
	effort int     // the steps left
}

// NewSpeller returns a speller for one goroutine.
func NewSpeller(set *TileSet) *Speller {
	s := &Speller{set: set, needed: New(set), copies: make([]int, len(set.names))}
	for _, fixed := range set.fixed {
		s.needed.putFixed(fixed)
		s.copies[fixed.tile]++
	}
	return s
}

// Spellings returns the ways in which one board can spell a word, and whether that is all of them.
func (s *Speller) Spellings(word string) (spellings []Spelling, all bool) {
	var extend func(start Spelling, rest string)
	extend = func(start Spelling, rest string) {
		if rest == "" {
			spellings = append(spellings, start)
			if len(spellings) == maxSpellings {
				s.effort = 0
			}
			return
		}
		for _, next := range s.set.prefixTiles(rest) {
			longer := append(slices.Clip(start), next.tile)
			before := s.size
			s.effort--
			if s.effort > 0 && s.reserveLast(longer) {
				extend(longer, rest[next.size:])
			}
			s.releaseTo(before)
		}
	}
	s.effort = spellingEffort
	extend(nil, word)
	return spellings, s.effort > 0
}

// MayFitTogether reports false only if no board has the tiles for a spelling of each word at once.
func (s *Speller) MayFitTogether(words [][]Spelling) bool {
	s.effort = spellingEffort
	return s.mayAdd(words)
}

func (s *Speller) mayAdd(words [][]Spelling) bool {
	s.effort--
	if len(words) == 0 || s.effort <= 0 {
		return true
	}
	for _, spelling := range words[0] {
		before := s.size
		fits := s.reserveAll(spelling) && s.mayAdd(words[1:])
		s.releaseTo(before)
		if fits {
			return true
		}
	}
	return false
}

func (s *Speller) reserveAll(spelling Spelling) bool {
	for i := range spelling {
		if !s.reserveLast(spelling[:i+1]) {
			return false
		}
	}
	return true
}

// reserveLast makes sure of a cell for the last tile of a spelling whose other tiles have theirs.
func (s *Speller) reserveLast(spelling Spelling) bool {
	last := spelling[len(spelling)-1]
	if s.set.spec.Rules.Reuse {
		// One cell can serve many times, but not twice running.
		spelling = spelling[max(0, len(spelling)-2):]
	}
	if s.copies[last] >= occurrences(spelling, last) {
		return true
	}
	if s.size == s.set.OpenCells() || !s.needed.Put(s.set.OpenCell(s.size), last) {
		return false
	}
	s.copies[last]++
	s.size++
	return true
}

// releaseTo gives back the cells that were reserved since the speller had that size.
func (s *Speller) releaseTo(size int) {
	for s.size > size {
		s.size--
		cell := s.set.OpenCell(s.size)
		s.copies[s.needed.At(cell)]--
		s.needed.remove(cell)
	}
}

func occurrences(tiles []Tile, wanted Tile) int {
	count := 0
	for _, tile := range tiles {
		if tile == wanted {
			count++
		}
	}
	return count
}

// A prefixTile is a tile that can spell the first size bytes of some text.
type prefixTile struct {
	tile Tile
	size int
}

// prefixTiles returns the tiles that can start text: the shortest first, and the wildcard last.
func (s *TileSet) prefixTiles(text string) []prefixTile {
	var found []prefixTile
	add := func(name string, size int) {
		if tile, ok := s.named(name); ok {
			found = append(found, prefixTile{tile, size})
		}
	}
	shortQ, longQ := grid.Q(s.spec.Rules.Q).Spellings("Q")
	letters, size, firstSize := 0, 0, 0
	for letter := range s.spec.Rules.Digraphs.Letters(text) {
		letters++
		size += len(letter)
		if letters == 1 {
			firstSize = size
		}
		add(text[:size], size)
		if text[:size] == longQ && shortQ != longQ {
			add(shortQ, size)
		}
		if letters == s.widest {
			break
		}
	}
	add(solver.Wildcard, firstSize)
	return found
}
