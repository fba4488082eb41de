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
	formatFlag
}

func (dictExportCommand) Help() string {
	return `Prints a word a line, which import reads back as the same words. JSON and CSV add original spellings, definitions and frequencies, and import back as the same version.

Examples:

	boggledb dict export v2 > words.txt
	boggledb dict export english-common --format csv`
}

func (c *dictExportCommand) Run(ctx context.Context, a *app) error {
	store, d, err := c.resolve(ctx, a)
	if err != nil {
		return err
	}
	if c.isText() {
		words, err := store.Words(ctx, d.Label)
		if err != nil {
			return err
		}
		return output.List(wordLines(a.out), words)
	}
	entries := store.Entries(ctx, d.Label)
	if c.Format == output.CSV {
		entries = withApostrophesKept(entries)
	}
	_, err = output.Stream(output.NewListing(a.out, c.Format, fieldset.Entry(), nil), entries)
	if err != nil {
		return err
	}
	flags, err := sameVersionFlags(ctx, store, d)
	if err != nil || flags == "" {
		return err
	}
	return a.noteAfterResults("To import this as the same version, give import %s", flags)
}

// sameVersionFlags returns the flags for what an export leaves out: a name, spelling and filters.
func sameVersionFlags(ctx context.Context, store *db.Store, d db.Dictionary) (string, error) {
	options := d.Options
	options.Encoding, options.Layout = "", ""
	options.Column, options.FrequencyColumn, options.DefinitionColumn = "", "", ""
	flags := importFlags(options)
	if d.Numbered() && d.Name != "" {
		flags = flagWithValue("--name", d.Name) + " " + flags
	}
	flags = strings.TrimSpace(flags)
	kept, err := hasLigatures(ctx, store, d)
	if kept {
		flags = strings.TrimSpace(flags + " --keep-ligatures")
	}
	return flags, err
}

// hasLigatures reports whether a version has a word that an import would expand. Every version of
// release 1 keeps ligatures, but few have any, and the rest need no flag.
func hasLigatures(ctx context.Context, store *db.Store, d db.Dictionary) (bool, error) {
	if !d.Options.Spelling.KeepLigatures {
		return false, nil
	}
	profile, err := store.Profile(ctx, d.Label)
	if err != nil {
		return false, err
	}
	expanding := d.Options.Spelling
	expanding.KeepLigatures = false
	for _, letter := range profile.Letters {
		spelled, err := expanding.Spell(letter.Letter)
		if err != nil {
			return false, err
		}
		if spelled != letter.Letter {
			return true, nil
		}
	}
	return false, nil
}

// looksEscaped matches text such as '-ing. CSV output puts that apostrophe before text that a
// spreadsheet would run as a formula, and import removes it again.
var looksEscaped = regexp.MustCompile(`^'+\s*[-=+@]`)

// withApostrophesKept doubles such an apostrophe where it belongs to the text.
func withApostrophesKept(
	entries iter.Seq2[importer.Entry, error],
) iter.Seq2[importer.Entry, error] {
	return func(yield func(importer.Entry, error) bool) {
		for entry, err := range entries {
			for _, text := range []*string{&entry.Original, &entry.Definition} {
				if looksEscaped.MatchString(*text) {
					*text = "'" + *text
				}
			}
			if !yield(entry, err) {
				return
			}
		}
	}
}

// wordLines lists a word a line. Words are only letters, so they are safe to print as they are.
func wordLines(p *output.Printer) output.Listing[string] {
	return output.Lines(p, func(word *string) { p.SafeLine(*word) })
}
