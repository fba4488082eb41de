package importer

import (
	"context"
	"io"
	"io/fs"

	"github.com/boggledb/boggledb/importer/internal/boardtext"
	"github.com/boggledb/boggledb/solver"
)

// An Input is one board of a stream, or the reason why it could not be read.
type Input struct {
	Board solver.Board
	Place Place // where the board starts
	Err   error // an [*Error] if the board is malformed
	// Rules are those that the board's line of JSON names, if any. A bare Q is then left as it is.
	Rules string
}

// A BoardReader reads a stream of boards in the canonical form and in the forms that people write:
//
//	[QU]ITE/AB.D/EF?H/IJKL
//	perslatgsineters
//	PERS LATG SINE TERS
//	{"board": "CAT/DOG", "rules": "boggle"}
//
//	2 3
//	Qu I T
//	A  B{2W} C
//
// Its memory does not grow with the number of boards. Boards share blocks of text, so a program
// that keeps a few out of millions should copy them.
type BoardReader struct {
	name        string
	stream      *boardtext.Stream
	neverPauses bool
	onWarning   func(error)
	batch       []boardtext.Result // what is left of the last one received
}

// NewBoardReader starts to read boards from r, which messages call name. The caller must call
// [BoardReader.Close].
//
// A line of 9, 16, 25 or 36 tiles is held until it is known not to be a row of one large grid, or
// until r pauses. A regular file or a reader from package bytes or strings never counts as paused,
// so pass those unwrapped.
func NewBoardReader(name string, r io.Reader, opts BoardOptions) (*BoardReader, error) {
	lines, options, err := opts.open(name, r)
	if err != nil {
		return nil, err
	}
	reader := &BoardReader{name: name, neverPauses: neverPauses(r), onWarning: opts.OnWarning}
	reader.stream = boardtext.NewStream(lines, options, reader.neverPauses)
	return reader, nil
}

func neverPauses(r io.Reader) bool {
	switch r := r.(type) {
	case interface{ Stat() (fs.FileInfo, error) }:
		info, err := r.Stat()
		return err == nil && info.Mode().IsRegular()
	case interface{ Len() int }, *io.SectionReader:
		return true
	}
	return false
}

// Read fills into with the next boards, and returns how many. It waits for the first, but for no
// more input after that. It returns either boards or an error, never both.
//
// A malformed board is an [Input] with Err set, and reading goes on after it. The error is
// [io.EOF] at the end; ctx.Err() as soon as ctx ends, after which Read may be called again; or an
// [*Error] for a fault that ends the stream: the source's own, [ErrEncoding], [ErrContestFile] or
// [solver.ErrBoardTooLarge].
func (r *BoardReader) Read(ctx context.Context, into []Input) (n int, err error) {
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	if r.stream.IsClosed() {
		return 0, fs.ErrClosed
	}
	const enoughText = 1 << 20 // so that large boards come a few at a time
	for size := 0; n < len(into) && size < enoughText; n++ {
		if len(r.batch) == 0 {
			r.batch, err = r.stream.Next(ctx, n == 0 || r.neverPauses)
			if n == 0 && err != nil {
				return 0, r.finish(err)
			}
			if len(r.batch) == 0 {
				break
			}
		}
		result := &r.batch[0]
		into[n] = Input{Board: result.Board, Place: Place{r.name, result.Line}, Rules: result.Rules}
		if result.Err != nil {
			into[n].Err = inFile(r.name, result.Err)
		}
		size += len(result.Board.String())
		*result = boardtext.Result{} // so that a large board can be freed
		r.batch = r.batch[1:]
	}
	return n, nil
}

// finish returns what ended the stream. At the end of the input it gives the warning, once.
func (r *BoardReader) finish(err error) error {
	if err == io.EOF && r.onWarning != nil {
		if warning := r.stream.Warning(); warning != nil {
			r.onWarning(inFile(r.name, warning))
		}
		r.onWarning = nil
	}
	return inFile(r.name, err)
}

// Close stops the reader, whose Read then returns [fs.ErrClosed]. It does not close the source; a
// goroutine that is blocked in reading it ends when that read returns.
func (r *BoardReader) Close() error {
	r.stream.Close()
	return nil
}
