package solver

import (
	"fmt"
	"iter"
	"math"
	"math/bits"
	"slices"
	"sort"
	"strings"
	"sync"
)

// A Trie is a word list arranged for search. One trie serves all rules and any number of
// goroutines.
type Trie struct {
	// The nodes are in breadth-first order, so a node's children are neighbours and the short
	// prefixes, which every board visits, stay in the processor's cache. With 26 pointers a node,
	// ENABLE2K would take 90 MB in place of 3.
	nodes    []node
	wordAt   []wordRef // by node; meaningful where a word ends
	text     string    // the words in code-point order, each followed by a newline
	starts   []uint32  // where each word starts in text, and then the end
	alphabet *alphabet

	workspaces sync.Pool
}

type node struct {
	symbols    uint32 // a bit for each symbol that has a child, and endsWord
	firstChild uint32
}

const (
	symbolBits uint32 = 1<<symbolCount - 1
	endsWord   uint32 = 1 << 31
)

// child returns the child for a symbol's bit, which must be set in n.symbols.
func (n node) child(bit uint32) uint32 {
	return n.firstChild + uint32(bits.OnesCount32(n.symbols&(bit-1)))
}

// A wordRef is a word's length in letters, above its index in code-point order.
type wordRef uint32

const (
	indexBits         = 25 // enough for MaxWords
	indexMask wordRef = 1<<indexBits - 1
)

func (w wordRef) index() uint32  { return uint32(w & indexMask) }
func (w wordRef) length() uint32 { return uint32(w >> indexBits) }

// NewTrie builds a trie. The words may be in any order and either case, and may repeat, though
// sorted capitals are quickest. Anything but letters in a word is an error.
func NewTrie(words []string) (*Trie, error) {
	words, err := sortedCapitals(words)
	if err != nil {
		return nil, err
	}
	t := &Trie{alphabet: newAlphabet(countChars(words)), starts: make([]uint32, len(words)+1)}
	size := 0
	for i, word := range words {
		size += len(word) + 1
		t.starts[i+1] = uint32(size)
	}
	if len(words) > MaxWords || size > math.MaxInt32 {
		return nil, fmt.Errorf("%d words in %d bytes are past the limit of %d words or 2 GiB", len(words), size, MaxWords)
	}
	var text strings.Builder
	text.Grow(size)
	for _, word := range words {
		text.WriteString(word)
		text.WriteByte('\n')
	}
	t.text = text.String()
	t.plant()
	return t, nil
}

// sortedCapitals checks the words and leaves the caller's slice as it is.
func sortedCapitals(words []string) ([]string, error) {
	ready := true
	for i, word := range words {
		if !isShortCapitals(word) {
			if !IsWord(word) || Length(word) > MaxWordLength {
				return nil, fmt.Errorf("%.40q is not a word of 1 to %d letters", word, MaxWordLength)
			}
			ready = ready && strings.ToUpper(word) == word
		}
		ready = ready && (i == 0 || words[i-1] < word)
	}
	if ready {
		return words, nil
	}
	sorted := make([]string, len(words))
	for i, word := range words {
		sorted[i] = strings.ToUpper(word)
	}
	slices.Sort(sorted)
	return slices.Compact(sorted), nil
}

func isShortCapitals(word string) bool {
	for i := range len(word) {
		if !isCapital(word[i]) {
			return false
		}
	}
	return word != "" && len(word) <= MaxWordLength
}

// plant makes the nodes in two passes over the sorted words. Each level of the trie is itself in
// sorted order, so once the levels' sizes are known, every node can be written in its final place.
func (t *Trie) plant() {
	levelSizes := []uint32{1, 0}
	t.eachSpelling(func(_ int, symbols []byte, shared int) {
		for len(levelSizes) < len(symbols)+2 {
			levelSizes = append(levelSizes, 0)
		}
		for depth := shared; depth < len(symbols); depth++ {
			levelSizes[depth+1]++
		}
	})
	next, total := make([]uint32, len(levelSizes)), uint32(0) // the next free node of each level
	for depth, size := range levelSizes {
		next[depth] = total
		total += size
	}
	t.nodes, t.wordAt = make([]node, total), make([]wordRef, total)
	t.nodes[0].firstChild, next[0] = 1, 1
	t.eachSpelling(func(index int, symbols []byte, shared int) {
		for depth := shared; depth < len(symbols); depth++ {
			t.nodes[next[depth]-1].symbols |= 1 << symbols[depth]
			t.nodes[next[depth+1]].firstChild = next[depth+2]
			next[depth+1]++
		}
		last := next[len(symbols)] - 1
		t.nodes[last].symbols |= endsWord
		t.wordAt[last] = wordRef(Length(t.word(uint32(index)))<<indexBits | index)
	})
}

// eachSpelling visits each word's symbols, with how many of them it shares with the word before.
func (t *Trie) eachSpelling(visit func(index int, symbols []byte, shared int)) {
	var symbols, before []byte
	for index := range t.Len() {
		symbols, _ = t.alphabet.encode(symbols[:0], t.word(uint32(index)))
		shared := 0
		for shared < min(len(before), len(symbols)) && before[shared] == symbols[shared] {
			shared++
		}
		visit(index, symbols, shared)
		symbols, before = before, symbols
	}
}

func (t *Trie) word(index uint32) string { return t.text[t.starts[index] : t.starts[index+1]-1] }

// Len returns the number of words.
func (t *Trie) Len() int { return len(t.starts) - 1 }

// Contains reports whether the trie holds a word, given in either case.
func (t *Trie) Contains(word string) bool {
	word = strings.ToUpper(word)
	_, found := sort.Find(t.Len(), func(i int) int { return strings.Compare(word, t.word(uint32(i))) })
	return found
}

// Words yields the words in code-point order.
func (t *Trie) Words() iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := 0; i < t.Len() && yield(t.word(uint32(i))); {
			i++
		}
	}
}
