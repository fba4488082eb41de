// Package wordset compares and combines word lists: sets of words, and the changes to their
// entries. Every slice that goes in or comes out is in code-point order, with no word twice. It has
// no SQL.
package wordset

import "slices"

// Without returns the words that are not unwanted.
func Without(words, unwanted []string) []string {
	kept := make([]string, 0, max(0, len(words)-len(unwanted)))
	for _, word := range words {
		for len(unwanted) > 0 && unwanted[0] < word {
			unwanted = unwanted[1:]
		}
		if len(unwanted) == 0 || unwanted[0] != word {
			kept = append(kept, word)
		}
	}
	return kept
}

// Intersection returns the words that are in both sets.
func Intersection(words, wanted []string) []string { return Without(words, Without(words, wanted)) }

// Union returns the words that are in either set. It is quickest if the second is the smaller.
func Union(words, more []string) []string {
	merged := make([]string, 0, len(words)+len(more))
	for _, word := range more {
		before, shared := slices.BinarySearch(words, word)
		merged = append(merged, words[:before]...)
		words = words[before:]
		if !shared {
			merged = append(merged, word)
		}
	}
	return append(merged, words...)
}

// Contains reports whether a set has a word.
func Contains(words []string, word string) bool {
	_, found := slices.BinarySearch(words, word)
	return found
}

// Sorted makes a set of any words, in their own memory.
func Sorted(words []string) []string {
	slices.Sort(words)
	return slices.Compact(words)
}

// A Delta takes words out of a set, and then puts words in. A word whose entry is replaced is in
// both lists.
type Delta struct{ Removed, Added []string }

// Apply returns the set that the delta makes of another.
func (d Delta) Apply(words []string) []string {
	if len(d.Removed) > 0 {
		words = Without(words, d.Removed)
	}
	if len(d.Added) > 0 {
		words = Union(words, d.Added)
	}
	return words
}

// Then returns one delta that does what this one and the next do in turn.
func (d Delta) Then(next Delta) Delta {
	return Delta{Removed: Union(d.Removed, next.Removed), Added: next.Apply(d.Added)}
}
