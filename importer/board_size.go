package importer

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/boggledb/boggledb/solver"
)

// A Size is the shape of a board. The zero value means that none is stated.
type Size struct{ Rows, Cols int }

// String returns "ROWSxCOLS", or "" for the zero value.
func (s Size) String() string {
	if !s.stated() {
		return ""
	}
	return fmt.Sprintf("%dx%d", s.Rows, s.Cols)
}

// MarshalText returns [Size.String].
func (s Size) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads "3x4", "4" for a square, or "" for none. A size of more than [solver.MaxCells]
// cells gives [solver.ErrBoardTooLarge].
func (s *Size) UnmarshalText(text []byte) error {
	if len(text) == 0 {
		*s = Size{}
		return nil
	}
	size, ok := parseBoardSize(string(text))
	if !ok {
		return fmt.Errorf("%s is not a size: write ROWSxCOLS, as in 3x4", quoteBoardText(string(text)))
	}
	if err := size.validate(); err != nil {
		return err
	}
	*s = size
	return nil
}

func parseBoardSize(text string) (Size, bool) {
	rowsText, colsText := text, text
	for _, times := range []string{"x", "X", "×"} {
		if before, after, ok := strings.Cut(text, times); ok {
			rowsText, colsText = before, after
		}
	}
	rows, rowsOK := parseBoardNumber(strings.TrimSpace(rowsText))
	cols, colsOK := parseBoardNumber(strings.TrimSpace(colsText))
	return Size{rows, cols}, rowsOK && colsOK
}

// parseBoardNumber reads digits alone. A number too large for an int becomes the largest.
func parseBoardNumber(text string) (int, bool) {
	if classifyBoardText(text) != classDigit {
		return 0, false
	}
	n, _ := strconv.Atoi(text)
	return n, true
}

func (s Size) validate() error {
	switch {
	case s.Rows < 1 || s.Cols < 1:
		return fmt.Errorf("%dx%d is not a size: a board has at least one row and one column", s.Rows, s.Cols)
	case s.Rows > solver.MaxCells/s.Cols:
		return solver.ErrBoardTooLarge
	}
	return nil
}

func (s Size) stated() bool { return s != Size{} }

func (s Size) cells() int { return s.Rows * s.Cols }
