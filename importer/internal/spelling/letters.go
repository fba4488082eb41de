package spelling

// This file says what the letters of spelled text are: which may make up a word, and how many a word
// has once digraphs count as one.

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/boggledb/boggledb/internal/letter"
	"github.com/boggledb/boggledb/solver"
)

// setDigraphs spells the digraphs.
func (s *Speller) setDigraphs() error {
	if s.options.Digraphs == "" || strings.EqualFold(s.options.Digraphs, "none") {
		return nil
	}
	var spelled, withApostrophes []string
	isSeparator := func(r rune) bool { return r == ',' || unicode.IsSpace(r) }
	for written := range strings.FieldsFuncSeq(s.options.Digraphs, isSeparator) {
		plain := s.Spell(strings.ToValidUTF8(written, "?"))
		digraph := strings.ReplaceAll(plain, string(plainApostrophe), string(letterApostrophe))
		if digraph != plain {
			withApostrophes = append(withApostrophes,
				strings.ReplaceAll(regexp.QuoteMeta(plain), "'", "['’ʼ]"))
			s.allow(string(letterApostrophe))
		}
		spelled = append(spelled, digraph)
	}
	if withApostrophes != nil {
		s.apostrophes = regexp.MustCompile("(?i)" + strings.Join(withApostrophes, "|"))
	}
	var err error
	if s.digraphs, err = solver.ParseDigraphs(strings.Join(spelled, ",")); err != nil {
		return err
	}
	for _, digraph := range spelled {
		if r, found := s.Foreign(digraph); found {
			return fmt.Errorf("the digraph %s has %c, which is not in the alphabet", digraph, r)
		}
	}
	return nil
}

// Digraphs returns the digraphs as they are spelled.
func (s *Speller) Digraphs() solver.Digraphs { return s.digraphs }

// joinApostrophes makes a letter of each apostrophe that is part of a digraph.
func (s *Speller) joinApostrophes(spelled string) string {
	if s.apostrophes == nil {
		return spelled
	}
	return s.apostrophes.ReplaceAllStringFunc(spelled, func(digraph string) string {
		return strings.ReplaceAll(digraph, string(plainApostrophe), string(letterApostrophe))
	})
}

// BracketApostrophes writes each digraph such as C'H in a line of tiles as [C'H], unless it is in
// brackets already. An apostrophe is no tile, so the line can mean nothing else.
func (s *Speller) BracketApostrophes(line string) string {
	if s.apostrophes == nil {
		return line
	}
	var bracketed strings.Builder
	for piece := range strings.SplitAfterSeq(line, "]") {
		outside, inside, hasBracket := strings.Cut(piece, "[")
		bracketed.WriteString(s.apostrophes.ReplaceAllString(outside, "[$0]"))
		if hasBracket {
			bracketed.WriteString("[" + inside)
		}
	}
	return bracketed.String()
}

// Measure returns the fewest letters that a part of a word adds to it once it is spelled, and whether
// a word can have that part in it. Without digraphs, the number is exact.
func (s *Speller) Measure(part string) (letters int, usable bool) {
	spelled := s.Spell(part)
	usable = !strings.ContainsFunc(spelled, func(r rune) bool {
		inDigraph := r == plainApostrophe && s.apostrophes != nil
		return !unicode.IsLetter(r) && !unicode.IsMark(r) && !inDigraph
	})
	if s.digraphs == "" {
		return s.MeasureMost(spelled), usable
	}
	// A letter surely starts a new one unless, with the one before it, it is part of a digraph. What
	// stands before the first is not known.
	all := string(s.digraphs)
	before := ""
	for one := range letter.All(strings.ReplaceAll(spelled, "'", string(letterApostrophe))) {
		continues := strings.Contains(all, before+one)
		if before == "" {
			continues = strings.Count(all, one) > strings.Count(","+all, ","+one)
		}
		if !continues && solver.IsWord(one) {
			letters++
		}
		before = one
	}
	return letters, usable
}

// MeasureMost returns the most letters that a part of a word adds to it once it is spelled.
func (s *Speller) MeasureMost(part string) (letters int) {
	for _, r := range s.Spell(part) {
		if unicode.IsLetter(r) || r == plainApostrophe && s.apostrophes != nil {
			letters++
		}
	}
	return letters
}

// allow adds letters to the alphabet, if there is one.
func (s *Speller) allow(letters string) {
	for _, r := range letters {
		if s.alphabet != nil {
			s.alphabet[r] = true
		}
	}
}

// AllowsASCII reports whether A to Z are all letters of the alphabet.
func (s *Speller) AllowsASCII() bool {
	_, found := s.Foreign("ABCDEFGHIJKLMNOPQRSTUVWXYZ")
	return !found
}

// Foreign returns the first letter of a spelled word that is not in the alphabet, with or without its
// accents.
func (s *Speller) Foreign(word string) (r rune, found bool) {
	if s.alphabet == nil {
		return 0, false
	}
	for _, r := range word {
		if s.alphabet[r] || unicode.IsMark(r) {
			continue
		}
		base, _ := utf8.DecodeRuneInString(norm.NFD.String(string(r)))
		base, _ = utf8.DecodeRuneInString(unstroked(string(base)))
		if !s.alphabet[base] {
			return r, true
		}
	}
	return 0, false
}

// Intruder reports whether a spelled word mixes Latin, Greek and Cyrillic letters, which look alike
// but are different tiles. It returns the first letter that is not in the word's main script.
func (s *Speller) Intruder(word string) (r rune, found bool) {
	if s.options.Legacy {
		return 0, false
	}
	var counts [cyrillic + 1]int
	main := otherScript
	for _, r := range word {
		if script := scriptOf(r); script != otherScript {
			counts[script]++
			if counts[script] > counts[main] {
				main = script
			}
		}
	}
	if counts[main] == counts[latin]+counts[greek]+counts[cyrillic] {
		return 0, false
	}
	for _, r := range word {
		if script := scriptOf(r); script != main && script != otherScript {
			return r, true
		}
	}
	return 0, false
}

type script int

const (
	otherScript script = iota
	latin
	greek
	cyrillic
)

// scriptOf returns the script of a letter. The first two cases spare nearly all a search of tables.
func scriptOf(r rune) script {
	const lastLatinExtended = 0x24f
	switch {
	case r <= lastLatinExtended:
		return latin
	case firstCyrillic <= r && r <= lastCyrillic, unicode.Is(unicode.Cyrillic, r):
		return cyrillic
	case unicode.Is(unicode.Greek, r):
		return greek
	case unicode.Is(unicode.Latin, r):
		return latin
	}
	return otherScript
}

// AsWritten returns the character of an entry that became a letter of its spelling.
func (s *Speller) AsWritten(written string, spelled rune) rune {
	for _, r := range norm.NFC.String(written) {
		if strings.ContainsRune(s.Spell(string(r)), spelled) {
			return r
		}
	}
	return spelled
}
