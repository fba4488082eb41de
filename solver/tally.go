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
	// Between calls the set and its index are empty.
	set      []uint64 // a bit a word
	setIndex []uint64 // a bit for each element of set
	blocks   []uint32 // the elements of set that are in use
	touched  byte
}

func newTally(trie *Trie) tally {
	bitSet := func(size int) []uint64 { return make([]uint64, size/64+1) }
	return tally{trie: trie, stamps: make([]uint8, len(trie.nodes)), set: bitSet(trie.Len()), setIndex: bitSet(trie.Len() / 64)}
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
		result.Words = t.list(wordNodes, s, buffer)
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

// list overwrites nodes, and returns the words in order.
func (t *tally) list(nodes []uint32, s *scoring, buffer []string) []string {
	indexes := nodes[:0]
	for _, node := range nodes {
		word := t.trie.wordAt[node]
		indexes = append(indexes, word.index())
		indexes = indexes[:len(indexes)-1+s.counts[word.length()]]
	}
	t.sort(indexes)
	words := slices.Grow(buffer[:0], len(indexes))[:len(indexes)]
	// Reading a byte of each word here, where the cache misses overlap, spares the caller them in turn.
	var touched byte
	for i, index := range indexes {
		words[i] = t.trie.word(index)
		touched |= words[i][0]
	}
	t.touched = touched
	return words
}

// sort reads distinct indexes back from a set, which is quicker than comparing them.
func (t *tally) sort(indexes []uint32) {
	set, blocks := t.set, t.blocks[:0]
	for _, i := range indexes {
		set[i/64] |= 1 << (i % 64)
		t.setIndex[i/64/64] |= 1 << (i / 64 % 64)
	}
	for i, used := range t.setIndex {
		for ; used != 0; used &= used - 1 {
			blocks = append(blocks, uint32(i*64+bits.TrailingZeros64(used)))
		}
	}
	clear(t.setIndex)
	t.blocks = blocks
	next := 0
	for i := range indexes {
		block := blocks[next]
		members := set[block]
		indexes[i] = block*64 + uint32(bits.TrailingZeros64(members))
		members &= members - 1
		set[block] = members
		next += oneIf(members == 0)
	}
}

// oneIf compiles to no branch.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
