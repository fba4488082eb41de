package generate

import (
	"context"
	"fmt"
	"slices"

	"github.com/boggledb/boggledb/solver"
)

// misses puts the faults that judge finds into words.
func (o *order) misses(ctx context.Context, board solver.Board) ([]Miss, error) {
	found, err := o.solver.Solve(ctx, board)
	if err != nil {
		return nil, err
	}
	var misses []Miss
	miss := func(flag string, bound int, got string) {
		misses = append(misses, Miss{fmt.Sprint(flag, " ", bound), got})
	}
	if words := countOf(found.Count, "word", "words"); found.Count < o.MinWords {
		miss("--min-words", o.MinWords, words)
	} else if exceeds(found.Count, o.MaxWords) {
		miss("--max-words", *o.MaxWords, words)
	}
	if points := countOf(found.Score, "point", "points"); found.Score < o.MinScore {
		miss("--min-score", o.MinScore, points)
	} else if exceeds(found.Score, o.MaxScore) {
		miss("--max-score", *o.MaxScore, points)
	}
	if length := solver.Length(found.Longest); length < o.MinLongest {
		miss("--min-longest", o.MinLongest, "a longest word of "+countOf(length, "letter", "letters"))
	}
	missing := slices.DeleteFunc(slices.Clone(o.Require), func(word string) bool { return slices.Contains(found.Words, word) })
	if len(missing) > 0 {
		got := fmt.Sprintf("%d of the %d, without %s", len(o.Require)-len(missing), len(o.Require), listOf(missing))
		misses = append(misses, Miss{"--require", got})
	}
	if o.common != nil {
		common, err := o.common.Score(ctx, board)
		if err != nil {
			return nil, err
		}
		if common.Count < o.MinCommon {
			miss("--min-common", o.MinCommon, countOf(common.Count, "common word", "common words"))
		}
	}
	if o.avoided != nil {
		avoided, err := o.avoided.Solve(ctx, board)
		if err != nil {
			return nil, err
		}
		if avoided.Count > 0 {
			misses = append(misses, Miss{"--avoid", listOf(avoided.Words)})
		}
	}
	if o.NoDeadCells {
		dead, err := deadCells(ctx, o.solver, board)
		if err != nil {
			return nil, err
		}
		if len(dead) > 0 {
			misses = append(misses, Miss{"--no-dead-cells", countOf(len(dead), "dead cell", "dead cells")})
		}
	}
	return misses, nil
}
