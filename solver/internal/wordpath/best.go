package wordpath

// This file finds a word's best path by branch and bound. It tries the paths in reading order, and
// drops a partial one that cannot beat the best so far, so the first of equals wins.
//
// Where cells may be reused, the bound in bound.go does not hold. There the rest of a path does not
// depend on its start, so a partial path is dropped if an earlier one came to the same place and
// position with the same word factor and as high a sum.

import (
	"context"
	"slices"

	"github.com/boggledb/boggledb/solver/internal/worth"
)

// An arrival is all that the future of a path depends on where cells may be reused.
type arrival struct {
	place, position int32
	tiles           int32 // Only paths of one length keep their order when both go on alike.
	factor          float64
}

// maxArrivals bounds the memory for arrivals. Forgetting them costs only time.
const maxArrivals = 1 << 20

// SetValues gives the cells' values, by place, for [Search.Best]. They hold until the next Reset.
func (s *Search) SetValues(values []worth.Cell) {
	s.values = values
	if values != nil {
		s.bound.reset(s.grid, values)
	}
}

// Best reports whether the word has a path. If so, [Search.Path] gives the first of those that are
// worth the most, or any that is worth [worth.Limit] or more. With no values, all are equal.
func (s *Search) Best(ctx context.Context, word string) (bool, error) {
	if s.values == nil {
		return s.Exists(ctx, word)
	}
	if !s.HasLetters(word) {
		return false, nil
	}
	s.begin(ctx, word)
	s.bound.begin(word, &s.counts)
	s.best, s.bestPoints = s.best[:0], -1
	s.arrivals = nil
	for place := 0; place < len(s.grid.TileAt) && s.err == nil; place++ {
		if s.mayMatch(place, 0) && s.walks(place, 0) {
			s.improve(place, worth.Start(), s.bound.around(place))
		}
	}
	s.path = append(s.path[:0], s.best...)
	return s.bestPoints >= 0, s.err
}

// improve tries the paths that go on to place. The extras are those that were in reach before it.
func (s *Search) improve(place int, total worth.Total, extras []extra) {
	if s.stopped() || s.bestPoints >= worth.Limit {
		return
	}
	total = total.Add(s.values[place])
	positions, isWhole := s.enter(place)
	if isWhole && total.Points() > s.bestPoints {
		s.best, s.bestPoints = append(s.best[:0], s.path...), total.Points()
	}
	if s.grid.Reuse {
		isBeaten := func(position int) bool { return !s.arrivesBest(place, position, total) }
		positions = slices.DeleteFunc(positions, isBeaten)
		s.positions[len(s.path)] = positions
	}
	if len(positions) > 0 {
		s.branch(place, positions, total, extras)
	}
	s.path = s.path[:len(s.path)-1]
	s.used[place] = false
}

// branch goes on from place to its neighbours, for as long as that may give a better path.
func (s *Search) branch(place int, positions []int, total worth.Total, extras []extra) {
	most := float64(worth.Limit)
	if !s.grid.Reuse {
		// The first position has the most letters left, so its bound holds for the others.
		s.steps += len(extras) / 8
		extras = s.bound.inReach(extras, place, positions[0], s.used)
		most = s.bound.mostPoints(total, positions[0], extras)
	}
	for _, move := range s.grid.Moves {
		if next := place + move; most > s.bestPoints && s.mayEnter(next, positions) {
			s.improve(next, total, extras)
		}
	}
}

// arrivesBest reports whether a path has a higher sum than any earlier one with the same arrival,
// and if so notes it.
func (s *Search) arrivesBest(place, position int, total worth.Total) bool {
	key := arrival{int32(place), int32(position), int32(len(s.path)), total.Factor}
	if sum, seen := s.arrivals[key]; seen && sum >= total.Sum {
		return false
	}
	if s.arrivals == nil || len(s.arrivals) == maxArrivals {
		s.arrivals = map[arrival]float64{}
	}
	s.arrivals[key] = total.Sum
	return true
}
