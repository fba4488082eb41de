package generate

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"time"

	"github.com/boggledb/boggledb/solver"
)

// Options say how many boards [Boards] makes, and of what.
type Options struct {
	Tiles Tiles
	// Seed is any text, such as a date. With "", every call gives other boards.
	Seed string
	// Count is how many boards to make; 0 means one.
	Count int
	// Timeout is how long to look for each board; 0 means as long as the context lasts.
	Timeout time.Duration
}

// Boards yields distinct boards that meet a brief, with their tiles as the rules play them.
//
// The same seed, words, rules, brief and tiles give the same boards on any machine and with any
// number of jobs, and a larger count only extends the list.
//
// An error ends the sequence. It is [ErrImpossible] before any board, an [*UnmetError] on giving
// up, or else comes from the context, the solver or [Brief.Exclude].
func Boards(ctx context.Context, s *solver.Solver, brief Brief, opts Options) iter.Seq2[solver.Board, error] {
	return func(yield func(solver.Board, error) bool) {
		from, err := openSource(ctx, s, brief, opts)
		if err != nil {
			yield(solver.Board{}, err)
			return
		}
		defer from.close()
		sieve := sieve{from: from, exclude: brief.Exclude, timeout: opts.Timeout, seen: map[uint64]struct{}{}}
		for range max(opts.Count, 1) {
			if board, err := sieve.next(ctx); !yield(board, err) || err != nil {
				return
			}
		}
	}
}

// A source is an endless series of boards that meet the constraints, with repeats.
type source interface {
	// next returns errExpired if it has to wait past a deadline that is not zero.
	next(ctx context.Context, deadline time.Time) (solver.Board, error)
	// explain adds what the source knows of why no board came.
	explain(ctx context.Context, unmet *UnmetError) error
	close()
}

var errExpired = errors.New("the time for this board has passed")

func openSource(ctx context.Context, s *solver.Solver, brief Brief, opts Options) (source, error) {
	if opts.Count < 0 || opts.Timeout < 0 {
		return nil, fmt.Errorf("--count and --timeout cannot be negative, but are %d and %v", opts.Count, opts.Timeout)
	}
	if err := brief.checkBounds(); err != nil {
		return nil, err
	}
	set, err := newTileSet(s, opts.Tiles)
	if err != nil {
		return nil, err
	}
	if !brief.needsSolving() {
		return &shaker{newSeed(opts.Seed).stream(0), newLayout(set)}, nil
	}
	o, err := newOrder(ctx, s, set, brief)
	if err != nil {
		return nil, err
	}
	return openWorkshop(ctx, o, newSeed(opts.Seed)), nil
}

// A shaker is the source of fair rolls. A roll takes less time than it would to pass it between
// goroutines.
type shaker struct {
	rng    *rand.Rand
	layout *layout
}

func (s *shaker) next(ctx context.Context, _ time.Time) (solver.Board, error) {
	if ctx.Err() != nil {
		return solver.Board{}, context.Cause(ctx)
	}
	s.layout.empty()
	s.layout.roll(s.rng)
	return s.layout.board(), nil
}

func (*shaker) explain(context.Context, *UnmetError) error { return nil }

func (*shaker) close() {}
