package generate

import (
	"context"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/boggledb/boggledb/solver"
)

// rounds are the annealing runs of one attempt, for a board of one cell. Most briefs give way to
// the first, which is short and nearly greedy; one near the best possible needs the last.
var rounds = [...]schedule{
	{steps: 32, hot: 24 * percent, cold: 8 * percent},
	{steps: 128, hot: 80 * percent, cold: 16 * percent},
	{steps: 512, hot: 110 * percent, cold: 24 * percent},
	{steps: 4096, hot: 110 * percent, cold: 24 * percent},
}

// A workshop makes numbered attempts at an order on several goroutines, and hands over their
// boards in the order of the numbers. An attempt depends on its number alone and ends after so
// many steps, never after so much time, so the boards do not depend on the machine. Attempts that
// fail are passed over, which lets every goroutine help even when one board is wanted.
type workshop struct {
	order    *order
	outcomes chan chan outcome // one for each attempt begun, in order
	cancel   context.CancelFunc
	running  sync.WaitGroup

	mu          sync.Mutex
	closest     solver.Board // of the boards that missed
	closestCost cost
}

type outcome struct {
	board  solver.Board
	solved bool
	err    error
}

// lead is how many attempts each goroutine may be ahead by, so that a slow one stalls no other.
const lead = 16

func openWorkshop(ctx context.Context, o *order, seed seed) *workshop {
	ctx, cancel := context.WithCancel(ctx)
	w := &workshop{order: o, outcomes: make(chan chan outcome, lead*o.solver.Jobs()), cancel: cancel, closestCost: unbounded}
	type task struct {
		number uint64
		done   chan outcome
	}
	tasks := make(chan task)
	w.running.Go(func() {
		defer close(tasks)
		for number := uint64(0); ctx.Err() == nil; number++ {
			done := make(chan outcome, 1)
			select {
			case w.outcomes <- done:
				tasks <- task{number, done}
			case <-ctx.Done():
			}
		}
	})
	for range o.solver.Jobs() {
		w.running.Go(func() {
			for t := range tasks {
				t.done <- w.attempt(ctx, seed.stream(t.number))
			}
		})
	}
	return w
}

func (w *workshop) close() {
	w.cancel()
	w.running.Wait()
}

func (w *workshop) attempt(ctx context.Context, rng *rand.Rand) outcome {
	if ctx.Err() != nil {
		return outcome{err: context.Cause(ctx)}
	}
	l := newLayout(w.order.set)
	for _, round := range rounds {
		w.order.sow(rng, l)
		lowest, err := anneal(ctx, rng, l, round.scaled(w.order.set.cells()), w.order.judge)
		if lowest == 0 {
			return outcome{board: l.board(), solved: true}
		}
		if w.noteMiss(l, lowest); err != nil {
			return outcome{err: err}
		}
	}
	return outcome{}
}

func (w *workshop) noteMiss(l *layout, missedBy cost) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if missedBy < w.closestCost {
		w.closest, w.closestCost = l.board(), missedBy
	}
}

// next returns the board of the next attempt that succeeds.
func (w *workshop) next(ctx context.Context, deadline time.Time) (solver.Board, error) {
	if !deadline.IsZero() {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadlineCause(ctx, deadline, errExpired)
		defer cancel()
	}
	for {
		done, err := receive(ctx, w.outcomes)
		if err != nil {
			return solver.Board{}, err
		}
		result, err := receive(ctx, done)
		if err != nil {
			return solver.Board{}, err
		}
		if result.solved || result.err != nil {
			return result.board, result.err
		}
	}
}

func receive[T outcome | chan outcome](ctx context.Context, from <-chan T) (value T, err error) {
	select {
	case value = <-from:
	case <-ctx.Done():
		err = context.Cause(ctx)
	}
	return value, err
}

// explain stops the work and adds the best try to an error.
func (w *workshop) explain(ctx context.Context, unmet *UnmetError) (err error) {
	w.close()
	if w.closestCost != unbounded {
		unmet.Closest = w.closest
		unmet.Misses, err = w.order.misses(ctx, w.closest)
	}
	return err
}
