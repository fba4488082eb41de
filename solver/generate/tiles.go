package generate

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/boggledb/boggledb/internal/prose"
	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/generate/internal/layout"
	"github.com/boggledb/boggledb/solver/internal/grid"
)

// Tiles says what boards are made of, and their shape.
type Tiles struct {
	// Dice are rolled and shuffled, each once. With nil, every cell is drawn on its own by the word
	// list's letter frequencies, which suits any size and language. A digraph is then a tile of its
	// own, and a letter that the rules give no value is never drawn.
	Dice *Dice
	// Rows and Cols are the shape. With both 0 it is the template's, or the square that the dice
	// fill, or else 4x4.
	Rows, Cols int
	// Template, unless it is the zero Board, is the board to complete. Each of its wildcards is
	// filled; its other tiles, its holes and all its bonus marks stay. With dice, each of its
	// letters takes a die that shows it, and a hole takes none.
	Template solver.Board
	// MaxRepeats is the most copies of any one letter; 0 is no limit. A tile such as QU counts for
	// each of its letters, unless it is a digraph.
	MaxRepeats int
}

const defaultSide = 4

func (t Tiles) hasTemplate() bool { return t.Template != solver.Board{} }

// shape settles the rows and columns.
func (t Tiles) shape() (rows, cols int, err error) {
	unset := t.Rows == 0 && t.Cols == 0
	switch {
	case t.hasTemplate():
		rows, cols = t.Template.Rows(), t.Template.Cols()
		if !unset && (rows != t.Rows || cols != t.Cols) {
			return 0, 0, conflict{setTemplate, setSize}.because(
				"the template is %dx%d, but the size is %dx%d", rows, cols, t.Rows, t.Cols)
		}
		return rows, cols, nil
	case unset && t.Dice == nil:
		return defaultSide, defaultSide, nil
	case unset:
		side := 1
		for side*side < len(t.Dice.Faces) {
			side++
		}
		if side*side != len(t.Dice.Faces) {
			return 0, 0, conflict{setSize}.because(
				"%d dice do not fill a square", len(t.Dice.Faces))
		}
		return side, side, nil
	case t.Rows < 1 || t.Cols < 1:
		return 0, 0, conflict{}.because("a %dx%d board has no cells", t.Rows, t.Cols)
	case t.Rows > solver.MaxCells/t.Cols:
		return 0, 0, conflict{}.because("%w", solver.ErrBoardTooLarge)
	}
	return t.Rows, t.Cols, nil
}

// newTileSet checks the tiles and makes them ready for one solver.
func newTileSet(s *solver.Solver, tiles Tiles) (*layout.TileSet, error) {
	rows, cols, err := tiles.shape()
	if err != nil {
		return nil, err
	}
	if tiles.MaxRepeats < 0 {
		return nil, conflict{setMaxRepeats}.because("a maximum cannot be negative")
	}
	rules := s.Rules()
	spec := layout.Spec{
		Rows: rows, Cols: cols, Rules: rules,
		Template: rules.Played(tiles.Template), MaxRepeats: tiles.MaxRepeats,
	}
	if tiles.Dice != nil {
		err = addDice(&spec, tiles.Dice.Faces)
	} else {
		err = addLetterFrequencies(&spec, s.Trie())
	}
	if err != nil {
		return nil, err
	}
	if err := checkValues(spec); err != nil {
		return nil, err
	}
	set, err := layout.NewTileSet(spec)
	return set, refuseTiles(spec, err)
}

func addDice(spec *layout.Spec, dice [][]string) error {
	cells := spec.Rows * spec.Cols
	needed := cells
	for tile := range spec.Template.Tiles() {
		if tile == solver.Hole {
			needed--
		}
	}
	if len(dice) < max(needed, 1) || len(dice) > cells {
		settings := conflict{setDice, setSize}
		if spec.Template != (solver.Board{}) {
			settings = conflict{setDice, setTemplate}
		}
		return settings.because("a %dx%d board takes %d %s, but the set has %d",
			spec.Rows, spec.Cols, needed, prose.Agree(needed, "die", "dice"), len(dice))
	}
	spec.Dice = make([][]string, len(dice))
	spec.Weights = map[string]uint64{}
	for die, faces := range dice {
		if len(faces) == 0 {
			return conflict{setDice}.because("die %d has no faces", die+1)
		}
		for _, face := range faces {
			if _, err := solver.NewBoard(1, []string{face}); err != nil {
				return conflict{setDice}.because("die %d: %w", die+1, err)
			}
			tile := played(spec.Rules, strings.ToUpper(face))
			spec.Dice[die] = append(spec.Dice[die], tile)
			spec.Weights[tile]++
		}
	}
	return nil
}

// addLetterFrequencies leaves out the letters that the rules cannot score. The error is a
// [*solver.NoValueError] if that is all of them.
func addLetterFrequencies(spec *layout.Spec, trie *solver.Trie) error {
	if trie.Len() == 0 {
		return conflict{}.because("the dictionary is empty, so there are no letters to draw")
	}
	spec.Weights = map[string]uint64{}
	for word := range trie.Words() {
		for letter := range spec.Rules.Digraphs.Letters(word) {
			spec.Weights[played(spec.Rules, letter)]++
		}
	}
	var noValue error
	for _, tile := range slices.Sorted(maps.Keys(spec.Weights)) {
		if _, err := spec.Rules.TileValue(tile, solver.Bonus{}); err != nil {
			delete(spec.Weights, tile)
			noValue = cmp.Or(noValue, err)
		}
	}
	if len(spec.Weights) == 0 {
		return noValue
	}
	return nil
}

// played returns a tile as boards show it: QU for a bare Q that always means QU.
func played(rules solver.Rules, tile string) string {
	short, _ := grid.Q(rules.Q).Spellings(tile)
	return short
}

// checkValues refuses, before the first board, a face or a tile of the template that the rules
// could not score. Left to the solver, a rare face would end a long run when it first came up.
func checkValues(spec layout.Spec) error {
	for _, tile := range slices.Sorted(maps.Keys(spec.Weights)) {
		if _, err := spec.Rules.TileValue(tile, solver.Bonus{}); err != nil {
			return err
		}
	}
	for cell, tile := range slices.Collect(spec.Template.Tiles()) {
		bonus := spec.Template.BonusAt(solver.Cell{Row: cell / spec.Cols, Col: cell % spec.Cols})
		if _, err := spec.Rules.TileValue(tile, bonus); err != nil {
			return err
		}
	}
	return nil
}

// refuseTiles names the settings behind an error of [layout.NewTileSet].
func refuseTiles(spec layout.Spec, err error) error {
	switch {
	case errors.Is(err, layout.ErrTemplateRepeats):
		return conflict{setTemplate, setMaxRepeats}.because(
			"the template has more than %s of a letter", prose.Count(spec.MaxRepeats, "copy"))
	case errors.Is(err, layout.ErrTemplateDice):
		return conflict{setTemplate, setDice}.because("%w", err)
	case errors.Is(err, layout.ErrNoFill) && spec.MaxRepeats > 0:
		return conflict{setMaxRepeats}.because("no way was found to make %s", describe(spec))
	case errors.Is(err, layout.ErrNoFill):
		return conflict{setTemplate, setDice}.because(
			"no roll was found that keeps the dice's blocked faces off the template's marks")
	}
	return err
}

// describe names the boards for a message.
func describe(spec layout.Spec) string {
	text := fmt.Sprintf("a %dx%d board", spec.Rows, spec.Cols)
	if spec.Dice != nil {
		text = "a roll of these dice"
	}
	if spec.Template != (solver.Board{}) {
		text += " on this template"
	}
	if spec.MaxRepeats > 0 {
		text += fmt.Sprintf(" with at most %s of a letter", prose.Count(spec.MaxRepeats, "copy"))
	}
	return text
}
