package generate

import (
	"context"
	"errors"
	"fmt"
	"math"

	"golang.org/x/sync/errgroup"

	"github.com/boggledb/boggledb/solver"
)

// A Search says what [Optimize] looks for.
type Search struct {
	Tiles Tiles
	Goal  Goal
	// Seed is any text; with "", every call starts from other boards. It fixes the course of the
	// search, but how far that gets depends on the time and the machine.
	Seed string
	// Target ends the search once a board has that much of the goal; 0 is none.
	Target int
	// Top is how many boards to return at most; 0 means one.
	Top int
	// OnBest, if set, is told of each board that beats all before it. Calls never overlap, and the
	// search waits for them.
	OnBest func(Found)
}

// Found is a board with its result, which does not list the words.
type Found struct {
	Board  solver.Board
	Result solver.Result
}

var errTargetReached = errors.New("the target is reached")

// Optimize searches from random boards for those with the most of a goal, and returns the best
// first, no two of them rotations or mirror images of each other. With dice, each is a legal roll.
//
// It runs until the target is reached or the context ends, which is the usual way to stop and not
// an error. The list is empty only if that came before one board was solved.
func Optimize(ctx context.Context, s *solver.Solver, search Search) ([]Found, error) {
	switch {
	case search.Goal != Score && search.Goal != Words:
		return nil, fmt.Errorf("%v is not a goal: use Score or Words", search.Goal)
	case search.Target < 0 || search.Top < 0:
		return nil, fmt.Errorf("--target and --top cannot be negative, but are %d and %d", search.Target, search.Top)
	}
	set, err := newTileSet(s, search.Tiles)
	if err != nil {
		return nil, err
	}
	best := &podium{goal: search.Goal, places: max(search.Top, 1), onBest: search.OnBest}
	judge := func(ctx context.Context, board solver.Board, _ cost) (verdict, error) {
		result, err := s.Score(ctx, board)
		if err != nil {
			return verdict{}, err
		}
		best.offer(board, result)
		if search.Target > 0 && search.Goal.of(result) >= search.Target {
			return verdict{}, errTargetReached
		}
		return verdict{cost: shortfall(search.Goal.of(result), math.MaxInt)}, nil
	}
	seed := newSeed(search.Seed)
	climbers, climbing := errgroup.WithContext(ctx)
	for job := range s.Jobs() {
		c := climber{rng: seed.stream(uint64(job)), set: set, judge: judge}
		climbers.Go(func() error { return c.climb(climbing) })
	}
	if err := climbers.Wait(); !errors.Is(err, errTargetReached) && ctx.Err() == nil {
		return best.best, err
	}
	return best.best, nil
}
