package wordset

// This file merges the entries that are one word. They may be written differently, as pêche and
// péché are, and then each spelling keeps its own definition.

import (
	"cmp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/boggledb/boggledb/internal/meanings"
)

// MaxSpellings bounds what is kept of one word, which case alone can vary in thousands of ways.
const MaxSpellings = 10

// sameSpelling tells polish from Polish, but neither from POLISH, which may be either.
func sameSpelling(a, b string) bool {
	return norm.NFC.String(a) == norm.NFC.String(b) ||
		(a == strings.ToUpper(a) || b == strings.ToUpper(b)) && meanings.DiffersOnlyInCase(a, b)
}

// merge gives a word's first record the highest frequency of its duplicates, their other spellings,
// and the first definition of each spelling.
func (s *Set) merge(group []uint32) {
	first := &s.records[group[0]]
	var merged Details
	found := make([]meanings.Meaning, 0, MaxSpellings)
	add := func(spelling, definition string) {
		// POLISH is taken for polish if that has come, and otherwise for Polish.
		at := -1
		for i, m := range found {
			isSame := m.Spelling == spelling || sameSpelling(m.Spelling, spelling)
			if isSame && (at < 0 || m.Spelling == strings.ToLower(spelling)) {
				at = i
			}
		}
		if at >= 0 {
			found[at].Definition = cmp.Or(found[at].Definition, definition)
		} else if len(found) < MaxSpellings {
			found = append(found, meanings.Meaning{Spelling: spelling, Definition: definition})
		}
	}
	for _, i := range group {
		_, original, details := s.entry(i)
		add(original, details.Definition)
		for _, variant := range meanings.Variants(details.Variants) {
			add(variant, "")
		}
		if merged.Frequency.Less(details.Frequency) {
			merged.Frequency = details.Frequency
		}
	}
	merged.Definition = found[0].Definition
	if len(found) > 1 {
		merged.Definition = meanings.Join(found[0].Spelling, found)
		var variants []string
		for _, m := range found[1:] {
			variants = append(variants, m.Spelling)
		}
		merged.Variants = strings.Join(variants, meanings.VariantSeparator)
	}
	if first.details != 0 {
		s.details[first.details-1] = merged
	} else if merged != (Details{}) {
		s.details = append(s.details, merged)
		first.details = uint32(len(s.details))
	}
}
