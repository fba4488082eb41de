package wordset

// This file has the changes that depend on how a list wrote a word. One word may stand for several
// spellings, each with its own meaning, as PECHE does for pêche and péché.

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/internal/meanings"
)

// Spellings returns the ways in which a list wrote a word, the original first.
func Spellings(e importer.Entry) []string {
	return append([]string{cmp.Or(e.Original, e.Word)}, meanings.Variants(e.Variants)...)
}

// Respell adds an entry to a set of another spelling. Its variants may be several words there, and
// it may be the same word as an earlier entry, which then gains its spellings and their meanings.
// spell returns "" for text that makes no word.
func (set Entries) Respell(e importer.Entry, spell func(text string) string) {
	for _, m := range meanings.Split(e.Definition, Spellings(e)) {
		// What the list wrote may have characters, such as "·", that only its own spelling drops.
		word := spell(m.Spelling)
		if word == "" {
			word = spell(e.Word)
		}
		switch first := set[word]; {
		case word == "":
		case first == nil:
			set[word] = &importer.Entry{
				Word: word, Original: m.Spelling, Definition: m.Definition, Frequency: e.Frequency,
			}
		default:
			spellings := Spellings(*first)
			all := append(meanings.Split(first.Definition, spellings), m)
			first.Definition = meanings.Join(first.Original, all)
			first.Variants = strings.Join(append(spellings[1:], m.Spelling), meanings.VariantSeparator)
			// An import keeps the highest frequency too.
			if !first.Frequency.Known() || first.Frequency.Float64() < e.Frequency.Float64() {
				first.Frequency = e.Frequency
			}
		}
	}
}

// Correct is [Overlay] for a word that a list has. It takes only the meanings of the list's own
// spellings, so that of péché leaves pêche alone. Where either entry is written as the tiles show
// it, it may be any spelling.
func Correct(entry, from importer.Entry) *importer.Entry {
	own, theirs := Spellings(entry), Spellings(from)
	asTiles := []string{entry.Word}
	if from.Definition == "" || slices.Equal(own, asTiles) || slices.Equal(theirs, asTiles) {
		return Overlay(entry, from)
	}
	// A table that was exported has the labels of our variants, but no column for them.
	for _, spelling := range own {
		if !slices.Contains(theirs, spelling) {
			theirs = append(theirs, spelling)
		}
	}
	before := meanings.Split(entry.Definition, own)
	// Of Bill and bill, it is the common word that a definition with no label is for.
	if i := slices.Index(own, strings.ToLower(own[0])); i > 0 && before[0].Definition == entry.Definition {
		before[0].Definition, before[i].Definition = "", entry.Definition
	}
	after := slices.Clone(before)
	for _, given := range meanings.Split(from.Definition, theirs) {
		if i := bestMatch(own, given.Spelling); i >= 0 && given.Definition != "" {
			after[i].Definition = given.Definition
		}
	}
	from.Definition = ""
	if !slices.Equal(before, after) {
		from.Definition = meanings.Join(own[0], after)
	}
	return Overlay(entry, from)
}

// bestMatch returns the index of the spelling that another stands for, or -1. Capitals, and what is
// no letter, count only where they tell two spellings apart.
func bestMatch(own []string, spelling string) int {
	for _, exact := range []string{spelling, strings.ToLower(spelling)} {
		if i := slices.Index(own, exact); i >= 0 {
			return i
		}
	}
	return slices.IndexFunc(own, func(s string) bool {
		return meanings.DiffersOnlyInCase(lettersOf(s), lettersOf(spelling))
	})
}

func lettersOf(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsMark(r) {
			return r
		}
		return -1
	}, text)
}
