package cli

// This file reads word lists, for import and for the flags that take one.

import (
	"context"
	"errors"
	"slices"

	"github.com/boggledb/boggledb/cli/internal/output"
	"github.com/boggledb/boggledb/importer"
)

// readList reads files into one list, and passes on its notes.
func (a *app) readList(
	ctx context.Context, options importer.ListOptions, paths ...string,
) (*importer.List, error) {
	list, err := a.readListFiles(ctx, options, paths...)
	if err != nil {
		return nil, err
	}
	for _, note := range list.Notes {
		a.note("Note: %s", advise(note))
	}
	return list, nil
}

func (a *app) readListFiles(
	ctx context.Context, options importer.ListOptions, paths ...string,
) (*importer.List, error) {
	var sources []importer.Source
	for _, path := range paths {
		in, err := a.openInput(path, "a word list")
		if err != nil {
			return nil, err
		}
		defer in.close()
		sources = append(sources, importer.Source{Name: in.name, Reader: in.reader})
	}
	if !output.IsTerminal(sources[0].Reader) {
		options.OnProgress = a.notes.Progress("Reading")
	}
	defer a.notes.ClearStatus()
	return importer.ReadList(ctx, options, sources...)
}

// readFlagList reads the list that a flag such as --add-file names. It prints the account only if
// entries were rejected or columns were chosen.
func (a *app) readFlagList(
	ctx context.Context, options importer.ListOptions, path string,
) (*importer.List, error) {
	list, err := a.readListFiles(ctx, options, path)
	if err != nil {
		return nil, err
	}
	for _, note := range list.Notes {
		switch {
		case note.Place == importer.Place{} && readingAdvice(note) == "":
			// It concerns the version's spelling, such as a map that this list has no use for.
		case needsImportFlag(note):
			a.note("Note: %v", note)
		default:
			a.note("Note: %s", advise(note))
		}
	}
	if len(list.Account.Rejected)+len(list.Account.Columns) > 0 {
		a.note("In %s:", list.Source)
		printAccount(a.note, list.Account)
	}
	return list, nil
}

// needsImportFlag reports whether the advice on a note would name a flag that only import has.
func needsImportFlag(note error) bool {
	fix, ok := errors.AsType[*importer.FixableError](note)
	return ok && slices.ContainsFunc(fix.Options, func(o importer.ListOptions) bool {
		return o.SkipCapitalized || o.Spelling.Map != "" || o.Spelling.Language != ""
	})
}

// withoutDetails is for a list of which only the words are needed, so that it does not matter which
// columns hold the rest.
func withoutDetails(options importer.ListOptions) importer.ListOptions {
	options.FrequencyColumn, options.DefinitionColumn = "none", "none"
	return options
}

// readFlagWords returns the words of the lists that a flag names.
func (a *app) readFlagWords(
	ctx context.Context, options importer.ListOptions, paths []string,
) (words []string, _ error) {
	for _, path := range paths {
		list, err := a.readFlagList(ctx, withoutDetails(options), path)
		if err != nil {
			return nil, err
		}
		words = append(words, list.Words()...)
	}
	return words, nil
}
