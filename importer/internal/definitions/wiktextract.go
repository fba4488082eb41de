package definitions

// This file reads Wiktextract's JSON Lines, which have a record for each word and part of speech:
//
//	{"word": "chat", "lang_code": "fr", "senses": [{"glosses": ["cat"]}], "forms": [{"form": "chats"}]}
//	{"word": "chats", "lang_code": "fr", "senses": [{"glosses": ["plural of chat"], "form_of": [{"word": "chat"}]}]}
//
// A file may be tens of gigabytes, so only the records of the list's words are held. A base word that
// is not in the list is looked for in a second pass.

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/boggledb/boggledb/importer/internal/source"
	"github.com/boggledb/boggledb/importer/internal/text"
	"golang.org/x/text/unicode/norm"
)

// IsWiktextract reports whether a file's first lines are Wiktextract's records.
func IsWiktextract(head string) bool {
	return strings.HasPrefix(text.Trim(head), "{") &&
		strings.Contains(head, `"lang_code"`) && strings.Contains(head, `"senses"`)
}

type record struct {
	Word     string `json:"word"`
	Language string `json:"lang_code"`
	Senses   []struct {
		Glosses []string    `json:"glosses"`
		FormOf  []reference `json:"form_of"`
		AltOf   []reference `json:"alt_of"`
	} `json:"senses"`
	Forms []struct {
		Form string   `json:"form"`
		Tags []string `json:"tags"`
	} `json:"forms"`
}

type reference struct {
	Word string `json:"word"`
}

// notForms are the tags of the members of "forms" that are other words, or notes on a table.
var notForms = []string{
	"auxiliary", "class", "classifier", "counter", "inflection-template", "romanization",
	"table-tags", "transliteration", "diminutive", "augmentative", "relational", "abbreviation",
}

// sharedCodes are the codes under which Wiktionary files some languages' words.
var sharedCodes = map[string]string{"bs": "sh", "hr": "sh", "sr": "sh", "nb": "no", "nn": "no"}

// An article is what all the records of one spelling say.
type article struct {
	senses []string
	bases  []base
	// tableSense is from the first record that has the spelling among its forms.
	tableSense string
}

// A base is the word that an article is a form of, with the gloss that says so.
type base struct{ word, gloss string }

type wiktextractReader struct {
	eachLine  func(visit func(line string) error) error
	languages []string
	isGiven   bool // whether the language was, or is that of the first record
	records   int  // in the language
	articles  map[string]*article
}

// ReadWiktextract collects the first sense of each record in a language. If the language is empty,
// the file must have only one.
func (c *Collector) ReadWiktextract(
	language string, eachLine func(visit func(line string) error) error,
) error {
	r := wiktextractReader{eachLine: eachLine, isGiven: language != "", articles: map[string]*article{}}
	if r.isGiven {
		r.languages = []string{language}
	}
	if shared, ok := sharedCodes[language]; ok {
		r.languages = append(r.languages, shared)
	}
	if err := r.pass(c.wants); err != nil {
		return err
	}
	if r.records == 0 {
		return text.At(0, fmt.Errorf("no record is in the language %s", text.Quote(language)))
	}
	spellings := slices.Sorted(maps.Keys(r.articles))
	missing := map[string]bool{}
	for _, a := range r.articles {
		for _, b := range a.bases {
			if !c.wants(b.word) {
				missing[b.word] = true
			}
		}
	}
	if len(missing) > 0 {
		if err := r.pass(func(spelling string) bool { return missing[spelling] }); err != nil {
			return err
		}
	}
	for _, spelling := range spellings {
		c.Add(spelling, r.definition(r.articles[spelling]))
	}
	return nil
}

// pass keeps what the file says of the wanted spellings.
func (r *wiktextractReader) pass(wanted func(spelling string) bool) error {
	return r.eachLine(func(line string) error {
		// Looking for the code is much quicker than decoding another language's record.
		mentions := func(code string) bool { return strings.Contains(line, `"`+code+`"`) }
		if text.Trim(line) == "" || r.isGiven && !slices.ContainsFunc(r.languages, mentions) {
			return nil
		}
		var rec record
		if err := json.Unmarshal([]byte(line), &rec); err != nil {
			return fmt.Errorf("%w as Wiktextract's JSON Lines: %w", source.ErrMalformed, err)
		}
		if rec.Word == "" || rec.Language == "" { // a redirect
			return nil
		}
		if r.languages == nil {
			r.languages = []string{rec.Language}
		}
		switch {
		case slices.Contains(r.languages, rec.Language):
			r.records++
			r.keep(rec, wanted)
		case !r.isGiven:
			first, second := text.Excerpt(r.languages[0]), text.Excerpt(rec.Language)
			err := fmt.Errorf("the file has several languages, such as %q and %q, and the list has none",
				first, second)
			return text.WithOption(err, "Language", first, second)
		}
		return nil
	})
}

func (r *wiktextractReader) keep(rec record, wanted func(spelling string) bool) {
	word := withoutStress(rec.Word)
	var own string
	var bases []base
	for _, sense := range rec.Senses {
		if len(sense.Glosses) == 0 {
			continue
		}
		gloss := text.Trim(sense.Glosses[len(sense.Glosses)-1]) // the others head a group of senses
		if of := slices.Concat(sense.FormOf, sense.AltOf); len(of) > 0 {
			bases = append(bases, base{withoutStress(of[0].Word), text.Trim(sense.Glosses[0])})
		} else if own == "" {
			own = gloss
		}
	}
	if wanted(word) {
		a := r.article(word)
		a.senses = withSense(a.senses, own)
		for _, b := range bases {
			isNew := !slices.ContainsFunc(a.bases, func(other base) bool { return other.word == b.word })
			if isNew && b.word != word && len(a.bases) < maxSenses {
				a.bases = append(a.bases, b)
			}
		}
	}
	if own == "" {
		return
	}
	for _, f := range rec.Forms {
		isOther := slices.ContainsFunc(f.Tags, func(tag string) bool { return slices.Contains(notForms, tag) })
		if form := withoutStress(f.Form); !isOther && form != word && wanted(form) {
			if a := r.article(form); a.tableSense == "" {
				a.tableSense = inflectedSense(word, own)
			}
		}
	}
}

func (r *wiktextractReader) article(spelling string) *article {
	if r.articles[spelling] == nil {
		r.articles[spelling] = new(article)
	}
	return r.articles[spelling]
}

func (r *wiktextractReader) definition(a *article) string {
	senses := slices.Clone(a.senses)
	for _, b := range a.bases {
		senses = withSense(senses, r.senseFrom(b))
	}
	if len(senses) == 0 {
		return a.tableSense
	}
	return joinSenses(senses)
}

// senseFrom returns the sense that a form has from its base word. That may itself be a form, as a
// participle is. If no meaning is found, the gloss at least names the base word.
func (r *wiktextractReader) senseFrom(b base) string {
	const maxSteps = 3
	word := b.word
	for range maxSteps {
		a := r.articles[word]
		switch {
		case a == nil:
			return b.gloss
		case len(a.senses) > 0:
			return inflectedSense(word, a.senses[0])
		case a.tableSense != "":
			return a.tableSense
		case len(a.bases) > 0:
			word = a.bases[0].word
		}
	}
	return b.gloss
}

// withoutStress drops the accent with which Wiktionary marks the stress of a Cyrillic word.
func withoutStress(word string) string {
	word = norm.NFC.String(word)
	if strings.ContainsFunc(word, func(r rune) bool { return unicode.Is(unicode.Cyrillic, r) }) {
		return strings.ReplaceAll(word, "\u0301", "")
	}
	return word
}
