// Package layout holds a board while it is being made, and keeps it legal at every step: a roll of
// the dice, true to the template, and within the cap on copies of a letter. A [Spec] goes in, and
// [Layout] values come out that a search can start at random and change one tile at a time.
//
// The order in which this package draws random numbers decides which boards a seed gives.
package layout

import (
	"errors"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/internal/grid"
)

// A Spec says what boards are made of. The caller has checked its shape and tiles, and gives the
// tiles as the rules play them.
type Spec struct {
	Rows, Cols int
	Rules      solver.Rules
	// Dice holds the faces of each die, and is nil if every cell is drawn on its own.
	Dice [][]string
	// Weights says how often each tile is drawn. With dice, it counts their faces.
	Weights map[string]uint64
	// Template, unless it is the zero Board, fixes its marks and every tile but its wildcards.
	Template solver.Board
	// MaxRepeats is the most copies of one letter that a board may have; 0 is no limit.
	MaxRepeats int
}

// The reasons why a [Spec] allows no board.
var (
	ErrTemplateRepeats = errors.New("the template has too many copies of a letter")
	ErrTemplateDice    = errors.New("no roll of these dice shows all the template's tiles")
	ErrNoFill          = errors.New("no way was found to fill the board")
)

// A Tile is an index into a [TileSet]'s tiles.
type Tile int32

// None is the tile of an empty cell, the die of such a cell, and the cell of a die not in use.
const None = -1

// A TileSet is a [Spec] with its tiles numbered. It is read-only, so goroutines share it.
type TileSet struct {
	spec   Spec
	names  []string // by tile: its text, in code-point order
	totals []uint64 // by tile: the sum of its weight and those before it
	widest int      // the most letters that one tile spells

	dice     [][]Tile // by die: its faces; nil without dice
	diceWith [][]int  // by tile: the dice that can show it

	fixed   []fixedCell    // the template's tiles
	open    []int          // the other cells, in order; nil without a template
	holes   int            // how many of the fixed tiles are holes
	bonuses []solver.Bonus // by cell; nil if the template has none

	lettersOn   [][]int // by tile: the numbers of its letters; nil without MaxRepeats
	letterCount int

	// fallback is a full layout to use when random fills keep failing. It is nil if no fair roll
	// can break a limit.
	fallback *Layout
}

type fixedCell struct {
	cell int
	tile Tile
}

// NewTileSet numbers the tiles, and makes sure that at least one board can be made of them.
func NewTileSet(spec Spec) (*TileSet, error) {
	s := &TileSet{spec: spec, bonuses: spec.Template.Bonuses()}
	s.numberTiles()
	s.numberDice()
	s.readTemplate()
	if spec.MaxRepeats > 0 {
		s.numberLetters()
	}
	if len(s.fixed) > 0 {
		if err := s.checkTemplate(); err != nil {
			return nil, err
		}
	}
	holeMayLandOnMark := s.bonuses != nil && spec.Weights[solver.Hole] > 0
	if spec.MaxRepeats > 0 || holeMayLandOnMark {
		s.fallback = s.findAnyFill()
		if s.fallback == nil {
			return nil, ErrNoFill
		}
	}
	return s, nil
}

// numberTiles gives a weight of 0 to a tile that only the template has, so it is never drawn.
func (s *TileSet) numberTiles() {
	s.names = slices.Collect(maps.Keys(s.spec.Weights))
	for name := range s.spec.Template.Tiles() {
		if name != solver.Wildcard {
			s.names = append(s.names, name)
		}
	}
	slices.Sort(s.names)
	s.names = slices.Compact(s.names)
	var total uint64
	for _, name := range s.names {
		total += s.spec.Weights[name]
		s.totals = append(s.totals, total)
		_, long := grid.Q(s.spec.Rules.Q).Spellings(name)
		s.widest = max(s.widest, s.spec.Rules.Digraphs.Length(long))
	}
}

func (s *TileSet) numberDice() {
	if s.spec.Dice == nil {
		return
	}
	s.dice = make([][]Tile, len(s.spec.Dice))
	s.diceWith = make([][]int, len(s.names))
	for die, faces := range s.spec.Dice {
		for _, face := range faces {
			tile, _ := s.named(face)
			if !slices.Contains(s.dice[die], tile) {
				s.diceWith[tile] = append(s.diceWith[tile], die)
			}
			s.dice[die] = append(s.dice[die], tile)
		}
	}
}

func (s *TileSet) readTemplate() {
	for cell, name := range slices.Collect(s.spec.Template.Tiles()) {
		if name == solver.Wildcard {
			s.open = append(s.open, cell)
			continue
		}
		tile, _ := s.named(name)
		s.fixed = append(s.fixed, fixedCell{cell, tile})
		if name == solver.Hole {
			s.holes++
		}
	}
}

// numberLetters lets a layout count letters, not tiles: QU is a copy of Q and a copy of U.
func (s *TileSet) numberLetters() {
	numbers := map[string]int{}
	s.lettersOn = make([][]int, len(s.names))
	for tile, name := range s.names {
		if !solver.IsWord(name) {
			continue
		}
		for letter := range s.spec.Rules.Digraphs.Letters(name) {
			if _, known := numbers[letter]; !known {
				numbers[letter] = len(numbers)
			}
			s.lettersOn[tile] = append(s.lettersOn[tile], numbers[letter])
		}
	}
	s.letterCount = len(numbers)
}

func (s *TileSet) checkTemplate() error {
	l := New(s)
	for _, fixed := range s.fixed {
		if !l.withinCap(fixed.cell, fixed.tile) {
			return ErrTemplateRepeats
		}
		if !l.putFixed(fixed) {
			return ErrTemplateDice
		}
	}
	return nil
}

func (s *TileSet) named(name string) (Tile, bool) {
	index, found := slices.BinarySearch(s.names, name)
	return Tile(index), found
}

// drawable is false for a tile that only the template has.
func (s *TileSet) drawable(tile Tile) bool {
	if tile == 0 {
		return s.totals[0] > 0
	}
	return s.totals[tile] > s.totals[tile-1]
}

// Draw picks a tile in proportion to its weight.
func (s *TileSet) Draw(rng *rand.Rand) Tile {
	total := s.totals[len(s.totals)-1]
	index, _ := slices.BinarySearch(s.totals, rng.Uint64N(total)+1)
	return Tile(index)
}

// Spec returns what the set was made from.
func (s *TileSet) Spec() Spec { return s.spec }

// Cells returns the number of cells on a board. They are numbered row by row, from zero.
func (s *TileSet) Cells() int { return s.spec.Rows * s.spec.Cols }

// OpenCells returns the number of cells that the template leaves to be filled.
func (s *TileSet) OpenCells() int { return s.Cells() - len(s.fixed) }

// OpenCell returns the nth of the open cells, counted from zero.
func (s *TileSet) OpenCell(n int) int {
	if len(s.fixed) == 0 {
		return n
	}
	return s.open[n]
}

// IsOpen reports whether the template leaves a cell to be filled.
func (s *TileSet) IsOpen(cell int) bool {
	_, open := slices.BinarySearch(s.open, cell)
	return open || len(s.fixed) == 0
}

// LongestPath returns the most tiles that a word on these boards could have.
func (s *TileSet) LongestPath() int {
	cells := s.Cells() - s.holes
	if s.spec.Rules.Reuse && cells > 1 {
		return solver.MaxWordLength
	}
	return min(cells, solver.MaxWordLength)
}

// LongestWord returns the most letters that a word on these boards could have.
func (s *TileSet) LongestWord() int { return min(s.LongestPath()*s.widest, solver.MaxWordLength) }

// Row returns a board of one row that holds a spelling.
func (s *TileSet) Row(spelling Spelling) solver.Board {
	return s.board(len(spelling), spelling, nil)
}

// board lays tiles out in rows of cols, with names as scratch space if it has the room.
func (s *TileSet) board(cols int, tiles []Tile, names []string) solver.Board {
	names = names[:0]
	for _, tile := range tiles {
		names = append(names, s.names[tile])
	}
	return must(solver.NewBoard(cols, names))
}

// must takes the result of making a board from parts that have all been checked.
func must(board solver.Board, err error) solver.Board {
	if err != nil {
		panic(err)
	}
	return board
}
