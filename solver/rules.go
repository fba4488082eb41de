package solver

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/boggledb/boggledb/internal/letter"
	"github.com/boggledb/boggledb/solver/internal/grid"
)

// Rules say which paths are allowed and what a word is worth. Start from a preset such as
// [Boggle] and change what differs, or fill in every field.
type Rules struct {
	// Preset is the name that [Rules.String] describes these rules by. It has no effect on play.
	Preset string
	// MinLength is the shortest word that counts, in letters, not tiles.
	MinLength int
	// Points gives a word's worth by its length.
	Points Points
	// Moves is 8, or 4 to forbid diagonals.
	Moves int
	// Reuse lets a path come back to a cell. It may never stay on one.
	Reuse bool
	// Q is what a tile that shows a bare Q spells.
	Q QSpelling
	// LetterValues, unless it is empty, makes a word's worth depend on its path. The word then
	// scores, on its best path, the sum of its tiles' values times their letter factors, times the
	// product of their word factors, plus its Points for length.
	LetterValues LetterValues
	// Digraphs are the word list's, and say how a word is split into letters. [New] takes them from
	// its trie, so they need setting only for a [Finder] that is used without a [Solver].
	Digraphs Digraphs
	// Literal makes Q and LetterValues stand in every language; see [Rules.ForLanguage].
	Literal bool

	statedQ      bool         // whether the text repeats the preset's q=qu
	statedValues *valueChoice // what the text says of the values, where they do not imply it
}

// HasLetterValues reports whether a word's worth depends on its path, and so whether a board's
// bonus marks count.
func (r Rules) HasLetterValues() bool { return len(r.LetterValues) > 0 }

// Worth returns the points for the length of a word in capitals. Under rules with letter values, the
// tiles of its path add to them: see [Result.WordPoints] and [Finder.Points].
func (r Rules) Worth(word string) int { return r.Points.For(r.Digraphs.Length(word)) }

func (r Rules) clone() Rules {
	r.Points = slices.Clone(r.Points)
	r.LetterValues = maps.Clone(r.LetterValues)
	return r
}

// QSpelling is what a tile that shows a bare Q spells.
type QSpelling int

// The spellings of a bare Q.
const (
	QIsQ QSpelling = iota
	QIsQU
	QIsEither
)

// paths returns the part of the rules that the searches need.
func (r *Rules) paths() grid.Rules {
	return grid.Rules{
		Moves: r.Moves, Reuse: r.Reuse, Q: grid.Q(r.Q), MinLength: r.MinLength,
		Digraphs: letter.Digraphs(r.Digraphs),
	}
}

// Validate reports the first field that is out of range.
func (r Rules) Validate() error {
	switch {
	case r.MinLength < 1 || r.MinLength > MaxWordLength:
		return fmt.Errorf("min-length is %d, but must be from 1 to %d", r.MinLength, MaxWordLength)
	case r.Moves != 4 && r.Moves != 8:
		return fmt.Errorf("moves is %d, but must be 4 or 8", r.Moves)
	case r.Q < QIsQ || r.Q > QIsEither:
		return errors.New("q must be q, qu or either")
	case r.Q == QIsEither && r.Digraphs.Length("QU") == 1:
		return errors.New("q cannot be either where QU is a letter of its own: choose q or qu")
	}
	return cmp.Or(r.Points.validate(), r.LetterValues.validate(), r.Digraphs.validate())
}

// Played returns the board with its tiles as these rules play them: QU for a bare Q that means QU.
// Bonus marks stay on their cells.
func (r Rules) Played(b Board) Board {
	if r.Q != QIsQU || strings.IndexByte(b.text, 'Q') < 0 ||
		strings.Count(b.text, "Q") == strings.Count(b.text, "[QU]") {
		return b
	}
	return b.mapTiles(func(tile string) string {
		played, _ := grid.Q(r.Q).Spellings(tile)
		return played
	})
}
