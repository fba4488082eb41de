package wordset

// This file merges the entries that are one word. They may be written differently, as pêche and
// péché are, and then each spelling keeps its own definition.

import (
	"cmp"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// VariantSeparator stands between the variants of a word. No entry that is kept has a tab.
const VariantSeparator = "\t"

// MaxSpellings bounds what is kept of one word, which case alone can vary in thousands of ways.
const MaxSpellings = 10

// A Meaning is the definition of one spelling of a word.
type Meaning struct{ Spelling, Definition string }

// JoinDefinitions returns one definition for a word whose first spelling is original. Each meaning
// is labelled, as in "pêche: peach | péché: sin", unless the only one is that of the original.
func JoinDefinitions(original string, meanings []Meaning) string {
	var labelled []string
	var only string
	agree, fitsOriginal := true, false
	for _, m := range meanings {
		if m.Definition == "" {
			continue
		}
		labelled = append(labelled, m.Spelling+": "+m.Definition)
		only = cmp.Or(only, m.Definition)
		agree = agree && m.Definition == only
		fitsOriginal = fitsOriginal || DiffersOnlyInCase(m.Spelling, original)
	}
	if agree && fitsOriginal {
		return only
	}
	return strings.Join(labelled, " | ")
}

// DiffersOnlyInCase reports whether two spellings are the same but for their capitals.
func DiffersOnlyInCase(a, b string) bool {
	// Upper case makes ß and SS equal, and lower case İ and i.
	a, b = norm.NFC.String(a), norm.NFC.String(b)
	capitals := func(s string) string { return strings.ToUpper(strings.ReplaceAll(s, "ß", "ss")) }
	return capitals(a) == capitals(b) || strings.ToLower(a) == strings.ToLower(b)
}

// sameSpelling tells polish from Polish, but neither from POLISH, which may be either.
func sameSpelling(a, b string) bool {
	return norm.NFC.String(a) == norm.NFC.String(b) ||
		(a == strings.ToUpper(a) || b == strings.ToUpper(b)) && DiffersOnlyInCase(a, b)
}

// merge gives a word's first record the highest frequency of its duplicates, their other spellings,
// and the first definition of each spelling.
func (s *Set) merge(group []uint32) {
	first := &s.records[group[0]]
	var merged Details
	meanings := make([]Meaning, 0, MaxSpellings)
	add := func(spelling, definition string) {
		// POLISH is taken for polish if that has come, and otherwise for Polish.
		at := -1
		for i, m := range meanings {
			isSame := m.Spelling == spelling || sameSpelling(m.Spelling, spelling)
			if isSame && (at < 0 || m.Spelling == strings.ToLower(spelling)) {
				at = i
			}
		}
		if at >= 0 {
			meanings[at].Definition = cmp.Or(meanings[at].Definition, definition)
		} else if len(meanings) < MaxSpellings {
			meanings = append(meanings, Meaning{spelling, definition})
		}
	}
	for _, i := range group {
		_, original, details := s.entry(i)
		add(original, details.Definition)
		for _, variant := range Variants(details.Variants) {
			add(variant, "")
		}
		if merged.Frequency.Less(details.Frequency) {
			merged.Frequency = details.Frequency
		}
	}
	merged.Definition = meanings[0].Definition
	if len(meanings) > 1 {
		merged.Definition = JoinDefinitions(meanings[0].Spelling, meanings)
		var variants []string
		for _, m := range meanings[1:] {
			variants = append(variants, m.Spelling)
		}
		merged.Variants = strings.Join(variants, VariantSeparator)
	}
	if first.details != 0 {
		s.details[first.details-1] = merged
	} else if merged != (Details{}) {
		s.details = append(s.details, merged)
		first.details = uint32(len(s.details))
	}
}

// Variants splits the variants of a word, of which there may be none.
func Variants(joined string) []string {
	if joined == "" {
		return nil
	}
	return strings.Split(joined, VariantSeparator)
}
