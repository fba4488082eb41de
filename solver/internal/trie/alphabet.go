package trie

// A trie node has room for 28 branches, so words are spelled in 28 symbols. Each character gets a
// code of one or more of them: A to Z need one each, and in a larger alphabet runs of rare
// characters share a first symbol and are told apart by a second. To the search such a character
// is only a chain, like QU, so one É does not cost a list the fast path.
//
//	English  A=0 B=1 … Z=25
//	French   A=0 B=1 … Z=25 À=26,0 Â=26,1 Ç=26,2 … Ü=27
//
// Codes sort as their characters do. A Huffman code would be a little shorter, but the words would
// have to be sorted again to build the trie.
//
// A digraph is packed into one character, and so has a code of its own. The words of such a list
// must be sorted again anyway, so its characters are put in order of frequency, and it is the very
// rarest that take two symbols.

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"github.com/boggledb/boggledb/internal/letter"
)

// SymbolCount is the most children that a node can have.
const SymbolCount = 28

// A charCount is how often a character occurs in a word list.
type charCount struct {
	Char  rune
	Count uint32
}

// An Alphabet spells the characters of one word list in symbols.
type Alphabet struct {
	// Tree decodes symbols: its branches are the first symbols of the codes.
	Tree CodeTree
	// Capitals holds, by byte, the symbol of each of A to Z whose code is one symbol. Every other
	// byte has NoSymbol.
	Capitals [256]uint8
	// Prefixes has a bit for each first symbol that is not a whole code.
	Prefixes uint32
	// HasMarks is whether any word has a combining mark.
	HasMarks bool
	// Digraphs are the list's. Text must be packed with them before it is encoded.
	Digraphs letter.Digraphs

	counts []charCount // in code-point order; the rest is derived from it
	codes  []string    // by character; empty for one that no word has
}

// NoSymbol fills the gaps in [Alphabet.Capitals].
const NoSymbol = 0xff

// A CodeTree is either a character or, by their next symbol, the codes that share a prefix.
type CodeTree struct {
	Char     rune
	Branches []CodeTree // nil for a character
	weight   int64      // how often its characters occur
}

func countChars(words []string) []charCount {
	byChar := make([]uint32, utf8.RuneSelf)
	for _, word := range words {
		for _, char := range word {
			if int(char) >= len(byChar) {
				byChar = append(byChar, make([]uint32, int(char)+1-len(byChar))...)
			}
			byChar[char]++
		}
	}
	var counts []charCount
	for char, count := range byChar {
		if count > 0 {
			counts = append(counts, charCount{rune(char), count})
		}
	}
	return counts
}

func newAlphabet(counts []charCount, digraphs letter.Digraphs) *Alphabet {
	a := &Alphabet{Digraphs: digraphs, counts: counts, codes: make([]string, utf8.RuneSelf)}
	var branches []CodeTree
	for _, c := range counts {
		branches = append(branches, CodeTree{Char: c.Char, weight: int64(c.Count)})
		a.HasMarks = a.HasMarks || letter.IsMark(c.Char)
	}
	if digraphs != "" {
		slices.SortStableFunc(branches, func(x, y CodeTree) int {
			return cmp.Compare(y.weight, x.weight)
		})
	}
	for len(branches) > SymbolCount {
		branches = mergeRarestRun(branches, min(SymbolCount, len(branches)-SymbolCount+1))
	}
	a.Tree.Branches = branches
	for symbol, branch := range branches {
		if branch.Branches != nil {
			a.Prefixes |= 1 << symbol
		}
	}
	if len(counts) > 0 {
		a.codes = make([]string, max(utf8.RuneSelf, counts[len(counts)-1].Char+1))
	}
	a.assignCodes(branches, "")
	for char := range a.Capitals {
		a.Capitals[char] = NoSymbol
		if letter.IsCapital(byte(char)) && len(a.codes[char]) == 1 {
			a.Capitals[char] = a.codes[char][0]
		}
	}
	return a
}

// mergeRarestRun puts the lightest run of size neighbours under one branch.
func mergeRarestRun(branches []CodeTree, size int) []CodeTree {
	var start int
	var weight, lightest int64
	for i, branch := range branches {
		weight += branch.weight
		if i >= size {
			weight -= branches[i-size].weight
		}
		if i == size-1 || i >= size && weight < lightest {
			start, lightest = i+1-size, weight
		}
	}
	run := CodeTree{Branches: slices.Clone(branches[start : start+size]), weight: lightest}
	return slices.Replace(branches, start, start+size, run)
}

func (a *Alphabet) assignCodes(branches []CodeTree, prefix string) {
	for symbol, branch := range branches {
		code := prefix + string(rune(symbol))
		if branch.Branches == nil {
			a.codes[branch.Char] = code
		}
		a.assignCodes(branch.Branches, code)
	}
}

// Encode appends the symbols of text. It reports false if text has a character that no word has.
func (a *Alphabet) Encode(symbols []byte, text string) ([]byte, bool) {
	for _, char := range text {
		if int(char) >= len(a.codes) {
			return symbols, false
		}
		switch code := a.codes[char]; len(code) {
		case 0:
			return symbols, false
		case 1:
			symbols = append(symbols, code[0])
		default:
			symbols = append(symbols, code...)
		}
	}
	return symbols, true
}

// EncodeTile appends the symbols of a tile's spellings, the long one going on from the short, and
// returns how many the short one has. A tile that is in no word has none, and so acts as a hole.
func (a *Alphabet) EncodeTile(symbols []byte, short, long string) (_ []byte, shortEnd int) {
	withShort, ok := a.Encode(symbols, short)
	if !ok {
		return symbols, 0
	}
	shortEnd = len(withShort) - len(symbols)
	withLong, ok := a.Encode(withShort, long[len(short):])
	if ok {
		return withLong, shortEnd
	}
	return withShort, shortEnd
}
