package generate

import (
	"context"
	"math/rand/v2"
)

func climb(ctx context.Context, rng *rand.Rand, set *tileSet, judge objective) error {
	l := newLayout(set)
	for steps := 64; ; steps = min(2*steps, 4096) {
		l.empty()
		l.roll(rng)
		if _, err := anneal(ctx, rng, l, schedule{steps, 110 * percent, 24 * percent}.scaled(set.cells()), judge); err != nil {
			return err
		}
	}
}
