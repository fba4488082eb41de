package solver

// This file implements the interfaces of internal/bulk, which says what they are for.

import (
	"context"
	"iter"
	"slices"

	"github.com/boggledb/boggledb/internal/bulk"
	"github.com/boggledb/boggledb/solver/internal/bestpath"
	"github.com/boggledb/boggledb/solver/internal/branchless"
	"github.com/boggledb/boggledb/solver/internal/grid"
	"github.com/boggledb/boggledb/solver/internal/tally"
)

func init() {
	bulk.Constructors.Buffer = func(s any) any { return &buffer{solver: s.(*Solver)} }
	bulk.Constructors.Counter = func(s any) any { return newCounter(s.(*Solver)) }
}

// A buffer is a [bulk.Buffer].
type buffer struct {
	solver  *Solver
	words   []string
	paths   pathBuffer
	array   []byte
	longest []int // for each board of Score, a word's index, or -1
}

func (b *buffer) Solve(ctx context.Context, board Board) (Result, error) {
	return b.solve(ctx, board, want{words: true})
}

func (b *buffer) SolvePaths(ctx context.Context, board Board) (Result, error) {
	return b.solve(ctx, board, want{words: true, paths: true, pathRoom: &b.paths})
}

func (b *buffer) SolveAsJSON(ctx context.Context, board Board) (Result, []byte, error) {
	if board.text == "" {
		return Result{}, nil, errNoBoard
	}
	s := b.solver
	w := s.borrowWorkspace()
	defer s.returnWorkspace(w)
	wordNodes, err := s.findWords(ctx, w, board, s.choose(board, want{}))
	if err != nil {
		return Result{}, nil, err
	}
	var r tally.Result
	r, b.array = w.tally.ResultAsJSON(wordNodes, &s.scoring, b.array[:0])
	return Result{Score: r.Score, Longest: r.Longest, Count: r.Count}, b.array, nil
}

func (b *buffer) Score(ctx context.Context, board Board) (score, count int, _ error) {
	if board.text == "" {
		return 0, 0, errNoBoard
	}
	s := b.solver
	w := s.borrowWorkspace()
	defer s.returnWorkspace(w)
	wordNodes, err := s.findWords(ctx, w, board, s.choose(board, want{}))
	if err != nil {
		return 0, 0, err
	}
	score, count, longest := w.tally.Score(wordNodes, &s.scoring)
	b.longest = append(b.longest, longest)
	return score, count, nil
}

func (b *buffer) Longest() []string {
	b.words = append(b.words[:0], make([]string, len(b.longest))...)
	for i, index := range b.longest {
		if index >= 0 {
			b.words[i] = b.solver.trie.inner().Word(uint32(index))
		}
	}
	return b.words
}

func (b *buffer) Reset() {
	b.longest = b.longest[:0]
	b.words, b.paths.paths, b.paths.cells = b.words[:0], b.paths.paths[:0], b.paths.cells[:0]
}

func (b *buffer) solve(ctx context.Context, board Board, want want) (Result, error) {
	want.wordRoom = b.words[len(b.words):]
	result, err := b.solver.solve(ctx, board, want)
	if err != nil {
		return Result{}, err
	}
	// Where the words fitted, this copies them onto themselves.
	b.words = append(withRoom(b.words, result.Count), result.Words...)
	result.Words = slices.Clip(b.words[len(b.words)-result.Count:])
	return result, nil
}

// A pathBuffer holds the paths of any number of results.
type pathBuffer struct {
	paths []Path
	cells []Cell
}

// add turns places into cells, and returns the paths.
func (b *pathBuffer) add(g *grid.Grid, best []bestpath.Best) []Path {
	size := 0
	for i := range best {
		size += len(best[i].Places)
	}
	b.paths, b.cells = withRoom(b.paths, len(best)), withRoom(b.cells, size)
	for i := range best {
		start, end := len(b.cells), len(b.cells)+len(best[i].Places)
		b.cells = b.cells[:end]
		path := Path(b.cells[start:end:end])
		path.fill(g, best[i].Places)
		b.paths = append(b.paths, path)
	}
	return slices.Clip(b.paths[len(b.paths)-len(best):])
}

// withRoom returns s if it has room for count more elements, and otherwise a larger, empty slice.
// Earlier results keep the old one, so nothing need be copied.
func withRoom[T any](s []T, count int) []T {
	if s != nil && cap(s)-len(s) >= count {
		return s
	}
	return make([]T, 0, max(count, 2*cap(s)))
}

// A counter is a [bulk.Counter].
type counter struct {
	solver *Solver
	boards int64       // how many have been counted
	counts []wordCount // by the word's index in the trie
}

type wordCount struct {
	boards    int64
	lastBoard int64 // A search reports a word once for each path, and this shows up the repeats.
}

func newCounter(s *Solver) *counter {
	return &counter{solver: s, counts: make([]wordCount, s.trie.Len())}
}

func (c *counter) Score(ctx context.Context, board Board) (Result, error) {
	s := c.solver
	if board.text == "" {
		return Result{}, errNoBoard
	}
	var byPath Result
	if s.rules.HasLetterValues() { // The best paths need a search of their own.
		var err error
		byPath, err = s.Score(ctx, board)
		if err != nil {
			return Result{}, err
		}
	}
	w := s.borrowWorkspace()
	defer s.returnWorkspace(w)
	wordNodes, err := s.findWords(ctx, w, board, s.choose(board, want{}))
	if err != nil {
		return Result{}, err
	}
	c.count(wordNodes)
	if s.rules.HasLetterValues() {
		return byPath, nil
	}
	return s.addUp(w, wordNodes, want{}), nil
}

func (c *counter) count(wordNodes []uint32) {
	c.boards++
	board, counts, wordAt := c.boards, c.counts, c.solver.trie.inner().WordAt()
	for _, node := range wordNodes {
		count := &counts[wordAt[node].Index()]
		count.boards += int64(branchless.OneIf(count.lastBoard != board))
		count.lastBoard = board
	}
}

func (c *counter) All() iter.Seq2[string, int] {
	return func(yield func(string, int) bool) {
		rules := &c.solver.rules
		for index, count := range c.counts {
			if count.boards == 0 {
				continue
			}
			// A search also reports the words that are too short for the rules.
			word := c.solver.trie.inner().Word(uint32(index))
			if rules.Digraphs.Length(word) >= rules.MinLength && !yield(word, int(count.boards)) {
				return
			}
		}
	}
}
