package solver

// This file reads and writes the canonical form of a board.

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/boggledb/boggledb/internal/letter"
	"github.com/boggledb/boggledb/solver/internal/grid"
)

// ParseBoard reads the canonical form, in either letter case, with any bonus marks that
// [ParseBonus] reads. It allocates nothing for text that is already canonical and has no marks.
// Package importer reads the looser forms that people write.
func ParseBoard(text string) (Board, error) {
	var rows, cols, inRow int
	canonical := true
	for i := 0; i <= len(text); {
		switch {
		case i < len(text) && letter.IsCapital(text[i]):
			start := i
			for i < len(text) && letter.IsCapital(text[i]) {
				i++
			}
			if i < len(text) && text[i] >= utf8.RuneSelf {
				i += letter.Size(text[i-1:]) - 1 // the last capital may have combining marks
				inRow += letter.Count(text[start:i])
				canonical = canonical && isUpper(text[start:i])
			} else {
				inRow += i - start
			}
		case i == len(text) && inRow == 0 && rows > 0: // after a closing "/"
			canonical = canonical && rows == 1
			i++
		case i == len(text) || text[i] == '/':
			if err := checkRow(rows, cols, inRow); err != nil {
				return Board{}, err
			}
			canonical = canonical && (i < len(text) || rows > 0)
			rows, cols, inRow = rows+1, inRow, 0
			i++
		case text[i] == '{':
			return parseWithBonuses(text)
		default:
			tile, size, err := checkedTile(text[i:])
			if err != nil {
				return Board{}, fmt.Errorf("row %d: %w", rows+1, err)
			}
			needlessBrackets := size > len(tile) && letter.Count(tile) == 1
			canonical = canonical && isUpper(tile) && !needlessBrackets
			inRow++
			i += size
		}
	}
	board := Board{text: text, rows: int32(rows), cols: int32(cols)}
	if !canonical {
		board = board.mapTiles(strings.ToUpper)
	}
	return board, nil
}

func isUpper(text string) bool { return strings.ToUpper(text) == text }

// parseWithBonuses takes the marks out of text, and leaves the rest to ParseBoard.
func parseWithBonuses(text string) (Board, error) {
	var plain strings.Builder
	plain.Grow(len(text))
	bonuses := make([]byte, 0, packedBonusSize*min(len(text), 64))
	for row := 1; text != ""; {
		if text[0] == '/' {
			plain.WriteByte('/')
			text = text[1:]
			row++
			continue
		}
		if len(bonuses) == packedBonusSize*MaxCells {
			return Board{}, ErrBoardTooLarge
		}
		tileSize, bonus, size, err := firstCell(text)
		if err != nil {
			return Board{}, fmt.Errorf("row %d: %w", row, err)
		}
		plain.WriteString(text[:tileSize])
		bonuses = bonus.appendPacked(bonuses)
		text = text[size:]
	}
	board, err := ParseBoard(plain.String())
	if err != nil {
		return Board{}, err
	}
	board.bonuses = string(bonuses)
	return board, nil
}

// firstCell reads the tile and the marks that text starts with. It returns the size of the tile,
// brackets included, and the size of the whole.
func firstCell(text string) (tileSize int, bonus Bonus, size int, err error) {
	if text[0] == '{' {
		return 0, Bonus{}, 0, errors.New("a bonus mark must follow its tile, as in A{2L}")
	}
	tile, tileSize, err := checkedTile(text)
	if err != nil {
		return 0, Bonus{}, 0, err
	}
	bonus, rest, err := cutBonus(text[tileSize:])
	if err == nil && tile == Hole && bonus != (Bonus{}) {
		err = errBonusOnHole
	}
	return tileSize, bonus, len(text) - len(rest), err
}

func checkRow(rowsBefore, cols, tiles int) error {
	switch {
	case tiles == 0:
		return fmt.Errorf("row %d is empty", rowsBefore+1)
	case rowsBefore > 0 && tiles != cols:
		return fmt.Errorf("row %d has a length of %d, but row 1 has %d", rowsBefore+1, tiles, cols)
	case tiles > MaxCells || (rowsBefore+1)*tiles > MaxCells:
		return ErrBoardTooLarge
	}
	return nil
}

// checkedTile is grid.FirstTile for text that has not been validated.
func checkedTile(text string) (tile string, size int, err error) {
	if text[0] == '[' && !strings.Contains(text, "]") {
		return "", 0, errors.New(`"[" is not closed by "]"`)
	}
	tile, size = grid.FirstTile(text)
	return tile, size, checkTile(tile)
}

func checkTile(tile string) error {
	switch {
	case tile == Hole || tile == Wildcard:
		return nil
	case !IsWord(tile):
		return fmt.Errorf("%.20q is not a tile: use letters, . for a hole or ? for a wildcard",
			tile)
	case letter.Count(tile) > MaxWordLength:
		return fmt.Errorf("a tile has more than %d letters", MaxWordLength)
	}
	return nil
}

// boardText writes valid cells in the canonical form.
type boardText struct {
	text              []byte
	rows, cols, inRow int
}

func newBoardText(rows, cols int) boardText {
	return boardText{text: make([]byte, 0, rows*(cols+1)+len("[QU]")), rows: rows, cols: cols}
}

func (t *boardText) add(tile string, bonus Bonus) {
	if len(tile) > 1 && letter.Size(tile) < len(tile) {
		t.text = append(append(append(t.text, '['), tile...), ']')
	} else {
		t.text = append(t.text, tile...)
	}
	if bonus != (Bonus{}) {
		t.text = bonus.appendMarks(t.text)
	}
	t.inRow++
	if t.inRow == t.cols {
		t.text = append(t.text, '/')
		t.inRow = 0
	}
}

// String drops the last "/", unless there is only one row.
func (t *boardText) String() string {
	if t.rows > 1 {
		return string(t.text[:len(t.text)-1])
	}
	return string(t.text)
}

// board is for text that has no bonus marks.
func (t *boardText) board() Board {
	return Board{text: t.String(), rows: int32(t.rows), cols: int32(t.cols)}
}
