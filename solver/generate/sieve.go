package generate

import (
	"context"
	"errors"
	"hash/fnv"
	"time"

	"github.com/boggledb/boggledb/solver"
)

// maxRepeats is how many repeats it takes, with no new board among them, to show that distinct
// boards have run out.
const maxRepeats = 50_000

// A sieve passes the boards of a source that are new and not excluded.
type sieve struct {
	from    source
	exclude func(context.Context, solver.Board) (bool, error)
	timeout time.Duration
	// seen holds hashes, which are small whatever the boards' size. A collision only skips a board.
	seen map[uint64]struct{}
	made int
}

func (s *sieve) next(ctx context.Context) (solver.Board, error) {
	var deadline time.Time
	if s.timeout > 0 {
		deadline = time.Now().Add(s.timeout)
	}
	repeats, excluded := 0, 0
	for repeats < maxRepeats {
		if repeats+excluded > 0 && s.timeout > 0 && time.Now().After(deadline) {
			return solver.Board{}, s.timedOut(ctx, repeats, excluded)
		}
		board, err := s.from.next(ctx, deadline)
		if errors.Is(err, errExpired) {
			return solver.Board{}, s.timedOut(ctx, repeats, excluded)
		}
		if err != nil {
			return solver.Board{}, err
		}
		if !s.firstSight(board) {
			repeats++
			continue
		}
		if s.exclude != nil {
			refused, err := s.exclude(ctx, board)
			if err != nil {
				return solver.Board{}, err
			}
			if refused {
				excluded++
				continue
			}
		}
		s.made++
		return board, nil
	}
	return solver.Board{}, &UnmetError{Made: s.made, Repeats: repeats, Excluded: excluded}
}

func (s *sieve) firstSight(board solver.Board) bool {
	hash := fnv.New64a()
	hash.Write([]byte(board.String()))
	before := len(s.seen)
	s.seen[hash.Sum64()] = struct{}{}
	return len(s.seen) > before
}

func (s *sieve) timedOut(ctx context.Context, repeats, excluded int) error {
	unmet := &UnmetError{Made: s.made, Timeout: s.timeout, Repeats: repeats, Excluded: excluded}
	if repeats+excluded == 0 {
		if err := s.from.explain(ctx, unmet); err != nil {
			return err
		}
	}
	return unmet
}
