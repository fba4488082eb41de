package boardtext

import (
	"regexp"
	"strings"

	"github.com/boggledb/boggledb/importer/internal/text"
)

// A tileRun is tiles in a line, counted but not yet checked or spelled.
type tileRun struct {
	text      string
	tiles     int  // the count, if each QU without brackets is two tiles
	quPairs   int  // how many such QU there are, each of which may instead be one tile
	separated bool // whether separators, not letters, divide the tiles
}

func newTileRun(s string) (run tileRun) {
	run.text = trim(s)
	run.count(classify(run.text))
	return run
}

// count fills in a run that has only its text.
func (r *tileRun) count(classes class) {
	switch {
	case classes&classSeparator != 0:
		r.separated = true
		for range fields(r.text) {
			r.tiles++
		}
	case classes&(classBracket|classBrace|classUntidy) == 0:
		r.tiles = len(r.text)
		for i := 0; classes&classQ != 0 && i < len(r.text); i++ {
			r.countQU(r.text[i:])
		}
	default:
		for s := r.text; s != ""; _, s = cutTile(s) {
			r.tiles++
			r.countQU(s)
		}
	}
}

func (r *tileRun) countQU(s string) {
	if classOf[s[0]]&classQ != 0 && startsWithQU(s) {
		r.quPairs++
	}
}

// fits reports whether the run can be n tiles, with every QU as two or with every QU as one.
func (r *tileRun) fits(n int) bool { return n == r.tiles || n == r.tiles-r.quPairs }

// widths returns the two numbers of tiles that fit, the one to prefer first.
func (r *tileRun) widths() [2]int { return [2]int{r.tiles, r.tiles - r.quPairs} }

// groupsFit reports whether the run's fields are the rows of a board, as in "PERS LATE SIND".
func (r *tileRun) groupsFit(size Size) bool {
	if !r.separated || r.tiles != size.Rows || size == (Size{2, 2}) { // "QU NY" is two tiles
		return false
	}
	for field := range fields(r.text) {
		if group := newTileRun(field); !group.fits(size.Cols) {
			return false
		}
	}
	return true
}

// holds reports whether the run is a whole board of the given size.
func (r *tileRun) holds(size Size) bool { return r.fits(size.cells()) || r.groupsFit(size) }

// grouped reports whether the run is several groups of three or more tiles, which are
// likelier to be meant as rows than as long tiles.
func (r *tileRun) grouped() bool {
	const least = 3
	if !r.separated || r.tiles < 2 {
		return false
	}
	for field := range fields(r.text) {
		if len(field) < least || newTileRun(field).tiles < least {
			return false
		}
	}
	return true
}

// square returns the size of the board that the run is by itself where no shape is stated, or the
// zero Size.
func (r *tileRun) square() Size {
	if r.grouped() {
		if size := (Size{r.tiles, r.tiles}); r.groupsFit(size) {
			return size
		}
		return Size{}
	}
	for _, tiles := range r.widths() {
		for side := 3; side <= 6 && side*side <= tiles; side++ {
			if side*side == tiles {
				return Size{side, side}
			}
		}
	}
	return Size{}
}

type lineKind uint8

const (
	unknownLine lineKind = iota // stands for a line that has not arrived
	endLine                     // stands for the end of the input
	breakLine                   // blank, or a comment
	countLine                   // a lone number
	headerLine                  // ROWS COLS
	slashedLine                 // a board with "/" after its rows
	recordLine                  // a JSON object
	jsonLine                    // part of a board in JSON
	tileLine                    // a row, or a whole board
)

// An inputLine is a line of input without its comment and outer separators.
type inputLine struct {
	tileRun // only its text, unless it is a tileLine
	number  int
	classes class
	kind    lineKind
}

// spacedMark matches a bonus mark with any spaces before it or inside it. It belongs to the tile
// before it all the same.
var spacedMark = regexp.MustCompile(` *\{ *(\w*) *\}`)

// isJSON reports whether a trimmed line begins as JSON does and no board can: [[, [", or {".
func isJSON(s string) bool {
	if s[0] != '[' && s[0] != '{' {
		return false
	}
	rest := strings.TrimLeft(s[1:], " ")
	return rest == "" || strings.IndexByte(`["'{`, rest[0]) >= 0
}

// scan fills in a line that has only its number. It works in place because copying a line costs
// as much as scanning it.
func (l *inputLine) scan(s string) {
	classes := classify(s)
	if classes&(classUntidy|classComment|classSeparator|classBrace) != 0 {
		if classes&classUntidy != 0 {
			s = text.Tidy(s)
		}
		s, _, _ = strings.Cut(s, "#")
		s = trim(s)
		if classes&classBrace != 0 && classes&classSeparator != 0 {
			s = spacedMark.ReplaceAllString(s, "{$1}")
		}
		classes = classify(s)
	}
	l.text, l.classes = s, classes
	switch {
	case s == "":
		l.kind = breakLine
	case isJSON(s):
		l.kind = jsonLine
	case classes&classSlash != 0:
		l.kind = slashedLine
	case classes == classDigit:
		l.kind = countLine
	default:
		l.kind = tileLine
		l.count(classes)
		if classes&classDigit == 0 {
			break
		}
		if _, ok := l.header(); ok {
			l.kind = headerLine
		}
	}
}

// header reads the line as "3 4" or "3x4".
func (l *inputLine) header() (Size, bool) {
	if l.classes != classDigit|classSeparator || l.tiles != 2 {
		return parseSize(l.text)
	}
	var numbers []int
	for field := range fields(l.text) {
		n, _ := text.ParseCount(field)
		numbers = append(numbers, n)
	}
	return Size{numbers[0], numbers[1]}, true
}

func (l *inputLine) isRowOf(cols int) bool { return l.kind == tileLine && l.fits(cols) }

// endsBlock reports whether the line is known not to go on with the lines of tiles above it.
func (l *inputLine) endsBlock() bool { return l.kind != tileLine && l.kind != unknownLine }

// choiceRowWidth returns how many tiles a slashed line has if it is read as a row in which a tile
// such as E/O offers a choice of letters. It returns 0 if the line cannot be such a row.
func (l *inputLine) choiceRowWidth() (tiles int) {
	if l.kind != slashedLine || l.classes&classSeparator == 0 {
		return 0
	}
	for tile := range fields(l.text) {
		if strings.Trim(tile, "/") != tile { // this slash ends a row
			return 0
		}
		tiles++
	}
	return tiles
}

// becomeRow makes a slashed line a row of tiles.
func (l *inputLine) becomeRow() {
	l.kind = tileLine
	l.count(l.classes)
}
