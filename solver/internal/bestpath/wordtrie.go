package bestpath

import (
	"math/bits"
	"slices"

	"github.com/boggledb/boggledb/internal/letter"
	"github.com/boggledb/boggledb/solver/internal/grid"
	"github.com/boggledb/boggledb/solver/internal/trie"
)

// A wordTrie holds the words that are still looked for, with the board spelled in its symbols.
type wordTrie struct {
	nodes    []node
	alphabet *trie.Alphabet
	tiles    []tileSymbols // by tile number
	codeAt   []byte        // by place
	// waiting holds the words by first symbol, in the order of their starts.
	waiting [trie.SymbolCount][]waitingWord
}

// A waitingWord is a word that is not looked for until the search comes to its start.
type waitingWord struct {
	start int
	rest  []byte // its symbols after the first
}

type node struct {
	trie.Node
	live uint32 // the bits of Symbols that have a word left
	word uint32 // the index of the word that ends here
}

// tileSymbols is a tile's symbols. A tile may end after shortEnd of them as well as after all.
type tileSymbols struct {
	symbols  []byte
	shortEnd int
}

// A place's code is the symbol of its tile, or one of these. Each numbers a bit that no node has.
const (
	complexTile = trie.SymbolCount     // a wildcard, or a tile of several symbols
	blocked     = trie.SymbolCount + 1 // a hole, or a place on the path
)

func newWordTrie(words []string, starts map[string]int, board *grid.Grid) *wordTrie {
	source := trie.New(words, board.Digraphs)
	t := &wordTrie{alphabet: source.Alphabet(), nodes: make([]node, len(source.Nodes()))}
	for i, n := range source.Nodes() {
		t.nodes[i] = node{Node: n, word: source.WordAt()[i].Index()}
	}
	for _, word := range words {
		symbols, _ := t.alphabet.Encode(make([]byte, 0, len(word)), board.Digraphs.Pack(word))
		waiting := &t.waiting[symbols[0]]
		*waiting = append(*waiting, waitingWord{start: starts[word], rest: symbols[1:]})
	}
	for _, waiting := range t.waiting {
		slices.SortFunc(waiting, func(a, b waitingWord) int { return a.start - b.start })
	}
	codes := make([]byte, len(board.Tiles))
	for number, tile := range board.Tiles {
		symbols, shortEnd := t.alphabet.EncodeTile(nil, tile.Short, tile.Long)
		t.tiles = append(t.tiles, tileSymbols{symbols, shortEnd})
		switch {
		case number == grid.WildcardTile || len(symbols) > 1:
			codes[number] = complexTile
		case len(symbols) == 1:
			codes[number] = symbols[0]
		default:
			codes[number] = blocked
		}
	}
	t.codeAt = make([]byte, len(board.TileAt))
	for place, number := range board.TileAt {
		t.codeAt[place] = codes[number]
	}
	return t
}

// addWord makes live the word that symbols spell from n on.
func (t *wordTrie) addWord(n *node, symbols []byte) {
	for _, symbol := range symbols {
		n.live |= 1 << symbol
		n = &t.nodes[n.Child(1<<symbol)]
	}
	n.live |= trie.EndsWord
}

// firstSymbols returns, as bits, the symbols that a complex tile can start with.
func (t *wordTrie) firstSymbols(number uint32) uint32 {
	if number == grid.WildcardTile {
		return trie.SymbolBits
	}
	return 1 << t.tiles[number].symbols[0]
}

// throughTile visits each node at which a complex tile can end, given that its first symbol has led
// to n. Shorter spellings come first.
func (t *wordTrie) throughTile(number uint32, n *node, symbol byte, visit func(*node)) {
	switch tile := &t.tiles[number]; {
	case number == grid.WildcardTile:
		t.throughLetter(n, &t.alphabet.Tree.Branches[symbol], false, visit)
	case tile.symbols[0] == symbol:
		t.throughSymbols(n, tile, 1, visit)
	}
}

// throughSymbols goes on through a tile, of whose symbols taken have led to n.
func (t *wordTrie) throughSymbols(n *node, tile *tileSymbols, taken int, visit func(*node)) {
	if taken == tile.shortEnd || taken == len(tile.symbols) {
		visit(n)
	}
	if taken < len(tile.symbols) {
		t.eachChild(n, 1<<tile.symbols[taken], func(child *node, _ byte) {
			t.throughSymbols(child, tile, taken+1, visit)
		})
	}
}

// throughLetter goes on through any one letter: a character that is not a combining mark, and then
// any marks. The symbols of the current character have led to n and to code.
func (t *wordTrie) throughLetter(n *node, code *trie.CodeTree, wantMark bool, visit func(*node)) {
	if code.Branches == nil {
		if letter.IsMark(code.Char) != wantMark {
			return
		}
		visit(n)
		if !t.alphabet.HasMarks {
			return
		}
		code, wantMark = &t.alphabet.Tree, true
	}
	t.eachChild(n, trie.SymbolBits, func(child *node, symbol byte) {
		t.throughLetter(child, &code.Branches[symbol], wantMark, visit)
	})
}

// eachChild visits the live children among symbols, and drops those that have no word left.
func (t *wordTrie) eachChild(n *node, symbols uint32, visit func(child *node, symbol byte)) {
	for symbols &= n.live; symbols != 0; symbols &= symbols - 1 {
		bit := symbols & -symbols
		child := &t.nodes[n.Child(bit)]
		visit(child, byte(bits.TrailingZeros32(bit)))
		if child.live == 0 {
			n.live &^= bit
		}
	}
}

// removeWord takes out one of the words at or below n, and returns its index. It takes a word that
// is the prefix of no other, as longer words have more paths.
func (t *wordTrie) removeWord(n *node) (index uint32, ok bool) {
	t.eachChild(n, trie.SymbolBits, func(child *node, _ byte) {
		if !ok {
			index, ok = t.removeWord(child)
		}
	})
	if ok || n.live&trie.EndsWord == 0 {
		return index, ok
	}
	n.live &^= trie.EndsWord
	return n.word, true
}
