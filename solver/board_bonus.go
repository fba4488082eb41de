package solver

import (
	"encoding/binary"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// A Bonus is what the marks after a tile say about its cell. The zero Bonus is a plain cell.
// Bonuses count only under rules with [LetterValues].
type Bonus struct {
	Value        int  // what the tile is worth in place of its letters, if HasValue: {8}
	HasValue     bool // tells {0} from no mark
	LetterFactor int  // multiplies the tile's value: {2L} to {9L}, or 0 for none
	WordFactor   int  // multiplies the sum of a path's tiles: {2W} to {9W}, or 0 for none
}

const minFactor, maxFactor = 2, 9

var errBonusOnHole = errors.New("a hole cannot have a bonus mark")

// ParseBonus reads one cell's marks, such as "{8}{2L}{3W}", in any order and either case. It takes
// {DL}, {TL}, {DW} and {TW} for double and triple letter and word.
func ParseBonus(marks string) (Bonus, error) {
	bonus, rest, err := cutBonus(marks)
	if err == nil && rest != "" {
		return Bonus{}, notAMark(rest)
	}
	return bonus, err
}

// cutBonus reads the marks that text starts with, if any, and returns what follows them.
func cutBonus(text string) (bonus Bonus, rest string, err error) {
	for strings.HasPrefix(text, "{") {
		end := strings.IndexByte(text, '}')
		if end < 0 {
			return Bonus{}, "", errors.New(`"{" is not closed by "}"`)
		}
		if err := bonus.addMark(text[:end+1]); err != nil {
			return Bonus{}, "", err
		}
		text = text[end+1:]
	}
	return bonus, text, nil
}

// addMark takes one mark, with its braces.
func (b *Bonus) addMark(mark string) error {
	inside := strings.ToUpper(mark[1 : len(mark)-1])
	if number, ok := strings.CutSuffix(inside, "L"); ok {
		return setFactor(&b.LetterFactor, number, mark)
	}
	if number, ok := strings.CutSuffix(inside, "W"); ok {
		return setFactor(&b.WordFactor, number, mark)
	}
	value, err := strconv.ParseUint(inside, 10, 64)
	switch {
	case errors.Is(err, strconv.ErrSyntax):
		return notAMark(mark)
	case value > maxPoints:
		return fmt.Errorf("%.20q: a tile's value must be from 0 to %d", mark, maxPoints)
	case b.HasValue:
		return repeatedMark(mark)
	}
	b.Value, b.HasValue = int(value), true
	return nil
}

func setFactor(factor *int, number, mark string) error {
	switch number {
	case "D":
		number = "2"
	case "T":
		number = "3"
	}
	n, err := strconv.ParseUint(number, 10, 64)
	switch {
	case errors.Is(err, strconv.ErrSyntax):
		return notAMark(mark)
	case n < minFactor || n > maxFactor:
		return fmt.Errorf("%.20q: a factor must be from %d to %d", mark, minFactor, maxFactor)
	case *factor != 0:
		return repeatedMark(mark)
	}
	*factor = int(n)
	return nil
}

func notAMark(text string) error {
	return fmt.Errorf("%.20q is not a bonus mark: use {2L}, {3W}, or {8} for a tile's value", text)
}

func repeatedMark(mark string) error {
	return fmt.Errorf("%.20q: the tile already has a mark of that kind", mark)
}

// String returns the canonical marks: the value, then the letter factor, then the word factor.
func (b Bonus) String() string { return string(b.appendMarks(nil)) }

func (b Bonus) appendMarks(text []byte) []byte {
	add := func(number int, end string) {
		text = append(text, '{')
		text = strconv.AppendInt(text, int64(number), 10)
		text = append(text, end...)
	}
	if b.HasValue {
		add(b.Value, "}")
	}
	if b.LetterFactor != 0 {
		add(b.LetterFactor, "L}")
	}
	if b.WordFactor != 0 {
		add(b.WordFactor, "W}")
	}
	return text
}

// A packed bonus is a little-endian number. Its lowest four bits are the letter factor, the next
// four the word factor, and the rest are the value plus one, or 0 for no value.
const packedBonusSize = 4

func (b Bonus) appendPacked(packed []byte) []byte {
	bits := b.LetterFactor | b.WordFactor<<4
	if b.HasValue {
		bits |= (b.Value + 1) << 8
	}
	return binary.LittleEndian.AppendUint32(packed, uint32(bits))
}

// bonus returns the bonus of the cell at an index.
func (b Board) bonus(index int) Bonus {
	if !b.hasBonuses() {
		return Bonus{}
	}
	packed := b.bonuses[index*packedBonusSize:][:packedBonusSize]
	bits := int(binary.LittleEndian.Uint32([]byte(packed)))
	return Bonus{
		Value:        max(0, bits>>8-1),
		HasValue:     bits>>8 != 0,
		LetterFactor: bits & 15,
		WordFactor:   bits >> 4 & 15,
	}
}

func (b Board) hasBonuses() bool { return b.bonuses != "" }

// BonusAt returns a cell's bonus. A cell that is off the board has none.
func (b Board) BonusAt(cell Cell) Bonus {
	if !b.contains(cell) {
		return Bonus{}
	}
	return b.bonus(b.index(cell))
}

// Bonuses returns the bonus of each cell, row by row, or nil if no cell has one.
func (b Board) Bonuses() []Bonus {
	if !b.hasBonuses() {
		return nil
	}
	bonuses := make([]Bonus, b.Rows()*b.Cols())
	for i := range bonuses {
		bonuses[i] = b.bonus(i)
	}
	return bonuses
}

// WithBonuses returns the board with other bonuses: one for each cell, row by row, or nil for none.
func (b Board) WithBonuses(bonuses []Bonus) (Board, error) {
	b.bonuses = ""
	if len(bonuses) == 0 {
		return b, nil
	}
	if len(bonuses) != b.Rows()*b.Cols() {
		return Board{}, fmt.Errorf("%d bonuses do not fit %d cells",
			len(bonuses), b.Rows()*b.Cols())
	}
	packed := make([]byte, 0, packedBonusSize*len(bonuses))
	index, marked := 0, false
	for tile := range b.Tiles() {
		bonus := bonuses[index]
		if err := bonus.validate(tile); err != nil {
			return Board{}, fmt.Errorf("row %d: %w", index/b.Cols()+1, err)
		}
		packed = bonus.appendPacked(packed)
		marked = marked || bonus != Bonus{}
		index++
	}
	if marked {
		b.bonuses = string(packed)
	}
	return b, nil
}

// validate holds a bonus that a program made to the limits of one that was read.
func (b Bonus) validate(tile string) error {
	switch {
	case b == Bonus{}:
		return nil
	case tile == Hole:
		return errBonusOnHole
	case b.Value != 0 && !b.HasValue:
		return errors.New("a bonus has a Value without HasValue")
	}
	var marks [32]byte
	_, err := ParseBonus(string(b.appendMarks(marks[:0])))
	return err
}
