// Package trie holds a word list as a trie in one array. Sorted words, or the bytes of a saved
// trie, go in; nodes that the searches walk come out.
//
// To walk a trie, spell a tile in symbols with its [Alphabet], start at Nodes()[Root], and follow
// [Node.Child] for each symbol that the node has.
package trie

import (
	"bytes"
	"math/bits"
	"slices"
	"strings"
	"sync"

	"github.com/boggledb/boggledb/internal/letter"
)

// A Trie is immutable, and safe to share between goroutines.
//
// The type solver.Trie is defined as this one, so that packages under solver can convert a pointer
// to it. An exported field here would therefore be public.
type Trie struct {
	// The nodes are in breadth-first order, so a node's children are neighbours and the short
	// prefixes, which every board visits, stay in the processor's cache. With 26 pointers a node,
	// ENABLE2K would take 90 MB in place of 3.
	nodes    []Node
	wordAt   []WordRef
	text     string   // the words in code-point order, each followed by a newline
	starts   []uint32 // where each word starts in text, and then the end
	alphabet *Alphabet

	workspaces sync.Pool
}

// Root is the index of the node of the empty prefix.
const Root = 0

// A Node is a prefix of one or more words.
type Node struct {
	Symbols    uint32 // a bit for each symbol that has a child, and EndsWord
	FirstChild uint32 // the index of the first child; the others follow it, in symbol order
}

// The parts of [Node.Symbols].
const (
	SymbolBits uint32 = 1<<SymbolCount - 1
	EndsWord   uint32 = 1 << 31
)

// Child returns the index of the child for a symbol's bit, which must be set in n.Symbols.
func (n Node) Child(bit uint32) uint32 {
	return n.FirstChild + uint32(bits.OnesCount32(n.Symbols&(bit-1)))
}

// A WordRef packs a word's length in letters into its top 7 bits, and its index into the rest.
type WordRef uint32

// The parts of a [WordRef].
const (
	IndexBits         = 25
	IndexMask WordRef = 1<<IndexBits - 1
)

// MaxWords is the most words that a trie may hold. It must fit IndexBits.
const MaxWords = 20_000_000

// Index returns the word's rank in code-point order, which [Trie.Word] takes.
func (w WordRef) Index() uint32 { return uint32(w & IndexMask) }

// Length returns the word's length in letters.
func (w WordRef) Length() uint32 { return uint32(w >> IndexBits) }

// Nodes returns the nodes in breadth-first order. The caller must not change them.
func (t *Trie) Nodes() []Node { return t.nodes }

// WordAt returns the word that ends at each node; other nodes have an entry with no meaning. The
// caller must not change them.
func (t *Trie) WordAt() []WordRef { return t.wordAt }

// Alphabet returns the symbols in which the words are spelled.
func (t *Trie) Alphabet() *Alphabet { return t.alphabet }

// Len returns the number of words.
func (t *Trie) Len() int { return len(t.starts) - 1 }

// Word returns the word at an index in code-point order.
func (t *Trie) Word(index uint32) string { return t.text[t.starts[index] : t.starts[index+1]-1] }

// AppendJSON appends the words at some indexes as a JSON array. Being letters, they need no escaping.
func (t *Trie) AppendJSON(array []byte, indexes []uint32) []byte {
	if len(indexes) == 0 {
		return append(array, "[]"...)
	}
	// Most words are copied as a fixed 16 bytes. That needs no call and no branch on their length, so
	// the cache misses of many words overlap.
	const fixed, between = 16, `","`
	text, starts := t.text, t.starts
	size := len(`["`) + fixed
	for _, index := range indexes {
		size += int(starts[index+1]-starts[index]) - 1 + len(between)
	}
	end := len(array) + len(`["`)
	array = append(slices.Grow(array, size), `["`...)
	array = array[:cap(array)]
	for _, index := range indexes {
		start := int(starts[index])
		length := int(starts[index+1]) - start - 1
		if length <= fixed && start+fixed <= len(text) {
			*(*[fixed]byte)(array[end:]) = [fixed]byte([]byte(text[start : start+fixed]))
		} else {
			copy(array[end:], text[start:start+length])
		}
		end += length
		*(*[len(between)]byte)(array[end:]) = [...]byte{'"', ',', '"'}
		end += len(between)
	}
	return append(array[:end-len(`,"`)], ']')
}

// Workspaces returns the pool in which package solver keeps its search memory. Some of that memory
// is sized for one trie, and all the solvers of a trie share it.
func (t *Trie) Workspaces() *sync.Pool { return &t.workspaces }

// New builds a trie. The words must be distinct, sorted and in upper case. They must number at most
// MaxWords, and take less than 2 GiB.
func New(words []string, digraphs letter.Digraphs) *Trie {
	t := &Trie{starts: make([]uint32, len(words)+1)}
	size := 0
	for i, word := range words {
		size += len(word) + 1
		t.starts[i+1] = uint32(size)
	}
	var text strings.Builder
	text.Grow(size)
	for _, word := range words {
		text.WriteString(word)
		text.WriteByte('\n')
	}
	t.text = text.String()
	if digraphs == "" {
		t.alphabet = newAlphabet(countChars(words), "")
		t.buildNodes(t.encodeInOrder)
	} else {
		t.buildWithDigraphs(words, digraphs)
	}
	return t
}

// A speller visits each word with its symbols, in the order of those symbols. They stay valid during
// the next visit.
type speller func(visit func(word WordRef, symbols []byte))

func newWordRef(index int, packed string) WordRef {
	return WordRef(letter.Count(packed)<<IndexBits | index)
}

// encodeInOrder is the speller of a list with no digraphs, whose codes sort as its words do.
func (t *Trie) encodeInOrder(visit func(word WordRef, symbols []byte)) {
	var symbols, before []byte
	for index := range t.Len() {
		word := t.Word(uint32(index))
		symbols, _ = t.alphabet.Encode(symbols[:0], word)
		visit(newWordRef(index, word), symbols)
		symbols, before = before, symbols
	}
}

// buildWithDigraphs encodes all the words, as it has to sort them by their symbols.
func (t *Trie) buildWithDigraphs(words []string, digraphs letter.Digraphs) {
	packed := make([]string, len(words))
	for i, word := range words {
		packed[i] = digraphs.Pack(word)
	}
	t.alphabet = newAlphabet(countChars(packed), digraphs)
	type span struct {
		word       WordRef
		start, end uint32 // in symbols
	}
	spans, symbols := make([]span, len(words)), make([]byte, 0, len(t.text))
	for i, word := range packed {
		start := len(symbols)
		symbols, _ = t.alphabet.Encode(symbols, word)
		spans[i] = span{newWordRef(i, word), uint32(start), uint32(len(symbols))}
	}
	slices.SortFunc(spans, func(a, b span) int {
		return bytes.Compare(symbols[a.start:a.end], symbols[b.start:b.end])
	})
	t.buildNodes(func(visit func(word WordRef, symbols []byte)) {
		for _, s := range spans {
			visit(s.word, symbols[s.start:s.end])
		}
	})
}

// buildNodes makes the nodes in two passes over the sorted words. Each level of the trie is itself
// sorted, so once the levels' sizes are known, every node can be written in its final place.
func (t *Trie) buildNodes(spell speller) {
	levelSizes := []uint32{1, 0}
	spell.withShared(func(_ WordRef, symbols []byte, shared int) {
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
	t.nodes, t.wordAt = make([]Node, total), make([]WordRef, total)
	t.nodes[0].FirstChild, next[0] = 1, 1
	spell.withShared(func(word WordRef, symbols []byte, shared int) {
		for depth := shared; depth < len(symbols); depth++ {
			t.nodes[next[depth]-1].Symbols |= 1 << symbols[depth]
			t.nodes[next[depth+1]].FirstChild = next[depth+2]
			next[depth+1]++
		}
		last := next[len(symbols)] - 1
		t.nodes[last].Symbols |= EndsWord
		t.wordAt[last] = word
	})
}

// withShared also tells how many symbols each word shares with the word before.
func (spell speller) withShared(visit func(word WordRef, symbols []byte, shared int)) {
	var before []byte
	spell(func(word WordRef, symbols []byte) {
		shared := 0
		for shared < min(len(before), len(symbols)) && before[shared] == symbols[shared] {
			shared++
		}
		visit(word, symbols, shared)
		before = symbols
	})
}
