package generate

import (
	"context"
	"fmt"
	"slices"

	"github.com/boggledb/boggledb/solver"
)

// What the faults that are not a ratio cost on a board of one cell. Like the temperatures, they
// are shared out over the cells.
var (
	missingFragmentCost = 32 * percent
	missingWordCost     = 32 * percent
	missingLetterCost   = 160 * percent // for each that the longest word is short by
	avoidedWordCost     = 240 * percent
	deadCellCost        = 160 * percent
)

func (o *order) weigh(faults int, each cost) cost {
	return cost(faults) * max(1, each/cost(o.set.cells()))
}

// judge is the order's objective: a cost of 0 means that the board meets the brief. The quickest
// checks come first, since most trials are over the limit before the slow ones.
func (o *order) judge(ctx context.Context, board solver.Board, limit cost) (v verdict, err error) {
	for _, check := range [...]func(*order, context.Context, solver.Board, *verdict) error{
		(*order).judgeRequired, (*order).judgeAvoided, (*order).judgeCommon, (*order).judgeTotals, (*order).judgeCells,
	} {
		if err := check(o, ctx, board, &v); err != nil || v.cost > limit {
			return v, err
		}
	}
	return v, nil
}

func (o *order) judgeRequired(ctx context.Context, board solver.Board, v *verdict) error {
	if o.required == nil {
		return nil
	}
	whole, err := o.required.Score(ctx, board)
	if err != nil || whole.Count == len(o.Require) {
		return err
	}
	parts, err := o.fragments.Score(ctx, board)
	v.cost += o.weigh(len(o.Require)-whole.Count, missingWordCost)
	v.cost += o.weigh(o.fragments.Trie().Len()-parts.Count, missingFragmentCost)
	return err
}

func (o *order) judgeAvoided(ctx context.Context, board solver.Board, v *verdict) error {
	if o.avoided == nil {
		return nil
	}
	found, err := o.avoided.Score(ctx, board)
	if err != nil || found.Count == 0 {
		return err
	}
	v.cost += o.weigh(found.Count, avoidedWordCost)
	path, err := solver.Find(ctx, board, o.avoided.Rules(), found.Longest)
	for _, cell := range path {
		v.culprits = append(v.culprits, cell.Row*board.Cols()+cell.Col)
	}
	return err
}

func (o *order) judgeCommon(ctx context.Context, board solver.Board, v *verdict) error {
	if o.common == nil {
		return nil
	}
	found, err := o.common.Score(ctx, board)
	v.cost += shortfall(found.Count, o.MinCommon)
	return err
}

func (o *order) judgeTotals(ctx context.Context, board solver.Board, v *verdict) error {
	found, err := o.solver.Score(ctx, board)
	v.cost += shortfall(found.Count, o.MinWords) + excess(found.Count, o.MaxWords)
	v.cost += shortfall(found.Score, o.MinScore) + excess(found.Score, o.MaxScore)
	v.cost += o.weigh(max(0, o.MinLongest-solver.Length(found.Longest)), missingLetterCost)
	return err
}

func (o *order) judgeCells(ctx context.Context, board solver.Board, v *verdict) error {
	if !o.NoDeadCells {
		return nil
	}
	dead, err := deadCells(ctx, o.solver, board)
	v.cost += o.weigh(len(dead), deadCellCost)
	v.culprits = append(v.culprits, dead...)
	return err
}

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
