// Package boardtext reads boards and dice in the forms that people write. Lines of text go in, and
// boards in their canonical form come out, or the faces of dice.
//
// A line is first classified and its tiles counted (line.go). The parser reads counts, headers and
// boards with "/" a line at a time (parser.go, slashed.go, record.go). For other boards it looks ahead to find
// the shape (shape.go), and then reads the rows (grid.go). The builder checks and spells each tile
// (tile.go), and writes the canonical form (builder.go).
package boardtext

import (
	"errors"
	"fmt"
	"io"

	"github.com/boggledb/boggledb/importer/internal/spelling"
	"github.com/boggledb/boggledb/importer/internal/text"
	"github.com/boggledb/boggledb/solver"
)

// Options say how to read boards.
type Options struct {
	Size    Size // the shape of boards that state none of their own
	Speller *spelling.Speller
	QIsQU   bool // whether a bare Q becomes the tile [QU]
	// RetypeRows is for a person who is typing: a bad row is dropped, and its grid goes on.
	RetypeRows bool
}

// A Result is one board of the input, or the reason why it could not be read.
type Result struct {
	Board solver.Board
	Line  int // where the board starts
	Err   error
	Rules string // that its line of JSON names, if any
}

// maxText bounds a line and a board in bytes. It leaves room for the largest board with a
// separator and a letter of any alphabet in each cell.
const maxText = 6 * solver.MaxCells

var errTextTooLong = fmt.Errorf("%w: its text is over %d MiB", solver.ErrBoardTooLarge, maxText>>20)

// A chunk is some whole lines, and the error that follows them, if any.
type chunk struct {
	text string
	err  error
}

func readChunk(r *text.Reader) chunk {
	lines, err := r.ReadLines(maxText)
	if errors.Is(err, text.ErrLineTooLong) {
		err = errTextTooLong
	}
	return chunk{lines, err}
}

// ParseOne reads exactly one board from text that is all at hand. Messages quote written, which is
// that text.
func ParseOne(r *text.Reader, opts Options, written string) (solver.Board, error) {
	var results []Result
	next := func(waitMode) (chunk, bool) { return readChunk(r), true }
	collect := func(result Result) (more bool) {
		results = append(results, result)
		return result.Err == nil && len(results) < 2
	}
	err := newParser(next, opts, collect).run()

	switch last := len(results) - 1; {
	case last >= 0 && results[last].Err != nil:
		err = results[last].Err
	case last > 0:
		err = fmt.Errorf("%s is more than one board", text.Quote(written))
		err = text.At(0, needsSize(err))
	case err == io.EOF && last < 0:
		const form = `write its rows joined by "/", as in STR/EAE/DLP`
		err = text.At(0, fmt.Errorf("%s holds no board: %s", text.Quote(written), form))
	case err == io.EOF:
		return results[0].Board, nil
	}
	return solver.Board{}, err
}
