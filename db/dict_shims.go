package db

import (
	"cmp"
	"context"
	"slices"

	"github.com/boggledb/boggledb/db/internal/wordset"
	"github.com/boggledb/boggledb/importer"
)

func without(words, unwanted []string) []string { return wordset.Without(words, unwanted) }

// resolve finds a version among those that have been read.
func resolve(all []Dictionary, ref string) (Dictionary, error) {
	for _, d := range slices.Backward(all) {
		if d.Numbered() && (d.Head || d.Name != ref) && (ref == "" || d.matches(ref)) {
			return d, nil
		}
	}
	for _, name := range importer.BuiltinNames() {
		if d := builtin(all, name); d.matches(cmp.Or(ref, defaultBuiltin)) {
			return d, nil
		}
	}
	for _, d := range slices.Backward(all) {
		if d.matches(ref) {
			return d, nil
		}
	}
	return Dictionary{}, unknownDictionary(all, ref)
}

func (s *Store) entry(ctx context.Context, d Dictionary, word string) (*importer.Entry, bool, error) {
	entries, err := entriesOf(ctx, s.file, d, []string{word})
	return entries[word], entries[word] != nil, err
}
