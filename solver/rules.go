package solver

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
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

// Points is a scoring table: steps in rising order of length. A word shorter than the first step
// is worth nothing.
type Points []PointStep

// A PointStep holds from its length up to the next step's.
type PointStep struct {
	From      int // the length at which the step starts
	Points    int // what a word of that length is worth
	PerLetter int // what each further letter adds
}

// maxPoints bounds each number that rules and bonus marks give. It keeps the points for a word's
// length within 32 bits, and the score of any board that is scored by length exact in JSON.
const maxPoints = 1_000_000

// For returns the worth of a word of the given length.
func (p Points) For(length int) int {
	for _, step := range slices.Backward(p) {
		if length >= step.From {
			return step.Points + step.PerLetter*(length-step.From)
		}
	}
	return 0
}

func (p Points) validate() error {
	if len(p) == 0 {
		return errors.New("points needs at least one LENGTH:POINTS step")
	}
	for i, step := range p {
		switch {
		case step.From < 1 || step.From > MaxWordLength:
			return fmt.Errorf("points: the length %d must be from 1 to %d",
				step.From, MaxWordLength)
		case i > 0 && step.From <= p[i-1].From:
			return fmt.Errorf("points: lengths must rise, but %d follows %d",
				step.From, p[i-1].From)
		case min(step.Points, step.PerLetter) < 0 || max(step.Points, step.PerLetter) > maxPoints:
			return fmt.Errorf("points: the value for length %d must be from 0 to %d",
				step.From, maxPoints)
		}
	}
	return nil
}

func (p Points) scoresLike(other Points) bool {
	for length := 1; length <= MaxWordLength; length++ {
		if p.For(length) != other.For(length) {
			return false
		}
	}
	return true
}

// text returns the steps as in "3:1,5:2,9:18+2".
func (p Points) text() string {
	steps := make([]string, len(p))
	for i, step := range p {
		steps[i] = fmt.Sprintf("%d:%d", step.From, step.Points)
		if step.PerLetter != 0 {
			steps[i] += fmt.Sprintf("+%d", step.PerLetter)
		}
	}
	return strings.Join(steps, ",")
}

// ParsePoints reads steps as the text of rules has them, in any order: "3:1,5:2,9:18+2".
func ParsePoints(text string) (Points, error) {
	var steps Points
	for field := range strings.SplitSeq(strings.ReplaceAll(text, " ", ""), ",") {
		length, worth, _ := strings.Cut(field, ":")
		base, more, rises := strings.Cut(worth, "+")
		if !rises {
			more = "0"
		}
		from, fromErr := strconv.Atoi(length)
		points, pointsErr := strconv.Atoi(base)
		perLetter, perLetterErr := strconv.Atoi(more)
		if cmp.Or(fromErr, pointsErr, perLetterErr) != nil {
			return nil, fmt.Errorf("points: %q is not LENGTH:POINTS, as in 3:1,5:2,8:11", field)
		}
		steps = append(steps, PointStep{from, points, perLetter})
	}
	slices.SortFunc(steps, func(a, b PointStep) int { return cmp.Compare(a.From, b.From) })
	return steps, steps.validate()
}
