package generate

import (
	"context"

	"github.com/boggledb/boggledb/solver"
)

// What the faults that are not a ratio cost on a board of one cell. Like the temperatures, they
// are shared out over the cells.
const (
	missingFragmentCost = 96 * percent
	missingLetterCost   = 160 * percent // for each that the longest word is short by
	avoidedPathCost     = 240 * percent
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
	v.cost += o.weigh(o.fragments.Trie().Len()-parts.Count, missingFragmentCost)
	return err
}

// judgeAvoided counts paths, not words, so that breaking one of a word's several paths is progress.
func (o *order) judgeAvoided(ctx context.Context, board solver.Board, v *verdict) error {
	if o.avoided == nil {
		return nil
	}
	found, err := o.avoided.Solve(ctx, board)
	if err != nil || found.Count == 0 {
		return err
	}
	finder, err := solver.NewFinder(board, o.avoided.Rules())
	if err != nil {
		return err
	}
	for _, word := range found.Words {
		paths := 0
		for path, err := range finder.Paths(ctx, word) {
			if err != nil {
				return err
			}
			for _, cell := range path {
				v.culprits = append(v.culprits, cell.Row*board.Cols()+cell.Col)
			}
			if paths++; paths == o.set.cells() { // there can be very many
				break
			}
		}
		v.cost += o.weigh(paths, avoidedPathCost)
	}
	return nil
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
	if !o.boundsTotals() {
		return nil
	}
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
