// Package grid is the one home of what every search needs to know about a board: its tiles, which
// cells touch, and what a bare Q spells. A [Board] and [Rules] go in, and a [Grid] to walk on comes
// out.
package grid

import (
	"strings"
	"unicode/utf8"

	"github.com/boggledb/boggledb/internal/letter"
)

// The two tiles that are not letters.
const (
	Hole     = "."
	Wildcard = "?"
)

// A Board is a valid board as the searches take it.
type Board struct {
	Text       string // the tiles in the canonical form, such as "[QU]ITE/AB.D"
	Rows, Cols int
}

// FirstTile returns the tile that text starts with, and the bytes it takes, brackets included. The
// "/" that ends a row is returned like a tile.
func FirstTile(text string) (tile string, size int) {
	if text[0] == '[' {
		end := strings.IndexByte(text, ']')
		return text[1:end], end + 1
	}
	if len(text) > 1 && text[0]|text[1] < utf8.RuneSelf {
		return text[:1], 1
	}
	size = letter.Size(text)
	return text[:size], size
}
