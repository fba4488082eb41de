package solver

// This file solves one board: it chooses among the searches of the internal packages, and runs them.

import (
	"context"
	"fmt"
	"math"

	"github.com/boggledb/boggledb/solver/internal/bestpath"
	"github.com/boggledb/boggledb/solver/internal/cellset"
	"github.com/boggledb/boggledb/solver/internal/dfs"
	"github.com/boggledb/boggledb/solver/internal/frontier"
	"github.com/boggledb/boggledb/solver/internal/grid"
	"github.com/boggledb/boggledb/solver/internal/tally"
	"github.com/boggledb/boggledb/solver/internal/worth"
)

// A want is what a caller asks for beside the score.
type want struct {
	words, paths bool
	wordRoom     []string    // memory for the words, if there is any to use again
	pathRoom     *pathBuffer // memory for the paths, if they are wanted
}

// A plan names the searches for one board. All give the same result, so it decides only the time.
type plan struct {
	frontier   bool // try package frontier for the words, before package dfs
	bestPaths  bool // find each word's best path, with package bestpath
	cellSets   bool // but first try to do without, with package cellset
	levels     bool // find the paths level by level, and not depth first
	fromStarts bool // tell the search for paths where each word was found
	jobs       int  // how many goroutines share the board
}

// choose makes every choice of method that can be made before a search starts. The rest depends on
// what a board turns out to hold. The frontier and level searches decline one that has too many
// paths, or too many tiles of several letters, and the depth-first searches take over. Those in
// turn leave a word that has too many paths to package wordpath.
func (s *Solver) choose(board Board, want want) plan {
	cells, hasValues := board.Rows()*board.Cols(), s.rules.HasLetterValues()
	// From this size, a board takes far longer than it does to start goroutines or to list where
	// the words start. On a smaller one, the search for words takes most letters' cells in one batch.
	isLarge := cells >= 32*32
	p := plan{
		// It is several times as fast as depth-first search, but its sets of cells have a fixed size.
		frontier: cells <= frontier.MaxCells,
		// Points for length need no paths, so most boards pay nothing for them.
		bestPaths: want.paths || hasValues,
		// Where no cell is used twice, a path is worth what its set of cells is. The frontier search
		// has those sets at hand, which halves the time, but they do not give the paths' order.
		cellSets: hasValues && !want.paths && !s.rules.Reuse && cells <= frontier.MaxCellsInSet,
		// Words then share the work for a common prefix, with no trie to build for each board.
		levels:     cells <= bestpath.MaxLevelCells,
		fromStarts: isLarge,
		jobs:       1,
	}
	if isLarge {
		p.jobs = s.jobs
	}
	return p
}

// A workspace is the memory that solving one board needs. A trie keeps a pool of them.
type workspace struct {
	frontier frontier.Search
	dfs      *dfs.Search // made for the first board that needs it
	tally    *tally.Tally
	paths    *pathWorkspace // made for the first board that needs it
}

// A pathWorkspace is the memory that finding best paths needs.
type pathWorkspace struct {
	grid   grid.Grid
	values []worth.Cell // by place; nil under rules with no letter values
	sets   cellset.Scorer
	search bestpath.Search
	words  []string // for a caller who wants only the score
}

func (s *Solver) borrowWorkspace() *workspace {
	if w, ok := s.trie.inner().Workspaces().Get().(*workspace); ok {
		return w
	}
	return &workspace{tally: tally.New(s.trie.inner())}
}

func (s *Solver) returnWorkspace(w *workspace) { s.trie.inner().Workspaces().Put(w) }

func (s *Solver) solve(ctx context.Context, board Board, want want) (Result, error) {
	if board.text == "" {
		return Result{}, errNoBoard
	}
	w := s.borrowWorkspace()
	defer s.returnWorkspace(w)

	plan := s.choose(board, want)
	if plan.bestPaths {
		return s.solveByPath(ctx, w, board, want, plan)
	}
	wordNodes, err := s.findWords(ctx, w, board, plan)
	if err != nil {
		return Result{}, err
	}
	return s.addUp(w, wordNodes, want), nil
}

// findWords returns the trie nodes of the words on a board, with repeats.
func (s *Solver) findWords(
	ctx context.Context, w *workspace, board Board, plan plan,
) ([]uint32, error) {
	if plan.frontier { // It gives up within milliseconds, so it needs no context.
		wordNodes, ok := w.frontier.Run(s.kernel, s.trie.inner(), board.plain(), s.rules.paths())
		if ok {
			return wordNodes, nil
		}
	}
	if s.timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = s.withTimeout(ctx)
		defer cancel()
	}
	if w.dfs == nil {
		w.dfs = dfs.New(s.trie.inner())
	}
	options := dfs.Options{Jobs: plan.jobs, UseAVX2: s.kernel.ImpliesAVX2}
	return w.dfs.Run(ctx, board.plain(), s.rules.paths(), options)
}

func (s *Solver) withTimeout(ctx context.Context) (context.Context, context.CancelFunc) {
	cause := fmt.Errorf("%w after %v", ErrTimeout, s.timeout)
	return context.WithTimeoutCause(ctx, s.timeout, cause)
}

// addUp returns a result that has only the points for the words' lengths.
func (s *Solver) addUp(w *workspace, wordNodes []uint32, want want) Result {
	if want.words && want.wordRoom == nil {
		want.wordRoom = []string{} // A tally lists the words if it is given any slice for them.
	}
	r := w.tally.Result(wordNodes, &s.scoring, want.wordRoom)
	return Result{Score: r.Score, Longest: r.Longest, Count: r.Count, Words: r.Words, Points: r.Points}
}

// solveByPath is [Solver.solve] where paths matter.
func (s *Solver) solveByPath(
	ctx context.Context, w *workspace, board Board, want want, plan plan,
) (result Result, err error) {
	if w.paths == nil {
		w.paths = new(pathWorkspace)
	}
	p := w.paths
	p.grid.Lay(board.plain(), s.rules.paths())
	p.values, err = s.rules.cellValues(p.values, board, &p.grid)
	if err != nil {
		return Result{}, err
	}
	var tilePoints float64
	solved := false
	if plan.cellSets {
		result, tilePoints, solved = s.inOnePass(w, board, want)
	}
	if !solved {
		result, tilePoints, err = s.inTwoPasses(ctx, w, board, want, plan)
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

// inOnePass is inTwoPasses by sets of cells. It reports false if the frontier search declines the
// board.
func (s *Solver) inOnePass(w *workspace, board Board, want want) (Result, float64, bool) {
	t, p := s.trie.inner(), w.paths
	wordNodes, found, ok := w.frontier.RunWithCells(s.kernel, t, board.plain(), s.rules.paths())
	if !ok {
		return Result{}, 0, false
	}
	result := s.addUp(w, wordNodes, want)
	tilePoints := p.sets.Score(t, found, &p.grid, p.values, s.rules.MinLength)
	if want.words {
		result.Points = p.sets.Points(result.Count)
	}
	return result, tilePoints, true
}

// inTwoPasses finds the words, and then their best paths. It returns what all their tiles are
// worth, and a result whose Score is only for their lengths. Under rules with letter values, its
// Points are only for their tiles.
func (s *Solver) inTwoPasses(
	ctx context.Context, w *workspace, board Board, want want, plan plan,
) (result Result, tilePoints float64, err error) {
	if s.timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = s.withTimeout(ctx)
		defer cancel()
	}
	wordNodes, err := s.findWords(ctx, w, board, plan)
	if err != nil {
		return Result{}, 0, err
	}
	p, listed := w.paths, want
	if !want.words {
		listed.words, listed.wordRoom = true, p.words
	}
	result = s.addUp(w, wordNodes, listed)
	task := bestpath.Task{
		Grid: &p.grid, Values: p.values, Words: result.Words,
		Paths: want.paths, Levels: plan.levels, Jobs: plan.jobs,
	}
	if plan.fromStarts {
		task.Starts = w.dfs.Starts()
	}
	best, err := p.search.Run(ctx, task)
	if err != nil {
		return Result{}, 0, err
	}
	for i := range best {
		tilePoints += best[i].Points
	}
	if !want.words {
		p.words, result.Words, result.Points = result.Words, nil, nil
	} else if p.values != nil {
		result.Points = make([]int, len(best))
		for i := range best {
			result.Points[i] = int(best[i].Points)
		}
	}
	if want.paths {
		result.Paths = want.pathRoom.add(&p.grid, best)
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
