// Package meanings keeps apart the definitions of entries that are one word but are written
// differently, as pêche and péché are once accents are folded. Such a word has its first spelling,
// its variants, and one definition in which each meaning is labelled: "pêche: peach | péché: sin".
package meanings

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// VariantSeparator stands between the variants of a word. No entry that is kept has a tab.
const VariantSeparator = "\t"

const meaningSeparator = " | "

// A Meaning is the definition of one spelling of a word.
type Meaning struct{ Spelling, Definition string }

// Variants splits the variants of a word, of which there may be none.
func Variants(joined string) []string {
	if joined == "" {
		return nil
	}
	return strings.Split(joined, VariantSeparator)
}

// Join returns one definition for a word whose first spelling is original. Each meaning is
// labelled, unless the only one is that of the original.
func Join(original string, meanings []Meaning) string {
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
	return strings.Join(labelled, meaningSeparator)
}

// Split undoes [Join]. It returns a meaning for each of a word's spellings, in their order, and
// gives a definition that has no labels to the first.
func Split(definition string, spellings []string) []Meaning {
	meanings := make([]Meaning, len(spellings))
	for i, spelling := range spellings {
		meanings[i].Spelling = spelling
	}
	labelOf := func(text string) int {
		return slices.IndexFunc(spellings, func(s string) bool { return strings.HasPrefix(text, s+": ") })
	}
	if len(spellings) == 1 || labelOf(definition) < 0 {
		meanings[0].Definition = definition
		return meanings
	}
	current := &meanings[0]
	for part := range strings.SplitSeq(definition, meaningSeparator) {
		if i := labelOf(part); i >= 0 && meanings[i].Definition == "" {
			current = &meanings[i]
			current.Definition = strings.TrimPrefix(part, current.Spelling+": ")
		} else {
			current.Definition += meaningSeparator + part
		}
	}
	return meanings
}

// DiffersOnlyInCase reports whether two spellings are the same but for their capitals.
func DiffersOnlyInCase(a, b string) bool {
	// Upper case makes ß and SS equal, and lower case İ and i.
	a, b = norm.NFC.String(a), norm.NFC.String(b)
	capitals := func(s string) string { return strings.ToUpper(strings.ReplaceAll(s, "ß", "ss")) }
	//nolint:staticcheck // EqualFold, which it suggests, tells İ from i.
	return capitals(a) == capitals(b) || strings.ToLower(a) == strings.ToLower(b)
}
