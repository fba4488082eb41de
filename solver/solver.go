package solver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"time"

	"github.com/boggledb/boggledb/solver/internal/frontier"
	"github.com/boggledb/boggledb/solver/internal/tally"
)

// ErrTimeout is returned for a board that takes longer than [WithTimeout] allows.
var ErrTimeout = errors.New("the search timed out")

// ErrPointsOverflow is returned for a word or a board that is worth 2^53 points or more, which is
// past what JSON holds exactly.
var ErrPointsOverflow = errors.New(
	"the points would overflow: a score must be under 2^53, so use fewer or smaller bonuses")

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

// WordPoints returns what Words[i] is worth, given the rules that the board was solved under.
func (r *Result) WordPoints(i int, rules Rules) int {
	if r.Points != nil {
		return r.Points[i]
	}
	return rules.Worth(r.Words[i])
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
	return s.solve(ctx, board, want{})
}

// Solve returns a board's result with its words.
func (s *Solver) Solve(ctx context.Context, board Board) (Result, error) {
	return s.solve(ctx, board, want{words: true})
}

// SolvePaths is [Solver.Solve] that also gives each word the path that [Finder.Path] would. It
// searches the board once for them all.
func (s *Solver) SolvePaths(ctx context.Context, board Board) (Result, error) {
	return s.solve(ctx, board, want{words: true, paths: true, pathRoom: new(pathBuffer)})
}

// Kernel names the search kernel that [New] chooses: "avx512", "avx2" or "portable". It is the
// fastest that the processor can run, unless the environment variable BOGGLEDB_KERNEL names another
// that it can. All give the same results.
func Kernel() string { return chosenKernel().Name }

func chosenKernel() *frontier.Kernel { return frontier.Choose(os.Getenv("BOGGLEDB_KERNEL")) }
