// Package bestpath finds a path for each of a board's words at once. A grid, its cells' values and
// the words that a search has found on it go in. Each word's best path comes out: of those that are
// worth the most, the first in reading order. With no values, that is simply the first.
//
// It is a second pass, so that the searches for words stay as fast as they are without it. A small
// board takes the level-by-level search in levels.go, and a large one the depth-first search in
// depthfirst.go. Both leave the words that have too many paths to package wordpath.
package bestpath

import (
	"context"

	"github.com/boggledb/boggledb/solver/internal/grid"
	"github.com/boggledb/boggledb/solver/internal/wordpath"
	"github.com/boggledb/boggledb/solver/internal/worth"
)

// MaxLevelCells is the size of the largest board that the level search takes.
const MaxLevelCells = maxVertices

// A Task is one board's words.
type Task struct {
	Grid   *grid.Grid
	Values []worth.Cell // by place; nil if all paths are worth the same
	Words  []string     // distinct, sorted and not packed; each must have a path
	Paths  bool         // false if only the points are wanted
	Levels bool         // whether to try the level search, which takes up to MaxLevelCells cells
	Jobs   int          // how many goroutines share a depth-first search
	// Starts may give a word a place before which none of its paths starts.
	Starts map[string]int
}

// A Best is a word's best path.
type Best struct {
	Points float64 // what its tiles are worth
	Places []int   // may be nil unless the task asks for paths
}

// unsettled is the Points of a word whose best path is not known yet.
const unsettled = -1

// A Search holds the memory that serves from one board to the next.
type Search struct {
	levels   levelSearch
	oneByOne wordpath.Search
	best     []Best
}

// Run returns the best path of each word. The next call overwrites them.
func (s *Search) Run(ctx context.Context, task Task) ([]Best, error) {
	s.best = s.best[:0]
	for range task.Words {
		s.best = append(s.best, Best{Points: unsettled})
	}
	if task.Levels && s.levels.graph.build(task.Grid, task.Values) {
		s.levels.run(task, s.best)
	} else if err := searchDepthFirst(ctx, task, s.best); err != nil {
		return nil, err
	}
	return s.best, s.settle(ctx, task)
}

// settle looks for the words that are left, one at a time.
func (s *Search) settle(ctx context.Context, task Task) error {
	ready := false
	for i, word := range task.Words {
		best := &s.best[i]
		if best.Points != unsettled {
			continue
		}
		if !ready {
			s.oneByOne.Reset(task.Grid)
			s.oneByOne.SetValues(task.Values)
			ready = true
		}
		if _, err := s.oneByOne.Best(ctx, task.Grid.Digraphs.Pack(word)); err != nil {
			return err
		}
		*best = Best{Places: append([]int(nil), s.oneByOne.Path()...)}
		if task.Values != nil {
			best.Points = worth.Of(task.Values, best.Places)
		}
	}
	return nil
}
