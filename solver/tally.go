package solver

import (
	"math/bits"
	"slices"
)

// scoring is the part of the rules that depends on a word's length, as tables.
type scoring struct {
	points [1 << (32 - indexBits)]int32
	counts [1 << (32 - indexBits)]uint8 // 1 from the shortest word up
}

func newScoring(rules Rules) (s scoring) {
	for length := rules.MinLength; length <= MaxWordLength; length++ {
		s.points[length], s.counts[length] = int32(rules.Points.For(length)), 1
	}
	return s
}

// A tally turns what a search found into a result. Searches report a word once for each path and
// whatever its length, because sifting afterwards is cheaper than a branch in their inner loops.
type tally struct {
	trie  *Trie
	words []wordRef // the distinct words of the last count
	// Between calls both sets are empty.
	seen      []uint64 // a bit a word
	seenIndex []uint64 // a bit for each element of seen
}

func newTally(trie *Trie) tally {
	size := trie.Len()/64 + 1
	return tally{trie: trie, seen: make([]uint64, size), seenIndex: make([]uint64, size/64+1)}
}

func (t *tally) count(wordNodes []uint32, s *scoring) Result {
	words := slices.Grow(t.words[:0], len(wordNodes))[:len(wordNodes)]
	wordAt, seen, n := t.trie.wordAt, t.seen, 0
	for _, node := range wordNodes {
		word := wordAt[node]
		block := &seen[word.index()/64]
		fresh := uint64(s.counts[word.length()]) << (word.index() % 64) &^ *block
		*block |= fresh
		words[n] = word
		n += oneIf(fresh != 0)
	}
	t.words = words[:n]
	if n == 0 {
		return Result{}
	}
	score, longest := 0, wordRef(0)
	for _, word := range t.words {
		seen[word.index()/64] = 0
		score += int(s.points[word.length()])
		longest = max(longest, word^indexMask) // with the index flipped, the first of equals wins
	}
	return Result{Score: score, Longest: t.trie.word((longest ^ indexMask).index()), Count: n}
}

// list returns the words of the last count in order. Reading them back from a set is several times
// as fast as sorting them.
func (t *tally) list(buffer []string) []string {
	for _, word := range t.words {
		i := word.index()
		t.seen[i/64] |= 1 << (i % 64)
		t.seenIndex[i/64/64] |= 1 << (i / 64 % 64)
	}
	words := slices.Grow(buffer[:0], len(t.words))
	for i, blocks := range t.seenIndex {
		for ; blocks != 0; blocks &= blocks - 1 {
			block := i*64 + bits.TrailingZeros64(blocks)
			for set := t.seen[block]; set != 0; set &= set - 1 {
				words = append(words, t.trie.word(uint32(block*64+bits.TrailingZeros64(set))))
			}
			t.seen[block] = 0
		}
		t.seenIndex[i] = 0
	}
	return words
}

// oneIf compiles to no branch.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
