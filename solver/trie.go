package solver

import (
	"fmt"
	"io"
	"iter"
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/boggledb/boggledb/internal/letter"
	"github.com/boggledb/boggledb/solver/internal/trie"
)

// A Trie is a word list arranged for search. One trie serves all rules and any number of
// goroutines.
type Trie trie.Trie

// NewTrie builds a trie. The words may be in any order and either case, and may repeat, though
// sorted capitals are quickest. Anything but letters in a word is an error.
//
// Any digraphs count as one letter each. They may be given together, as "CH,LL", or one by one.
func NewTrie(words []string, digraphs ...Digraphs) (*Trie, error) {
	var text string
	for _, d := range digraphs {
		text += string(d) + ","
	}
	parsed, err := ParseDigraphs(text)
	if err != nil {
		return nil, err
	}
	words, err = sortedCapitals(words)
	if err != nil {
		return nil, err
	}
	size := 0
	for _, word := range words {
		size += len(word) + 1
	}
	if len(words) > MaxWords || size > math.MaxInt32 {
		return nil, fmt.Errorf("%d words in %d bytes are past the limit of %d words or 2 GiB",
			len(words), size, MaxWords)
	}
	return (*Trie)(trie.New(words, letter.Digraphs(parsed))), nil
}

// sortedCapitals checks the words and leaves the caller's slice as it is.
func sortedCapitals(words []string) ([]string, error) {
	ready := true
	for i, word := range words {
		if !isShortCapitals(word) {
			if !IsWord(word) || letter.Count(word) > MaxWordLength {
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
		if !letter.IsCapital(word[i]) {
			return false
		}
	}
	return word != "" && len(word) <= MaxWordLength
}

// ReadTrie checks and loads the size bytes that [Trie.WriteBinary] wrote. It never holds them whole.
// It fails if they are damaged, or from a release that writes another form.
func ReadTrie(r io.Reader, size int64) (*Trie, error) {
	loaded, err := trie.Read(r, size)
	return (*Trie)(loaded), err
}

// WriteBinary writes the trie, with its digraphs, in a form that [ReadTrie] reads faster than
// [NewTrie] builds. It is for caches: keep the words too, as a later release may refuse it.
func (t *Trie) WriteBinary(w io.Writer) error { return t.inner().Write(w) }

// Len returns the number of words.
func (t *Trie) Len() int { return t.inner().Len() }

// Contains reports whether the trie holds a word, given in either case.
func (t *Trie) Contains(word string) bool {
	word = strings.ToUpper(word)
	_, found := sort.Find(t.Len(), func(i int) int {
		return strings.Compare(word, t.inner().Word(uint32(i)))
	})
	return found
}

// Words yields the words in code-point order.
func (t *Trie) Words() iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := range uint32(t.Len()) {
			if !yield(t.inner().Word(i)) {
				return
			}
		}
	}
}

// inner gives access to the nodes.
func (t *Trie) inner() *trie.Trie { return (*trie.Trie)(t) }
