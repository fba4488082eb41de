package prove

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/boggledb/boggledb/solver/generate"
	"github.com/boggledb/boggledb/solver/prove/internal/bound"
	"github.com/boggledb/boggledb/solver/prove/internal/classes"
)

const (
	defaultMemory = 2 << 30
	// maxBoards is the most boards that may reach the threshold.
	maxBoards = 100_000
	// leastRoom is the fewest bytes for a class with which a search is allowed to start.
	leastRoom = 1 << 20
	// usefulRoom is the fewest for which a further worker is started. With less, classes are split
	// so finely that the worker gains little.
	usefulRoom = 16 << 20
	// bytesPerClass is what the list of classes to search takes, with the collector's slack.
	bytesPerClass = 16
	// bytesPerBoard is what a board that is found takes, with the copies that are made to collect and
	// save it, and the collector's slack.
	bytesPerBoard = 640
	// resultBacklog is how many finished classes may wait for the journal.
	resultBacklog = 256
)

// A classResult is a class that a worker has finished.
type classResult struct {
	index   int
	boards  []generate.Found
	seconds float64
}

// startWorkers sets count workers on the classes, each with room bytes for a class. The channel is
// closed when all have stopped, and then wait says why.
func (r *run) startWorkers(
	ctx context.Context, indexes []int, count int, room int64,
) (_ <-chan classResult, wait func() error) {
	results := make(chan classResult, resultBacklog)
	var taken atomic.Int64
	workers, ctx := errgroup.WithContext(ctx)
	for range count {
		workers.Go(func() error {
			// Classes are timed by the thread's clock.
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			searcher, err := bound.NewSearcher(r.shape, r.words, r.proof.Threshold, room)
			if err != nil {
				return err
			}
			defer searcher.Close()
			for next := taken.Add(1); next <= int64(len(indexes)); next = taken.Add(1) {
				result, err := r.searchClass(ctx, searcher, indexes[next-1])
				if err != nil {
					return err
				}
				results <- result
			}
			return nil
		})
	}
	wait = sync.OnceValue(workers.Wait)
	go func() {
		_ = wait() // The caller asks for the error.
		close(results)
	}()
	return results, wait
}

// shareMemory returns how many of the wanted workers there is memory for, and each one's room for a
// class.
func (r *run) shareMemory(wanted int) (workers int, room int64, err error) {
	// There is no telling how many boards will be found, so room is kept for as many as may be.
	inUse := r.options.MemoryInUse + int64(r.proof.Classes)*bytesPerClass + maxBoards*bytesPerBoard
	allowed := cmp.Or(r.options.Memory, defaultMemory) - inUse
	// An eighth is left for the journal and the runtime.
	usable := allowed - allowed/8
	overhead := bound.Overhead(r.shape, r.words)
	if usable < overhead+leastRoom {
		// What is in use differs a little from run to run, so the figure is one that gives useful room.
		needed := inUse + (overhead+usefulRoom)*8/7
		return 0, 0, fmt.Errorf("%w: the search needs about %d MiB", ErrTooLittleMemory, needed>>20)
	}
	count := max(min(int64(wanted), usable/(overhead+usefulRoom)), 1)
	return int(count), usable/count - overhead, nil
}

// searchClass has the solver score each candidate that the bound lets through.
func (r *run) searchClass(
	ctx context.Context, searcher *bound.Searcher, index int,
) (classResult, error) {
	if ctx.Err() != nil {
		return classResult{}, context.Cause(ctx)
	}
	began := threadClock()
	result := classResult{index: index}
	err := searcher.Search(ctx, r.cut.Class(index), func(letters []classes.Letter) error {
		board, err := r.boardOf(letters)
		if err != nil {
			return err
		}
		found, err := r.score(ctx, board)
		if err != nil || r.question.Value(found.Result) < r.proof.Threshold {
			return err
		}
		found.Board = firstImage(board)
		result.boards = append(result.boards, found)
		return r.limit.count(found)
	})
	result.seconds = (threadClock() - began).Seconds()
	return result, err
}

// A boardLimit counts the boards that all workers find, so that even one class cannot fill memory.
type boardLimit struct {
	question  Question
	threshold int

	mu     sync.Mutex
	boards int
	best   generate.Found
}

func (l *boardLimit) count(found generate.Found) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.boards++
	if l.boards == 1 || l.question.Value(found.Result) > l.question.Value(l.best.Result) {
		l.best = found
	}
	if l.boards > maxBoards {
		return fmt.Errorf("%w reach %d: the limit is %d", ErrTooManyBoards, l.threshold, maxBoards)
	}
	return nil
}
