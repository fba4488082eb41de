package boardtext

import (
	"context"
	"io"
	"io/fs"
	"sync"
	"time"

	"github.com/boggledb/boggledb/importer/internal/text"
)

// pause is how long a source must stay silent before the lines that are waiting count as boards.
const pause = 100 * time.Millisecond

// batchSize is the most results that the parser gathers before it hands them over.
const batchSize = 512

// A Stream reads boards from a source that may be slow, such as a pipe or a terminal.
//
// One goroutine waits in the source's Read, which nothing can interrupt. Another parses, so that
// it can wait for a line in the middle of a board while the caller takes the boards before it.
type Stream struct {
	chunks  chan chunk
	batches chan []Result
	closed  chan struct{}
	once    sync.Once

	// These belong to the parsing goroutine. Two batches are enough, as the caller takes one only
	// when it has finished with the one before.
	neverPauses  bool
	paused       bool
	batch, spare []Result

	// These are set before batches is closed.
	err, warning error
}

// NewStream starts to read boards. For a file, set neverPauses: a slow read is then no pause.
func NewStream(r *text.Reader, opts Options, neverPauses bool) *Stream {
	s := &Stream{
		chunks:      make(chan chunk, 1),
		batches:     make(chan []Result),
		closed:      make(chan struct{}),
		neverPauses: neverPauses,
	}
	go s.read(r)
	go s.parse(newParser(s.nextChunk, opts, s.emit))
	return s
}

func (s *Stream) read(r *text.Reader) {
	for !s.IsClosed() {
		next := readChunk(r)
		select {
		case s.chunks <- next:
		case <-s.closed:
		}
		if next.err != nil {
			return
		}
	}
}

func (s *Stream) parse(p *parser) {
	defer close(s.batches)
	s.err = p.run()
	s.flush()
	s.warning = p.warning()
}

// nextChunk waits for more text, and reports false if a pause came first.
func (s *Stream) nextChunk(wait waitMode) (chunk, bool) {
	s.flush()
	var silence <-chan time.Time
	if wait == waitForPause && !s.neverPauses {
		if s.paused && len(s.chunks) == 0 {
			return chunk{}, false
		}
		silence = time.After(pause)
	}
	select {
	case next := <-s.chunks:
		s.paused = false
		return next, true
	case <-s.closed:
		return chunk{err: io.ErrClosedPipe}, true
	case <-silence:
		s.paused = len(s.chunks) == 0
		return chunk{}, !s.paused
	}
}

func (s *Stream) emit(result Result) bool {
	s.batch = append(s.batch, result)
	if len(s.batch) == batchSize {
		s.flush()
	}
	return true
}

func (s *Stream) flush() {
	if len(s.batch) == 0 {
		return
	}
	select {
	case s.batches <- s.batch:
		s.batch, s.spare = s.spare[:0], s.batch
	case <-s.closed:
		s.batch = s.batch[:0]
	}
}

// Next returns the next batch of results, which is valid until the next call. Unless it may wait,
// it returns nothing when no batch is at hand. The error is [io.EOF] at the end of the input.
func (s *Stream) Next(ctx context.Context, wait bool) ([]Result, error) {
	if !wait {
		select {
		case batch := <-s.batches:
			return batch, nil
		default:
			return nil, nil
		}
	}
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case batch := <-s.batches:
		if batch != nil {
			return batch, nil
		}
	}
	if s.IsClosed() {
		return nil, fs.ErrClosed
	}
	return nil, s.err
}

// Warning returns what was amiss, if anything, once Next has returned [io.EOF].
func (s *Stream) Warning() error { return s.warning }

// Close stops the stream. A goroutine that is blocked in reading ends when that read returns.
func (s *Stream) Close() { s.once.Do(func() { close(s.closed) }) }

// IsClosed reports whether Close has been called.
func (s *Stream) IsClosed() bool {
	select {
	case <-s.closed:
		return true
	default:
		return false
	}
}
