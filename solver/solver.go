package solver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/boggledb/boggledb/solver/internal/dfs"
	"github.com/boggledb/boggledb/solver/internal/frontier"
	"github.com/boggledb/boggledb/solver/internal/grid"
	"github.com/boggledb/boggledb/solver/internal/tally"
)

// ErrTimeout is returned for a board that takes longer than [WithTimeout] allows.
var ErrTimeout = errors.New("the search timed out")

var errNoBoard = errors.New("the board is empty: make one with ParseBoard or NewBoard")

// A Result is what a board holds. A word counts once, however many paths spell it.
type Result struct {
	Score int `json:"score"`
	// Longest is the first in code-point order among equals, and empty if there is no word.
	Longest string `json:"longest_word"`
	// Count is the number of words.
	Count int `json:"word_count"`
	// Words are in code-point order, and nil from [Solver.Score].
	Words []string `json:"words,omitzero"`
	// Points has the worth of each of Words under rules with letter values or digraphs, and is
	// otherwise nil. [Result.WordPoints] serves under all rules.
	Points []int `json:"points,omitzero"`
	// Paths has the best path of each of Words if they come from [Solver.SolvePaths].
	Paths []Path `json:"paths,omitzero"`
}

// A Solver solves boards with one word list under one set of rules. It is safe to share between
// goroutines.
type Solver struct {
	trie    *Trie
	rules   Rules
	scoring tally.Scoring
	kernel  *frontier.Kernel
	jobs    int
	timeout time.Duration

	lengthPoints [MaxWordLength + 1]int
}

// An Option adjusts a [Solver].
type Option func(*Solver)

// WithJobs sets how many goroutines share one large board, and how many boards of a stream are
// solved at once. The default, and what 0 means, is one a core.
func WithJobs(jobs int) Option {
	return func(s *Solver) {
		if jobs > 0 {
			s.jobs = jobs
		}
	}
}

// WithTimeout sets how long one board may take. The default, and what 0 means, is no limit. Unlike
// a context with a deadline for each board, it costs ordinary boards nothing.
func WithTimeout(timeout time.Duration) Option {
	return func(s *Solver) { s.timeout = timeout }
}

// New returns a solver. It is cheap: the work is in the trie, which solvers can share.
//
// The rules take on the trie's digraphs, as [Solver.Rules] shows. It is an error if they have others.
func New(trie *Trie, rules Rules, options ...Option) (*Solver, error) {
	if trie == nil {
		return nil, errors.New("the trie is nil: make one with NewTrie")
	}
	digraphs := Digraphs(trie.inner().Alphabet().Digraphs)
	if rules.Digraphs != "" && rules.Digraphs != digraphs {
		return nil, fmt.Errorf("the rules have the digraphs %s, but the word list has %s",
			rules.Digraphs, cmp.Or(digraphs, "none"))
	}
	rules.Digraphs = digraphs
	if err := rules.Validate(); err != nil {
		return nil, err
	}
	s := &Solver{
		trie:   trie,
		rules:  rules.clone(),
		kernel: chosenKernel(),
		jobs:   runtime.GOMAXPROCS(0),
	}
	for length := rules.MinLength; length <= MaxWordLength; length++ {
		s.lengthPoints[length] = rules.Points.For(length)
		s.scoring.Allow(length, s.lengthPoints[length])
	}
	for _, option := range options {
		option(s)
	}
	return s, nil
}

// Trie returns the solver's word list.
func (s *Solver) Trie() *Trie { return s.trie }

// Rules returns the solver's rules.
func (s *Solver) Rules() Rules { return s.rules.clone() }

// Jobs returns what [WithJobs] set.
func (s *Solver) Jobs() int { return s.jobs }

// Score returns a board's result without its words. Once warm it allocates nothing, except on a
// board of 1,024 cells or more, which it shares among goroutines, or of more than 64 under rules
// with letter values. Under those it may fail with a [*NoValueError] or [ErrPointsOverflow].
func (s *Solver) Score(ctx context.Context, board Board) (Result, error) {
	return s.solve(ctx, board, nil, nil)
}

// Solve returns a board's result with its words.
func (s *Solver) Solve(ctx context.Context, board Board) (Result, error) {
	return s.SolveInto(ctx, board, nil)
}

// SolveInto is [Solver.Solve] that overwrites buffer with the words if they fit its capacity, to
// spare an allocation.
func (s *Solver) SolveInto(ctx context.Context, board Board, buffer []string) (Result, error) {
	if buffer == nil {
		buffer = []string{}
	}
	return s.solve(ctx, board, buffer, nil)
}

// A workspace is the memory that solving one board needs. A trie keeps a pool of them.
type workspace struct {
	frontier frontier.Search
	dfs      *dfs.Search // made for the first board that needs it
	usedDFS  bool        // whether the last board did
	tally    *tally.Tally
	paths    *pathWorkspace // made for the first board that needs it
}

func (s *Solver) borrowWorkspace() *workspace {
	if w, ok := s.trie.inner().Workspaces().Get().(*workspace); ok {
		return w
	}
	return &workspace{tally: tally.New(s.trie.inner())}
}

func (s *Solver) returnWorkspace(w *workspace) { s.trie.inner().Workspaces().Put(w) }

// solve lists the words only if it is given a buffer, and their paths only if it is given one for
// those too.
func (s *Solver) solve(
	ctx context.Context, board Board, buffer []string, paths *PathBuffer,
) (Result, error) {
	if board.text == "" {
		return Result{}, errNoBoard
	}
	w := s.borrowWorkspace()
	defer s.returnWorkspace(w)

	if paths != nil || s.rules.HasLetterValues() {
		return s.solveByPath(ctx, w, board, buffer, paths)
	}
	return s.findWords(ctx, w, board, buffer)
}

// findWords returns a result whose score has only the points for the words' lengths.
func (s *Solver) findWords(
	ctx context.Context, w *workspace, board Board, buffer []string,
) (Result, error) {
	wordNodes, err := s.search(ctx, w, board.plain())
	if err != nil {
		return Result{}, err
	}
	return resultOf(w.tally.Result(wordNodes, &s.scoring, buffer)), nil
}

func resultOf(r tally.Result) Result {
	return Result{Score: r.Score, Longest: r.Longest, Count: r.Count, Words: r.Words, Points: r.Points}
}

func (s *Solver) withTimeout(ctx context.Context) (context.Context, context.CancelFunc) {
	cause := fmt.Errorf("%w after %v", ErrTimeout, s.timeout)
	return context.WithTimeoutCause(ctx, s.timeout, cause)
}

// plain returns the board as the searches take it.
func (b Board) plain() grid.Board {
	return grid.Board{Text: b.text, Rows: b.Rows(), Cols: b.Cols()}
}

// search returns the trie nodes of the words on a board, with repeats. The frontier search is tried
// first. It gives up within milliseconds, so it needs no context.
func (s *Solver) search(ctx context.Context, w *workspace, board grid.Board) ([]uint32, error) {
	wordNodes, ok := w.frontier.Run(s.kernel, s.trie.inner(), board, s.rules.paths())
	w.usedDFS = !ok
	if ok {
		return wordNodes, nil
	}
	return s.searchDepthFirst(ctx, w, board)
}

func (s *Solver) searchDepthFirst(
	ctx context.Context, w *workspace, board grid.Board,
) ([]uint32, error) {
	if s.timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = s.withTimeout(ctx)
		defer cancel()
	}
	if w.dfs == nil {
		w.dfs = dfs.New(s.trie.inner())
	}
	options := dfs.Options{Jobs: s.jobs, UseAVX2: s.kernel.ImpliesAVX2}
	return w.dfs.Run(ctx, board, s.rules.paths(), options)
}
