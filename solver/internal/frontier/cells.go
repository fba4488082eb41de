package frontier

// This file notes which cells each word's path has used, for scoring by letter values. Like the
// wildcards it works between expand and visit, so no kernel needs code for it.

import (
	"slices"

	"github.com/boggledb/boggledb/solver/internal/branchless"
	"github.com/boggledb/boggledb/solver/internal/grid"
	"github.com/boggledb/boggledb/solver/internal/trie"
)

// MaxCellsInSet is the size of the largest board whose sets of cells fit [WordCells].
const MaxCellsInSet = 32

// WordCells is one path that spells a word.
type WordCells struct {
	Node  uint32
	Cells uint32 // a bit for each cell of the path, in reading order
}

// RunWithCells is [Search.Run] that also returns the cells of each path. The board must have at
// most MaxCellsInSet cells, and the rules must not let a path have one twice. It declines too a
// board of more than one block.
func (s *Search) RunWithCells(
	k *Kernel, t *trie.Trie, board grid.Board, rules grid.Rules,
) ([]uint32, []WordCells, bool) {
	s.use(k)
	s.paths = s.paths[:0]
	nodes, ok := s.searcher.run(t, board, rules, &s.paths)
	return nodes, s.paths, ok
}

// appendWordCells appends the steps that end a word, on a board that is the one block b.
func (s *steps[M]) appendWordCells(paths []WordCells, b *block[M], cellCount int) []WordCells {
	count := len(paths)
	paths = slices.Grow(paths, s.count)[:count+s.count]
	mayEnd, cells := uint64(b.mayEnd), uint32(uint64(1)<<cellCount-1)
	for i := range min(s.count, stepRoom) {
		paths[count] = WordCells{Node: s.index[i], Cells: cells &^ uint32(s.free[0][i])}
		endsTile := branchless.OneIf(mayEnd&(1<<(s.vertex[i]%maxBlockSize)) != 0)
		count += int(s.node[i].Symbols>>31) & endsTile
	}
	return paths[:count]
}
