package boardtext

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/boggledb/boggledb/importer/internal/contest"
	"github.com/boggledb/boggledb/importer/internal/text"
	"github.com/boggledb/boggledb/internal/prose"
	"github.com/boggledb/boggledb/solver"
)

// A parser turns lines into boards.
type parser struct {
	size       Size // from the options
	lines      *lookahead
	builder    *builder
	rowChecker *builder // tries a row before it joins the board; nil unless rows may be retyped
	emit       func(Result) (more bool)

	boards     int   // how many so far, good or bad
	start      int   // the line where the one being read starts
	fatal      error // what ends the stream early
	count      int
	countLine  int // 0 if there is no count
	header     Size
	headerLine int
	headerUsed bool
	block      block
}

// A block is what has been read from the current run of lines of tiles.
type block struct {
	begun   bool
	oneLine bool // the last board was on one line
	grids   Size // the grids just read, taken as one
}

// errStopped ends the parsing when its caller wants no more boards.
var errStopped = errors.New("no more boards are wanted")

func newParser(source chunkSource, opts Options, emit func(Result) (more bool)) *parser {
	p := &parser{
		size:    opts.Size,
		lines:   &lookahead{source: source, speller: opts.Speller},
		builder: newBuilder(opts),
		emit:    emit,
	}
	if opts.RetypeRows {
		p.rowChecker = newBuilder(opts)
	}
	return p
}

// run reads to the end of the input, and returns io.EOF or the fault that came first.
func (p *parser) run() error {
	for p.fatal == nil {
		line := *p.lines.next()
		p.start = line.number
		if line.kind == tileLine {
			p.readTiles(&line)
			p.block.begun = true
			continue
		}
		if line.kind == endLine {
			if p.lines.err != io.EOF {
				return text.At(line.number, p.lines.err)
			}
			p.checkHeaderUsed()
			return io.EOF
		}
		p.lines.skip(1)
		p.block = block{}
		switch line.kind {
		case countLine:
			p.readCount(&line)
		case headerLine:
			p.readHeader(&line)
		case recordLine:
			p.readRecord(&line)
		case jsonLine:
			p.reject(line.number, errJSONBoard)
		case slashedLine:
			p.headerUsed = true
			p.readSlashed(&line)
		}
	}
	return p.fatal
}

// warning returns what is amiss, if anything, with input that has been read to its end.
func (p *parser) warning() error {
	if p.countLine == 0 || p.count == p.boards {
		return nil
	}
	found := prose.Count(p.boards, "board")
	return text.At(p.countLine, fmt.Errorf("the count is %d, but the input has %s", p.count, found))
}

// accept hands out the board being read, or the fault on its first line.
func (p *parser) accept(board solver.Board, err error) {
	if err != nil {
		p.reject(p.start, err)
		return
	}
	p.boards++
	p.send(Result{Board: board, Line: p.start})
}

// reject hands out the board being read as malformed, or ends the stream if it is too large.
func (p *parser) reject(line int, cause error) {
	p.boards++
	p.report(line, cause)
}

// report is reject for a line that does not count as a board, such as a bad header.
func (p *parser) report(line int, cause error) {
	err := text.At(line, cause)
	if errors.Is(err, solver.ErrBoardTooLarge) {
		p.fatal = err
		return
	}
	p.send(Result{Line: p.start, Err: err})
}

func (p *parser) send(result Result) {
	if p.fatal != nil {
		return
	}
	more := p.emit(result)
	if !more {
		p.fatal = errStopped
	}
}

func (p *parser) readCount(line *inputLine) {
	if p.boards > 0 || p.countLine > 0 {
		const rule = "one count may come first, and a header is ROWS COLS on one line"
		p.report(line.number, fmt.Errorf("the number %s is out of place: %s", text.Quote(line.text),
			rule))
		return
	}
	p.count, _ = text.ParseCount(line.text)
	p.countLine = line.number
	if p.contestFollows() {
		p.fatal = text.At(0, contest.ErrContestFile)
	}
}

// contestFollows reports whether the text after the count goes on as a contest's input does.
func (p *parser) contestFollows() bool {
	const mostBytes = 8 << 20 // three times the largest contest
	detector := contest.Detector{Count: p.count}
	size := 0
	for lines := range p.lines.textAhead() {
		for line := range strings.SplitSeq(lines, "\n") {
			answer := detector.Add(line)
			if answer != contest.Undecided {
				return answer == contest.Yes
			}
		}
		size += len(lines)
		if size > mostBytes {
			break
		}
	}
	return false
}

func (p *parser) readHeader(line *inputLine) {
	p.checkHeaderUsed()
	p.start = line.number
	p.header = Size{}
	size, _ := line.header()
	if err := size.Validate(); err != nil {
		p.report(line.number, err)
		return
	}
	p.header = size
	p.headerLine = line.number
	p.headerUsed = false
}

func (p *parser) checkHeaderUsed() {
	if p.header.stated() && !p.headerUsed {
		p.start = p.headerLine
		err := fmt.Errorf("the header states %s, but no board follows: add its rows or remove it",
			p.header)
		p.reject(p.headerLine, err)
	}
}
