package importer

import (
	"fmt"
	"math"
	"strconv"

	"github.com/boggledb/boggledb/importer/internal/wordset"
	"github.com/boggledb/boggledb/internal/listdoc"
)

// A List is a set of words in code-point order, with an account of how it was read.
type List struct {
	Name    string // the name that an export in JSON gives the list, if it was read from one
	Source  string // the names of its sources, joined by ", "
	Options ListOptions
	Account Account
	// Notes are facts that whoever asked for the import should know, such as a title that was
	// skipped. Where an option would change the fact, a note wraps an [*FixableError].
	Notes []*Error `json:"-"`

	words wordset.Set
}

// An Entry is a word with what its list says about it.
type Entry struct {
	Word       string
	Original   string // as its first occurrence was written
	Definition string
	Frequency  Frequency
	// Variants are the other ways in which the list wrote the word, with tabs between them. With
	// accents folded, "péché" is a variant of "pêche".
	Variants string
}

// A Frequency is how common a word is: a whole count, of which every digit is kept, or a decimal.
// The zero value stands for none, which differs from a count of 0. Equal numbers are equal by ==.
type Frequency struct{ number wordset.Frequency }

// NewFrequency returns a number as a frequency.
func NewFrequency[N int | int64 | float64](n N) Frequency {
	whole, decimal := int64(n), float64(n)
	if N(whole) == n {
		return Frequency{wordset.Frequency{Whole: whole, Known: true}}
	}
	return Frequency{wordset.Frequency{Whole: int64(math.Floor(decimal)), Decimal: decimal, Known: true}}
}

// Known reports whether there is a frequency.
func (f Frequency) Known() bool { return f.number.Known }

// Float64 returns the frequency, or 0 if there is none. It rounds a count past 2^53.
func (f Frequency) Float64() float64 { return f.number.Value() }

// String returns the number exactly, with a decimal point only if it is not whole, or "" for none.
func (f Frequency) String() string {
	switch {
	case !f.Known():
		return ""
	case f.number.Decimal != 0:
		return strconv.FormatFloat(f.number.Decimal, 'f', -1, 64)
	}
	return strconv.FormatInt(f.number.Whole, 10)
}

// MarshalText returns [Frequency.String].
func (f Frequency) MarshalText() ([]byte, error) { return []byte(f.String()), nil }

// UnmarshalText reads a number of 0 or more, or "" for none.
func (f *Frequency) UnmarshalText(text []byte) error {
	whole, wholeErr := strconv.ParseInt(string(text), 10, 64)
	decimal, err := strconv.ParseFloat(string(text), 64)
	switch {
	case len(text) == 0:
		*f = Frequency{}
	case err != nil || decimal < 0 || math.IsNaN(decimal) || math.IsInf(decimal, 0):
		return fmt.Errorf("%.40q is not a number of 0 or more, such as 100 or 0.5", text)
	case wholeErr == nil:
		*f = NewFrequency(whole)
	default:
		*f = NewFrequency(decimal)
	}
	return nil
}

// Len returns the number of distinct words.
func (l *List) Len() int { return l.words.Len() }

// Word returns word i, counted from zero. It allocates nothing.
func (l *List) Word(i int) string { return l.words.Word(i) }

// Entry returns word i with what is known of it. It allocates nothing.
func (l *List) Entry(i int) Entry {
	word, original, details := l.words.Entry(i)
	return Entry{
		Word: word, Original: original,
		Definition: details.Definition, Frequency: Frequency{details.Frequency},
		Variants: details.Variants,
	}
}

// Words returns the words in a new slice.
func (l *List) Words() []string {
	words := make([]string, l.Len())
	for i := range words {
		words[i] = l.Word(i)
	}
	return words
}

// Hash identifies the list's words. It is the SHA-256, in hexadecimal, of a file with each on a line.
func (l *List) Hash() string {
	return listdoc.Hash(func(yield func(string) bool) {
		for i := range l.Len() {
			if !yield(l.Word(i)) {
				return
			}
		}
	})
}
