package definitions

// This file reads a WordNet folder, whose formats are those of the manual page wndb(5). Each part of
// speech has three files:
//
//	index.noun   cat n 2 1 @ 2 1 02121620 10153414     a lemma's senses, the commonest first
//	data.noun    02121620 05 n 02 cat 0 true_cat 0 … | feline mammal; "an example"
//	noun.exc     geese goose                           irregular forms, with their base words

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/boggledb/boggledb/importer/internal/text"
)

// An ending is a regular inflection's last letters, with those of its base word.
type ending struct{ inflected, base string }

// partsOfSpeech have the endings of the manual page morphy(7).
var partsOfSpeech = []struct {
	name    string
	endings []ending
}{
	{"noun", []ending{
		{"s", ""}, {"ses", "s"}, {"xes", "x"}, {"zes", "z"}, {"ches", "ch"}, {"shes", "sh"},
		{"men", "man"}, {"ies", "y"},
	}},
	{"verb", []ending{
		{"s", ""}, {"ies", "y"}, {"es", ""}, {"ed", "e"}, {"ed", ""}, {"ing", "e"}, {"ing", ""},
	}},
	{"adj", []ending{{"er", "e"}, {"est", "e"}, {"er", ""}, {"est", ""}}},
	{"adv", nil},
}

// notInflections are words that WordNet lacks, and that only look like forms of words that it has.
var notInflections = []string{"his", "its"}

// A lexicon is what WordNet has for one part of speech.
type lexicon struct {
	endings    []ending
	senses     map[string][]string // the numbers of each lemma's synsets
	synsets    map[string]synset
	exceptions map[string][]string
}

// A synset is one meaning, with the words that have it as they are written.
type synset struct {
	words []string
	gloss string
}

// EachLine calls visit with the lines of one of a folder's files, and puts the place on its error.
type EachLine func(file string, visit func(line string) error) error

var errNotWordNet = errors.New("the line is not in WordNet's format")

// IsWordNetFile reports whether a file begins with the licence of WordNet's indexes and data.
func IsWordNetFile(head string) bool {
	return strings.HasPrefix(head, "  1 This software and database is being provided")
}

// ReadWordNet collects the commonest sense of each word in each part of speech.
func (c *Collector) ReadWordNet(eachLine EachLine) error {
	var lexicons []*lexicon
	for _, part := range partsOfSpeech {
		l := &lexicon{part.endings, map[string][]string{}, map[string]synset{}, map[string][]string{}}
		for _, file := range []struct {
			name string
			read func(line string) error
		}{
			{"index." + part.name, l.readIndex},
			{"data." + part.name, l.readSynset},
			{part.name + ".exc", l.readException},
		} {
			err := eachLine(file.name, func(line string) error {
				if strings.HasPrefix(line, " ") || text.Trim(line) == "" { // the licence is indented
					return nil
				}
				return file.read(line)
			})
			if err != nil {
				return err
			}
		}
		lexicons = append(lexicons, l)
	}
	for _, word := range c.words {
		for _, spelling := range word.Spellings {
			c.lookUp(lexicons, strings.ToLower(spelling))
		}
	}
	return nil
}

func (l *lexicon) readIndex(line string) error {
	const fixedFields = 6
	fields := strings.Fields(line)
	if len(fields) <= fixedFields {
		return errNotWordNet
	}
	count, isCount := text.ParseCount(fields[2])
	if !isCount || count > len(fields)-fixedFields {
		return errNotWordNet
	}
	l.senses[fields[0]] = fields[len(fields)-count:]
	return nil
}

func (l *lexicon) readSynset(line string) error {
	const fixedFields = 4
	head, gloss, hasGloss := strings.Cut(line, " | ")
	fields := strings.Fields(head)
	if !hasGloss || len(fields) < fixedFields {
		return errNotWordNet
	}
	count, err := strconv.ParseUint(fields[3], 16, 8)
	if err != nil || fixedFields+2*int(count) > len(fields) {
		return errNotWordNet
	}
	gloss, _, _ = strings.Cut(gloss, `; "`) // where the examples begin
	set := synset{gloss: strings.TrimRight(text.Trim(gloss), ";")}
	for i := range int(count) {
		word, _, _ := strings.Cut(fields[fixedFields+2*i], "(") // an adjective may end in (p)
		set.words = append(set.words, word)
	}
	l.synsets[fields[0]] = set
	return nil
}

func (l *lexicon) readException(line string) error {
	fields := strings.Fields(line)
	if len(fields) < 2 {
		return errNotWordNet
	}
	l.exceptions[fields[0]] = append(l.exceptions[fields[0]], fields[1:]...)
	return nil
}

// lookUp collects the senses of a word in small letters, under each way that WordNet writes it.
func (c *Collector) lookUp(lexicons []*lexicon, word string) {
	var spellings []string
	senses := map[string][]string{}
	add := func(spelling, sense string) {
		if senses[spelling] == nil {
			spellings = append(spellings, spelling)
		}
		senses[spelling] = withSense(senses[spelling], sense)
	}
	// An irregular form comes first, as "was" is more often that than anything else.
	for _, l := range lexicons {
		l.inflect(word, l.exceptions[word], add)
	}
	for _, l := range lexicons {
		for _, h := range l.firstSenses(word) {
			add(h.text, h.definition)
		}
	}
	for _, l := range lexicons {
		l.inflect(word, l.regularBase(word), add)
	}
	for _, spelling := range spellings {
		c.add(headword{spelling, joinSenses(senses[spelling]), isAbbreviation(spelling)})
	}
}

// isAbbreviation includes the symbols of elements, such as He.
func isAbbreviation(s string) bool {
	return s != strings.ToLower(s) && (len(s) <= 2 || s[1:] != strings.ToLower(s[1:]))
}

// firstSenses returns the commonest sense of a lemma for each way that it is written.
func (l *lexicon) firstSenses(lemma string) (found []headword) {
	for _, number := range l.senses[lemma] {
		set := l.synsets[number]
		for _, written := range set.words {
			isNew := !slices.ContainsFunc(found, func(h headword) bool { return h.text == written })
			if isNew && strings.EqualFold(written, lemma) {
				found = append(found, headword{text: written, definition: set.gloss})
			}
		}
	}
	return found
}

// regularBase returns the lemma, if any, that a word is a regular form of. A word that is itself a
// lemma is no form, so "seed" is not taken for one of "see".
func (l *lexicon) regularBase(word string) []string {
	isLemma := slices.ContainsFunc(l.firstSenses(word), func(h headword) bool { return h.text == word })
	if isLemma || l.exceptions[word] != nil || strings.HasSuffix(word, "ss") ||
		slices.Contains(notInflections, word) {
		return nil
	}
	for _, e := range l.endings {
		stem, found := strings.CutSuffix(word, e.inflected)
		if base := stem + e.base; found && len(base) > 1 && l.senses[base] != nil {
			return []string{base}
		}
	}
	return nil
}

// inflect adds the senses of its base words to a word, which takes the capital of any that has one.
func (l *lexicon) inflect(word string, bases []string, add func(spelling, sense string)) {
	for _, base := range bases {
		if base == word { // an exception that only says that the word is no form
			continue
		}
		for _, h := range l.firstSenses(base) {
			if h.text == base {
				add(word, inflectedSense(h.text, h.definition))
			} else if !isAbbreviation(h.text) {
				add(strings.ToUpper(word[:1])+word[1:], inflectedSense(h.text, h.definition))
			}
		}
	}
}
