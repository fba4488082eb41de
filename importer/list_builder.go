package importer

import (
	"errors"
	"fmt"
	"slices"

	"github.com/boggledb/boggledb/importer/internal/spelling"
	"github.com/boggledb/boggledb/importer/internal/text"
	"github.com/boggledb/boggledb/importer/internal/wordlist"
	"github.com/boggledb/boggledb/importer/internal/wordset"
	"github.com/boggledb/boggledb/solver"
)

// A listBuilder checks, spells and accounts for entries, and makes a List of those it keeps. It is
// the [wordlist.Sink] for each file in turn.
type listBuilder struct {
	list         *List
	speller      *spelling.Speller
	file         string // the source being read
	maxLength    int
	minFrequency wordset.Frequency
	spelled      []byte // the latest word, with room for wordlist.MaxWordSize
	survey       spelling.Survey
	plainASCII   bool // whether a word of a to z needs only its capitals, and no check
	culprit      rune // the letter for which the latest entry was rejected, or 0
}

func newListBuilder(
	name string, opts ListOptions, speller *spelling.Speller, entries int,
) *listBuilder {
	opts.Spelling, _ = opts.Spelling.Resolve() // The speller shows that it is valid.
	return &listBuilder{
		plainASCII:   speller.IsPlainOnASCII() && speller.AllowsASCII(),
		list:         &List{Source: name, Options: opts, words: wordset.New(entries)},
		speller:      speller,
		file:         name,
		maxLength:    opts.maxLength(),
		minFrequency: opts.minFrequency(),
		spelled:      make([]byte, wordlist.MaxWordSize),
	}
}

func (b *listBuilder) Add(entry wordlist.Entry) error {
	b.list.Account.Read++
	original := entry.Text
	if entry.Original != "" {
		original = entry.Original
	}
	reason := b.spell(entry.Text)
	if reason == "" {
		reason = b.filter(original, entry.Frequency)
	}
	if reason != "" {
		return b.reject(entry, reason)
	}
	b.list.words.Add(b.spelled, original, &entry.Details)
	if entry.Original == "" {
		b.survey.Kept(entry.Text, b.spelled)
	} else {
		b.survey.Exported(b.speller, entry.Text, entry.Original, b.spelled)
	}
	return nil
}

// spell puts the word for some text in b.spelled, or returns why there is none.
func (b *listBuilder) spell(written string) Reason {
	b.culprit = 0
	if b.plainASCII && b.spellASCII(written) {
		return ""
	}
	b.spelled = b.speller.Append(b.spelled[:0], written)
	word := string(b.spelled)
	if !solver.IsWord(word) {
		word = text.Trim(word) // The map may have dropped what followed a space.
		b.spelled = append(b.spelled[:0], word...)
		if reason := b.whyNoWord(written, word); reason != "" {
			return reason
		}
	}
	if r, found := b.speller.Intruder(word); found {
		b.culprit = b.speller.AsWritten(written, r)
		return ReasonMixedScripts
	}
	if r, found := b.speller.Foreign(word); found {
		b.culprit = b.speller.AsWritten(written, r)
		return ReasonNotInAlphabet
	}
	b.survey.Spelled(written, b.spelled)
	return ""
}

// whyNoWord returns the reason, if any, that spelled text is not a word.
func (b *listBuilder) whyNoWord(written, spelled string) Reason {
	switch {
	case solver.IsWord(spelled):
		return ""
	case spelled == "":
		return ReasonEmpty
	case text.HasSpace(spelled):
		return ReasonPhrase
	}
	b.survey.NotLetters(written, spelled)
	return ReasonNotLetters
}

// spellASCII checks and spells a word of the letters a to z in one loop, and reports whether it
// was one.
func (b *listBuilder) spellASCII(written string) bool {
	if written == "" || len(written) > wordlist.MaxWordSize {
		return false
	}
	spelled := b.spelled[:len(written)]
	for i := range spelled {
		capital := written[i] &^ ('a' - 'A')
		if capital < 'A' || capital > 'Z' {
			return false
		}
		spelled[i] = capital
	}
	b.spelled = spelled
	return true
}

// filter returns the reason, if any, to reject the word in b.spelled.
func (b *listBuilder) filter(original string, frequency wordset.Frequency) Reason {
	opts := &b.list.Options
	length := len(b.spelled) // an upper bound, which spares most lists the counting
	if opts.MinLength > 1 || length > b.maxLength {
		length = opts.Spelling.Digraphs.Length(string(b.spelled))
	}
	switch {
	case length > b.maxLength || len(b.spelled) > wordlist.MaxWordSize:
		return ReasonTooLong
	case length < opts.MinLength:
		return ReasonTooShort
	case opts.SkipCapitalized && text.IsCapitalized(original):
		return ReasonCapitalized
	case b.minFrequency.Known && !frequency.Known:
		return ReasonNoFrequency
	case frequency.Less(b.minFrequency):
		return ReasonTooRare
	}
	return ""
}

func (b *listBuilder) reject(entry wordlist.Entry, reason Reason) error {
	b.list.Account.reject(entry.Text, reason, b.culprit)
	if report := b.list.Options.OnReject; report != nil {
		return report(Reject{Place{b.file, entry.Line}, entry.Text, reason})
	}
	return nil
}

func (b *listBuilder) Note(line int, fact error) {
	b.addNote(&Error{Place{b.file, line}, publicCause(fact)})
}

func (b *listBuilder) addNote(note *Error) {
	b.list.Notes = append(b.list.Notes, note)
}

func (b *listBuilder) Chose(columns wordlist.Columns) {
	chosen := Columns{b.file, columns.Word, columns.Frequency, columns.Definition}
	b.list.Account.Columns = append(b.list.Account.Columns, chosen)
}

// finish sorts the words and completes the account.
func (b *listBuilder) finish() (*List, error) {
	list, account := b.list, &b.list.Account
	slices.SortStableFunc(account.Rejected, func(x, y RejectCount) int { return y.Count - x.Count })
	account.Duplicates = list.words.Sort()
	account.Kept = list.Len()
	if account.Kept == 0 {
		return nil, &Error{Place{File: list.Source}, b.emptyListError()}
	}
	b.file = "" // these notes concern all the files
	for _, fact := range b.survey.Notes(b.speller, account.Read) {
		b.Note(0, fact)
	}
	return list, nil
}

// emptyListError explains why nothing was kept, and names the option most likely to help.
func (b *listBuilder) emptyListError() error {
	account := &b.list.Account
	if account.Read == 0 {
		return fmt.Errorf("%w: it has no entries", ErrEmptyList)
	}
	err := account.allRejectedError()
	losses, ok := errors.AsType[*text.OptionError](b.survey.Losses(b.speller, account.Read))
	if ok && account.Rejected[0].Reason == ReasonNotLetters {
		return publicCause(text.WithOption(err, losses.Option, losses.Values...))
	}
	return err
}
