package db

// This file has the two ways in which a version's details meet other programs' files: definitions
// come in from them, and a whole version goes out as one JSON document.

import (
	"context"
	"encoding/json"
	"io"
	"slices"

	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/internal/listdoc"
	"github.com/boggledb/boggledb/internal/meanings"
)

// DefineOptions say how to attach definitions. Name, Note, Author and DryRun are those of an [Edit].
type DefineOptions struct {
	Name, Note, Author string
	DryRun             bool
	// Language chooses among Wiktextract's records. The default is the dictionary's own.
	Language string
	// Read gives the encoding, layout and columns of the sources. The spelling is the dictionary's.
	Read importer.ListOptions
}

// Defined is the version that [Store.Define] made. Its Corrected are the words with a new definition.
type Defined struct {
	Edited
	WithDefinition int // how many of its words have one
	Replaced       int // how many of those had another before
	Notes          []*importer.Error
}

// Define makes a new head whose words have the definitions that [importer.Define] finds for them in
// the sources. It never adds or removes a word.
func (s *Store) Define(
	ctx context.Context, ref string, options DefineOptions, sources ...importer.Source,
) (defined Defined, _ error) {
	if err := checkChange(options.Name, options.Note, options.Author); err != nil {
		return Defined{}, err
	}
	d, err := s.Dictionary(ctx, ref)
	if err != nil {
		return Defined{}, err
	}
	before := make([]importer.Entry, 0, d.WordCount)
	for entry, err := range s.Entries(ctx, d.Label) {
		if err != nil {
			return Defined{}, err
		}
		before = append(before, entry)
	}
	options.Read.Spelling = d.Options.Spelling
	if options.Language == "" && slices.Contains(importer.BuiltinNames(), d.Name) {
		options.Language = "en"
	}
	after := slices.Clone(before)
	defined.Notes, err = importer.Define(ctx, after, options.Language, options.Read, sources...)
	if err != nil {
		return Defined{}, err
	}
	edit := Edit{Name: options.Name, Note: options.Note, Author: options.Author, DryRun: options.DryRun}
	for i, entry := range after {
		if entry.Definition != "" {
			defined.WithDefinition++
		}
		if entry.Definition == before[i].Definition {
			continue
		}
		if before[i].Definition != "" {
			defined.Replaced++
		}
		edit.Correct = append(edit.Correct, importer.Entry{Word: entry.Word, Definition: entry.Definition})
	}
	defined.Edited, err = s.Edit(ctx, ref, edit)
	return defined, err
}

// Export writes a version as one JSON document, with its name, hashes, spelling, words and details.
// [importer.ReadList] reads it back whole, with no options.
func (s *Store) Export(ctx context.Context, ref string, w io.Writer) error {
	d, err := s.Dictionary(ctx, ref)
	if err != nil {
		return err
	}
	spelling, err := json.Marshal(d.Options.Spelling)
	if err != nil {
		return err
	}
	header := listdoc.Header{Name: d.Name, Hash: d.Hash, ContentHash: d.ContentHash, Spelling: spelling}
	return listdoc.Write(w, header, func(yield func(listdoc.Word, error) bool) {
		for entry, err := range s.Entries(ctx, d.Label) {
			word := listdoc.Word{
				Word: entry.Word, Definition: entry.Definition,
				Variants:  meanings.Variants(entry.Variants),
				Frequency: json.Number(entry.Frequency.String()),
			}
			if entry.Original != entry.Word {
				word.Original = entry.Original
			}
			if !yield(word, err) {
				return
			}
		}
	})
}
