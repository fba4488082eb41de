package importer

import (
	"context"
	"io"
	"io/fs"
	"iter"
	"sync"

	"github.com/boggledb/boggledb/solver"
)

// BoardOptions say how to read boards. The zero value reads square boards from UTF-8.
type BoardOptions struct {
	// Size is the shape of boards that state none of their own with "/" or a header.
	Size     Size
	Encoding Encoding
	Spelling Spelling
	// Q is what a bare Q spells. With [solver.QIsQU] it is returned as played, as the tile [QU].
	Q solver.QSpelling
	// OnWarning, if set, is called from [BoardReader.Read] for what is amiss but stops nothing,
	// such as a wrong count.
	OnWarning func(error)
}

// An Input is one board of a stream, or the reason why it could not be read.
type Input struct {
	Board solver.Board
	Place Place // where the board starts
	Err   error // an [*Error] if the board is malformed
}

// A BoardReader reads a stream of boards in the canonical form and in the forms that people write:
//
//	[QU]ITE/AB.D/EF?H/IJKL
//	perslatgsineters
//	PERS LATG SINE TERS
//
//	2 3
//	Qu I T
//	A  B C
//
// Its memory does not grow with the number of boards. Boards share blocks of text, so a program
// that keeps a few out of millions should copy them.
type BoardReader struct {
	steady    bool
	onWarning func(error)
	closed    chan struct{}
	close     func()

	batches chan []Input
	batch   []Input // what is left of the last one received
	// These two are set before batches is closed.
	err, warning error
}

// NewBoardReader starts to read boards from r, which messages call name. The caller must call
// [BoardReader.Close].
//
// A line of 9, 16, 25 or 36 tiles is held until it is known not to be a row of one large grid, or
// until r pauses. A regular file or a reader from package bytes or strings never counts as paused,
// so pass those unwrapped.
func NewBoardReader(name string, r io.Reader, opts BoardOptions) (*BoardReader, error) {
	if r == nil {
		return nil, &Error{Place{File: name}, errNoReader}
	}
	if opts.Size.stated() {
		if err := opts.Size.validate(); err != nil {
			return nil, err
		}
	}
	builder, err := newBoardBuilder(opts.Spelling, opts.Q)
	if err != nil {
		return nil, err
	}
	source, err := boardChunks(r, opts.Encoding)
	if err != nil {
		return nil, err
	}
	reader := &BoardReader{
		steady:    neverPauses(r),
		onWarning: opts.OnWarning,
		closed:    make(chan struct{}),
		batches:   make(chan []Input),
	}
	reader.close = sync.OnceFunc(func() { close(reader.closed) })

	// One goroutine sits in r.Read, which nothing can interrupt. Another parses, so that it can
	// wait for a line in the middle of a board while Read returns the boards before it.
	chunks := make(chan boardChunk, 1)
	feed := &boardFeed{chunks: chunks, closed: reader.closed, steady: reader.steady}
	go reader.fetch(source, chunks)
	go reader.parse(&boardParser{file: name, size: opts.Size, feed: feed, builder: builder})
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

func (r *BoardReader) fetch(source iter.Seq2[string, error], chunks chan<- boardChunk) {
	send := func(chunk boardChunk) bool {
		select {
		case chunks <- chunk:
			return chunk.err == nil && !r.isClosed()
		case <-r.closed:
			return false
		}
	}
	for text, err := range source {
		if !send(boardChunk{text, err}) {
			return
		}
	}
	send(boardChunk{err: io.EOF})
}

func (r *BoardReader) parse(p *boardParser) {
	defer close(r.batches)
	const batchSize = 4096
	// Two buffers are enough: Read takes a batch only when it has finished with the one before.
	var batch, spare []Input
	flush := func() {
		if len(batch) == 0 {
			return
		}
		select {
		case r.batches <- batch:
			batch, spare = spare[:0], batch
		case <-r.closed:
			batch = batch[:0]
		}
	}
	p.feed.beforeWait = flush
	p.emit = func(input Input) {
		if batch = append(batch, input); len(batch) == batchSize {
			flush()
		}
	}
	r.err = p.run()
	flush()
	if r.err == io.EOF {
		r.warning = p.warning()
	}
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
	if r.isClosed() {
		return 0, fs.ErrClosed
	}
	const enoughText = 1 << 20 // so that large boards come a few at a time
	for text := 0; n < len(into) && text < enoughText; {
		if len(r.batch) == 0 {
			if err := r.receive(ctx, n == 0 || r.steady); n == 0 && err != nil {
				return 0, r.finish(err)
			}
			if len(r.batch) == 0 {
				break
			}
		}
		taken := r.batch[:copy(into[n:], r.batch)]
		for i := range taken {
			text += len(taken[i].Board.String())
		}
		clear(taken)
		n, r.batch = n+len(taken), r.batch[len(taken):]
	}
	return n, nil
}

// receive takes the next batch, if there is one at hand or it may wait for one.
func (r *BoardReader) receive(ctx context.Context, wait bool) error {
	if !wait {
		select {
		case r.batch = <-r.batches:
		default:
		}
		return nil
	}
	select {
	case <-ctx.Done():
		return ctx.Err()
	case r.batch = <-r.batches:
	}
	switch {
	case r.batch != nil:
		return nil
	case r.isClosed():
		return fs.ErrClosed
	}
	return r.err
}

// finish gives the warning, once, if err is the end of the input.
func (r *BoardReader) finish(err error) error {
	if err == io.EOF && r.warning != nil && r.onWarning != nil {
		r.onWarning(r.warning)
		r.warning = nil
	}
	return err
}

// Close stops the reader, whose Read then returns [fs.ErrClosed]. It does not close the source; a
// goroutine that is blocked in reading it ends when that read returns.
func (r *BoardReader) Close() error {
	r.close()
	return nil
}

func (r *BoardReader) isClosed() bool {
	select {
	case <-r.closed:
		return true
	default:
		return false
	}
}
