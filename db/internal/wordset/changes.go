package wordset

// This file has diff, patch and three-way merge. In each, a nil entry is a word that a list lacks.

import (
	"cmp"
	"errors"

	"github.com/boggledb/boggledb/importer"
)

// Entries holds some of a list's entries, by word.
type Entries map[string]*importer.Entry

// HasDetails reports whether an entry has a definition or a frequency.
func HasDetails(e importer.Entry) bool { return e.Definition != "" || e.Frequency.Known() }

// Same reports whether two lists agree on a word. How each list wrote it is no difference.
func Same(a, b *importer.Entry) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Definition == b.Definition && a.Frequency == b.Frequency
}

// Diff returns the changes to some words from one list to another.
func Diff(words []string, before, after Entries) (changes []importer.Change) {
	for _, word := range words {
		if !Same(before[word], after[word]) {
			changes = append(changes, importer.Change{Word: word, Old: before[word], New: after[word]})
		}
	}
	return changes
}

// Overlay returns an entry with the definition and the frequency that another has, if any.
func Overlay(entry, from importer.Entry) *importer.Entry {
	entry.Definition = cmp.Or(from.Definition, entry.Definition)
	entry.Frequency = cmp.Or(from.Frequency, entry.Frequency)
	return &entry
}

var (
	errCorrectsAbsent = errors.New("corrects a word that is not there")
	errOtherDetails   = errors.New("expects another definition or frequency")
)

// Patch returns what a change makes of an entry. A change that has been made already does nothing.
// One that would overwrite details which it does not mention is an error.
func Patch(entry *importer.Entry, change importer.Change) (*importer.Entry, error) {
	switch {
	case change.New == nil:
		return nil, nil
	case entry == nil && change.Old != nil:
		return nil, errCorrectsAbsent
	}
	patched, conflict := Merge(change.Old, entry, change.New)
	if conflict {
		return nil, errOtherDetails
	}
	return patched, nil
}

// Merge returns the entry that has both our change and their change from the base. The definition
// and the frequency merge apart, so one side may change each. Where the two sides conflict, it
// keeps ours and says so.
func Merge(base, ours, theirs *importer.Entry) (merged *importer.Entry, conflict bool) {
	switch {
	case Same(ours, theirs) || Same(base, theirs):
		return ours, false
	case Same(base, ours) && (ours == nil || theirs == nil):
		return theirs, false
	case ours == nil || theirs == nil:
		return ours, true
	}
	was, entry := *cmp.Or(base, &importer.Entry{}), *ours
	definitionsConflict := mergeField(was.Definition, &entry.Definition, theirs.Definition)
	frequenciesConflict := mergeField(was.Frequency, &entry.Frequency, theirs.Frequency)
	return &entry, definitionsConflict || frequenciesConflict
}

func mergeField[T comparable](base T, ours *T, theirs T) (conflict bool) {
	if *ours == base {
		*ours = theirs
	}
	return *ours != theirs && theirs != base
}
