package generate

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/boggledb/boggledb/internal/prose"
	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/generate/internal/anneal"
)

// What the faults that are not a ratio cost on a board of one cell. Like the temperatures, they
// are divided by the number of cells. Seeds depend on these figures and on the order of the checks.
const (
	missingFragmentCost = 96 * anneal.Percent
	missingLetterCost   = 160 * anneal.Percent // for each that the longest word is short by
	avoidedPathCost     = 240 * anneal.Percent
	deadCellCost        = 160 * anneal.Percent
)

func (c *constraints) costOf(faults int, each anneal.Cost) anneal.Cost {
	return anneal.Cost(faults) * max(1, each/anneal.Cost(c.set.Cells()))
}

// outside is the cost of a number that is not within its bounds.
func outside(n, least int, most *int) anneal.Cost {
	if exceeds(n, most) {
		return anneal.Shortfall(*most, n)
	}
	return anneal.Shortfall(n, least)
}

// A check adds the cost of one kind of fault to an evaluation.
type check func(*constraints, context.Context, solver.Board, *anneal.Evaluation) error

// The quickest checks come first, since most trials are over the limit before the slow ones.
var checks = [...]check{
	(*constraints).evaluateRequired,
	(*constraints).evaluateAvoided,
	(*constraints).evaluateCommon,
	(*constraints).evaluateTotals,
	(*constraints).evaluateCells,
}

// evaluate is the objective of [Boards]: a cost of 0 means that the board meets the brief.
func (c *constraints) evaluate(
	ctx context.Context, board solver.Board, limit anneal.Cost,
) (anneal.Evaluation, error) {
	var e anneal.Evaluation
	for _, check := range checks {
		err := check(c, ctx, board, &e)
		if err != nil || e.Cost > limit {
			return e, err
		}
	}
	return e, nil
}

func (c *constraints) evaluateRequired(
	ctx context.Context, board solver.Board, e *anneal.Evaluation,
) error {
	if c.required == nil {
		return nil
	}
	whole, err := c.required.Score(ctx, board)
	if err != nil || whole.Count == len(c.Require) {
		return err
	}
	parts, err := c.fragments.Score(ctx, board)
	e.Cost += c.costOf(c.fragments.Trie().Len()-parts.Count, missingFragmentCost)
	return err
}

// evaluateAvoided counts paths, not words, so that breaking one of a word's paths is progress.
func (c *constraints) evaluateAvoided(
	ctx context.Context, board solver.Board, e *anneal.Evaluation,
) error {
	if c.avoided == nil {
		return nil
	}
	found, err := c.avoided.Solve(ctx, board)
	if err != nil || found.Count == 0 {
		return err
	}
	finder, err := solver.NewFinder(board, c.tracingRules())
	if err != nil {
		return err
	}
	maxPaths := c.set.Cells() // a word can have very many
	for _, word := range found.Words {
		paths := 0
		for path, err := range finder.Paths(ctx, word) {
			if err != nil {
				return err
			}
			for _, cell := range path {
				e.FaultyCells = append(e.FaultyCells, cell.Row*board.Cols()+cell.Col)
			}
			paths++
			if paths == maxPaths {
				break
			}
		}
		e.Cost += c.costOf(paths, avoidedPathCost)
	}
	return nil
}

func (c *constraints) evaluateCommon(
	ctx context.Context, board solver.Board, e *anneal.Evaluation,
) error {
	if !c.boundsCommon() {
		return nil
	}
	count, err := c.countCommon(ctx, board)
	e.Cost += outside(count, c.MinCommon, c.MaxCommon)
	return err
}

func (c *constraints) evaluateTotals(
	ctx context.Context, board solver.Board, e *anneal.Evaluation,
) error {
	if !c.boundsTotals() {
		return nil
	}
	s := c.byLength
	if c.boundsScore() {
		s = c.solver
	}
	found, err := s.Score(ctx, board)
	e.Cost += outside(found.Count, c.MinWords, c.MaxWords)
	e.Cost += outside(found.Score, c.MinScore, c.MaxScore)
	e.Cost += c.costOf(max(0, c.MinLongest-c.length(found.Longest)), missingLetterCost)
	return err
}

func (c *constraints) evaluateCells(
	ctx context.Context, board solver.Board, e *anneal.Evaluation,
) error {
	if !c.CoverCommon && !c.NoDeadCells {
		return nil
	}
	// A cell that a common word uses is not dead either.
	dead, err := c.deadCells(ctx, board, c.CoverCommon)
	e.Cost += c.costOf(len(dead), deadCellCost)
	e.FaultyCells = append(e.FaultyCells, dead...)
	return err
}

// deadCells returns the cells, holes apart, that are on no path of any word, or of any common word.
//
// Tracing every word would cost many times what solving does. So for each cell that is not yet
// known to be used, it traces only the words that have its tile, until one passes through it.
func (c *constraints) deadCells(
	ctx context.Context, board solver.Board, onlyCommon bool,
) (_ []int, err error) {
	var found solver.Result
	if onlyCommon {
		found.Words, err = c.commonWords(ctx, board)
	} else {
		found, err = c.byLength.Solve(ctx, board)
	}
	if err != nil {
		return nil, err
	}
	finder, err := solver.NewFinder(board, c.tracingRules())
	if err != nil {
		return nil, err
	}
	tiles := slices.AppendSeq(make([]string, 0, board.Rows()*board.Cols()), board.Tiles())
	used := make([]bool, len(tiles))
	traced := make([]bool, len(found.Words))
	exhausted := map[string]bool{} // the tiles whose words have all been traced
	var dead []int
	for cell, tile := range tiles {
		if tile == solver.Hole {
			continue
		}
		for i := 0; i < len(found.Words) && !used[cell] && !exhausted[tile]; i++ {
			word := found.Words[i]
			mayUseTile := tile == solver.Wildcard || strings.Contains(word, tile)
			if traced[i] || !mayUseTile {
				continue
			}
			traced[i] = true
			for path, err := range finder.Paths(ctx, word) {
				if err != nil {
					return nil, err
				}
				for _, step := range path {
					used[step.Row*board.Cols()+step.Col] = true
				}
			}
		}
		if !used[cell] {
			dead = append(dead, cell)
			exhausted[tile] = true
		}
	}
	return dead, nil
}

// misses puts the faults that evaluate finds into words.
func (c *constraints) misses(ctx context.Context, board solver.Board) ([]Miss, error) {
	found, err := c.solver.Solve(ctx, board)
	if err != nil {
		return nil, err
	}
	var m missList
	m.addRange(found.Count, "word", setMinWords, c.MinWords, setMaxWords, c.MaxWords)
	m.addRange(found.Score, "point", setMinScore, c.MinScore, setMaxScore, c.MaxScore)
	if length := c.length(found.Longest); length < c.MinLongest {
		m.add(setMinLongest,
			"a word of "+prose.Count(c.MinLongest, "letter"),
			"a longest word of "+prose.Count(length, "letter"))
	}
	missing := slices.DeleteFunc(slices.Clone(c.Require), func(word string) bool {
		return slices.Contains(found.Words, word)
	})
	if len(missing) > 0 {
		m.add(setRequire, "every required word", fmt.Sprintf("%d of the %d, without %s",
			len(c.Require)-len(missing), len(c.Require), listOf(missing)))
	}
	if c.boundsCommon() {
		common, err := c.countCommon(ctx, board)
		if err != nil {
			return nil, err
		}
		m.addRange(common, "common word",
			setMinCommon, c.MinCommon, setMaxCommon, c.MaxCommon)
	}
	if c.avoided != nil {
		avoided, err := c.avoided.Solve(ctx, board)
		if err != nil {
			return nil, err
		}
		if avoided.Count > 0 {
			m.add(setAvoid, "no avoided word", listOf(avoided.Words))
		}
	}
	for _, cover := range []struct {
		asked      bool
		setting    string
		onlyCommon bool
		wanted     string
	}{
		{c.NoDeadCells, setNoDeadCells, false, "every cell in a word"},
		{c.CoverCommon, setCoverCommon, true, "every cell in a common word"},
	} {
		if !cover.asked {
			continue
		}
		dead, err := c.deadCells(ctx, board, cover.onlyCommon)
		if err != nil {
			return nil, err
		}
		if len(dead) > 0 {
			m.add(cover.setting, cover.wanted, prose.Count(len(dead), "dead cell"))
		}
	}
	return m, nil
}

type missList []Miss

func (m *missList) add(setting string, wanted, got string) {
	*m = append(*m, Miss{Got: got, Wanted: wanted, Setting: setting})
}

// addRange adds a miss if a count of something is outside its bounds.
func (m *missList) addRange(
	n int, noun string, lower string, least int, upper string, most *int,
) {
	switch {
	case n < least:
		m.add(lower, "at least "+prose.Count(least, noun), prose.Count(n, noun))
	case exceeds(n, most):
		m.add(upper, "at most "+prose.Count(*most, noun), prose.Count(n, noun))
	}
}
