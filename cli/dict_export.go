package cli

import (
	"context"

	"github.com/boggledb/boggledb/importer"
)

type dictExportCommand struct {
	dictArgument
	formatFlag
}

func (dictExportCommand) Help() string {
	return `Prints a word a line, which import reads back as the same words. JSON and CSV add original spellings, definitions and frequencies.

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
		return listAll(wordLines(a), words)
	}
	_, err = listStream(newListing(a, c.formatFlag, []field[importer.Entry]{
		{"word", func(e *importer.Entry) value { return text(e.Word) }},
		{"original", func(e *importer.Entry) value { return optional(e.Original) }},
		{"definition", func(e *importer.Entry) value { return optional(e.Definition) }},
		{"frequency", func(e *importer.Entry) value { return integer(e.Frequency).when(e.HasFrequency) }},
	}, nil), store.Entries(ctx, d.Label))
	return err
}

// wordLines is a word a line. Words are only letters, so they are safe to print as they are.
func wordLines(a *app) lines[string] {
	return lines[string]{a, func(word *string) {
		a.writeLine(append(a.line[:0], *word...))
	}}
}
