package generate

import (
	"context"
	cryptorand "crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
	"iter"
	"math/rand/v2"
	"time"

	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/generate/internal/layout"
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
// An error ends the sequence. It is an [*ImpossibleError] before any board, an [*UnmetError] on
// giving up, or else comes from the context, the solver or [Brief.Exclude].
func Boards(
	ctx context.Context, s *solver.Solver, brief Brief, opts Options,
) iter.Seq2[solver.Board, error] {
	return func(yield func(solver.Board, error) bool) {
		from, err := openSource(ctx, s, brief, opts)
		if err != nil {
			yield(solver.Board{}, err)
			return
		}
		defer from.close()
		distinct := newDuplicateFilter(from, brief.Exclude, opts.Timeout)
		for range max(opts.Count, 1) {
			board, err := distinct.next(ctx)
			if !yield(board, err) || err != nil {
				return
			}
		}
	}
}

// A source is an endless series of boards that meet the constraints, with repeats.
type source interface {
	// next returns errExpired if it has to wait past a deadline that is not zero.
	next(ctx context.Context, deadline time.Time) (solver.Board, error)
	// addClosest ends the series, and adds the best failed try, if there was one, to an error.
	addClosest(ctx context.Context, unmet *UnmetError) error
	// repeatChance returns at least the chance that two of the boards are the same.
	repeatChance() float64
	close()
}

var errExpired = errors.New("the time for this board has passed")

func openSource(ctx context.Context, s *solver.Solver, brief Brief, opts Options) (source, error) {
	if opts.Count < 0 || opts.Timeout < 0 {
		return nil, fmt.Errorf("the count and the timeout cannot be negative, but are %d and %v",
			opts.Count, opts.Timeout)
	}
	if err := brief.checkBounds(); err != nil {
		return nil, err
	}
	set, err := newTileSet(s, opts.Tiles)
	if err != nil {
		return nil, err
	}
	if !brief.needsSolving() {
		return &randomSource{newSeed(opts.Seed).stream(0), layout.New(set)}, nil
	}
	c, err := compile(ctx, s, set, brief)
	if err != nil {
		return nil, err
	}
	return startWorkerPool(ctx, c, newSeed(opts.Seed)), nil
}

// A randomSource gives plain rolls. It has no goroutines, because a roll takes less time than it
// would to pass it between them.
type randomSource struct {
	rng    *rand.Rand
	layout *layout.Layout
}

func (s *randomSource) next(ctx context.Context, _ time.Time) (solver.Board, error) {
	if ctx.Err() != nil {
		return solver.Board{}, context.Cause(ctx)
	}
	s.layout.Start(s.rng, layout.Words{})
	return s.layout.Board(), nil
}

func (*randomSource) addClosest(context.Context, *UnmetError) error { return nil }

func (s *randomSource) repeatChance() float64 { return s.layout.Set().RepeatChance() }

func (*randomSource) close() {}

// A seed is the source of any number of independent random streams. Each piece of work takes the
// stream of its own number, so it does not matter which goroutine does it, or when.
type seed string

func newSeed(text string) seed {
	if text == "" {
		return seed(cryptorand.Text())
	}
	return seed(text)
}

func (s seed) stream(number uint64) *rand.Rand {
	sum := sha256.Sum256(binary.BigEndian.AppendUint64([]byte(s), number))
	return rand.New(rand.NewPCG(binary.BigEndian.Uint64(sum[:8]), binary.BigEndian.Uint64(sum[8:])))
}

// maxDuplicates is how many duplicates it takes, with no new board among them, to show that
// distinct boards have run out.
const maxDuplicates = 50_000

// Remembering ten million boards takes 500 MiB. So if two boards have less than a negligible chance
// of being the same, only the first few are remembered. Ten million such boards then hold a repeat
// in fewer than one run of 20,000.
const (
	negligibleChance = 1e-18
	fewBoards        = 100_000
)

// A duplicateFilter passes the boards of a source that are new and not excluded.
type duplicateFilter struct {
	from    source
	exclude excluder
	timeout time.Duration
	// seen holds hashes, which are small whatever the boards' size. A collision only skips a board.
	seen map[uint64]struct{}
	// full is set once seen needs no more boards.
	full bool
	made int
}

type excluder func(context.Context, solver.Board) (bool, error)

func newDuplicateFilter(from source, exclude excluder, timeout time.Duration) *duplicateFilter {
	if exclude == nil {
		exclude = func(context.Context, solver.Board) (bool, error) { return false, nil }
	}
	return &duplicateFilter{
		from: from, exclude: exclude, timeout: timeout, seen: map[uint64]struct{}{},
	}
}

func (f *duplicateFilter) next(ctx context.Context) (solver.Board, error) {
	var deadline time.Time
	if f.timeout > 0 {
		deadline = time.Now().Add(f.timeout)
	}
	duplicates, excluded := 0, 0
	for duplicates < maxDuplicates {
		// A source that never waits never looks at the deadline. Its first board is always in time.
		if duplicates+excluded > 0 && f.timeout > 0 && time.Now().After(deadline) {
			return solver.Board{}, f.timedOut(ctx, duplicates, excluded)
		}
		board, err := f.from.next(ctx, deadline)
		if errors.Is(err, errExpired) {
			return solver.Board{}, f.timedOut(ctx, duplicates, excluded)
		}
		if err != nil {
			return solver.Board{}, err
		}
		isNew := f.remember(board)
		if !isNew {
			duplicates++
			continue
		}
		refused, err := f.exclude(ctx, board)
		if err != nil {
			return solver.Board{}, err
		}
		if refused {
			excluded++
			continue
		}
		f.made++
		return board, nil
	}
	return solver.Board{}, &UnmetError{Made: f.made, Repeats: duplicates, Excluded: excluded}
}

// remember adds a board to those seen, and reports whether it was new.
func (f *duplicateFilter) remember(board solver.Board) bool {
	hash := fnv.New64a()
	hash.Write([]byte(board.String()))
	if _, seen := f.seen[hash.Sum64()]; seen {
		return false
	}
	if !f.full {
		f.seen[hash.Sum64()] = struct{}{}
		f.full = len(f.seen) == fewBoards && f.from.repeatChance() < negligibleChance
	}
	return true
}

// timedOut blames the constraints only if no board met them.
func (f *duplicateFilter) timedOut(ctx context.Context, duplicates, excluded int) error {
	unmet := &UnmetError{Made: f.made, Timeout: f.timeout, Repeats: duplicates, Excluded: excluded}
	if duplicates+excluded > 0 {
		return unmet
	}
	if err := f.from.addClosest(ctx, unmet); err != nil {
		return err
	}
	return unmet
}
