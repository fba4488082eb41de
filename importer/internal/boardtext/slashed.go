package boardtext

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/boggledb/boggledb/solver"
)

// readSlashed reads a line that states its own shape, whatever else is stated.
func (p *parser) readSlashed(line *inputLine) {
	board, err := p.parseSlashed(line)
	if p.startsGridWithChoice(line, err == nil) {
		p.rejectGridWithChoice(line)
		return
	}
	p.accept(board, err)
}

// startsGridWithChoice reports whether a slashed line is the first row of a grid, with the slash in
// a tile. If the line is also a board by itself, as "A E/O C" is, the rest of the grid must follow.
func (p *parser) startsGridWithChoice(line *inputLine, isBoard bool) bool {
	cols := line.choiceRowWidth()
	stated := cmp.Or(p.header, p.size)
	if cols < 2 || isBoard && stated.stated() && stated != (Size{cols, cols}) {
		return false
	}
	rows := p.countRows(cols, min(cols, maxSide), waitForPause)
	return rows == cols-1 || rows > 0 && !isBoard
}

// rejectGridWithChoice reports a grid whose first row, which has been used, has a tile such as E/O.
func (p *parser) rejectGridWithChoice(first *inputLine) {
	first.becomeRow()
	size := Size{first.tiles, first.tiles}
	p.reject(first.number, p.builder.check(&first.tileRun))
	p.skipBadGrid(gridShape{Size: size}, 1)
}

func (p *parser) parseSlashed(line *inputLine) (solver.Board, error) {
	if p.builder.isCanonical(line) {
		if board, err := solver.ParseBoard(line.text); err == nil {
			return board, nil
		}
	}
	s := strings.TrimSuffix(line.text, "/")
	size, err := p.slashedSize(s)
	if err != nil {
		return solver.Board{}, err
	}
	p.builder.start(size)
	for rowText := range strings.SplitSeq(s, "/") {
		row := newTileRun(rowText)
		if err := p.builder.add(&row, size.Cols); err != nil {
			return solver.Board{}, err
		}
	}
	return p.builder.board()
}

func (p *parser) slashedSize(s string) (Size, error) {
	var first tileRun
	rows := 0
	asTwo, asOne := true, true // whether the rows fit the first, with its QU as two tiles or one
	for rowText := range strings.SplitSeq(s, "/") {
		row := newTileRun(rowText)
		rows++
		if rows == 1 {
			first = row
		}
		cols := first.tiles
		if !asTwo {
			cols -= first.quPairs
		}
		asTwo = asTwo && row.fits(first.tiles)
		asOne = asOne && row.fits(first.tiles-first.quPairs)
		switch {
		case row.tiles == 0:
			return Size{}, fmt.Errorf(`row %d is empty: remove the extra "/"`, rows)
		case !asTwo && !asOne:
			ragged := raggedError(rows, &row, fmt.Sprintf("row 1 has %d", cols))
			return Size{}, cmp.Or(p.builder.check(&first), p.builder.check(&row), ragged)
		}
	}
	size := Size{rows, first.tiles}
	if !asTwo {
		size.Cols -= first.quPairs
	}
	return size, size.Validate()
}
