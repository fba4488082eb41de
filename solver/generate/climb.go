package generate

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
)

// The course of a climb, with steps and temperatures for a board of one cell.
const (
	firstRunSteps = 64
	hot           = 70 * percent
	warm          = 60 * percent
	cold          = 28 * percent

	reheats     = 4 // after each run from a random board
	reheatShare = 8 // a reheat is this many times shorter than that run
	keptPeaks   = 4
)

// A climber is one goroutine's search for the best board. A run from a random board finds a good
// region, but seldom the very top of it; short reheats of the best so far do that.
type climber struct {
	rng   *rand.Rand
	set   *tileSet
	judge objective
	peaks []peak // best first, with no two of one cost
}

type peak struct {
	layout *layout
	cost   cost
}

// climb runs until the context or the objective gives an error. It does not know how long it has,
// so the runs start short and double, up to a length past which two runs beat one twice as long.
func (c *climber) climb(ctx context.Context) error {
	longest := 512 * min(c.set.cells(), 1<<12)
	for steps := firstRunSteps; ; steps = min(2*steps, longest) {
		fresh := newLayout(c.set)
		fresh.roll(c.rng)
		if err := c.run(ctx, fresh, schedule{steps, hot, cold}); err != nil {
			return err
		}
		for range reheats {
			known := c.peaks[c.rng.IntN(len(c.peaks))].layout.clone()
			if err := c.run(ctx, known, schedule{steps / reheatShare, warm, cold}); err != nil {
				return err
			}
		}
	}
}

func (c *climber) run(ctx context.Context, l *layout, plan schedule) error {
	lowest, err := anneal(ctx, c.rng, l, plan.scaled(c.set.cells()), c.judge)
	place, known := slices.BinarySearchFunc(c.peaks, lowest, func(p peak, wanted cost) int { return cmp.Compare(p.cost, wanted) })
	if !known {
		c.peaks = slices.Insert(c.peaks, place, peak{l, lowest})
		c.peaks = c.peaks[:min(len(c.peaks), keptPeaks)]
	}
	return err
}
