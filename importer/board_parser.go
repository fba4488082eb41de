package importer

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/boggledb/boggledb/solver"
)

// A boardParser turns lines into boards. This file deals with the lines that speak for
// themselves, board_shape.go finds the shape of the others, and board_grid.go reads their rows.
type boardParser struct {
	file    string
	size    Size // from the options
	feed    *boardFeed
	builder *boardBuilder
	emit    func(Input)

	boards     int   // how many so far, good or bad
	start      int   // the line where the one being read starts
	fatal      error // what ends the stream early
	count      int
	countLine  int // 0 if there is no count
	header     Size
	headerLine int
	headerUsed bool
	block      boardBlock
}

// A boardBlock is what has been read from the current run of lines of tiles.
type boardBlock struct {
	begun     bool
	oneLiners bool // the last board was on one line
	grids     Size // the grids just read, taken as one
}

// run reads to the end of the input, and returns io.EOF or the fault that came first.
func (p *boardParser) run() error {
	for p.fatal == nil {
		line := *p.feed.next()
		p.start = line.number
		if line.kind == tileLine {
			p.readTiles(&line)
			p.block.begun = true
			continue
		}
		if line.kind == endLine {
			if p.feed.err != io.EOF {
				return &Error{Place{p.file, line.number}, p.feed.err}
			}
			p.checkHeaderUsed()
			return io.EOF
		}
		p.feed.skip(1)
		p.block = boardBlock{}
		switch line.kind {
		case countLine:
			p.readCount(&line)
		case headerLine:
			p.readHeader(&line)
		case slashedLine:
			p.headerUsed = true
			p.accept(p.readSlashed(&line))
		}
	}
	return p.fatal
}

// warning returns what is amiss, if anything, with input that has been read to its end.
func (p *boardParser) warning() error {
	if p.countLine == 0 || p.count == p.boards {
		return nil
	}
	return &Error{Place{p.file, p.countLine}, fmt.Errorf("the count is %d, but the input has %s", p.count, boardNoun(p.boards, "board"))}
}

// accept hands out the board being read, or the fault on its first line.
func (p *boardParser) accept(board solver.Board, err error) {
	if err != nil {
		p.reject(p.start, err)
		return
	}
	p.boards++
	p.emit(Input{Board: board, Place: Place{p.file, p.start}})
}

// reject hands out the board being read as malformed, or ends the stream if it is too large.
func (p *boardParser) reject(line int, cause error) {
	p.boards++
	p.report(line, cause)
}

func (p *boardParser) report(line int, cause error) {
	err := &Error{Place{p.file, line}, cause}
	if errors.Is(err, solver.ErrBoardTooLarge) {
		p.fatal = err
		return
	}
	p.emit(Input{Place: Place{p.file, p.start}, Err: err})
}

func (p *boardParser) readCount(line *boardLine) {
	if p.boards > 0 || p.countLine > 0 {
		p.report(line.number, fmt.Errorf("the number %s is out of place: one count may come first, and a header is ROWS COLS on one line", quoteBoardText(line.text)))
		return
	}
	p.count, _ = parseBoardNumber(line.text)
	p.countLine = line.number
	if contestFollows(p.count, p.feed.textAhead()) {
		p.fatal = &Error{Place{File: p.file}, ErrContestFile}
	}
}

func (p *boardParser) readHeader(line *boardLine) {
	p.checkHeaderUsed()
	p.start, p.header = line.number, Size{}
	size, _ := line.header()
	if err := size.validate(); err != nil {
		p.report(line.number, err)
		return
	}
	p.header, p.headerLine, p.headerUsed = size, line.number, false
}

func (p *boardParser) checkHeaderUsed() {
	if p.header.stated() && !p.headerUsed {
		p.start = p.headerLine
		p.reject(p.headerLine, fmt.Errorf("the header states %s, but no board follows: add its rows or remove it", p.header))
	}
}

// readSlashed reads a line that states its own shape, whatever else is stated.
func (p *boardParser) readSlashed(line *boardLine) (solver.Board, error) {
	if p.builder.leavesAlone(line) {
		if board, err := solver.ParseBoard(line.text); err == nil {
			return board, nil
		}
	}
	text := strings.TrimSuffix(line.text, "/")
	size, err := slashedBoardSize(text)
	if err != nil {
		return solver.Board{}, err
	}
	p.builder.start(size)
	for rowText := range strings.SplitSeq(text, "/") {
		row := newTileRun(rowText)
		if err := p.builder.add(&row, size.Cols); err != nil {
			return solver.Board{}, err
		}
	}
	return p.builder.board()
}

func slashedBoardSize(text string) (Size, error) {
	var first tileRun
	rows, asTwo, asOne := 0, true, true // whether the rows fit the first, by how its QU is read
	for rowText := range strings.SplitSeq(text, "/") {
		row := newTileRun(rowText)
		if rows++; rows == 1 {
			first = row
		}
		cols := first.tiles
		if !asTwo {
			cols -= first.pairs
		}
		asTwo, asOne = asTwo && row.fits(first.tiles), asOne && row.fits(first.tiles-first.pairs)
		switch {
		case row.tiles == 0:
			return Size{}, fmt.Errorf(`row %d is empty: remove the extra "/"`, rows)
		case !asTwo && !asOne:
			return Size{}, raggedBoardError(rows, &row, fmt.Sprintf("row 1 has %d", cols))
		}
	}
	size := Size{rows, first.tiles}
	if !asTwo {
		size.Cols -= first.pairs
	}
	return size, size.validate()
}
