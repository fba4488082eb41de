package spelling

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/boggledb/boggledb/importer/internal/text"
	"github.com/boggledb/boggledb/internal/letter"
	"github.com/boggledb/boggledb/solver"
)

// setFolding finds the letters that keep their accents, and those that words may be made of.
func (s *Speller) setFolding() error {
	o := s.options
	switch {
	case o.FoldAccents && o.KeepAccents:
		return errors.New("accents cannot be both folded and kept")
	case o.KeepLetters != "" && !o.FoldAccents && o.Alphabet == "":
		err := errors.New("letters are exempted from folding, but accents are not folded")
		return text.WithOption(err, "FoldAccents")
	case o.Alphabet != "" && !solver.IsWord(o.Alphabet):
		return fmt.Errorf("the alphabet %s is not letters only", text.Quote(o.Alphabet))
	}
	s.keep = map[string]bool{}
	kept := s.capitalize(o.KeepLetters)
	for one := range letter.All(kept) {
		if !solver.IsWord(one) && one != "," && one != " " {
			return text.WithOption(fmt.Errorf("%.10q is not a letter", one), "KeepLetters")
		}
		s.keep[one] = true
	}
	if o.Alphabet == "" {
		return nil
	}
	alphabet := s.capitalize(o.Alphabet)
	s.alphabet = map[rune]bool{}
	s.allow(alphabet + kept)
	for one := range letter.All(alphabet) {
		// FoldAccents folds the alphabet's accents, but no mark such as the voicing of a kana.
		if !o.FoldAccents || !strings.ContainsFunc(norm.NFD.String(one), isAccent) && unstroked(one) == one {
			s.keep[one] = true
		}
	}
	return nil
}

// fold takes off capitalized text the accents that the options do not keep.
func (s *Speller) fold(word string) string {
	o := &s.options
	everyScript := o.FoldAccents || o.Alphabet != ""
	if o.KeepAccents || !everyScript && (o.Legacy || !strings.ContainsFunc(word, isGreek)) {
		return word
	}
	var folded strings.Builder
	for one := range letter.All(word) {
		if s.keep[one] || !solver.IsWord(one) || !everyScript && !strings.ContainsFunc(one, isGreek) {
			folded.WriteString(one)
		} else {
			folded.WriteString(s.foldLetter(one))
		}
	}
	return norm.NFC.String(folded.String())
}

// foldLetter returns a letter without its accents. Other marks, such as the vowel signs of Indic
// scripts, are part of the spelling and stay, unless an alphabet says what the letters are.
func (s *Speller) foldLetter(one string) string {
	var base, marks string
	for _, r := range norm.NFD.String(one) {
		switch {
		case !unicode.IsMark(r):
			base += string(r)
		case s.keep[norm.NFC.String(base+string(r))], // With Â kept, Ấ folds to Â.
			!isAccent(r) && s.alphabet == nil:
			marks += string(r)
		}
	}
	switch {
	case one == "Î" && marks == "" && s.dottedI && s.keep["İ"] && !s.options.Legacy:
		return "İ" // The circumflex of Turkish î stands in place of the dot.
	case s.keep[base]:
		return base + marks
	}
	return unstroked(base) + marks
}

func isAccent(r rune) bool { return firstAccent <= r && r <= lastAccent }

func isGreek(r rune) bool { return r > lastAccent && unicode.Is(unicode.Greek, r) }

// unstroked folds the capitals whose accent Unicode does not decompose.
func unstroked(base string) string {
	switch base {
	case "Ł":
		return "L"
	case "Ø":
		return "O"
	case "Đ":
		return "D"
	case "Ħ":
		return "H"
	}
	return base
}
