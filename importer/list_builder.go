package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/boggledb/boggledb/solver"
)

// maxWordSize bounds a word in bytes, since a letter may carry any number of marks.
const maxWordSize = 4 << 10

// A rawEntry is an entry as a layout found it, not yet checked or spelled.
type rawEntry struct {
	line int
	text string
	listDetail
}

// An entrySink takes what the reader of a layout finds.
type entrySink interface {
	add(rawEntry) error
	warn(line int, message string)
}

// A listBuilder checks, spells and accounts for entries, and makes a List of those it keeps.
type listBuilder struct {
	list      *List
	speller   *speller
	file      string // the source being read
	maxLength int
	spelled   []byte // scratch space, with room for maxWordSize
	arena     textArena
	cases     caseTally
}

func newListBuilder(source string, opts ListOptions, expectedEntries int) (*listBuilder, error) {
	sp, err := opts.Spelling.speller()
	if err != nil {
		return nil, err
	}
	list := &List{Source: source, Options: opts, records: make([]listRecord, 0, expectedEntries)}
	return &listBuilder{
		list: list, speller: sp, file: source,
		maxLength: opts.maxLength(), spelled: make([]byte, maxWordSize),
	}, nil
}

func (b *listBuilder) add(entry rawEntry) error {
	b.list.Account.Read++
	if reason := b.check(&entry); reason != "" {
		return b.reject(entry, reason)
	}
	original := entry.text
	if original == string(b.spelled) {
		original = ""
	}
	record := listRecord{text: b.arena.join(b.spelled, original), wordSize: uint32(len(b.spelled))}
	if entry.definition != "" || entry.hasFrequency {
		entry.definition = b.arena.join(nil, entry.definition)
		b.list.details = append(b.list.details, entry.listDetail)
		record.detail = uint32(len(b.list.details))
	}
	b.list.records = append(b.list.records, record)
	b.cases.count(entry.text, original != "")
	return nil
}

// check returns the reason to reject an entry. If there is none, its word is in b.spelled.
func (b *listBuilder) check(entry *rawEntry) Reason {
	if reason := b.spell(entry.text); reason != "" {
		return reason
	}
	opts := &b.list.Options
	length := len(b.spelled) // an upper bound, which spares most lists the counting
	if opts.MinLength > 1 || opts.MaxLength > 0 || length > solver.MaxWordLength {
		length = solver.Length(string(b.spelled))
	}
	switch {
	case length > b.maxLength || len(b.spelled) > maxWordSize:
		return ReasonTooLong
	case length < opts.MinLength:
		return ReasonTooShort
	case opts.SkipCapitalized && isCapitalised(entry.text):
		return ReasonCapitalized
	case opts.MinFrequency > 0 && !entry.hasFrequency:
		return ReasonNoFrequency
	case entry.frequency < opts.MinFrequency:
		return ReasonTooRare
	}
	return ""
}

// spell puts the word that text spells in b.spelled, or returns why there is none.
func (b *listBuilder) spell(text string) Reason {
	switch {
	case text == "":
		return ReasonEmpty
	case len(text) <= maxWordSize && !b.speller.dottedI && b.spellASCII(text):
		return ""
	case !isListWord(text):
		if hasSpace(text) {
			return ReasonPhrase
		}
		return ReasonNotLetters
	case len(text) > maxWordSize:
		return ReasonTooLong
	}
	b.spelled = b.speller.appendSpelled(b.spelled[:0], text)
	return ""
}

// spellASCII checks and spells a word of the letters a to z in one loop, and reports whether it was one.
func (b *listBuilder) spellASCII(text string) bool {
	spelled := b.spelled[:len(text)]
	for i := range spelled {
		capital := text[i] &^ ('a' - 'A')
		if capital-'A' >= 26 {
			return false
		}
		spelled[i] = capital
	}
	b.spelled = b.spelled[:len(text)]
	return true
}

func (b *listBuilder) reject(entry rawEntry, reason Reason) error {
	b.list.Account.reject(entry.text, reason)
	if report := b.list.Options.OnReject; report != nil {
		return report(Reject{Place{b.file, entry.line}, entry.text, reason})
	}
	return nil
}

func (b *listBuilder) warn(line int, message string) {
	if place := (Place{b.file, line}).String(); place != "" {
		message = place + ": " + message
	}
	b.list.Warnings = append(b.list.Warnings, message)
}

// finish sorts the words and closes the account.
func (b *listBuilder) finish() (*List, error) {
	list, account := b.list, &b.list.Account
	slices.SortStableFunc(account.Rejected, func(x, y RejectCount) int { return cmp.Compare(y.Count, x.Count) })
	if len(list.records) == 0 {
		return nil, &Error{Place{File: list.Source}, account.emptyListError()}
	}
	var distinct bool
	if list.order, distinct = sortRecords(list.records); !distinct {
		b.mergeDuplicates()
	}
	account.Kept, account.Duplicates = list.Len(), len(list.records)-list.Len()
	if b.cases.mixed() {
		list.Warnings = append(list.Warnings, fmt.Sprintf(
			"the list mixes cases: its capitalised entries (%d, such as %q) were kept; --skip-capitalized leaves them out",
			b.cases.capitalised, b.cases.example))
	}
	return list, nil
}

func (b *listBuilder) mergeDuplicates() {
	records, sorted := b.list.records, b.list.order
	distinct, first := sorted[:1], &records[sorted[0]]
	for _, i := range sorted[1:] {
		if records[i].word() == first.word() {
			b.merge(first, &records[i])
		} else {
			distinct, first = append(distinct, i), &records[i]
		}
	}
	b.list.order = distinct
}

// merge gives a word's first record the highest frequency, and a definition if it has none.
func (b *listBuilder) merge(first, duplicate *listRecord) {
	if first.detail == 0 {
		first.detail = duplicate.detail
	} else if duplicate.detail != 0 {
		kept, other := &b.list.details[first.detail-1], b.list.details[duplicate.detail-1]
		kept.definition = cmp.Or(kept.definition, other.definition)
		kept.frequency = max(kept.frequency, other.frequency)
		kept.hasFrequency = kept.hasFrequency || other.hasFrequency
	}
}

// isListWord is [solver.IsWord], made quicker for ASCII.
func isListWord(text string) bool {
	for i := range len(text) {
		if text[i]|0x20-'a' >= 26 {
			return solver.IsWord(text[max(i-1, 0):])
		}
	}
	return text != ""
}

func isCapitalised(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsUpper(first) || unicode.IsTitle(first)
}

// A caseTally notices a list in which capitals may mark names.
type caseTally struct {
	lower, capitalised int
	example            string
	titleCase          bool // whether a capitalised entry has small letters too
}

func (t *caseTally) count(text string, respelled bool) {
	if !isCapitalised(text) {
		if respelled { // which a script without case never is
			t.lower++
		}
		return
	}
	t.capitalised++
	if !t.titleCase && respelled && strings.ContainsFunc(text, unicode.IsLower) {
		t.example, t.titleCase = excerpt(text), true
	} else if t.example == "" {
		t.example = excerpt(text)
	}
}

// mixed is false for a list in capitals with a few strays, where skipping them would leave nothing.
func (t *caseTally) mixed() bool {
	return t.lower > 0 && t.capitalised > 0 && (t.titleCase || t.lower >= t.capitalised)
}

// A textArena makes many small strings out of few allocations.
type textArena struct{ block strings.Builder }

func (a *textArena) join(head []byte, tail string) string {
	const minBlock, maxBlock = 1 << 10, 1 << 20
	if size := len(head) + len(tail); size > a.block.Cap()-a.block.Len() {
		size = max(size, minBlock, min(2*a.block.Cap(), maxBlock))
		a.block.Reset()
		a.block.Grow(size)
	}
	start := a.block.Len()
	a.block.Write(head)
	a.block.WriteString(tail)
	return a.block.String()[start:]
}
