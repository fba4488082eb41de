package importer

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/boggledb/boggledb/importer/internal/text"
	"github.com/boggledb/boggledb/importer/internal/wordlist"
	"github.com/boggledb/boggledb/importer/internal/wordset"
	"github.com/boggledb/boggledb/solver"
)

// A Layout is how a file sets out its words, such as "plain" or "csv". The empty layout asks for it
// to be detected.
type Layout string

// Layouts yields each layout with a few words that describe it.
func Layouts() iter.Seq2[Layout, string] {
	return func(yield func(Layout, string) bool) {
		for _, layout := range wordlist.Layouts {
			if !yield(Layout(layout.Name), layout.Description) {
				return
			}
		}
	}
}

// ListOptions say how to read a word list. The zero value suits most files.
type ListOptions struct {
	Spelling Spelling
	Encoding Encoding
	Layout   Layout
	Column   string // where the words are: a column's name or number (from 1), or a JSON key

	MinLength, MaxLength int       // in letters, after spelling; 0 for no bound
	MinFrequency         Frequency // if above 0, an entry without a frequency is rejected too
	SkipCapitalized      bool      // rejects entries that begin with a capital

	// OnReject, if set, is given every rejected entry in order. An error from it ends the reading.
	OnReject func(Reject) error `json:"-"`
	// OnProgress, if set, is told now and then how many bytes of the sources have been read.
	// The total is 0 while it is unknown.
	OnProgress func(done, total int64) `json:"-"`

	// FrequencyColumn and DefinitionColumn are like Column. The value "none" leaves that part out.
	FrequencyColumn  string `json:",omitempty"`
	DefinitionColumn string `json:",omitempty"`

	// DefaultSpelling takes the place of a zero Spelling, and gives its language to one that names
	// none. It is ignored if a source is an export in JSON, or an affix file names another language.
	// For a list's next release, give the spelling of its head.
	DefaultSpelling Spelling `json:"-"`
}

// Validate reports whether the options make sense.
func (o ListOptions) Validate() error {
	_, spellingErr := o.Spelling.Resolve()
	_, defaultErr := o.DefaultSpelling.Resolve()
	return cmp.Or(o.validateLayout(), o.validateFilters(), o.Encoding.Validate(), spellingErr, defaultErr)
}

func (o ListOptions) validateLayout() error {
	var all, withColumns []string
	for _, layout := range wordlist.Layouts {
		all = append(all, layout.Name)
		if layout.HasWordColumn {
			withColumns = append(withColumns, layout.Name)
		}
	}
	switch {
	case o.Layout == "":
	case !slices.Contains(all, string(o.Layout)):
		return fmt.Errorf("no layout %.40q: use one of %s", o.Layout, strings.Join(all, ", "))
	case o.Column != "" && !slices.Contains(withColumns, string(o.Layout)):
		err := fmt.Errorf("a column is named, but the layout %s has no columns", o.Layout)
		return publicCause(text.WithOption(err, "Layout", withColumns...))
	}
	for _, column := range []string{o.Column, o.FrequencyColumn, o.DefinitionColumn} {
		if number, err := strconv.Atoi(column); err == nil && number < 1 {
			return fmt.Errorf("no column %d: a column's number counts from 1", number)
		}
	}
	return nil
}

func (o ListOptions) validateFilters() error {
	const maxFrequency = 1 << 63
	inRange := 0 <= o.MinFrequency.Float64() && o.MinFrequency.number.Decimal < maxFrequency // and not NaN
	switch {
	case o.MinLength < 0 || o.MaxLength < 0 || !inRange:
		return errors.New("a bound on length or frequency cannot be negative, or past 2^63")
	case o.MinLength > o.maxLength():
		err := fmt.Errorf("a minimum of %d letters leaves no word, as the longest allowed has %d",
			o.MinLength, o.maxLength())
		return publicCause(text.WithOption(err, "MinLength", strconv.Itoa(o.maxLength())))
	}
	return nil
}

// minFrequency returns the bound on frequencies. It is not known if there is none.
func (o ListOptions) minFrequency() wordset.Frequency {
	if o.MinFrequency.Float64() == 0 {
		return wordset.Frequency{}
	}
	return o.MinFrequency.number
}

func (o ListOptions) maxLength() int {
	if o.MaxLength == 0 {
		return solver.MaxWordLength
	}
	return min(o.MaxLength, solver.MaxWordLength)
}
