package spelling

// A map is items between commas. Each is the name of a set, or a character, "=" and the letters
// that replace it, if any. The character may be written as its code point:
//
//	de,œ=OE,%=,U+00AD=

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/boggledb/boggledb/importer/internal/text"
	"github.com/boggledb/boggledb/solver"
)

// namedSets are stored by name with a dictionary version, so a set must never change.
var namedSets = map[string]string{
	"ca": "·=,ŀ=L",
	"de": "ä=AE,ö=OE,ü=UE",
	"fa": "U+200C=",
	"fr": "œ=OE,æ=AE",
	"he": "ך=כ,ם=מ,ן=נ,ף=פ,ץ=צ",
	"nl": "ĳ=IJ",
}

// scriptSets are the named sets that are too long to write out.
var scriptSets = map[string]func() []rule{"ja": kanaRules, "ko": jamoRules}

// The three apostrophes are one character to a spelling. That is the plain one, which is no letter,
// except within a digraph.
const plainApostrophe, curlyApostrophe, letterApostrophe = '\'', '’', 'ʼ'

func isApostrophe(r rune) bool {
	return r == plainApostrophe || r == curlyApostrophe || r == letterApostrophe
}

// A rule replaces one character.
type rule struct {
	from rune
	to   string
	set  string // the name of the set that it comes from, if any
}

// ruleSyntax matches the rule at the start of a map. Its character may be a comma, "=" or a space.
var ruleSyntax = regexp.MustCompile(`^ *?([Uu]\+[0-9A-Fa-f]{4,6}|.) *=([^,=]*)(?:,|$)`)

func parseMap(items string) ([]rule, error) {
	if !utf8.ValidString(items) {
		return nil, errors.New("the map is not UTF-8")
	}
	var rules []rule
	for rest := norm.NFC.String(items); rest != ""; {
		if match := ruleSyntax.FindStringSubmatch(rest); match != nil {
			r := rule{from: parseCharacter(match[1]), to: strings.TrimSpace(match[2])}
			if err := r.check(); err != nil {
				return nil, err
			}
			rules, rest = append(rules, r), rest[len(match[0]):]
			continue
		}
		var name string
		name, rest, _ = strings.Cut(rest, ",")
		set, err := rulesOfSet(name)
		if err != nil {
			return nil, err
		}
		rules = append(rules, set...)
	}
	return rules, nil
}

func (r rule) check() error {
	if !utf8.ValidRune(r.from) {
		return fmt.Errorf("the map has %U, which is no character", r.from)
	}
	if r.to != "" && (!solver.IsWord(r.to) || len(r.to) > solver.MaxWordLength) {
		return fmt.Errorf("the map replaces %q with %s: only a few letters may follow =",
			r.from, text.Quote(r.to))
	}
	return nil
}

func rulesOfSet(written string) (rules []rule, err error) {
	name := strings.ToLower(strings.TrimSpace(written))
	if items, known := namedSets[name]; known {
		rules, err = parseMap(items)
	} else if scriptRules, known := scriptSets[name]; known {
		rules = scriptRules()
	} else {
		names := slices.AppendSeq(slices.Collect(maps.Keys(namedSets)), maps.Keys(scriptSets))
		slices.Sort(names)
		err = fmt.Errorf("the map has %s: write items such as ä=AE or %%=, or name one of %s",
			text.Quote(written), strings.Join(names, ", "))
	}
	for i := range rules {
		rules[i].set = name
	}
	return rules, err
}

// MapOfLetters returns a map of those conversions that turn one letter into other letters. It leaves
// out what every spelling does anyway, such as composing é or expanding ﬁ.
func MapOfLetters(pairs [][2]string) string {
	plain, _ := New(Options{}) // cannot fail without options
	var items []string
	for _, pair := range pairs {
		from, to := norm.NFC.String(pair[0]), norm.NFC.String(pair[1])
		r, size := utf8.DecodeRuneInString(from)
		if size == len(from) && unicode.IsLetter(r) && to != "" && (rule{from: r, to: to}).check() == nil &&
			plain.Spell(from) != plain.Spell(to) {
			items = append(items, from+"="+to)
		}
	}
	return strings.Join(items, ",")
}

func parseCharacter(written string) rune {
	r, size := utf8.DecodeRuneInString(written)
	if size == len(written) {
		return r
	}
	code, _ := strconv.ParseInt(written[len("U+"):], 16, 32) // ruleSyntax has checked it
	return rune(code)
}

// setMap compiles the map, and then the conversions that agree with it.
func (s *Speller) setMap() error {
	rules, err := parseMap(s.options.Map)
	if err != nil {
		return err
	}
	conversions, err := parseMap(s.options.Conversions)
	if err != nil {
		return err
	}
	replacements, err := s.compileMap(rules)
	if err != nil {
		return err
	}
	s.addConversions(replacements, conversions)
	// A map that keeps the apostrophe as a letter names only the other two.
	if _, named := replacements[plainApostrophe]; !named && !s.options.Legacy {
		replacements[curlyApostrophe] = string(plainApostrophe)
		replacements[letterApostrophe] = string(plainApostrophe)
	}
	for r := range replacements {
		s.mapsASCII = s.mapsASCII || r < utf8.RuneSelf && r != plainApostrophe
		s.mapsParts = s.mapsParts || isPart(r) && !s.options.Legacy
	}
	s.replacements = replacements
	return nil
}

// compileMap returns the spelled replacement for each character that a map names, in either case.
func (s *Speller) compileMap(rules []rule) (map[rune]string, error) {
	replacements := map[rune]string{}
	for _, rule := range rules {
		to := s.Spell(rule.to)
		s.allow(to)
		for _, from := range s.variants(rule.from) {
			if earlier, repeated := replacements[from]; repeated && earlier != to {
				return nil, fmt.Errorf("the map replaces %q in two ways", rule.from)
			}
			if string(from) != to {
				replacements[from] = to
			}
		}
	}
	// Text that has been spelled must not change when it is spelled again.
	for _, rule := range rules {
		for _, r := range s.Spell(rule.to) {
			if _, replaced := replacements[r]; replaced {
				return nil, fmt.Errorf("the map both writes %q and replaces it", r)
			}
		}
	}
	return replacements, nil
}

// addConversions adds each conversion of a character that no earlier rule replaces or writes. So
// the map wins, and no rules can go round in a circle.
func (s *Speller) addConversions(replacements map[rune]string, conversions []rule) {
	written := map[rune]bool{}
	noteWritten := func(to string) {
		for _, r := range to {
			written[r] = true
		}
	}
	for _, to := range replacements {
		noteWritten(to)
	}
	taken := func(r rune) bool {
		_, replaced := replacements[r]
		return replaced || written[r] || s.keep[string(r)]
	}
	for _, rule := range conversions {
		to, variants := s.Spell(rule.to), s.variants(rule.from)
		writesItself := slices.ContainsFunc(variants, func(r rune) bool {
			return strings.ContainsRune(to, r)
		})
		if writesItself || slices.ContainsFunc(variants, taken) {
			continue
		}
		for _, from := range variants {
			replacements[from] = to
		}
		noteWritten(to)
	}
}

// variants returns the characters that a rule for r replaces: r in every case, or every apostrophe.
func (s *Speller) variants(r rune) []rune {
	if isApostrophe(r) && !s.options.Legacy {
		return []rune{plainApostrophe, curlyApostrophe, letterApostrophe}
	}
	var casing unicode.SpecialCase
	if s.dottedI {
		casing = unicode.TurkishCase
	}
	all := []rune{r, casing.ToLower(r), casing.ToUpper(r), casing.ToTitle(r)}
	if all[1] == 'ß' {
		all = append(all, 'ẞ') // which Unicode does not give as its capital
	}
	return all
}

// replace applies the map alone, and leaves the other characters as they are.
func (s *Speller) replace(written string) string {
	if len(s.replacements) == 0 {
		return written
	}
	written = norm.NFC.String(written)
	if !s.mapsParts && !strings.ContainsFunc(written, s.replaces) {
		return written
	}
	var replaced strings.Builder
	for _, r := range written {
		if to, named := s.replacements[r]; named {
			replaced.WriteString(to)
			s.matched[r] = true
		} else if s.mapsParts && r >= utf8.RuneSelf {
			s.replaceParts(&replaced, r)
		} else {
			replaced.WriteRune(r)
		}
	}
	return replaced.String()
}

// replaceParts writes a letter with the map applied to the marks or jamo that it is composed of.
func (s *Speller) replaceParts(replaced *strings.Builder, r rune) {
	for _, part := range norm.NFD.String(string(r)) {
		if to, named := s.replacements[part]; named && isPart(part) {
			replaced.WriteString(to)
			s.matched[part] = true
		} else {
			replaced.WriteRune(part)
		}
	}
}

// isPart reports whether NFC may compose r with the character before it.
func isPart(r rune) bool { return unicode.IsMark(r) || firstJamo <= r && r <= lastJamo }

func (s *Speller) replaces(r rune) bool {
	_, named := s.replacements[r]
	return named
}

// Drops reports whether the map replaces a character with nothing.
func (s *Speller) Drops(r rune) bool {
	to, named := s.replacements[r]
	return named && to == ""
}

// HasMap reports whether the options have a map or conversions.
func (s *Speller) HasMap() bool { return s.options.Map != "" || s.options.Conversions != "" }

// KeepsCapitals reports whether a board of A to Z and the signs of its notation is already spelled.
func (s *Speller) KeepsCapitals() bool { return !s.mapsASCII }

// unmatchedItems returns the items of the map that have replaced nothing so far.
func (s *Speller) unmatchedItems() (items []string) {
	rules, _ := parseMap(s.options.Map) // which New has checked
	matched := map[string]bool{}
	for _, rule := range rules {
		item := cmp.Or(rule.set, itemFor(rule.from)+rule.to)
		if _, seen := matched[item]; !seen {
			items = append(items, item)
		}
		matched[item] = matched[item] ||
			slices.ContainsFunc(s.variants(rule.from), func(r rune) bool { return s.matched[r] })
	}
	return slices.DeleteFunc(items, func(item string) bool { return matched[item] })
}

// mapToDrop returns the item of a map that drops a character.
func mapToDrop(r rune) string {
	switch r {
	case '·':
		return "ca"
	case '\u200c':
		return "fa"
	}
	return itemFor(r)
}

// itemFor returns the start of a map's item for a character, in a form that can be seen and typed.
func itemFor(r rune) string {
	if !unicode.IsGraphic(r) || unicode.IsMark(r) {
		return fmt.Sprintf("%U=", r)
	}
	return string(r) + "="
}

// mapWith returns the speller's map with more items.
func (s *Speller) mapWith(items ...string) string {
	if s.options.Map != "" {
		items = slices.Insert(items, 0, strings.TrimSuffix(s.options.Map, ","))
	}
	return strings.Join(items, ",")
}
