package boardtext

import (
	"slices"
	"strings"

	"github.com/boggledb/boggledb/importer/internal/spelling"
	"github.com/boggledb/boggledb/solver"
)

// A builder checks and spells tiles, and writes them out as a board's canonical form.
type builder struct {
	speller *spelling.Speller
	qIsQU   bool
	oneByte [256]byte         // what a one-byte tile becomes, if that is one byte; else 0
	cache   map[string]string // the canonical form of the other tiles met so far

	size  Size
	inRow int
	text  []byte
	// Small boards are substrings of an arena that only grows, so they cost no allocation each.
	arena strings.Builder
}

func newBuilder(opts Options) *builder {
	b := &builder{speller: opts.Speller, qIsQU: opts.QIsQU, cache: map[string]string{}}
	for c, kind := range classOf {
		if kind == classSign {
			b.oneByte[c] = byte(c)
		} else if kind&(classCapital|classSmall) != 0 && kind&classQ == 0 {
			spelled := b.speller.Spell(string(rune(c)))
			if len(spelled) == 1 && spelled != "Q" {
				b.oneByte[c] = spelled[0]
			}
		}
	}
	return b
}

// isCanonical reports whether a slashed line can go to [solver.ParseBoard] as it is, because
// neither the spelling nor the rule for Q would change it.
func (b *builder) isCanonical(line *inputLine) bool {
	const canonical = classCapital | classQ | classSign | classBracket | classSlash
	if line.classes&^canonical != 0 || !b.speller.KeepsCapitals() {
		return false
	}
	return line.classes&classQ == 0 || !b.qIsQU || !hasBareQ(line.text)
}

func hasBareQ(s string) bool {
	for i := range len(s) {
		if s[i] == 'Q' && (i == 0 || !strings.HasPrefix(s[i-1:], "[QU]")) {
			return true
		}
	}
	return false
}

func (b *builder) start(size Size) {
	b.size, b.inRow = size, 0
	b.text = slices.Grow(b.text[:0], size.Rows*(size.Cols+1))
}

// add writes a run as the given number of tiles, which it must fit.
func (b *builder) add(run *tileRun, tiles int) error {
	if run.separated {
		for field := range fields(run.text) {
			if len(field) == 1 && b.oneByte[field[0]] != 0 {
				b.text = append(b.text, b.oneByte[field[0]])
				b.endTile()
			} else if err := b.addTile(field); err != nil {
				return err
			}
		}
		return nil
	}
	for s := run.text; s != ""; {
		s = b.addOneByteTiles(s)
		if s == "" {
			break
		}
		tile, rest := cutTile(s)
		if tiles < run.tiles && startsWithQU(s) {
			_, rest = cutTile(rest) // the U, with any bonus marks
			tile = s[:len(s)-len(rest)]
		}
		if err := b.addTile(tile); err != nil {
			return err
		}
		s = rest
	}
	return nil
}

// check returns the fault in the first bad tile of a run, if any, and discards the board being
// built. It is called on a ragged row, since a stray character may be what makes the row too long.
func (b *builder) check(run *tileRun) error {
	b.start(Size{1, run.tiles})
	return b.add(run, run.tiles)
}

// addOneByteTiles writes the one-byte tiles that text starts with, and returns the rest.
func (b *builder) addOneByteTiles(s string) string {
	// Most tiles pass through this loop, and locals can stay in registers.
	out, inRow := b.text, b.inRow
	i := 0
	for ; i < len(s); i++ {
		c := b.oneByte[s[i]]
		// From '{' up, the next byte may begin a bonus mark or a combining mark.
		if c == 0 || i+1 < len(s) && s[i+1] >= '{' {
			break
		}
		out = append(out, c)
		inRow++
		if inRow == b.size.Cols {
			out = append(out, '/')
			inRow = 0
		}
	}
	b.text, b.inRow = out, inRow
	return s[i:]
}

// addAll writes a run that holds the whole board.
func (b *builder) addAll(run *tileRun) error {
	if !run.groupsFit(b.size) || b.size.Cols == 1 {
		return b.add(run, b.size.cells())
	}
	for field := range fields(run.text) {
		row := newTileRun(field)
		if err := b.add(&row, b.size.Cols); err != nil {
			return err
		}
	}
	return nil
}

func (b *builder) addTile(tile string) error {
	form, ok := b.cache[tile]
	if !ok {
		var err error
		form, err = b.canonical(tile)
		if err != nil {
			return err
		}
		const maxCached = 1 << 14 // room for all of Hangul
		if len(b.cache) == maxCached {
			clear(b.cache)
		}
		b.cache[strings.Clone(tile)] = strings.Clone(form)
	}
	if len(b.text)+len(form) > maxText {
		return errTextTooLong
	}
	b.text = append(b.text, form...)
	b.endTile()
	return nil
}

func (b *builder) endTile() {
	b.inRow++
	if b.inRow == b.size.Cols {
		b.text = append(b.text, '/')
		b.inRow = 0
	}
}

// board returns the board once all its tiles have been added.
func (b *builder) board() (solver.Board, error) {
	const arenaSize = 32 << 10
	s := b.text
	if b.size.Rows > 1 {
		s = s[:len(s)-1]
	}
	if len(s) > arenaSize/8 {
		b.text = nil // not worth keeping while a large board is solved
		return solver.ParseBoard(string(s))
	}
	if b.arena.Cap()-b.arena.Len() < len(s) {
		size := max(len(s), min(8*b.arena.Cap(), arenaSize)) // one board needs no large arena
		b.arena.Reset()
		b.arena.Grow(size)
	}
	start := b.arena.Len()
	b.arena.Write(s)
	return solver.ParseBoard(b.arena.String()[start:])
}
