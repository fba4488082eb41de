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
// at the first peak. It stops early, with the layout that did it, on reaching a cost of 0.
func anneal(ctx context.Context, rng *rand.Rand, current *layout, plan schedule, judge objective) (solved bool, err error) {
	standing, err := judge(ctx, current.board(), unbounded)
	if err != nil {
		return false, err
	}
	trial := newLayout(current.set)
	for step := 0; step < plan.steps && standing.cost > 0; step++ {
		if ctx.Err() != nil {
			return false, context.Cause(ctx)
		}
		trial.copyFrom(current)
		if !nudge(rng, trial, standing.culprits) {
			continue
		}
		limit := standing.cost + tolerance(rng, plan.temperature(step))
		v, err := judge(ctx, trial.board(), limit)
		if err != nil {
			return false, err
		}
		if v.cost <= limit {
			current.copyFrom(trial)
			standing = v
		}
	}
	return standing.cost == 0, nil
}

// nudge swaps two tiles or changes one. It reports false if that left the board as it was.
func nudge(rng *rand.Rand, l *layout, culprits []int) bool {
	cell := rng.IntN(len(l.tiles))
	if len(culprits) > 0 && rng.IntN(2) == 0 {
		cell = culprits[rng.IntN(len(culprits))]
	}
	if rng.IntN(2) == 0 {
		t := l.set.draw(rng)
		return t != l.tiles[cell] && l.put(cell, t)
	}
	other := rng.IntN(len(l.tiles))
	l.swap(cell, other)
	return l.tiles[cell] != l.tiles[other]
}
