package play

import (
	"context"
	"iter"
	"maps"
	"math/bits"
	"slices"
	"sync"

	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/generate"
)

// A Puzzle is a solved board, prepared to take many players' words. It is safe to share between
// goroutines.
type Puzzle struct {
	Board solver.Board
	Rules solver.Rules
	solver.Result

	dictionary Dictionary
	// clues has one entry for each of Words. It is zero for a bonus word, which no hint counts.
	clues []clue
	all   Hints // before any word is found
}

// A clue is what one word adds to the hints. Its cells are numbered row by row.
type clue struct {
	length       int
	starts, uses []uint16
}

// Hints say where the words that are left lie, without giving one away.
type Hints struct {
	generate.Hints
	Left map[int]int // how many words are left, by their length
}

// MaxCells is the size of the largest board that can be a puzzle.
const MaxCells = 1024

// NewPuzzle prepares a board whose result has its words. Those in common, which is sorted, are the
// ones to find. The dictionary is asked only about words that are not on the board.
func NewPuzzle(
	ctx context.Context, board solver.Board, rules solver.Rules, result solver.Result,
	common []string, dictionary Dictionary,
) (*Puzzle, error) {
	p := &Puzzle{Board: board, Rules: rules, Result: result, clues: make([]clue, len(result.Words))}
	p.dictionary = Dictionary{
		Spelling: dictionary.Spelling,
		Has: func(ctx context.Context, word string) (bool, error) {
			if _, onBoard := p.Index(word); onBoard {
				return true, nil
			}
			return dictionary.Has(ctx, word)
		},
		Trie: sync.OnceValues(func() (*solver.Trie, error) {
			return solver.NewTrie(p.Words, rules.Digraphs)
		}),
	}
	cells := board.Rows() * board.Cols()
	p.all = p.hintsOf(make([]int, cells), make([]int, cells), map[int]int{})
	for _, word := range common {
		i, onBoard := p.Index(word)
		if !onBoard {
			continue
		}
		// A quick search does not look at its context, and there may be very many of them.
		if err := context.Cause(ctx); err != nil {
			return nil, err
		}
		hints, err := generate.HintsFor(ctx, board, rules, []string{word})
		if err != nil {
			return nil, err
		}
		p.clues[i] = clue{rules.Digraphs.Length(word), markedCells(hints.Starts), markedCells(hints.Uses)}
		p.all.add(p.clues[i], 1)
	}
	return p, nil
}

func markedCells(grid [][]int) (cells []uint16) {
	for cell, count := range slices.Concat(grid...) {
		if count > 0 {
			cells = append(cells, uint16(cell))
		}
	}
	return cells
}

func (p *Puzzle) hintsOf(starts, uses []int, left map[int]int) Hints {
	rows := func(cells []int) [][]int { return slices.Collect(slices.Chunk(cells, p.Board.Cols())) }
	return Hints{generate.Hints{Starts: rows(starts), Uses: rows(uses)}, left}
}

func (h *Hints) add(c clue, times int) {
	if c.length == 0 {
		return
	}
	cols := len(h.Starts[0])
	for _, cell := range c.starts {
		h.Starts[int(cell)/cols][int(cell)%cols] += times
	}
	for _, cell := range c.uses {
		h.Uses[int(cell)/cols][int(cell)%cols] += times
	}
	if h.Left[c.length] += times; h.Left[c.length] == 0 {
		delete(h.Left, c.length)
	}
}

// Hints returns the hints for a player who has found some of the words.
func (p *Puzzle) Hints(found WordSet) Hints {
	hints := p.hintsOf(
		slices.Concat(p.all.Starts...), slices.Concat(p.all.Uses...), maps.Clone(p.all.Left))
	for i := range found.All() {
		if i < len(p.clues) { // unless the file is damaged
			hints.add(p.clues[i], -1)
		}
	}
	return hints
}

// Index returns the place of a word among the board's.
func (p *Puzzle) Index(word string) (int, bool) { return slices.BinarySearch(p.Words, word) }

// Judge gives the verdict that the whole dictionary would on a typed word, or on a path if there
// is one.
func (p *Puzzle) Judge(ctx context.Context, typed string, path solver.Path) (Verdict, error) {
	judge, err := NewJudge(p.Board, p.Rules, p.dictionary)
	switch {
	case err != nil:
		return Verdict{}, err
	case len(path) == 0:
		return judge.Word(ctx, typed)
	}
	return judge.Path(ctx, path, typed)
}

// A WordSet has a bit for each of a board's words, the lowest bit first. It ends at the last byte
// that has one set, so equal sets have equal bytes.
type WordSet []byte

// Has reports whether the set has the word with an index.
func (s WordSet) Has(i int) bool { return i/8 < len(s) && s[i/8]&(1<<(i%8)) != 0 }

// Add puts the word with an index in the set.
func (s *WordSet) Add(i int) {
	*s = append(*s, make([]byte, max(0, i/8+1-len(*s)))...)
	(*s)[i/8] |= 1 << (i % 8)
}

// All yields the indexes in rising order.
func (s WordSet) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, b := range s {
			for ; b != 0; b &= b - 1 {
				if !yield(8*i + bits.TrailingZeros8(b)) {
					return
				}
			}
		}
	}
}
