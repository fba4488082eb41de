package generate

import (
	"context"
	"slices"
	"strings"

	"github.com/boggledb/boggledb/solver"
)

// deadCells returns the cells, holes apart, that are on no path of any word that counts.
//
// Tracing every word would cost many times what solving does. So for each cell not yet known to be
// alive it traces only the words that have its tile, and only until one passes through it.
func deadCells(ctx context.Context, s *solver.Solver, board solver.Board) ([]int, error) {
	found, err := s.Solve(ctx, board)
	if err != nil {
		return nil, err
	}
	finder, err := solver.NewFinder(board, s.Rules())
	if err != nil {
		return nil, err
	}
	tiles := slices.AppendSeq(make([]string, 0, board.Rows()*board.Cols()), board.Tiles())
	alive, traced := make([]bool, len(tiles)), make([]bool, len(found.Words))
	var dead []int
	searched := map[string]bool{} // the tiles whose words have all been traced
	for cell, name := range tiles {
		if name == solver.Hole {
			continue
		}
		for i := 0; i < len(found.Words) && !alive[cell] && !searched[name]; i++ {
			if traced[i] || name != solver.Wildcard && !strings.Contains(found.Words[i], name) {
				continue
			}
			traced[i] = true
			for path, err := range finder.Paths(ctx, found.Words[i]) {
				if err != nil {
					return nil, err
				}
				for _, step := range path {
					alive[step.Row*board.Cols()+step.Col] = true
				}
			}
		}
		if !alive[cell] {
			dead, searched[name] = append(dead, cell), true
		}
	}
	return dead, nil
}
