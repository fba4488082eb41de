package boardtext

// This file checks and spells a single tile.

import (
	"errors"
	"fmt"
	"strings"

	"github.com/boggledb/boggledb/importer/internal/text"
	"github.com/boggledb/boggledb/internal/letter"
	"github.com/boggledb/boggledb/solver"
)

// canonical returns a tile as the canonical form writes it. Its bonus marks are left for
// [solver.ParseBoard] to put in order.
func (b *builder) canonical(tile string) (string, error) {
	written, marks := tile, ""
	if i := strings.IndexByte(tile, '{'); i >= 0 {
		written, marks = tile[:i], tile[i:]
	}
	if written == "" && marks != "" {
		return "", fmt.Errorf("the mark %s follows no tile: write it as in A{2L}",
			text.Quote(marks))
	}
	letters, err := b.canonicalLetters(written)
	if err != nil || marks == "" {
		return letters, err
	}
	// Checking the marks here puts a fault on its own line of a grid.
	_, err = solver.ParseBonus(marks)
	return letters + marks, err
}

func (b *builder) canonicalLetters(tile string) (string, error) {
	if tile == "" {
		return "", errors.New("a cell is empty: write . for a hole")
	}
	letters, bracketed := strings.CutPrefix(tile, "[")
	if bracketed && !strings.Contains(letters, "]") {
		const fix = "write a tile of several letters as [QU]"
		return "", fmt.Errorf("the bracket in %s is not closed: %s", text.Quote(tile), fix)
	}
	if bracketed {
		letters = strings.TrimSuffix(letters, "]")
	}
	if letters == solver.Hole || letters == solver.Wildcard {
		return letters, nil
	}
	spelled := letters
	if letter.Count(letters) <= solver.MaxWordLength {
		spelled = b.speller.Spell(letters)
	}
	switch length := letter.Count(spelled); {
	case strings.Contains(letters, "/"):
		const fix = "write one of them, or ? for a wildcard"
		return "", fmt.Errorf("the tile %s offers a choice of letters: %s", text.Quote(tile), fix)
	case spelled == "" && letters != "":
		return "", fmt.Errorf("the map drops the tile %s: write . for a hole", text.Quote(tile))
	case !solver.IsWord(spelled):
		const fix = "use letters, . for a hole or ? for a wildcard, and # before a comment"
		return "", fmt.Errorf("%s is not a tile: %s", text.Quote(tile), fix)
	case length > solver.MaxWordLength:
		return "", fmt.Errorf("the tile %s is past the limit of %d letters",
			text.Quote(tile), solver.MaxWordLength)
	case spelled == "Q" && b.qIsQU:
		return "[QU]", nil
	case length > 1:
		return "[" + spelled + "]", nil
	}
	return spelled, nil
}
