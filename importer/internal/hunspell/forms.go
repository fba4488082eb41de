package hunspell

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"
	"strings"
)

// A Form is a word of the dictionary, with the line of its stem.
type Form struct {
	Line int
	Text string
}

// A Size is an amount of forms.
type Size struct {
	Forms int
	Bytes int64
}

func (s Size) fits(most Size) bool { return s.Forms <= most.Forms && s.Bytes <= most.Bytes }

// mostForbidden bounds the forbidden forms, which are held in a map although none of them is a word.
var mostForbidden = Size{Forms: 2_000_000, Bytes: 100 << 20}

// Reasons why a dictionary is not expanded.
var (
	ErrTooLarge         = errors.New("the rules make too many forms")
	ErrTooManyForbidden = errors.New("the forbidden forms are past the limit of 2 million or 100 MiB")
	ErrTooSlow          = errors.New("the rules combine in too many ways that make no form")
)

// A dictionary may try its rules on words freeTries times, and triesPerForm times more for each form
// that it makes, up to maxTries. Debian's Hungarian, cut to six letters, takes 28 tries a form.
const (
	freeTries    = 50_000_000
	triesPerForm = 100
	maxTries     = 1_000_000_000
)

// Measure returns how much the rules make, the forbidden forms included. It holds none of it, and
// fails as soon as that is more than most, or the work is out of proportion to it.
func (d *Dictionary) Measure(ctx context.Context, limit Limit, most Size) (Size, error) {
	e := newExpander(ctx, d.affixes, limit)
	e.mostTries = freeTries
	lengthens := slices.ContainsFunc(d.affixes.output, func(c conversion) bool {
		return len(c.to) > len(c.from)
	})
	var size, held Size
	count := func(prefix, rest string) bool {
		length := len(prefix) + len(rest)
		if lengthens {
			length = max(length, len(e.convert(prefix+rest)))
		}
		size.Forms++
		size.Bytes += int64(length)
		if e.stem.flags.has(forbidden) {
			held.Forms++
			held.Bytes += int64(length)
		}
		e.mostTries = min(e.mostTries+triesPerForm, maxTries)
		return size.fits(most) && held.fits(mostForbidden)
	}
	for _, stem := range d.stems {
		if stem.flags.has(onlyInCompound) && !stem.flags.has(forbidden) {
			continue
		}
		if !e.expand(stem, count) {
			if !held.fits(mostForbidden) {
				return size, ErrTooManyForbidden
			}
			return size, cmp.Or(e.err, ErrTooLarge)
		}
	}
	return size, nil
}

// Forms yields the dictionary's words, stem by stem. A word that can be made in two ways comes
// twice. A stem comes even if the limit excludes it, so that the caller can account for it.
//
// It holds the forbidden forms in memory, so check the size with [Dictionary.Measure] first.
func (d *Dictionary) Forms(ctx context.Context, limit Limit) iter.Seq2[Form, error] {
	return func(yield func(Form, error) bool) {
		e := newExpander(ctx, d.affixes, limit)
		misspellings := e.forbiddenForms(d.stems)
		for _, stem := range d.stems {
			if stem.flags.has(forbidden | onlyInCompound) {
				continue
			}
			finished := e.expand(stem, func(prefix, rest string) bool {
				text := prefix + rest
				if text == "" || misspellings.contains(text, stem) {
					return true
				}
				return yield(Form{stem.line, e.convert(text)}, nil)
			})
			if !finished {
				break
			}
		}
		if e.err != nil {
			yield(Form{}, e.err)
		}
	}
}

// outputConverter returns the function that turns text as it is held into a finished form.
func (a *Affixes) outputConverter() func(string) string {
	if len(a.output) == 0 {
		return a.mirror
	}
	var pairs []string
	for _, c := range a.output {
		pairs = append(pairs, c.from, c.to)
	}
	replacer := strings.NewReplacer(pairs...)
	return func(text string) string { return replacer.Replace(a.mirror(text)) }
}

// A forbiddenSet holds the forms of the stems that have the FORBIDDENWORD flag.
type forbiddenSet map[string]forbiddenForm

type forbiddenForm struct {
	// listedAt is the line that lists the form itself as a stem, or 0 if affixes make it.
	listedAt int
}

// contains reports whether a form of an allowed stem is forbidden. Hunspell looks a word up before
// it strips affixes, and takes the first entry, so an allowed stem loses only to an earlier entry.
func (s forbiddenSet) contains(text string, of stem) bool {
	form, found := s[text]
	if found && text == of.text && !of.flags.has(needsAffix) {
		return form.listedAt != 0 && form.listedAt < of.line
	}
	return found
}

func (e *expander) forbiddenForms(stems []stem) forbiddenSet {
	set := forbiddenSet{}
	for _, stem := range stems {
		if !stem.flags.has(forbidden) {
			continue
		}
		if set[stem.text].listedAt == 0 {
			set[stem.text] = forbiddenForm{listedAt: stem.line}
		}
		e.expand(stem, func(prefix, rest string) bool {
			text := prefix + rest
			if _, found := set[text]; !found {
				set[text] = forbiddenForm{}
			}
			return true
		})
	}
	return set
}
