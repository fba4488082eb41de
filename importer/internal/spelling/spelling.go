// Package spelling turns text into the letters of words and tiles. Text as it was written goes in.
// It comes out mapped, with ligatures expanded, in upper case and NFC, and with accents folded.
// The package also says whether such text is a word of an alphabet, and how many letters it has.
package spelling

import (
	"cmp"
	"fmt"
	"regexp"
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

// ligatures are the typographic ligatures that upper-casing does not expand, as it does ﬁ. Œ and Æ
// are not among them, since they are letters of their own in some alphabets.
var ligatures = &unicode.RangeTable{R16: []unicode.Range16{
	{Lo: 0x0132, Hi: 0x0133, Stride: 1}, // ĳ
	{Lo: 0x01c4, Hi: 0x01cc, Stride: 1}, // ǆ, ǉ and ǌ
	{Lo: 0x01f1, Hi: 0x01f3, Stride: 1}, // ǳ
	{Lo: 0xfb4f, Hi: 0xfb4f, Stride: 1}, // Hebrew aleph with lamed
	{Lo: 0xfef5, Hi: 0xfefc, Stride: 1}, // Arabic lam with alef
}}

// Options are the fields of importer.Spelling that concern letters, once it is resolved.
type Options struct {
	Language      string
	FoldAccents   bool
	KeepAccents   bool
	KeepLetters   string
	Map           string
	Conversions   string
	Alphabet      string
	Digraphs      string
	KeepLigatures bool
	Legacy        bool
}

// A Speller applies Options. It is not safe to share between goroutines.
type Speller struct {
	options  Options
	upper    cases.Caser
	dottedI  bool            // whether i becomes İ, the one way languages differ on ASCII
	keep     map[string]bool // the letters that keep their accents, in upper case and NFC
	alphabet map[rune]bool   // nil if every letter is allowed
	digraphs solver.Digraphs

	replacements map[rune]string // the compiled map, with the conversions
	mapsASCII    bool            // whether it names an ASCII character other than the apostrophe
	matched      map[rune]bool   // the characters that it has replaced so far
	mapsParts    bool            // whether it names a mark or a jamo, which NFC hides in a letter
	// apostrophes matches the digraphs such as C'H, in any case and with any apostrophe. It is nil
	// if no digraph has one.
	apostrophes *regexp.Regexp

	// The characters met so far, by code point.
	common []character // up to lastCyrillic
	others map[rune]character
}

// ParseLanguage reads a BCP 47 tag, or a locale's name such as tr_TR.
func ParseLanguage(code string) (language.Tag, error) {
	tag, err := language.Parse(code)
	if err != nil {
		return tag, fmt.Errorf("no language %.40q: use a code such as tr or de", code)
	}
	return tag, nil
}

// New returns a speller, or an error if the options make no sense.
func New(options Options) (*Speller, error) {
	s := &Speller{options: options}
	// Each step spells its own settings with what the steps before it have set up.
	for _, step := range []func() error{s.setCapitals, s.setFolding, s.setMap, s.setDigraphs} {
		if err := step(); err != nil {
			return nil, err
		}
		s.common, s.matched = nil, map[rune]bool{}
	}
	return s, nil
}

func (s *Speller) setCapitals() error {
	tag, err := ParseLanguage(cmp.Or(s.options.Language, "und"))
	if err != nil {
		return err
	}
	if base, _ := tag.Base(); base.String() == "el" && !s.options.Legacy {
		tag = language.Und // Greek's own capitals drop some accents, whatever is to be kept.
	}
	s.upper = cases.Upper(tag)
	s.dottedI = s.options.Language != "" && s.upper.String("i") != "I"
	return nil
}

// IsPlainOnASCII reports whether all that spelling does to the letters a to z is to turn them into
// A to Z.
func (s *Speller) IsPlainOnASCII() bool { return !s.dottedI && !s.mapsASCII }

// Spell returns the spelling of some text. It allocates nothing for text that is already spelled.
func (s *Speller) Spell(written string) string {
	var room [64]byte
	spelled := s.Append(room[:0], written)
	if string(spelled) == written {
		return written
	}
	return string(spelled)
}

// Append spells text onto dst. Text without combining marks goes a character at a time, through a
// table, which spares most words the casing and normalising. That reads Debian's Greek
// dictionary in under a quarter of the time.
func (s *Speller) Append(dst []byte, written string) []byte {
	start := len(dst)
	plain := s.IsPlainOnASCII()
	for _, r := range written {
		switch {
		case plain && 'a' <= r && r <= 'z':
			dst = append(dst, byte(r)-'a'+'A')
		case plain && 'A' <= r && r <= 'Z':
			dst = append(dst, byte(r))
		default:
			c := s.character(r)
			if !c.independent {
				return append(dst[:start], s.joinApostrophes(s.spellInContext(written))...)
			}
			dst = append(dst, c.spelled...)
		}
	}
	return dst
}

// A character is what the speller knows of one code point.
type character struct {
	known bool
	// independent is whether it is spelled the same whichever such characters stand around it.
	independent bool
	spelled     string
}

func (s *Speller) character(r rune) character {
	const mostOthers = 1 << 15 // room for all of Hangul, and the common kanji
	if s.common == nil {
		s.common, s.others = make([]character, lastCyrillic+1), map[rune]character{}
	}
	if r <= lastCyrillic {
		if !s.common[r].known {
			s.common[r] = s.study(r)
		}
		return s.common[r]
	}
	c := s.others[r]
	if !c.known {
		c = s.study(r)
		if len(s.others) < mostOthers {
			s.others[r] = c
		}
	}
	return c
}

// study spells one character. It is not independent if it joins the one before it, as a mark does;
// if it is an apostrophe, which may be part of a digraph; or if it is legacy Greek, whose capitals
// may lose their accents by rules that look at the word.
func (s *Speller) study(r rune) character {
	if isPart(r) || isApostrophe(r) || r == utf8.RuneError || s.options.Legacy && isGreek(r) {
		return character{known: true}
	}
	spelled := s.spellInContext(string(r))
	first, _ := utf8.DecodeRuneInString(spelled)
	return character{true, !isPart(first) && first != plainApostrophe, spelled}
}

// spellInContext spells any text. Mapping, casing, composing and folding can each make work for
// the others, so it repeats them until nothing changes, which takes at most a few rounds.
func (s *Speller) spellInContext(written string) string {
	const maxRounds = 8
	for range maxRounds {
		spelled := s.fold(s.capitalize(s.expandLigatures(s.replace(written))))
		if spelled == written {
			break
		}
		written = spelled
	}
	return written
}

func isLigature(r rune) bool { return unicode.Is(ligatures, r) }

func (s *Speller) expandLigatures(written string) string {
	if s.options.KeepLigatures || !strings.ContainsFunc(written, isLigature) {
		return written
	}
	var expanded strings.Builder
	for _, r := range written {
		if isLigature(r) {
			expanded.WriteString(norm.NFKC.String(string(r)))
		} else {
			expanded.WriteRune(r)
		}
	}
	return expanded.String()
}

// capitalize returns text in upper case and NFC.
func (s *Speller) capitalize(written string) string {
	upper := strings.ToUpper(s.upper.String(norm.NFC.String(written)))
	// ß becomes SS, so its capital must too, or STRAẞE and straße would be two words.
	return norm.NFC.String(strings.ReplaceAll(upper, "ẞ", "SS"))
}
