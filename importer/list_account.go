package importer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/boggledb/boggledb/importer/internal/text"
)

// An Account says what became of every entry: Read = Kept + Duplicates + the rejected. Titles,
// headers, count lines, comments and blank lines are not entries.
type Account struct {
	Read       int           `json:"read"`
	Kept       int           `json:"kept"`
	Duplicates int           `json:"duplicates"`
	Rejected   []RejectCount `json:"rejected,omitempty"` // the commonest reason first
	Columns    []Columns     `json:"columns,omitempty"`  // for each file that has several
}

// Columns say which of a file's columns, or JSON keys, became each part of its entries. Each is a
// name or a number from 1, or is empty if none did.
type Columns struct {
	File       string `json:"file"`
	Word       string `json:"word"`
	Frequency  string `json:"frequency,omitempty"`
	Definition string `json:"definition,omitempty"`
}

// A RejectCount is the number of entries rejected for one reason, with the first few. Where a
// letter is the cause, an example names it by its code, as it may look like another.
type RejectCount struct {
	Reason   Reason   `json:"reason"`
	Count    int      `json:"count"`
	Examples []string `json:"examples"`
}

// A Reason says why an entry was rejected, in the words that an account shows, such as "too short".
type Reason string

// The reasons for rejecting an entry. The first that applies is given.
const (
	ReasonEmpty         Reason = "empty"               // a row or record with no word
	ReasonPhrase        Reason = "phrase"              // words with space between them
	ReasonNotLetters    Reason = "not letters"         // a digit, hyphen, apostrophe or the like
	ReasonMixedScripts  Reason = "mixed scripts"       // letters of two of Latin, Greek and Cyrillic
	ReasonNotInAlphabet Reason = "not in the alphabet" // a letter that the language does not have
	ReasonTooLong       Reason = "too long"            // past MaxLength, or the solver's limit
	ReasonTooShort      Reason = "too short"           // under MinLength
	ReasonCapitalized   Reason = "capitalized"         // under SkipCapitalized
	ReasonNoFrequency   Reason = "no frequency"        // nothing to hold against MinFrequency
	ReasonTooRare       Reason = "too rare"            // under MinFrequency
)

// A Reject is an entry that was left out.
type Reject struct {
	Place
	Text   string // as written
	Reason Reason
}

const maxRejectExamples = 3

func (a *Account) reject(written string, reason Reason, culprit rune) {
	i := slices.IndexFunc(a.Rejected, func(r RejectCount) bool { return r.Reason == reason })
	if i < 0 {
		i = len(a.Rejected)
		a.Rejected = append(a.Rejected, RejectCount{Reason: reason})
	}
	rejected := &a.Rejected[i]
	rejected.Count++
	if rejected.Count > maxRejectExamples {
		return
	}
	example := text.Excerpt(written)
	if culprit != 0 {
		example += fmt.Sprintf(" (%c is %[1]U)", culprit)
	}
	rejected.Examples = append(rejected.Examples, example)
}

// allRejectedError explains an account in which every entry was rejected.
func (a *Account) allRejectedError() error {
	var reasons []string
	for _, r := range a.Rejected {
		reason := fmt.Sprintf("%s: %d, such as %q", r.Reason, r.Count, r.Examples[0])
		reasons = append(reasons, reason)
	}
	return fmt.Errorf("%w: %d read and all rejected (%s)", ErrEmptyList, a.Read,
		strings.Join(reasons, "; "))
}
