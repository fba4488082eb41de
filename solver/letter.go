package solver

import (
	"fmt"
	"iter"

	"github.com/boggledb/boggledb/internal/letter"
)

// Limits on what the solver takes.
const (
	MaxWordLength = 100         // letters in a word or on a tile, with a digraph's counted singly
	MaxWords      = 20_000_000  // words in a trie
	MaxCells      = 4096 * 4096 // cells on a board
)

// Digraphs are the runs of letters that a word list counts as one, such as "CH,DD,LL" in Welsh.
// They are written as [ParseDigraphs] returns them, and the zero value has none.
//
// A digraph is one letter for a word's length and for letter values. A tile that shows it spells
// it, and so does a wildcard, but L beside L does not spell LL.
//
// Words and tiles stay plain text, which is split from its start by the longest match. Any other
// letter is a Unicode letter with its combining marks.
type Digraphs string

// ParseDigraphs reads up to 40 digraphs of 2 to 4 letters each, between commas or spaces, in any
// order and either case. It returns them in capitals, sorted and between commas.
func ParseDigraphs(text string) (Digraphs, error) {
	digraphs, err := letter.ParseDigraphs(text)
	if err != nil {
		return "", fmt.Errorf("digraphs: %w", err)
	}
	return Digraphs(digraphs), nil
}

// Length counts the letters of a word or tile, which must be in capitals.
func (d Digraphs) Length(word string) int { return letter.Digraphs(d).Count(word) }

// Letters yields the letters of a word or tile, which must be in capitals.
func (d Digraphs) Letters(word string) iter.Seq[string] { return letter.Digraphs(d).All(word) }

func (d Digraphs) validate() error {
	parsed, err := ParseDigraphs(string(d))
	if err == nil && parsed != d {
		return fmt.Errorf("digraphs: %.40q must be written %q, as ParseDigraphs does", d, parsed)
	}
	return err
}

// IsWord reports whether text is one or more letters and nothing else.
func IsWord(text string) bool { return letter.IsWord(text) }
