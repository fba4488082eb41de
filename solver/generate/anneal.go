package generate

import (
	"context"
	"math/rand/v2"

	"github.com/boggledb/boggledb/solver"
)

// A verdict is what an objective thinks of a board.
type verdict struct {
	cost cost
	// culprits are cells known to be at fault. On a large board, blind moves would seldom hit them.
	culprits []int
}

// An objective judges a board. Once it knows that the cost is above limit it may stop, and return
// any cost above limit.
type objective func(ctx context.Context, board solver.Board, limit cost) (verdict, error)

// A schedule cools evenly from hot to cold.
type schedule struct {
	steps     int
	hot, cold cost
}

// scaled turns a schedule for one cell into one for a board. The more cells there are, the less of
// the score hangs on each, so the temperature falls as the number of steps rises.
func (s schedule) scaled(cells int) schedule {
	return schedule{steps: min(s.steps, 1<<30/cells) * cells, hot: s.hot / cost(cells), cold: s.cold / cost(cells)}
}

func (s schedule) temperature(step int) cost {
	return s.hot - (s.hot-s.cold)*cost(step)/cost(s.steps)
}

// anneal improves a layout by small random changes, taking some for the worse so as not to stick
// at the first peak, and stops early at a cost of 0. Even with an error, it leaves the layout as
// the best that it saw and returns its cost, which is unbounded if it saw none.
func anneal(ctx context.Context, rng *rand.Rand, best *layout, plan schedule, judge objective) (lowest cost, err error) {
	standing, err := judge(ctx, best.board(), unbounded)
	if err != nil {
		return unbounded, err
	}
	if lowest = standing.cost; lowest == 0 {
		return 0, nil
	}
	current, trial, memory := best.clone(), best.clone(), newMoveMemory(plan.steps)
	for step := 0; step < plan.steps && lowest > 0; step++ {
		if ctx.Err() != nil {
			return lowest, context.Cause(ctx)
		}
		m := randomMove(rng, current, standing.culprits)
		if m.from == m.to {
			continue
		}
		tolerated, last := tolerance(rng, plan.temperature(step)), memory.about(m)
		if last.rulesOut(tolerated) {
			continue
		}
		if trial.copyFrom(current); !m.apply(trial) {
			continue
		}
		v, err := judge(ctx, trial.board(), standing.cost+tolerated)
		if err != nil {
			return lowest, err
		}
		if last.loss = v.cost - standing.cost; last.loss <= tolerated {
			current, trial, standing = trial, current, v
		}
		if standing.cost < lowest {
			best.copyFrom(current)
			lowest = standing.cost
		}
	}
	return lowest, nil
}
