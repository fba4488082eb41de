package importer

import (
	"fmt"
	"io"
	"strings"
)

// A boardShape is the size that a grid is expected to have.
type boardShape struct {
	Size
	isStated bool // and not just the square that its first row suggests
}

// takes reports whether the line belongs to a grid of this shape, as a good row or a bad one.
func (s boardShape) takes(line *boardLine) bool {
	switch {
	case line.kind != tileLine:
		return false
	case s.isStated:
		return !line.holds(s.Size)
	case line.grouped():
		return false
	}
	nearlyFits := max(line.tiles-s.Cols, s.Cols-line.tiles) <= 1
	return nearlyFits || line.fits(s.Cols) || !line.square().stated()
}

// readGrid reads a board of one row a line, of which first is a copy of the first.
func (p *boardParser) readGrid(first *boardLine, shape boardShape) {
	above := p.block.grids
	if above.Cols != shape.Cols {
		above = Size{}
	}
	p.block.oneLiners, p.block.grids = false, Size{}
	p.builder.start(shape.Size)
	for row := range shape.Rows {
		if row == 1 && p.feed.next().kind == breakLine {
			p.closeUpRows(shape.Size)
		}
		line := p.feed.next()
		if row > 0 && !shape.takes(line) {
			p.rejectShort(first, shape, row, above.Rows)
			return
		}
		if !line.fits(shape.Cols) {
			p.rejectRagged(first, shape, row)
			return
		}
		number, err := line.number, p.builder.add(&line.tileRun, shape.Cols)
		p.feed.skip(1)
		if err != nil {
			p.reject(number, err)
			p.skipBadGrid(shape, row+1)
			return
		}
	}
	p.block.grids = Size{above.Rows + shape.Rows, shape.Cols}
	p.accept(p.builder.board())
}

// closeUpRows removes the breaks from a grid that has one after every row, as text pasted from a
// web page does. The first row has been used. Any other break ends a grid: if it did not, four
// boards of 3x4 would pass for three of 4x4.
func (p *boardParser) closeUpRows(size Size) {
	if size.Rows > maxBoardSide {
		return
	}
	lines := 2 * (size.Rows - 1)
	for i := 0; i < lines; i += 2 {
		if p.feed.peek(i, untilPause).kind != breakLine {
			return
		}
		if row := p.feed.peek(i+1, untilPause); !row.isRowOf(size.Cols) || row.grouped() {
			return
		}
	}
	if p.feed.peek(lines, untilPause).kind != tileLine {
		p.feed.dropBreaks(lines)
	}
}

// rejectShort reports a grid that ended after too few rows, below others in its block.
func (p *boardParser) rejectShort(first *boardLine, shape boardShape, rows, rowsAbove int) {
	next := p.feed.next()
	if next.kind == endLine && p.feed.err != io.EOF {
		return // the fault that cut the input short is the one to report
	}
	complete := "add the rest"
	if next.kind == breakLine {
		complete += fmt.Sprintf(" before the gap on line %d, which ends the board", next.number)
	}
	found := fmt.Sprintf("%s of %d", boardNoun(rows, "row"), shape.Cols)
	var err error
	switch {
	case shape.isStated:
		err = fmt.Errorf("the board ends after %s, but %s: correct the size, or %s", found, p.statement(shape.Size), complete)
	case rowsAbove > 0:
		err = fmt.Errorf("the square boards above leave %s over: state the shape, as --size %s for the whole block or --size %s", found, Size{rowsAbove + rows, shape.Cols}, Size{rows, shape.Cols})
	case rows == 1:
		err = loneBoardLineError(first)
	default:
		err = fmt.Errorf("%s are not a square board: state the shape with --size %s, or %s", found, Size{rows, shape.Cols}, complete)
	}
	p.reject(first.number, err)
}

// rejectRagged reports a grid whose next row, after the given number of good ones, does not fit.
func (p *boardParser) rejectRagged(first *boardLine, shape boardShape, rows int) {
	line := *p.feed.next()
	switch {
	case shape.isStated && rows == 0 && !p.feed.peek(1, untilPause).isRowOf(shape.Cols) && (line.grouped() || line.tiles > 2*shape.Cols):
		p.rejectMisfit(&line, shape.Size)
		return
	case shape.isStated:
		p.reject(line.number, raggedBoardError(rows+1, &line.tileRun, p.statement(shape.Size)))
	case p.wholeBoardsFollow(shape):
		p.rejectShort(first, shape, rows, 0)
		return
	case rows == 1 && p.feed.peek(1, untilPause).isRowOf(line.tiles): // two rows outvote the first
		p.reject(first.number, raggedBoardError(1, &first.tileRun, fmt.Sprintf("rows 2 and 3 have %d", line.tiles)))
		p.skipBadGrid(shape, rows)
		return
	default:
		p.reject(line.number, raggedBoardError(rows+1, &line.tileRun, fmt.Sprintf("row 1 has %d", shape.Cols)))
	}
	p.feed.skip(1)
	p.skipBadGrid(shape, rows+1)
}

// rejectMisfit reports the next line, which was meant as a whole board but is not of the stated size.
func (p *boardParser) rejectMisfit(line *boardLine, size Size) {
	p.feed.skip(1)
	p.reject(line.number, fmt.Errorf("%s is neither a row nor a whole board, as %s: correct the line or the size", quoteBoardText(line.text), p.statement(size)))
}

// skipBadGrid skips what is left of a bad grid after the given number of rows. Boards need no
// break between them, so a row too many or too few would spoil all those after it.
func (p *boardParser) skipBadGrid(shape boardShape, rows int) {
	if p.fatal != nil || rows < shape.Rows && p.wholeBoardsFollow(shape) {
		return
	}
	if !shape.isStated && rows == 1 {
		if second := *p.feed.peek(0, untilPause); shape.takes(&second) && p.feed.peek(1, untilPause).isRowOf(second.tiles) {
			shape.Size = Size{second.tiles, second.tiles}
		}
	}
	for ; rows < shape.Rows && shape.takes(p.feed.next()); rows++ {
		p.feed.skip(1)
	}
	spare := p.countRows(shape.Cols, min(shape.Rows, maxBoardSide), untilPause)
	if spare < shape.Rows && shape.takes(p.feed.peek(0, untilPause)) && p.feed.peek(spare, untilPause).endsBlock() {
		p.feed.skip(spare)
	}
}

// wholeBoardsFollow reports whether the rest of the block divides into good grids, so that what
// came before, a title say, was no part of them.
func (p *boardParser) wholeBoardsFollow(shape boardShape) bool {
	const leastSide = 3 // a row or two can be of the same wrong length by chance
	next := *p.feed.peek(0, untilPause)
	if next.kind != tileLine {
		return false
	}
	for _, side := range next.widths() {
		size := shape.Size
		if !shape.isStated {
			if size = (Size{side, side}); side < leastSide {
				continue
			}
		}
		rows := p.countRows(size.Cols, maxBoardSide, untilPause)
		if rows > 0 && rows%size.Rows == 0 && p.feed.peek(rows, untilPause).endsBlock() {
			return true
		}
	}
	return false
}

// statement says where a stated size comes from.
func (p *boardParser) statement(size Size) string {
	if size == p.header {
		return fmt.Sprintf("the header on line %d states %s", p.headerLine, size)
	}
	return fmt.Sprintf("--size is %s", size)
}

func raggedBoardError(number int, row *tileRun, expected string) error {
	return fmt.Errorf("row %d, %s, has %s, but %s: make the rows the same length, with brackets round a tile of several letters as in [QU]",
		number, quoteBoardText(row.text), boardNoun(row.tiles, "tile"), expected)
}

// loneBoardLineError explains why a line is not a board by itself.
func loneBoardLineError(line *boardLine) error {
	text := quoteBoardText(line.text)
	if line.grouped() {
		return fmt.Errorf(`the %d groups in %s are not the rows of a square board: join rows with "/", or put brackets round long tiles`, line.tiles, text)
	}
	asRow := `end it with "/"`
	if !strings.HasSuffix(text, "...") {
		asRow = fmt.Sprintf("write %q", line.text+"/")
	}
	return fmt.Errorf("%s has %s, but a board on one line has 9, 16, 25 or 36: for a single row %s, or state the shape as in --size 1x%d",
		text, boardNoun(line.tiles, "tile"), asRow, line.tiles)
}
