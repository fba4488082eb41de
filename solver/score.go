package solver

// This file solves a board when paths matter: if the rules have letter values, or the caller asks
// for paths. Other boards never come here, and so pay nothing for it.

import (
	"context"
	"errors"
	"math"

	"github.com/boggledb/boggledb/solver/internal/bestpath"
	"github.com/boggledb/boggledb/solver/internal/cellset"
	"github.com/boggledb/boggledb/solver/internal/grid"
	"github.com/boggledb/boggledb/solver/internal/worth"
)

// ErrPointsOverflow is returned for a word or a board that is worth 2^53 points or more, which is
// past what JSON holds exactly.
var ErrPointsOverflow = errors.New(
	"the points would overflow: a score must be under 2^53, so use fewer or smaller bonuses")

// WordPoints returns what Words[i] is worth, given the rules that the board was solved under.
func (r *Result) WordPoints(i int, rules Rules) int {
	if r.Points != nil {
		return r.Points[i]
	}
	return rules.Worth(r.Words[i])
}

// startsFromCells is the size from which it pays to tell the search for paths where each word was
// found. On a smaller board, the search for words takes most letters' cells in one batch.
const startsFromCells = 32 * 32

// A pathWorkspace is the memory that scoring by path needs.
type pathWorkspace struct {
	grid   grid.Grid
	values []worth.Cell // by place; nil under rules with no letter values
	sets   cellset.Scorer
	search bestpath.Search
	words  []string // for a caller who wants only the score
}

// solveByPath is [Solver.solve] where paths matter.
func (s *Solver) solveByPath(
	ctx context.Context, w *workspace, board Board, buffer []string, paths *PathBuffer,
) (result Result, err error) {
	if w.paths == nil {
		w.paths = &pathWorkspace{words: []string{}}
	}
	p := w.paths
	p.grid.Lay(board.plain(), s.rules.paths())
	p.values, err = s.rules.cellValues(p.values, board, &p.grid)
	if err != nil {
		return Result{}, err
	}
	var tilePoints float64
	solved := false
	if paths == nil {
		result, tilePoints, solved = s.inOnePass(w, board, buffer)
	}
	if !solved {
		result, tilePoints, err = s.inTwoPasses(ctx, w, board, buffer, paths)
		if err != nil {
			return Result{}, err
		}
	}
	result.Score, err = exactPoints(float64(result.Score) + tilePoints)
	if err != nil {
		return Result{}, err
	}
	if p.values != nil {
		for i := range result.Points {
			result.Points[i] += s.lengthPoints[s.rules.Digraphs.Length(result.Words[i])]
		}
	}
	return result, nil
}

// inOnePass is inTwoPasses for a small board whose paths are not wanted. It reports false if the
// frontier search declines the board.
func (s *Solver) inOnePass(w *workspace, board Board, buffer []string) (Result, float64, bool) {
	t, p := s.trie.inner(), w.paths
	wordNodes, found, ok := w.frontier.RunWithCells(s.kernel, t, board.plain(), s.rules.paths())
	if !ok {
		return Result{}, 0, false
	}
	result := resultOf(w.tally.Result(wordNodes, &s.scoring, buffer))
	tilePoints := p.sets.Score(t, found, &p.grid, p.values, s.rules.MinLength)
	if buffer != nil {
		result.Points = p.sets.Points(result.Count)
	}
	return result, tilePoints, true
}

// inTwoPasses finds the words, and then their best paths. It returns what all their tiles are
// worth, and a result whose Score is only for their lengths and whose Points are only for their
// tiles.
func (s *Solver) inTwoPasses(
	ctx context.Context, w *workspace, board Board, buffer []string, paths *PathBuffer,
) (result Result, tilePoints float64, err error) {
	if s.timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = s.withTimeout(ctx)
		defer cancel()
	}
	p, withWords := w.paths, buffer != nil
	if !withWords {
		buffer = p.words
	}
	result, err = s.findWords(ctx, w, board, buffer)
	if err != nil {
		return Result{}, 0, err
	}
	task := bestpath.Task{
		Grid: &p.grid, Values: p.values, Words: result.Words, Paths: paths != nil, Jobs: s.jobs,
	}
	if w.usedDFS && board.Rows()*board.Cols() >= startsFromCells {
		task.Starts = w.dfs.Starts()
	}
	best, err := p.search.Run(ctx, task)
	if err != nil {
		return Result{}, 0, err
	}
	for i := range best {
		tilePoints += best[i].Points
	}
	if !withWords {
		p.words, result.Words, result.Points = result.Words, nil, nil
	} else if p.values != nil {
		result.Points = make([]int, len(best))
		for i := range best {
			result.Points[i] = int(best[i].Points)
		}
	}
	if paths != nil {
		result.Paths = paths.add(&p.grid, best)
	}
	return result, tilePoints, nil
}

func exactPoints(points float64) (int, error) {
	if points >= min(worth.Limit, math.MaxInt) {
		return 0, ErrPointsOverflow
	}
	return int(points), nil
}

// cellValues returns what each place of a board's grid gives to a path, in the memory of buffer, or
// nil under rules with no letter values.
func (r *Rules) cellValues(buffer []worth.Cell, board Board, g *grid.Grid) ([]worth.Cell, error) {
	if !r.HasLetterValues() {
		return nil, nil
	}
	values, index := grid.Zeroed(buffer, len(g.TileAt)), 0
	for tile := range board.Tiles() {
		bonus := board.bonus(index)
		value, err := r.TileValue(tile, bonus)
		if err != nil {
			return nil, err
		}
		values[g.Place(index/board.Cols(), index%board.Cols())] = worth.Cell{
			Value:  int32(value * max(1, bonus.LetterFactor)),
			Factor: int32(max(1, bonus.WordFactor)),
		}
		index++
	}
	return values, nil
}
