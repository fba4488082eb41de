package importer

import "strings"

// A tileRun is tiles in a line, counted but not yet checked or spelled.
type tileRun struct {
	text      string
	tiles     int  // with each QU run together as two
	pairs     int  // how many such QU there are
	separated bool // whether separators, not letters, divide the tiles
}

func newTileRun(text string) (run tileRun) {
	run.text = trimBoardText(text)
	run.count(classifyBoardText(run.text))
	return run
}

// count fills in a run that has only its text.
func (r *tileRun) count(classes boardClass) {
	switch {
	case classes&classSeparator != 0:
		r.separated = true
		for range boardFields(r.text) {
			r.tiles++
		}
	case classes&(classBracket|classExotic) == 0:
		r.tiles = len(r.text)
		for i := 0; classes&classQ != 0 && i < len(r.text); i++ {
			r.countPair(r.text[i:])
		}
	default:
		for text := r.text; text != ""; _, text = cutBoardTile(text) {
			r.tiles++
			r.countPair(text)
		}
	}
}

func (r *tileRun) countPair(text string) {
	if boardClasses[text[0]]&classQ != 0 && startsWithQU(text) {
		r.pairs++
	}
}

// fits reports whether the run can be n tiles, with every QU as two or with every QU as one.
func (r *tileRun) fits(n int) bool { return n == r.tiles || n == r.tiles-r.pairs }

// widths returns the two numbers of tiles that fit, the one to prefer first.
func (r *tileRun) widths() [2]int { return [2]int{r.tiles, r.tiles - r.pairs} }

// groupsFit reports whether the run's fields are the rows of a board, as in "PERS LATE SIND".
func (r *tileRun) groupsFit(size Size) bool {
	if !r.separated || r.tiles != size.Rows || size == (Size{2, 2}) { // "QU NY" is two tiles
		return false
	}
	for field := range boardFields(r.text) {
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
	for field := range boardFields(r.text) {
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

type boardLineKind uint8

const (
	unknownLine boardLineKind = iota // stands for a line that has not arrived
	endLine                          // stands for the end of the input
	breakLine                        // blank, or a comment
	countLine                        // a lone number
	headerLine                       // ROWS COLS
	slashedLine                      // a board with "/" after its rows
	tileLine                         // a row, or a whole board
)

// A boardLine is a line of input without its comment and outer separators.
type boardLine struct {
	tileRun // only its text, unless it is a tileLine
	number  int
	classes boardClass
	kind    boardLineKind
}

// scan fills in a line that has only its number. It works in place because copying a line costs
// as much as scanning it.
func (l *boardLine) scan(text string) {
	classes := classifyBoardText(text)
	if classes&(classExotic|classComment|classSeparator) != 0 {
		if classes&classExotic != 0 {
			text = tidyBoardText(text)
		}
		text, _, _ = strings.Cut(text, "#")
		text = trimBoardText(text)
		classes = classifyBoardText(text)
	}
	l.text, l.classes = text, classes
	switch {
	case text == "":
		l.kind = breakLine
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
func (l *boardLine) header() (Size, bool) {
	if l.classes != classDigit|classSeparator || l.tiles != 2 {
		return parseBoardSize(l.text)
	}
	var numbers []int
	for field := range boardFields(l.text) {
		n, _ := parseBoardNumber(field)
		numbers = append(numbers, n)
	}
	return Size{numbers[0], numbers[1]}, true
}

func (l *boardLine) isRowOf(cols int) bool { return l.kind == tileLine && l.fits(cols) }

// endsBlock reports whether the line is known not to go on with the lines of tiles above it.
func (l *boardLine) endsBlock() bool { return l.kind != tileLine && l.kind != unknownLine }
