// Package pipeline takes a stream of boards through three stages:
//
//	feed      one goroutine reads boards and cuts them into jobs
//	work      one goroutine a core solves a job, and sends back its results in batches
//	commit    the caller's goroutine takes the jobs in order, writes them, commits, and hands
//	          them over once they are on disk
//
// Every queue between them is bounded, so memory does not grow with the input. The package decides
// when things happen. What a batch is, and how it is solved and written, is up to the caller.
package pipeline

import (
	"context"
	"io"
	"strings"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/solver"
)

// A Source supplies boards, as [importer.BoardReader] does.
type Source interface {
	Read(ctx context.Context, into []importer.Input) (int, error)
}

// A Worker solves boards into batches of type B. One goroutine uses it.
type Worker[B any] interface {
	// Solve empties a batch, which may be a zero value, and fills it from the first inputs. It stops
	// once the batch holds [BatchBytes], or at a board that it cannot solve. It uses up one input or
	// more, that board included.
	Solve(ctx context.Context, inputs []importer.Input, into *B) (used, bytes int, fault error)
	// Close is called once the worker has solved its last board.
	Close()
}

// A Writer stores batches in transactions.
type Writer[B any] interface {
	// Prepare is called once, while the first boards are being solved. Connecting then takes 3% off
	// a run on one board.
	Prepare(ctx context.Context)
	// Write adds a batch to the open transaction, and begins one if there is none.
	Write(ctx context.Context, batch *B) error
	// Commit ends the open transaction, if any, without waiting for the disk.
	Commit() (wrote bool, err error)
	// Rollback undoes the open transaction, if any.
	Rollback()
	// Sync makes the commits so far durable. It runs beside the next transaction.
	Sync() error
	// Checkpoint follows the Sync of a large commit, on the same goroutine.
	Checkpoint(ctx context.Context)
}

// Stages are the parts of one run.
type Stages[B any] struct {
	Source    Source
	Workers   int
	NewWorker func() Worker[B]
	Writer    Writer[B] // nil to store nothing
	// Emit is given each batch in input order, once it is on disk. The batch is then used again.
	Emit func(batch *B) error
	// OnFault, if set, is told of each fault in its turn. Otherwise the first ends the run.
	OnFault func(error)
}

// BatchBytes is where a batch is cut, so that a job whose boards are rich in words comes back in
// parts.
const BatchBytes = 2 << 20

const (
	jobEffort          = 128     // in 4x4 boards; jobs of 512 evict the trie from the cache, and cost 4%
	boardBytesInFlight = 4 << 20 // so that huge boards go one at a time
)

// Run runs the stages until the source ends. If it stops early, the boards before the cause have
// been written and handed over.
func Run[B any](ctx context.Context, stages Stages[B]) error {
	// The queue keeps the workers busy while the writer commits: with 2 jobs a worker, recording takes
	// 8% longer. Three times as many would gain 6% more, for 9 MiB.
	queued := 8 * stages.Workers
	p := &pipeline[B]{
		Stages: stages, boardBytes: semaphore.NewWeighted(boardBytesInFlight),
		unsolved: make(chan *job[B], queued), inOrder: make(chan *job[B], queued),
	}
	defer p.running.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	p.running.Go(func() { p.feed(ctx) })
	for range stages.Workers {
		p.running.Go(func() { p.work(ctx) })
	}
	c := committer[B]{pipeline: p}
	return c.run(ctx)
}

type pipeline[B any] struct {
	Stages[B]
	running    sync.WaitGroup
	unsolved   chan *job[B]
	inOrder    chan *job[B]
	boardBytes *semaphore.Weighted
	sourceErr  error // set before inOrder is closed

	spareBuffers, spareResults sync.Pool
}

// A buffer is what one read of the source fills. Its jobs refer to it, so no input is copied.
type buffer [jobEffort]importer.Input

type job[B any] struct {
	inputs  []importer.Input
	bytes   int64
	results chan *result[B]
	buffer  *buffer // set in a buffer's last job, which frees it
}

// A result is part of a job's answer.
type result[B any] struct {
	batch B
	bytes int
	fault error // of the board after the batch
	last  bool
}

func spare[T any](pool *sync.Pool) *T {
	if value, ok := pool.Get().(*T); ok {
		return value
	}
	return new(T)
}

func (p *pipeline[B]) feed(ctx context.Context) {
	defer close(p.unsolved)
	defer close(p.inOrder)
	for p.sourceErr == nil {
		read := spare[buffer](&p.spareBuffers)
		var n int
		n, p.sourceErr = p.Source.Read(ctx, read[:])
		for inputs := read[:n]; len(inputs) > 0; {
			j := newJob[B](inputs)
			if inputs = inputs[len(j.inputs):]; len(inputs) == 0 {
				j.buffer = read
			}
			if err := p.enqueue(ctx, j); err != nil {
				p.sourceErr = err
				return
			}
		}
	}
	if p.sourceErr == io.EOF {
		p.sourceErr = nil
	}
}

// newJob takes as many of the first inputs as are worth handing out together.
func newJob[B any](inputs []importer.Input) *job[B] {
	count, effort, bytes := 0, 0, 0
	for ; count < len(inputs); count++ {
		board := &inputs[count].Board
		text := board.String()
		effort += effortOf(board.Rows()*board.Cols(), text)
		if effort > jobEffort && count > 0 {
			break
		}
		bytes += len(text)
	}
	return &job[B]{
		inputs: inputs[:count], bytes: int64(min(bytes, boardBytesInFlight)),
		results: make(chan *result[B], 1),
	}
}

// effortOf guesses how many 4x4 boards take as long as this one.
func effortOf(cells int, text string) int {
	if cells > jobEffort || strings.IndexByte(text, solver.Wildcard[0]) >= 0 {
		return jobEffort
	}
	return max(1, cells*cells/256)
}

func (p *pipeline[B]) enqueue(ctx context.Context, j *job[B]) error {
	if err := p.boardBytes.Acquire(ctx, j.bytes); err != nil {
		return err
	}
	select {
	case p.inOrder <- j:
		p.unsolved <- j // the workers drain this even after ctx ends
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (p *pipeline[B]) work(ctx context.Context) {
	worker := p.NewWorker()
	defer worker.Close()
	for j := range p.unsolved {
		for inputs := j.inputs; len(inputs) > 0 && ctx.Err() == nil; {
			r := spare[result[B]](&p.spareResults)
			var used int
			used, r.bytes, r.fault = worker.Solve(ctx, inputs, &r.batch)
			clear(inputs[:used]) // so that a spare buffer keeps no board alive
			inputs = inputs[used:]
			r.last = len(inputs) == 0
			select {
			case j.results <- r:
			case <-ctx.Done():
			}
		}
		p.boardBytes.Release(j.bytes)
	}
}
