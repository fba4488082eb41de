package db

import (
	"context"
	"slices"

	"github.com/boggledb/boggledb/importer"
)

// A Listing is how one version treats a word.
type Listing struct {
	Dictionary     Dictionary
	importer.Entry // as that version spells it; only Word is set unless Present
	Present        bool
	// Changed is true if this version added the word or removed it: if it differs from its parent
	// or, for an import, from the version before it with the same name.
	Changed bool
}

// Lookup says how each stored version treats a word, oldest first. Where there is no numbered
// version it asks the built-in lists too.
func (s *Store) Lookup(ctx context.Context, word string) (_ []Listing, err error) {
	defer s.explainAtReturn(&err)
	all, err := allDictionaries(ctx, s.readers)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(all, Dictionary.Numbered) {
		for _, name := range importer.BuiltinNames() {
			if d := builtin(all, name); d.id == 0 {
				all = append(all, d)
			}
		}
	}
	listings := make([]Listing, len(all))
	inVersion, inNewestNamed := map[string]bool{}, map[string]bool{}
	for i, d := range all {
		listing, err := s.listing(ctx, d, word)
		if err != nil {
			return nil, err
		}
		before := inNewestNamed[d.Name]
		if d.Parent != "" {
			before = inVersion[d.Parent]
		}
		listing.Changed = listing.Present != before
		listings[i], inVersion[d.Label], inNewestNamed[d.Name] = listing, listing.Present, listing.Present
	}
	return listings, nil
}

func (s *Store) listing(ctx context.Context, d Dictionary, text string) (l Listing, err error) {
	l.Dictionary = d
	if l.Word, err = spellWord(d.Options.Spelling, text); err != nil {
		return l, err
	}
	for entry, err := range s.entries(ctx, d, l.Word) {
		return Listing{Dictionary: d, Entry: entry, Present: true}, err
	}
	return l, nil
}
