package importer

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"

	"github.com/boggledb/boggledb/solver"
)

// The blocks of Unicode that spelling treats apart.
const (
	firstAccent, lastAccent     = 0x300, 0x36f // Combining Diacritical Marks
	firstCyrillic, lastCyrillic = 0x400, 0x481 // up to the Cyrillic marks
)

// A speller applies a Spelling. It is not safe to share between goroutines.
type speller struct {
	upper   cases.Caser
	dottedI bool            // whether i becomes İ, the one way in which languages differ on ASCII
	fold    bool            // whether accents go
	keep    map[string]bool // the letters that keep theirs, in upper case and NFC
	known   []string        // by code point, the spelling of each independent character met so far
}

func (s Spelling) speller() (*speller, error) {
	tag := language.Und
	if s.Language != "" {
		var err error
		if tag, err = language.Parse(s.Language); err != nil {
			return nil, fmt.Errorf("no language %.40q: use a code such as tr or de", s.Language)
		}
	}
	sp := &speller{upper: cases.Upper(tag), fold: s.FoldAccents}
	sp.dottedI = s.Language != "" && sp.upper.String("i") != "I"
	if s.KeepLetters == "" {
		return sp, nil
	}
	if !s.FoldAccents {
		return nil, errors.New("--keep-letters exempts letters from folding: add --fold-accents, or leave it out")
	}
	sp.keep = make(map[string]bool)
	for letter := range solver.Letters(sp.capitalise(s.KeepLetters)) {
		if !solver.IsWord(letter) && letter != "," && letter != " " {
			return nil, fmt.Errorf("%.10q is not a letter: give --keep-letters only letters, such as ÑÜ", letter)
		}
		sp.keep[letter] = true
	}
	return sp, nil
}

func (sp *speller) spell(text string) string {
	var room [64]byte
	if spelled := sp.appendSpelled(room[:0], text); string(spelled) != text {
		return string(spelled)
	}
	return text
}

// appendSpelled spells text onto dst. Latin and Cyrillic go a character at a time, through a
// table, which is many times faster than casing and normalising each word.
func (sp *speller) appendSpelled(dst []byte, text string) []byte {
	start := len(dst)
	for _, r := range text {
		switch {
		case r < utf8.RuneSelf && (r != 'i' || !sp.dottedI):
			if 'a' <= r && r <= 'z' {
				r -= 'a' - 'A'
			}
			dst = append(dst, byte(r))
		case isIndependent(r):
			dst = append(dst, sp.spellIndependent(r)...)
		default:
			return append(dst[:start], sp.spellInContext(text)...)
		}
	}
	return dst
}

// isIndependent reports whether r is spelled the same whichever such characters stand around it.
// Marks are not, nor is Greek, where capitals lose their accents by rules that look at the word.
func isIndependent(r rune) bool {
	return r < firstAccent || firstCyrillic <= r && r <= lastCyrillic
}

func (sp *speller) spellIndependent(r rune) string {
	if sp.known == nil {
		sp.known = make([]string, lastCyrillic+1)
	}
	if sp.known[r] == "" {
		sp.known[r] = sp.spellInContext(string(r))
	}
	return sp.known[r]
}

// spellInContext spells any text. Casing, composing and folding can each make work for the
// others, so it repeats them until nothing changes, which takes at most a few rounds.
func (sp *speller) spellInContext(text string) string {
	const maxRounds = 8
	for range maxRounds {
		spelled := sp.capitalise(text)
		if sp.fold {
			spelled = sp.foldAccents(spelled)
		}
		if spelled == text {
			break
		}
		text = spelled
	}
	return text
}

// capitalise returns text in upper case and NFC.
func (sp *speller) capitalise(text string) string {
	text = strings.ToUpper(sp.upper.String(norm.NFC.String(text)))
	// ß becomes SS, so its capital must too, or STRAẞE and straße would be two words.
	return norm.NFC.String(strings.ReplaceAll(text, "ẞ", "SS"))
}

// foldAccents takes the accents off capitalised text. Other marks, such as the voicing of kana and
// the vowel signs of Indic scripts, are part of the spelling and stay.
func (sp *speller) foldAccents(text string) string {
	var folded strings.Builder
	for letter := range solver.Letters(text) {
		if sp.keep[letter] || !solver.IsWord(letter) {
			folded.WriteString(letter)
			continue
		}
		var base rune
		for _, r := range norm.NFD.String(letter) {
			switch {
			case !unicode.IsMark(r):
				base = r
				if !sp.keep[string(r)] {
					r = unstroked(r)
				}
			case firstAccent <= r && r <= lastAccent && !sp.keeps(base, r):
				continue
			}
			folded.WriteRune(r)
		}
	}
	return norm.NFC.String(folded.String())
}

// keeps reports whether an accent makes a kept letter of base: with Â kept, Ấ folds to Â.
func (sp *speller) keeps(base, accent rune) bool {
	return len(sp.keep) > 0 && sp.keep[norm.NFC.String(string([]rune{base, accent}))]
}

// unstroked folds the capitals whose accent Unicode does not decompose.
func unstroked(r rune) rune {
	switch r {
	case 'Ł':
		return 'L'
	case 'Ø':
		return 'O'
	case 'Đ':
		return 'D'
	case 'Ħ':
		return 'H'
	}
	return r
}
