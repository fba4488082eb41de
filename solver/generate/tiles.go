package generate

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/boggledb/boggledb/solver"
)

// Tiles says what boards are made of, and their shape.
type Tiles struct {
	// Dice are rolled and shuffled, each once. With nil, every cell is drawn on its own by the word
	// list's letter frequencies, which suits any size and language.
	Dice *Dice
	// Rows and Cols are the shape. With both 0 it is the square that the dice fill, or else 4x4.
	Rows, Cols int
}

const defaultSide = 4

// shape settles the rows and columns.
func (t Tiles) shape() (rows, cols int, err error) {
	switch {
	case t.Rows == 0 && t.Cols == 0 && t.Dice == nil:
		return defaultSide, defaultSide, nil
	case t.Rows == 0 && t.Cols == 0:
		side := 1
		for side*side < len(t.Dice.Faces) {
			side++
		}
		if side*side != len(t.Dice.Faces) {
			return 0, 0, impossible("%d dice do not fill a square: give the shape with --size", len(t.Dice.Faces))
		}
		return side, side, nil
	case t.Rows < 1 || t.Cols < 1:
		return 0, 0, impossible("a %dx%d board has no cells", t.Rows, t.Cols)
	case t.Rows > solver.MaxCells/t.Cols:
		return 0, 0, fmt.Errorf("%w: %w", ErrImpossible, solver.ErrBoardTooLarge)
	case t.Dice != nil && len(t.Dice.Faces) != t.Rows*t.Cols:
		return 0, 0, impossible("a %dx%d board takes %s, but the set has %d",
			t.Rows, t.Cols, countOf(t.Rows*t.Cols, "die", "dice"), len(t.Dice.Faces))
	}
	return t.Rows, t.Cols, nil
}

// A tile is an index into a tileSet's names.
type tile int32

// A tileSet is [Tiles] made ready for one solver. It is read-only, so goroutines share it.
type tileSet struct {
	rows, cols int
	rules      solver.Rules
	names      []string // by tile: its text as played, in code-point order
	totals     []uint64 // by tile: how often it and those before it occur
	widest     int      // the most letters that one tile spells

	// Both are nil for letter frequencies.
	dice     [][]tile // by die: its faces
	diceWith [][]int  // by tile: the dice that can show it
}

func newTileSet(s *solver.Solver, tiles Tiles) (*tileSet, error) {
	rows, cols, err := tiles.shape()
	if err != nil {
		return nil, err
	}
	set := &tileSet{rows: rows, cols: cols, rules: s.Rules()}
	if tiles.Dice != nil {
		return set, set.takeDice(tiles.Dice.Faces)
	}
	if s.Trie().Len() == 0 {
		return nil, impossible("the dictionary is empty, so there are no letters to draw")
	}
	counts := map[string]uint64{}
	for word := range s.Trie().Words() {
		for letter := range solver.Letters(word) {
			counts[set.played(letter)]++
		}
	}
	set.takeCounts(counts)
	return set, nil
}

func (s *tileSet) takeDice(dice [][]string) error {
	counts := map[string]uint64{}
	for i, faces := range dice {
		if len(faces) == 0 {
			return impossible("die %d has no faces", i+1)
		}
		for _, face := range faces {
			if _, err := solver.NewBoard(1, []string{face}); err != nil {
				return impossible("die %d: %v", i+1, err)
			}
			counts[s.played(strings.ToUpper(face))]++
		}
	}
	s.takeCounts(counts)
	s.dice, s.diceWith = make([][]tile, len(dice)), make([][]int, len(s.names))
	for die, faces := range dice {
		for _, face := range faces {
			t, _ := s.named(s.played(strings.ToUpper(face)))
			if !slices.Contains(s.dice[die], t) {
				s.diceWith[t] = append(s.diceWith[t], die)
			}
			s.dice[die] = append(s.dice[die], t)
		}
	}
	return nil
}

func (s *tileSet) takeCounts(counts map[string]uint64) {
	s.names = slices.Sorted(maps.Keys(counts))
	var total uint64
	for _, name := range s.names {
		total += counts[name]
		s.totals = append(s.totals, total)
		s.widest = max(s.widest, solver.Length(name))
		if name == "Q" && s.rules.Q == solver.QIsEither {
			s.widest = max(s.widest, len("QU"))
		}
	}
}

func (s *tileSet) played(name string) string {
	if name == "Q" && s.rules.Q == solver.QIsQU {
		return "QU"
	}
	return name
}

func (s *tileSet) named(name string) (tile, bool) {
	i, found := slices.BinarySearch(s.names, name)
	return tile(i), found
}

func (s *tileSet) cells() int { return s.rows * s.cols }

// draw picks a tile in proportion to how often it occurs.
func (s *tileSet) draw(rng *rand.Rand) tile {
	i, _ := slices.BinarySearch(s.totals, rng.Uint64N(s.totals[len(s.totals)-1])+1)
	return tile(i)
}

// neighbours appends the cells that a path may go on to from cell.
func (s *tileSet) neighbours(cells []int, cell int) []int {
	row, col := cell/s.cols, cell%s.cols
	for r := max(row-1, 0); r <= min(row+1, s.rows-1); r++ {
		for c := max(col-1, 0); c <= min(col+1, s.cols-1); c++ {
			if diagonal := r != row && c != col; r*s.cols+c != cell && (!diagonal || s.rules.Moves == 8) {
				cells = append(cells, r*s.cols+c)
			}
		}
	}
	return cells
}

// longestWord is the most letters that a word on these boards could have.
func (s *tileSet) longestWord() int {
	if s.rules.Reuse && s.cells() > 1 {
		return solver.MaxWordLength
	}
	return min(min(s.cells(), solver.MaxWordLength)*s.widest, solver.MaxWordLength)
}

// String names the boards for a message.
func (s *tileSet) String() string {
	if s.dice != nil {
		return "a roll of these dice"
	}
	return fmt.Sprintf("a %dx%d board", s.rows, s.cols)
}

// board lays tiles out in rows of cols, with names as scratch space if it has the room.
func (s *tileSet) board(cols int, tiles []tile, names []string) solver.Board {
	names = names[:0]
	for _, t := range tiles {
		names = append(names, s.names[t])
	}
	board, err := solver.NewBoard(cols, names)
	if err != nil {
		panic(err) // newTileSet has checked the shape and every tile
	}
	return board
}
