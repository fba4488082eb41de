package generate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/generate/internal/anneal"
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
	// Require holds words of the dictionary that must be on the board.
	Require []string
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
// an error. The list is empty only if that came before it solved a board with the required words.
// A request that no board could meet is refused with an [*ImpossibleError].
func Optimize(ctx context.Context, s *solver.Solver, search Search) ([]Found, error) {
	switch {
	case search.Goal != Score && search.Goal != Words:
		return nil, fmt.Errorf("%v is not a goal: use Score or Words", search.Goal)
	case search.Target < 0 || search.Top < 0:
		return nil, fmt.Errorf("the target and the top cannot be negative, but are %d and %d",
			search.Target, search.Top)
	}
	set, err := newTileSet(s, search.Tiles)
	if err != nil {
		return nil, err
	}
	c, err := compile(ctx, s, set, Brief{Require: search.Require})
	if err != nil {
		return nil, err
	}
	o := optimizer{constraints: c, search: search, best: &topK{
		goal:            search.Goal,
		k:               max(search.Top, 1),
		onBest:          search.OnBest,
		keepOrientation: search.Tiles.hasTemplate(),
	}}
	err = o.run(ctx)
	if errors.Is(err, errTargetReached) || ctx.Err() != nil {
		err = nil
	}
	return o.best.found(), err
}

// An optimizer is one call of [Optimize].
type optimizer struct {
	*constraints
	search Search
	best   *topK
}

// run searches on each of the solver's goroutines, each with a random stream of its own.
func (o optimizer) run(ctx context.Context) error {
	if o.set.OpenCells() == 0 {
		_, err := o.objective(ctx, o.set.Spec().Template, anneal.Unbounded)
		return err
	}
	seed := newSeed(o.search.Seed)
	searches, ctx := errgroup.WithContext(ctx)
	for job := range o.solver.Jobs() {
		rng := seed.stream(uint64(job))
		searches.Go(func() error {
			return anneal.WithRestarts(ctx, rng, o.set, o.start, o.objective)
		})
	}
	return searches.Wait()
}

// objective ranks every board that lacks a required word below every board that has them all. A
// mere penalty would not do: a word such as JAZZ costs a board more than any fixed amount.
func (o optimizer) objective(
	ctx context.Context, board solver.Board, _ anneal.Cost,
) (anneal.Evaluation, error) {
	var e anneal.Evaluation
	err := o.evaluateRequired(ctx, board, &e)
	if err != nil || e.Cost > 0 {
		e.Cost += anneal.Shortfall(0, math.MaxInt)
		return e, err
	}
	result, err := o.solver.Score(ctx, board)
	if err != nil {
		return e, err
	}
	o.best.offer(board, result)
	value := o.search.Goal.of(result)
	if o.search.Target > 0 && value >= o.search.Target {
		return e, errTargetReached
	}
	e.Cost = anneal.Shortfall(value, math.MaxInt)
	return e, nil
}

// A Goal is what [Optimize] wants the most of.
type Goal int

// The goals.
const (
	Score Goal = iota
	Words
)

// String returns "score" or "words".
func (g Goal) String() string {
	switch g {
	case Score:
		return "score"
	case Words:
		return "words"
	}
	return fmt.Sprintf("Goal(%d)", int(g))
}

// MarshalText returns "score" or "words".
func (g Goal) MarshalText() ([]byte, error) { return []byte(g.String()), nil }

// UnmarshalText reads "score" or "words", in either case.
func (g *Goal) UnmarshalText(text []byte) error {
	for _, goal := range []Goal{Score, Words} {
		if strings.EqualFold(string(text), goal.String()) {
			*g = goal
			return nil
		}
	}
	return fmt.Errorf("no goal named %q: use score or words", text)
}

func (g Goal) of(result solver.Result) int {
	if g == Words {
		return result.Count
	}
	return result.Score
}

// A topK keeps the k best boards that any goroutine has seen, distinct up to symmetry.
type topK struct {
	goal   Goal
	k      int
	onBest func(Found)
	// keepOrientation is set for a template, which a board's other images need not fit.
	keepOrientation bool
	// threshold is the least that earns a place. Nearly every board falls short, and takes no lock.
	threshold atomic.Int64

	mu      sync.Mutex
	entries []topEntry // best first
}

type topEntry struct {
	Found
	key string // the same for all the images of a board
}

func (t *topK) offer(board solver.Board, result solver.Result) {
	value := t.goal.of(result)
	if int64(value) < t.threshold.Load() {
		return
	}
	image := canonicalImage(board)
	if !t.keepOrientation {
		board = image
	}
	entry := topEntry{Found{board, result}, image.String()}

	t.mu.Lock()
	defer t.mu.Unlock()
	place, known := slices.BinarySearchFunc(t.entries, entry, t.compare)
	if known {
		return
	}
	beatsAll := len(t.entries) == 0 || value > t.goal.of(t.entries[0].Result)
	t.entries = slices.Insert(t.entries, place, entry)
	if len(t.entries) >= t.k {
		t.entries = t.entries[:t.k]
		t.threshold.Store(int64(t.goal.of(t.entries[t.k-1].Result)) + 1)
	}
	if beatsAll && t.onBest != nil {
		t.onBest(entry.Found)
	}
}

func (t *topK) compare(a, b topEntry) int {
	return cmp.Or(
		cmp.Compare(t.goal.of(b.Result), t.goal.of(a.Result)),
		strings.Compare(a.key, b.key))
}

// found returns the boards, best first. It is for when the search has ended.
func (t *topK) found() []Found {
	var found []Found
	for _, entry := range t.entries {
		found = append(found, entry.Found)
	}
	return found
}

// canonicalImage returns the one image that stands for all a board's symmetries of the same shape.
func canonicalImage(board solver.Board) solver.Board {
	images := board.Symmetries()
	sameShape := func(image solver.Board) bool { return image.Rows() == board.Rows() }
	return images[slices.IndexFunc(images, sameShape)]
}
