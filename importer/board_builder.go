package importer

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/boggledb/boggledb/solver"
)

// A boardBuilder checks and spells tiles, and writes them out as a board's canonical form.
type boardBuilder struct {
	speller *speller
	qIsQU   bool
	simple  [256]byte         // what a one-byte tile becomes, if that is one byte; else 0
	forms   map[string]string // what other tiles have become

	size  Size
	inRow int
	text  []byte
	// Small boards are substrings of an arena that only grows, so they cost no allocation each.
	arena strings.Builder
}

func newBoardBuilder(spelling Spelling, q solver.QSpelling) (*boardBuilder, error) {
	sp, err := spelling.speller()
	if err != nil {
		return nil, err
	}
	b := &boardBuilder{speller: sp, qIsQU: q == solver.QIsQU, forms: map[string]string{}}
	for c, class := range boardClasses {
		if class&(classCapital|classSmall|classSign) == 0 || class&classQ != 0 {
			continue
		}
		if spelled := sp.spell(string(rune(c))); len(spelled) == 1 {
			b.simple[c] = spelled[0]
		}
	}
	return b, nil
}

// leavesAlone reports whether the line, if it is a board in the canonical form, is also one as it
// is spelled and played.
func (b *boardBuilder) leavesAlone(line *boardLine) bool {
	const canonical = classCapital | classQ | classSign | classBracket | classSlash
	if line.classes&^canonical != 0 {
		return false
	}
	return line.classes&classQ == 0 || !b.qIsQU || !hasBareQ(line.text)
}

func hasBareQ(text string) bool {
	for i := range len(text) {
		if text[i] == 'Q' && (i == 0 || !strings.HasPrefix(text[i-1:], "[QU]")) {
			return true
		}
	}
	return false
}

func (b *boardBuilder) start(size Size) {
	b.size, b.inRow = size, 0
	b.text = slices.Grow(b.text[:0], size.Rows*(size.Cols+1))
}

// add writes a run as the given number of tiles, which it must fit.
func (b *boardBuilder) add(run *tileRun, tiles int) error {
	if run.separated {
		for field := range boardFields(run.text) {
			if len(field) == 1 && b.simple[field[0]] != 0 {
				b.text = append(b.text, b.simple[field[0]])
				b.endTile()
			} else if err := b.addTile(field); err != nil {
				return err
			}
		}
		return nil
	}
	for text := run.text; text != ""; {
		if text = b.addSimple(text); text == "" {
			break
		}
		tile, rest := cutBoardTile(text)
		if tiles < run.tiles && startsWithQU(text) {
			tile, rest = text[:2], text[2:]
		}
		if err := b.addTile(tile); err != nil {
			return err
		}
		text = rest
	}
	return nil
}

// addSimple writes the one-byte tiles that text starts with, and returns the rest.
func (b *boardBuilder) addSimple(text string) string {
	out, inRow, i := b.text, b.inRow, 0 // in registers: most tiles pass through this loop
	for ; i < len(text); i++ {
		c := b.simple[text[i]]
		if c == 0 || i+1 < len(text) && text[i+1] >= utf8.RuneSelf { // a mark may follow
			break
		}
		out = append(out, c)
		if inRow++; inRow == b.size.Cols {
			out, inRow = append(out, '/'), 0
		}
	}
	b.text, b.inRow = out, inRow
	return text[i:]
}

// addAll writes a run that holds the whole board.
func (b *boardBuilder) addAll(run *tileRun) error {
	if !run.groupsFit(b.size) || b.size.Cols == 1 {
		return b.add(run, b.size.cells())
	}
	for field := range boardFields(run.text) {
		row := newTileRun(field)
		if err := b.add(&row, b.size.Cols); err != nil {
			return err
		}
	}
	return nil
}

func (b *boardBuilder) addTile(tile string) error {
	form, ok := b.forms[tile]
	if !ok {
		var err error
		if form, err = b.canonical(tile); err != nil {
			return err
		}
		const mostForms = 1 << 14 // room for all of Hangul
		if len(b.forms) == mostForms {
			clear(b.forms)
		}
		b.forms[strings.Clone(tile)] = strings.Clone(form)
	}
	if len(b.text)+len(form) > maxBoardText {
		return errBoardTextTooLong
	}
	b.text = append(b.text, form...)
	b.endTile()
	return nil
}

func (b *boardBuilder) endTile() {
	if b.inRow++; b.inRow == b.size.Cols {
		b.text, b.inRow = append(b.text, '/'), 0
	}
}

// canonical returns a tile as the canonical form writes it.
func (b *boardBuilder) canonical(tile string) (string, error) {
	if tile == "" {
		return "", errors.New("a cell is empty: write . for a hole")
	}
	letters, bracketed := strings.CutPrefix(tile, "[")
	if bracketed {
		if !strings.Contains(letters, "]") {
			return "", fmt.Errorf("the bracket in %s is not closed: write a tile of several letters as [QU]", quoteBoardText(tile))
		}
		letters = strings.TrimSuffix(letters, "]")
	}
	if letters == solver.Hole || letters == solver.Wildcard {
		return letters, nil
	}
	if solver.Length(letters) <= solver.MaxWordLength {
		letters = b.speller.spell(letters)
	}
	switch length := solver.Length(letters); {
	case !solver.IsWord(letters):
		return "", fmt.Errorf("%s is not a tile: use letters, . for a hole or ? for a wildcard, and # before a comment", quoteBoardText(tile))
	case length > solver.MaxWordLength:
		return "", fmt.Errorf("the tile %s is past the limit of %d letters", quoteBoardText(tile), solver.MaxWordLength)
	case letters == "Q" && b.qIsQU:
		return "[QU]", nil
	case length > 1:
		return "[" + letters + "]", nil
	}
	return letters, nil
}

// board returns the board once all its tiles have been added.
func (b *boardBuilder) board() (solver.Board, error) {
	const arenaSize = 32 << 10
	text := b.text
	if b.size.Rows > 1 {
		text = text[:len(text)-1]
	}
	if len(text) > arenaSize/8 {
		b.text = nil // not worth keeping while a large board is solved
		return solver.ParseBoard(string(text))
	}
	if b.arena.Cap()-b.arena.Len() < len(text) {
		b.arena.Reset()
		b.arena.Grow(arenaSize)
	}
	start := b.arena.Len()
	b.arena.Write(text)
	return solver.ParseBoard(b.arena.String()[start:])
}
