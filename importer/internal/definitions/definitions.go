// Package definitions finds the meanings of a list's words in other files. A [Collector] is given
// the list, takes what a file says of each headword, and decides which meaning goes with which word.
// wordnet.go and wiktextract.go read those two sources, and look up the base words of inflections.
package definitions

import (
	"slices"
	"strings"

	"github.com/boggledb/boggledb/importer/internal/text"
	"github.com/boggledb/boggledb/importer/internal/wordset"
	"github.com/boggledb/boggledb/internal/meanings"
	"golang.org/x/text/unicode/norm"
)

// A Word is a word of the list, with the ways in which the list wrote it.
type Word struct {
	Spelled   string
	Spellings []string
}

// A Collector holds the meanings that one file has for the words of a list, and no others.
type Collector struct {
	words           []Word
	index           map[string]int
	spell           func(string) string
	hasSmallLetters bool // whether the list's capitals tell anything
	headwords       map[int][]headword
}

// A headword is a spelling that a file defines.
type headword struct {
	text, definition string
	// isAbbreviation keeps the meaning of WHO from the word "who".
	isAbbreviation bool
}

// NewCollector returns a collector for words that spell made.
func NewCollector(words []Word, spell func(string) string) *Collector {
	c := &Collector{
		words: words, spell: spell,
		index: make(map[string]int, len(words)), headwords: map[int][]headword{},
	}
	for i, word := range words {
		c.index[word.Spelled] = i
		c.hasSmallLetters = c.hasSmallLetters || slices.ContainsFunc(word.Spellings, text.HasSmallLetter)
	}
	return c
}

// Add takes the definition of a spelling, unless it already has one.
func (c *Collector) Add(spelling, definition string) {
	c.add(headword{text: spelling, definition: definition})
}

func (c *Collector) add(h headword) {
	i, listed := c.index[c.spell(h.text)]
	if !listed || h.definition == "" || len(c.headwords[i]) >= wordset.MaxSpellings {
		return
	}
	// The copies let go of the file's block that the strings were cut from.
	h.text, h.definition = strings.Clone(norm.NFC.String(h.text)), strings.Clone(h.definition)
	if !slices.ContainsFunc(c.headwords[i], func(other headword) bool { return other.text == h.text }) {
		c.headwords[i] = append(c.headwords[i], h)
	}
}

func (c *Collector) wants(spelling string) bool {
	_, listed := c.index[c.spell(spelling)]
	return listed
}

// Take returns the definition of each word that has one, by its index in the list, and empties the
// collector for the next file.
func (c *Collector) Take() map[int]string {
	definitions := map[int]string{}
	for i, headwords := range c.headwords {
		word := c.words[i]
		var found []meanings.Meaning
		for _, spelling := range word.Spellings {
			for _, h := range c.matches(word, norm.NFC.String(spelling), headwords) {
				meaning := meanings.Meaning{Spelling: h.text, Definition: h.definition}
				if !slices.Contains(found, meaning) {
					found = append(found, meaning)
				}
			}
		}
		if len(found) > 0 {
			definitions[i] = meanings.Join(word.Spellings[0], found)
		}
	}
	clear(c.headwords)
	return definitions
}

// matches returns the headwords that one spelling of a word may mean.
func (c *Collector) matches(word Word, spelling string, headwords []headword) []headword {
	// A word that is written as its tiles show it, such as PECHE, may be any of them.
	asTiles := spelling == word.Spelled
	var found []headword
	for _, h := range headwords {
		if h.text == spelling && (!asTiles || c.hasSmallLetters) {
			return []headword{h}
		}
		if !h.isAbbreviation && (asTiles || meanings.DiffersOnlyInCase(h.text, spelling)) {
			found = append(found, h)
		}
	}
	// Where capitals do not decide, the common word wins over the name.
	return slices.DeleteFunc(slices.Clone(found), func(h headword) bool {
		small := strings.ToLower(h.text)
		return h.text != small &&
			slices.ContainsFunc(found, func(other headword) bool { return other.text == small })
	})
}

// maxSenses keeps a definition short enough to show beside a word.
const maxSenses = 4

// withSense appends a sense, unless it is a repeat or there are enough.
func withSense(senses []string, sense string) []string {
	if sense == "" || len(senses) >= maxSenses || slices.Contains(senses, sense) {
		return senses
	}
	return append(senses, sense)
}

func joinSenses(senses []string) string { return strings.Join(senses, "; ") }

// inflectedSense gives an inflection the meaning of its base word.
func inflectedSense(base, meaning string) string { return "form of " + base + ": " + meaning }
