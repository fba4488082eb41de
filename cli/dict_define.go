package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/internal/prose"
)

type dictDefineCommand struct {
	Dict  string   `arg:"" predictor:"dict" help:"The version."`
	Files []string `arg:"" name:"file" sep:"none" predictor:"file" help:"Word lists with definitions, a WordNet folder, or Wiktextract's JSON Lines. The first that defines a word wins."`

	Name   string `placeholder:"NAME" help:"The list that the new version becomes the head of. Default: the same list."`
	Lang   string `placeholder:"CODE" help:"The language to take from Wiktextract. Default: the list's."`
	DryRun bool   `help:"Print the words whose definitions would change, and store nothing."`

	changeFlags
	layoutFlags
	encodingFlag
}

func (dictDefineCommand) Help() string {
	return `Prints the new version's number. It never adds a word. An inflection gets the meaning of its base word.

Examples:

	boggledb dict define house glossary.csv
	boggledb dict define english-common /usr/share/wordnet --name everyday
	boggledb dict define french raw-wiktextract-data.jsonl.gz`
}

func (c *dictDefineCommand) Validate() error {
	return cmp.Or(db.CheckName(c.Name), c.listOptions(importer.Spelling{}, c.Encoding).Validate())
}

func (c *dictDefineCommand) Run(ctx context.Context, a *app) error {
	var sources []importer.Source
	for _, path := range c.Files {
		in, err := a.openDefinitions(path)
		if err != nil {
			return err
		}
		defer in.close()
		sources = append(sources, importer.Source{Name: in.name, Reader: in.reader})
	}
	store, err := a.openToChange(ctx, c.Dict, c.DryRun)
	if err != nil {
		return err
	}
	options := db.DefineOptions{
		Name: c.Name, Note: string(c.Note), Author: c.author(), DryRun: c.DryRun,
		Language: c.Lang, Read: c.listOptions(importer.Spelling{}, c.Encoding),
	}
	options.Read.OnProgress = a.notes.Progress("Reading")
	defined, err := store.Define(ctx, c.Dict, options, sources...)
	a.notes.ClearStatus()
	if err != nil {
		return withLanguageAdvice(err)
	}
	for _, note := range defined.Notes {
		a.note("Note: %s", advise(note))
	}
	// Rounding down keeps 100% for a list in which every word has one.
	tenths := 1000 * defined.WithDefinition / defined.WordCount
	a.note("Definitions: %d of %s (%d.%d%%).", defined.WithDefinition,
		prose.Count(defined.WordCount, "word"), tenths/10, tenths%10)
	if defined.Replaced > 0 {
		a.note("Replaced %s.", prose.Count(defined.Replaced, "earlier definition"))
	}
	return a.printEdited(defined.Edited)
}

// openDefinitions is openInput for a path that may also be a folder.
func (a *app) openDefinitions(path string) (input, error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return a.openInput(path, "definitions")
	}
	folder, err := os.Open(path)
	if err != nil {
		return input{}, fileError(err)
	}
	return input{path, folder, func() { _ = folder.Close() }}, nil
}

// withLanguageAdvice names this command's own --lang, where the usual advice is to import again.
func withLanguageAdvice(err error) error {
	fix, ok := errors.AsType[*importer.FixableError](err)
	if !ok || len(fix.Options) == 0 || fix.Options[0].Spelling.Language == "" {
		return err
	}
	return fmt.Errorf("%s: choose one with --lang", err.Error())
}
