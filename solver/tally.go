package solver

import (
	"math/bits"
	"slices"
)

// scoring is the part of the rules that depends on a word's length, as tables.
type scoring struct {
	points [1 << (32 - indexBits)]int
	counts [1 << (32 - indexBits)]int // 1 from the shortest word up
}

func newScoring(rules Rules) (s scoring) {
	for length := rules.MinLength; length <= MaxWordLength; length++ {
		s.points[length], s.counts[length] = rules.Points.For(length), 1
	}
	return s
}

// A tally turns what a search found into a result. Searches report a word once for each path and
// whatever its length, because sifting afterwards is cheaper than a branch in their inner loops.
// Even so this is a good part of a board's time, so each loop has a function to itself, not inlined,
// in which it fits the registers.
type tally struct {
	trie *Trie
	// A node has been seen on this board if it bears the board's stamp, so nothing need be cleared
	// until the stamps run out.
	stamps []uint8
	stamp  uint8
	// Between calls both sets are empty.
	listed      []uint64 // a bit a word
	listedIndex []uint64 // a bit for each element of listed
}

func newTally(trie *Trie) tally {
	bitSet := func(size int) []uint64 { return make([]uint64, size/64+1) }
	return tally{trie: trie, stamps: make([]uint8, len(trie.nodes)), listed: bitSet(trie.Len()), listedIndex: bitSet(trie.Len() / 64)}
}

// result overwrites wordNodes. It lists the words only if it is given a buffer.
func (t *tally) result(wordNodes []uint32, s *scoring, buffer []string) (result Result) {
	if t.stamp++; t.stamp == 0 {
		clear(t.stamps)
		t.stamp++
	}
	wordNodes = distinct(wordNodes, t.stamps, t.stamp)
	var longest wordRef
	if result.Score, result.Count, longest = addUp(wordNodes, t.trie.wordAt, s); result.Count > 0 {
		result.Longest = t.trie.word(longest.index())
	}
	if buffer != nil {
		result.Words = t.list(wordNodes, s, slices.Grow(buffer[:0], result.Count))
	}
	return result
}

// distinct drops the repeats, in place.
//
//go:noinline
func distinct(nodes []uint32, stamps []uint8, stamp uint8) []uint32 {
	n := 0
	for _, node := range nodes {
		fresh := oneIf(stamps[node] != stamp)
		stamps[node], nodes[n] = stamp, node
		n += fresh
	}
	return nodes[:n]
}

//go:noinline
func addUp(nodes []uint32, wordAt []wordRef, s *scoring) (score, count int, longest wordRef) {
	for _, node := range nodes {
		word := wordAt[node]
		score += s.points[word.length()]
		count += s.counts[word.length()]
		longest = max(longest, word^indexMask) // with the index flipped, the first of equals wins
	}
	return score, count, longest ^ indexMask
}

// list appends the words in order. Reading them back from a set is quicker than sorting them.
func (t *tally) list(nodes []uint32, s *scoring, words []string) []string {
	for _, node := range nodes {
		word := t.trie.wordAt[node]
		i := word.index()
		t.listed[i/64] |= uint64(s.counts[word.length()]) << (i % 64)
		t.listedIndex[i/64/64] |= 1 << (i / 64 % 64)
	}
	for i, blocks := range t.listedIndex {
		for ; blocks != 0; blocks &= blocks - 1 {
			block := i*64 + bits.TrailingZeros64(blocks)
			for set := t.listed[block]; set != 0; set &= set - 1 {
				words = append(words, t.trie.word(uint32(block*64+bits.TrailingZeros64(set))))
			}
			t.listed[block] = 0
		}
		t.listedIndex[i] = 0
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
