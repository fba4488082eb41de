// Package tally adds up what a search found. The trie nodes at which paths ended go in, and a
// score, the longest word and the sorted words come out.
//
// Searches report a word once for each path and whatever its length, because filtering afterwards
// is cheaper than a branch in their inner loops.
package tally

import (
	"math/bits"
	"slices"

	"github.com/boggledb/boggledb/solver/internal/branchless"
	"github.com/boggledb/boggledb/solver/internal/trie"
)

// A state is the length of the word that ends at a node, with the top bit set once the word has
// been seen on this board. One small array then says both whether a word is new and what it is
// worth. Against looking up each word, that makes a board 5% to 7% quicker.
type state int8

const seen state = -1 << 7

// Scoring is the part of the rules that depends on a word's length, as tables by state. A word that
// has been seen never counts, and in the zero value no word does.
type Scoring struct {
	points [1 << 8]int
	counts [1 << 8]int // 1 for a length that counts
}

// Allow makes the words of one length count for the given points each.
func (s *Scoring) Allow(length, points int) { s.points[length], s.counts[length] = points, 1 }

// A Result has the fields of solver.Result.
type Result struct {
	Score   int
	Longest string
	Count   int
	Words   []string
	Points  []int // only with Words, and only if the trie has digraphs
}

// A Tally holds the memory for adding up the words of one trie.
type Tally struct {
	trie   *trie.Trie
	states []state // by node; between calls, none is seen
	// lengths has each word's length, by its index, if the trie has digraphs. Then the text of a
	// word does not show its length, and splitting it would take longer than the search.
	lengths []uint8
	// Between calls these sets are empty.
	set      []uint64 // a bit a word
	setIndex []uint64 // a bit for each element of set
	blocks   []uint32 // the elements of set that are in use
	touched  byte     // stored so that the compiler keeps the loads that make it
}

// New returns a tally for the words of a trie.
func New(t *trie.Trie) *Tally {
	states := make([]state, len(t.WordAt()))
	for node, word := range t.WordAt() {
		states[node] = state(word.Length())
	}
	var lengths []uint8
	if t.Alphabet().Digraphs != "" {
		lengths = make([]uint8, t.Len())
		for node, word := range t.WordAt() {
			if t.Nodes()[node].Symbols&trie.EndsWord != 0 {
				lengths[word.Index()] = uint8(word.Length())
			}
		}
	}
	return &Tally{
		trie:     t,
		lengths:  lengths,
		states:   states,
		set:      make([]uint64, t.Len()/64+1),
		setIndex: make([]uint64, t.Len()/64/64+1),
	}
}

// Result adds up the words that end at wordNodes, which it overwrites. It lists the words only if
// it is given a buffer.
func (t *Tally) Result(wordNodes []uint32, s *Scoring, buffer []string) Result {
	result := t.figures(wordNodes, s)
	if buffer != nil {
		indexes := t.indexes(wordNodes, s)
		result.Words, result.Points = t.words(indexes, buffer), t.points(indexes, s)
	} else {
		forget(wordNodes, t.states)
	}
	return result
}

// ResultAsJSON is [Tally.Result] that appends the words to array, in JSON, and lists nothing else.
func (t *Tally) ResultAsJSON(wordNodes []uint32, s *Scoring, array []byte) (Result, []byte) {
	result := t.figures(wordNodes, s)
	return result, t.trie.AppendJSON(array, t.indexes(wordNodes, s))
}

// Score is [Tally.Result] that gives the longest word by its index, or -1 if there is no word.
func (t *Tally) Score(wordNodes []uint32, s *Scoring) (score, count, longest int) {
	score, count, word := addUp(wordNodes, t.states, t.trie.WordAt(), s)
	forget(wordNodes, t.states)
	if count == 0 {
		return score, count, -1
	}
	return score, count, int(word.Index())
}

// figures leaves the nodes marked as seen.
func (t *Tally) figures(wordNodes []uint32, s *Scoring) (result Result) {
	var longest trie.WordRef
	result.Score, result.Count, longest = addUp(wordNodes, t.states, t.trie.WordAt(), s)
	if result.Count > 0 {
		result.Longest = t.trie.Word(longest.Index())
	}
	return result
}

// addUp leaves the nodes marked as seen. It is not inlined, so that its loop fits the registers.
//
//go:noinline
func addUp(
	nodes []uint32, states []state, wordAt []trie.WordRef, s *Scoring,
) (score, count int, longest trie.WordRef) {
	// Both slices have an element for each node. Telling the compiler so saves it a bounds check and
	// a register, which makes a rolled 4x4 board 2% quicker.
	wordAt = wordAt[:len(states)]
	var longestLength state
	// The frontier search finds long words last. Going backwards, few words have to be looked up.
	for _, node := range slices.Backward(nodes) {
		before := states[node]
		states[node] = before | seen
		score += s.points[uint8(before)]
		count += s.counts[uint8(before)]
		if before >= longestLength {
			longestLength = before
			// With the index flipped, the first of equals wins.
			longest = max(longest, wordAt[node]^trie.IndexMask)
		}
	}
	return score, count, longest ^ trie.IndexMask
}

func forget(nodes []uint32, states []state) {
	for _, node := range nodes {
		states[node] &^= seen
	}
}

// indexes forgets the nodes, and overwrites them with the indexes of their words, in order.
func (t *Tally) indexes(nodes []uint32, s *Scoring) []uint32 {
	states, count := t.states, 0
	for _, node := range nodes {
		before := states[node]
		states[node], nodes[count] = before&^seen, node
		count += s.counts[uint8(before^seen)] // Only a word's first path finds it still seen.
	}
	wordAt, indexes := t.trie.WordAt(), nodes[:count]
	for i, node := range indexes {
		indexes[i] = wordAt[node].Index()
	}
	t.sort(indexes)
	return indexes
}

func (t *Tally) points(indexes []uint32, s *Scoring) []int {
	if t.lengths == nil {
		return nil
	}
	points := make([]int, len(indexes))
	for i, index := range indexes {
		points[i] = s.points[t.lengths[index]]
	}
	return points
}

func (t *Tally) words(indexes []uint32, buffer []string) []string {
	words := slices.Grow(buffer[:0], len(indexes))[:len(indexes)]
	// Reading a byte of each word brings it into the cache. Here the misses overlap; the caller
	// would wait for them one by one.
	var touched byte
	for i, index := range indexes {
		words[i] = t.trie.Word(index)
		touched |= words[i][0]
	}
	t.touched = touched
	return words
}

// sort reads distinct indexes back from a set, which is quicker than comparing them.
func (t *Tally) sort(indexes []uint32) {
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
		next += branchless.OneIf(members == 0)
	}
}
