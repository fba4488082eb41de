package importer

import (
	"fmt"

	"github.com/boggledb/boggledb/solver"
)

// maxBoardSide is the side of the largest square board, and so the furthest that it is ever
// worth looking ahead.
const maxBoardSide = 4096

// readTiles reads the board that starts with the next line, of which first is a copy.
func (p *boardParser) readTiles(first *boardLine) {
	if first.tiles-first.pairs > solver.MaxCells {
		p.reject(first.number, solver.ErrBoardTooLarge)
		return
	}
	switch size := p.statedSize(first); {
	case !size.stated():
		p.readSquare(first)
	case first.holds(size):
		p.readOneLiner(first, size)
	case first.grouped() && first.tiles == size.Rows:
		p.rejectMisfit(first, size)
	default:
		p.readGrid(first, boardShape{size, true})
	}
}

// statedSize returns the shape stated for the next board, if any. A header binds the board after
// it, and holds for later ones unless they plainly have another shape: files with and without
// headers can then be joined.
func (p *boardParser) statedSize(first *boardLine) Size {
	header, used := p.header, p.headerUsed
	p.headerUsed = true
	switch {
	case !header.stated():
		return p.size
	case !used || first.holds(header):
		return header
	case p.rowsAhead(header, untilItComes):
		if square := (Size{header.Cols, header.Cols}); !p.size.stated() && square.Rows%header.Rows != 0 && p.blockIs(square) {
			return Size{}
		}
		return header
	case p.size.stated():
		if first.holds(p.size) || p.rowsAhead(p.size, untilItComes) {
			return p.size
		}
	case first.square().stated() || p.squareAhead(first, untilItComes).stated():
		return Size{}
	}
	return header
}

// readSquare reads a board whose shape nothing states.
func (p *boardParser) readSquare(first *boardLine) {
	if size := first.square(); size.stated() {
		p.readOneLinerOrGrid(first, size)
		return
	}
	if first.grouped() || p.isFailedOneLiner(first) {
		p.feed.skip(1)
		p.reject(first.number, loneBoardLineError(first))
		return
	}
	side := first.tiles
	if first.pairs > 0 {
		if size := p.squareAhead(first, untilItComes); size.stated() {
			side = size.Rows
		} else if p.feed.peek(1, untilItComes).isRowOf(side - first.pairs) {
			side -= first.pairs
		}
	}
	if side > maxBoardSide {
		p.reject(first.number, fmt.Errorf("%w if it is a square with rows of %d: state any other shape with --size", solver.ErrBoardTooLarge, side))
		return
	}
	p.readGrid(first, boardShape{Size{side, side}, false})
}

// readOneLinerOrGrid reads from a line that could be a whole board of the given size, or the
// first row of a larger one.
func (p *boardParser) readOneLinerOrGrid(first *boardLine, size Size) {
	var grid Size
	if !p.block.oneLiners && !first.grouped() {
		grid = p.squareAhead(first, untilPause)
	}
	for row := range grid.Rows {
		if !p.feed.peek(row, untilPause).square().stated() { // a QU made the first row deceive
			p.readGrid(first, boardShape{grid, false})
			return
		}
	}
	if grid.stated() && p.blockIs(grid) {
		p.feed.skip(grid.Rows)
		p.reject(first.number, fmt.Errorf("these %d lines could be %[1]d boards or one: say which with --size %s or --size %s", grid.Rows, size, grid))
		return
	}
	p.readOneLiner(first, size)
}

func (p *boardParser) readOneLiner(line *boardLine, size Size) {
	p.feed.skip(1)
	p.block = boardBlock{oneLiners: true}
	p.builder.start(size)
	if err := p.builder.addAll(&line.tileRun); err != nil {
		p.reject(line.number, err)
		return
	}
	p.accept(p.builder.board())
}

// isFailedOneLiner reports whether the line is a mistyped board among boards of one line each,
// which must not swallow them as its rows.
func (p *boardParser) isFailedOneLiner(first *boardLine) bool {
	const shortest, longest, sample = 7, 64, 4
	if first.tiles < shortest || first.tiles > longest {
		return false
	}
	if p.block.oneLiners {
		return !p.squareAhead(first, untilPause).stated()
	}
	if p.squareAhead(first, untilItComes).stated() {
		return false
	}
	lines, boards := 0, 0
	for ; lines < sample; lines++ {
		line := p.feed.peek(lines+1, untilPause)
		if line.kind != tileLine {
			break
		}
		if line.square().stated() {
			boards++
		}
	}
	return boards > 0 && 2*boards >= lines
}

// squareAhead returns the size of the square grid that the next lines make, or the zero Size.
func (p *boardParser) squareAhead(first *boardLine, patience boardPatience) Size {
	for _, side := range first.widths() {
		if size := (Size{side, side}); side <= maxBoardSide && p.rowsAhead(size, patience) {
			return size
		}
	}
	return Size{}
}

// rowsAhead reports whether the next lines are rows for a board of the given size.
func (p *boardParser) rowsAhead(size Size, patience boardPatience) bool {
	rows := min(size.Rows, maxBoardSide)
	return p.countRows(size.Cols, rows, patience) == rows
}

// countRows counts the rows of the given width that come next, up to most.
func (p *boardParser) countRows(cols, most int, patience boardPatience) int {
	rows := 0
	for rows < most && p.feed.peek(rows, patience).isRowOf(cols) {
		rows++
	}
	return rows
}

// blockIs reports whether the next lines are a whole block of exactly the given size.
func (p *boardParser) blockIs(size Size) bool {
	return !p.block.begun && size.Rows <= maxBoardSide &&
		p.rowsAhead(size, untilPause) && p.feed.peek(size.Rows, untilPause).endsBlock()
}
