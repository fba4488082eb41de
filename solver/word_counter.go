package solver

import (
	"context"
	"iter"

	"github.com/boggledb/boggledb/solver/internal/branchless"
)

// A WordCounter scores boards, and counts on how many of them each word is found. It never lists a
// board's words, so on 4x4 boards it is twice as fast as counting those of [Solver.Solve].
//
// Only one goroutine at a time may use it. It takes 16 bytes for each word of the trie.
type WordCounter struct {
	solver *Solver
	boards int64       // how many have been counted
	counts []wordCount // by the word's index in the trie
}

type wordCount struct {
	boards    int64
	lastBoard int64 // A search reports a word once for each path, and this shows up the repeats.
}

// NewWordCounter returns a counter that has seen no board.
func NewWordCounter(s *Solver) *WordCounter {
	return &WordCounter{solver: s, counts: make([]wordCount, s.trie.Len())}
}

// Score is [Solver.Score] that also counts the board's words, unless it fails.
func (c *WordCounter) Score(ctx context.Context, board Board) (Result, error) {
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
	wordNodes, err := s.search(ctx, w, board.plain())
	if err != nil {
		return Result{}, err
	}
	c.count(wordNodes)
	if s.rules.HasLetterValues() {
		return byPath, nil
	}
	return resultOf(w.tally.Result(wordNodes, &s.scoring, nil)), nil
}

func (c *WordCounter) count(wordNodes []uint32) {
	c.boards++
	board, counts, wordAt := c.boards, c.counts, c.solver.trie.inner().WordAt()
	for _, node := range wordNodes {
		count := &counts[wordAt[node].Index()]
		count.boards += int64(branchless.OneIf(count.lastBoard != board))
		count.lastBoard = board
	}
}

// All yields each word that has been found, in code-point order, with its number of boards.
func (c *WordCounter) All() iter.Seq2[string, int] {
	return func(yield func(string, int) bool) {
		for index, count := range c.counts {
			if count.boards == 0 {
				continue
			}
			// A search also reports the words that are too short for the rules.
			word := c.solver.trie.inner().Word(uint32(index))
			rules := &c.solver.rules
			if rules.Digraphs.Length(word) >= rules.MinLength && !yield(word, int(count.boards)) {
				return
			}
		}
	}
}
