// Package frontier is a batched breadth-first search over a trie and a board together. A board goes
// in, and the trie node of each path that spells a word comes out. It declines a board that is too
// large or has too many paths.
//
// Depth-first search spends its time waiting for one node after another and mispredicting its
// branches. This search holds a frontier of live paths in flat arrays, and extends hundreds at a
// time. Their loads are independent, and the loops have no branch to guess, because each one always
// writes to the next slot and then advances by 0 or 1.
//
// A step is a path's arrival at a node, and a fork is an arrival that can go on. Two loops take
// turns: expand turns forks into steps, and visit turns steps into words and forks.
//
// A kernel is those loops for one instruction set. Start with portable.go, which the others follow;
// kernels_amd64.go has the table of the rest.
package frontier

import (
	"math/bits"

	"github.com/boggledb/boggledb/solver/internal/grid"
	"github.com/boggledb/boggledb/solver/internal/trie"
)

// MaxCells is the size of the largest board that the search may take.
const MaxCells = maxVertices

// maxSteps bounds the time spent on a board, to a few milliseconds. A board with more paths is
// better served by a search that prunes.
const maxSteps = 1 << 19

// A Search holds the memory for searching one board at a time. The zero value is ready to use.
type Search struct {
	kernel   *Kernel // the one that made searcher
	searcher searcher
	paths    []WordCells
}

// Run returns the node of each path that spells a word, or false if it declines the board. The
// nodes are valid until the next call.
func (s *Search) Run(k *Kernel, t *trie.Trie, board grid.Board, rules grid.Rules) ([]uint32, bool) {
	s.use(k)
	return s.searcher.run(t, board, rules, nil)
}

func (s *Search) use(k *Kernel) {
	if s.kernel != k {
		s.kernel, s.searcher = k, k.newSearcher()
	}
}

// A searcher hides the mask type of a search.
type searcher interface {
	// run also appends to paths, unless that is nil.
	run(t *trie.Trie, board grid.Board, rules grid.Rules, paths *[]WordCells) ([]uint32, bool)
}

// A search drives the loops of one kernel.
type search[M mask] struct {
	graph graph[M] // first, so that its tables start on a cache line
	loops loops[M]
	steps *steps[M]
	forks [maxBlocks]*forks[M] // by the block that they lead into; made when first needed
}

func (s *search[M]) run(
	t *trie.Trie, board grid.Board, rules grid.Rules, paths *[]WordCells,
) ([]uint32, bool) {
	if !s.graph.build(board, rules, t.Alphabet()) || paths != nil && s.graph.blockCount > 1 {
		return nil, false
	}
	s.start(t.Nodes())
	var finished bool
	if s.graph.blockCount == 1 {
		finished = s.runInOneBlock(t.Alphabet(), rules.MinLength, paths)
	} else {
		finished = s.runAcrossBlocks(t.Alphabet())
	}
	if !finished {
		return nil, false
	}
	return s.steps.found[:s.steps.foundCount], true
}

// runInOneBlock is runAcrossBlocks with no blocks to choose between, which makes a rolled 4x4 board
// 3% quicker. It reports false if it runs out of room or steps.
func (s *search[M]) runInOneBlock(letters *trie.Alphabet, minLength int, paths *[]WordCells) bool {
	steps, b, forks := s.steps, &s.graph.blocks[0], s.forks[0]
	for batch, taken := 1, 0; forks.count > 0; batch, taken = batch+1, taken+steps.count {
		s.loops.expand(steps, b, forks)
		if b.wildcards != 0 && !steps.addWildcardLetters(b, letters) {
			return false
		}
		if paths != nil {
			*paths = steps.appendWordCells(*paths, b, s.graph.shape.Rows*s.graph.shape.Cols)
		}
		if taken >= maxSteps || !steps.haveRoomIn(forks) {
			return false
		}
		s.loops.visit(steps, b, b, forks)
		// A batch makes a path at most one letter longer, so the first few find only words that
		// are too short. Not adding those up makes a rolled 4x4 board 4% quicker.
		if batch < minLength {
			steps.foundCount = 0
		}
	}
	return true
}

// runAcrossBlocks reports false if it runs out of room or steps.
func (s *search[M]) runAcrossBlocks(letters *trie.Alphabet) bool {
	steps := s.steps
	for taken := 0; taken < maxSteps; taken += steps.count {
		from := s.fullestBlock()
		if s.forks[from.index].count == 0 {
			return true
		}
		s.loops.expand(steps, from, s.forks[from.index])
		if from.wildcards != 0 && !steps.addWildcardLetters(from, letters) {
			return false
		}
		for targets := from.leadsTo; targets != 0; targets &= targets - 1 {
			to := &s.graph.blocks[bits.TrailingZeros8(targets)]
			forks := s.forks[to.index]
			if !steps.haveRoomIn(forks) {
				return false
			}
			s.loops.visit(steps, from, to, forks)
		}
	}
	return false
}

// start makes a fork at the root for each vertex on which a word can start.
func (s *search[M]) start(nodes []trie.Node) {
	blockCount, root := s.graph.blockCount, nodes[trie.Root]
	s.steps.nodes, s.steps.blockCount, s.steps.foundCount = nodes, blockCount, 0
	for i := range blockCount {
		if s.forks[i] == nil {
			s.forks[i] = new(forks[M])
		}
		b := &s.graph.blocks[i]
		s.loops.prepare(b)
		s.forks[i].fill(root, b.starts(root), blockCount)
	}
}

// fullestBlock returns the block with the most forks waiting, which makes for full batches.
func (s *search[M]) fullestBlock() *block[M] {
	fullest := 0
	for i := 1; i < s.graph.blockCount; i++ {
		if s.forks[i].count > s.forks[fullest].count {
			fullest = i
		}
	}
	return &s.graph.blocks[fullest]
}
