package cli

import (
	"context"
	"iter"
	"regexp"
	"strings"

	"github.com/boggledb/boggledb/cli/internal/output"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/internal/present/fieldset"
)

type dictExportCommand struct {
	dictArgument
	Format string `enum:"text,json,jsonl,csv" default:"text" placeholder:"FORMAT" help:"text, json, jsonl or csv. Default: text."`
}

func (dictExportCommand) Help() string {
	return `Prints a word a line, which import reads back as the same words. jsonl and csv add original spellings, definitions and frequencies. json is one document that also has the name, hash and spelling, and that import reads back whole with no flags.

Examples:

	boggledb dict export v2 > words.txt
	boggledb dict export french --format json > french.json
	boggledb dict export english-common --format csv`
}

func (c *dictExportCommand) Run(ctx context.Context, a *app) error {
	store, d, err := c.resolve(ctx, a)
	if err != nil {
		return err
	}
	format := output.Format(c.Format)
	if c.Format == "json" {
		return store.Export(ctx, d.Label, a.out)
	}
	if format == output.Text {
		words, err := store.Words(ctx, d.Label)
		if err != nil {
			return err
		}
		return output.List(wordLines(a.out), words)
	}
	entries := store.Entries(ctx, d.Label)
	if format == output.CSV {
		entries = mapRecords(entries, withApostrophesKept)
	}
	_, err = output.Stream(output.NewListing(a.out, format, fieldset.Entry(), nil), entries)
	if err != nil {
		return err
	}
	if !flagsGive(d.Options.Spelling) {
		return a.noteAfterResults("No flags of import give this version's spelling: --format json keeps it.")
	}
	head, err := a.spelledHead(ctx, d.Name)
	if err != nil {
		return err
	}
	flags := sameVersionFlags(d, head)
	if flags == "" {
		return nil
	}
	return a.noteAfterResults("To import this as the same version, give import %s", flags)
}

// flagsGive reports whether a spelling has only what its language would be given today. It may also
// have an affix file's conversions, or come from an earlier file for the language.
func flagsGive(s importer.Spelling) bool {
	today, err := importer.Spelling{Language: s.Language}.Resolve()
	return err == nil && today.Conversions == s.Conversions && today.Alphabet == s.Alphabet
}

// sameVersionFlags returns the flags for what a table leaves out: a name, spelling and filters. It
// takes the head that an import under that name would inherit from, or the zero value.
func sameVersionFlags(d, head db.Dictionary) string {
	options := d.Options
	options.Encoding, options.Layout = "", ""
	options.Column, options.FrequencyColumn, options.DefinitionColumn = "", "", ""
	flags := importFlags(options)
	if d.Numbered() && d.Name != "" {
		if head.Label != "" && options.Spelling.Language == "" && options.Spelling != head.Options.Spelling {
			flags = "--lang none " + flags
		}
		flags = flagWithValue("--name", d.Name) + " " + flags
	}
	return strings.TrimSpace(flags)
}

// looksEscaped matches text such as '-ing. CSV output puts that apostrophe before text that a
// spreadsheet would run as a formula, and import removes it again.
var looksEscaped = regexp.MustCompile(`^'+\s*[-=+@]`)

// withApostrophesKept doubles such an apostrophe where it belongs to the text.
func withApostrophesKept(entry importer.Entry) importer.Entry {
	for _, text := range []*string{&entry.Original, &entry.Definition} {
		if looksEscaped.MatchString(*text) {
			*text = "'" + *text
		}
	}
	return entry
}

// mapRecords applies a function to each record of a stream.
func mapRecords[T any](records iter.Seq2[T, error], apply func(T) T) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		for record, err := range records {
			if !yield(apply(record), err) {
				return
			}
		}
	}
}

// wordLines lists a word a line. Words are only letters, so they are safe to print as they are.
func wordLines(p *output.Printer) output.Listing[string] {
	return output.Lines(p, func(word *string) { p.SafeLine(*word) })
}
