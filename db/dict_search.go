package db

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/internal/letter"
	"github.com/boggledb/boggledb/solver"
)

// ErrBadSearch is returned for a [WordQuery] that cannot be understood.
var ErrBadSearch = errors.New("bad search")

// A WordQuery chooses words from a dictionary. A word must pass every field that is set. Letters go
// through the dictionary's spelling, and a digraph is one letter for all but Regexp.
type WordQuery struct {
	Pattern     string // the whole word: ? is one letter and * any number
	Anagram     string // exactly these letters, in any order; ? is a blank
	FromLetters string // some of these letters; ? is a blank
	Regexp      string // in Go's syntax, matched anywhere in the word and in either case
	MinLength   int
	MaxLength   int
}

// SearchWords returns the words that a search chooses, in code-point order.
func (s *Store) SearchWords(ctx context.Context, ref string, search WordQuery) ([]string, error) {
	d, err := s.Dictionary(ctx, ref)
	if err != nil {
		return nil, err
	}
	tests, err := search.tests(d.Options.Spelling)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrBadSearch, err)
	}
	words, err := s.checkedWords(ctx, d)
	return slices.DeleteFunc(words, func(word string) bool {
		return slices.ContainsFunc(tests, func(passes wordTest) bool { return !passes(word) })
	}), err
}

type wordTest func(word string) bool

func (w WordQuery) tests(spelling importer.Spelling) ([]wordTest, error) {
	tests := []wordTest{func(word string) bool {
		length := spelling.Digraphs.Length(word)
		return length >= w.MinLength && (w.MaxLength == 0 || length <= w.MaxLength)
	}}
	for _, field := range []struct {
		text    string
		compile func(importer.Spelling, string) (wordTest, error)
	}{
		{w.Anagram, anagramTest},
		{w.FromLetters, rackTest},
		{w.Pattern, patternTest},
		{w.Regexp, regexpTest},
	} {
		if field.text != "" {
			test, err := field.compile(spelling, field.text)
			if err != nil {
				return nil, err
			}
			tests = append(tests, test)
		}
	}
	return tests, nil
}

// spellLetters splits text into its letters and any of the given signs. The signs do not go through
// the spelling, whose map may drop them from words.
func spellLetters(spelling importer.Spelling, text, signs string) ([]string, error) {
	var letters []string
	for _, piece := range regexp.MustCompile("["+signs+"]|[^"+signs+"]+").FindAllString(text, -1) {
		if strings.ContainsAny(piece, signs) {
			letters = append(letters, piece)
			continue
		}
		spelled, err := spelling.Spell(piece)
		if err != nil {
			return nil, err
		}
		for l := range spelling.Digraphs.Letters(spelled) {
			if !solver.IsWord(l) {
				return nil, fmt.Errorf("%q has %q: use only letters and %s", text, l, signs)
			}
			letters = append(letters, l)
		}
	}
	return letters, nil
}

func patternTest(spelling importer.Spelling, pattern string) (wordTest, error) {
	letters, err := spellLetters(spelling, pattern, "?*")
	if err != nil {
		return nil, err
	}
	// Packed, a digraph is one character, and so only a whole one can match.
	digraphs := letter.Digraphs(spelling.Digraphs)
	const anyLetter = `(?:\PM\pM*)`
	wildcards := strings.NewReplacer("?", anyLetter, "*", anyLetter+"*")
	expression := wildcards.Replace(digraphs.Pack(strings.Join(letters, "")))
	re, err := regexp.Compile("^" + expression + "$")
	if err != nil {
		return nil, err
	}
	return func(word string) bool { return re.MatchString(digraphs.Pack(word)) }, nil
}

func rackTest(spelling importer.Spelling, letters string) (wordTest, error) {
	rack, err := spellLetters(spelling, letters, solver.Wildcard)
	var left []string
	return func(word string) bool {
		left = append(left[:0], rack...)
		for l := range spelling.Digraphs.Letters(word) {
			i := slices.Index(left, l)
			if i < 0 {
				i = slices.Index(left, solver.Wildcard)
			}
			if i < 0 {
				return false
			}
			left[i] = ""
		}
		return true
	}, err
}

func anagramTest(spelling importer.Spelling, letters string) (wordTest, error) {
	fits, err := rackTest(spelling, letters)
	if err != nil {
		return nil, err
	}
	rack, err := spellLetters(spelling, letters, solver.Wildcard)
	return func(word string) bool {
		return spelling.Digraphs.Length(word) == len(rack) && fits(word)
	}, err
}

// regexpTest spells only the letters in an expression: upper-casing it all would turn \d into \D.
func regexpTest(spelling importer.Spelling, expression string) (wordTest, error) {
	tree, err := syntax.Parse(expression, syntax.Perl)
	if err != nil {
		return nil, err
	}
	for pending := []*syntax.Regexp{tree}; len(pending) > 0; {
		node := pending[0]
		pending = append(pending[1:], node.Sub...)
		switch node.Op {
		case syntax.OpLiteral:
			spelled, _ := spelling.Spell(string(node.Rune))
			node.Rune = []rune(spelled)
		case syntax.OpCharClass:
			*node = spellClass(spelling, *node)
		}
	}
	re, err := regexp.Compile("(?i)" + tree.String())
	if err != nil {
		return nil, err
	}
	return re.MatchString, nil
}

// spellClass makes a class such as [äö] match the spellings of its letters too. The parser also
// turns ä|ö into such a class. One as wide as [^a] or \pL names no letters, and is left as it is.
func spellClass(spelling importer.Spelling, class syntax.Regexp) syntax.Regexp {
	const widest = 500
	class.Rune = slices.Clone(class.Rune) // It may point into the node that the result replaces.
	choices := []*syntax.Regexp{&class}
	var members []rune
	for bounds := range slices.Chunk(class.Rune, 2) {
		if len(members)+int(bounds[1]-bounds[0]) > widest {
			return class
		}
		for r := bounds[0]; r <= bounds[1]; r++ {
			members = append(members, r)
		}
	}
	for _, r := range members {
		spelled, _ := spelling.Spell(string(r))
		if spelled != "" && !strings.EqualFold(spelled, string(r)) {
			choices = append(choices, &syntax.Regexp{Op: syntax.OpLiteral, Rune: []rune(spelled)})
		}
	}
	return syntax.Regexp{Op: syntax.OpAlternate, Sub: choices}
}

// A Profile counts a dictionary's letters and word lengths. A digraph is one letter.
type Profile struct {
	Letters []LetterCount // in code-point order
	Lengths []int         // element N is the number of words of N letters
}

// A LetterCount is how often a letter occurs in a dictionary.
type LetterCount struct {
	Letter string
	Count  int
}

// Profile counts a dictionary's letters and word lengths.
func (s *Store) Profile(ctx context.Context, ref string) (Profile, error) {
	d, err := s.Dictionary(ctx, ref)
	if err != nil {
		return Profile{}, err
	}
	words, err := s.checkedWords(ctx, d)
	var profile Profile
	counts := map[string]int{}
	for _, word := range words {
		length := 0
		for l := range d.Options.Spelling.Digraphs.Letters(word) {
			counts[l]++
			length++
		}
		for len(profile.Lengths) <= length {
			profile.Lengths = append(profile.Lengths, 0)
		}
		profile.Lengths[length]++
	}
	for _, l := range slices.Sorted(maps.Keys(counts)) {
		profile.Letters = append(profile.Letters, LetterCount{l, counts[l]})
	}
	return profile, err
}
