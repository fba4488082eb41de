package cli

import (
	"context"
	"strings"

	"github.com/boggledb/boggledb/cli/internal/output"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/internal/present/fieldset"
)

type dictListCommand struct{ formatFlag }

func (dictListCommand) Help() string {
	return `A built-in list appears once a solve has been recorded with it.

Examples:

	boggledb dict list --format jsonl`
}

func (c *dictListCommand) Run(ctx context.Context, a *app) error {
	store, err := a.open(ctx)
	if err != nil {
		return err
	}
	all, err := store.Dictionaries(ctx)
	if err != nil {
		return err
	}
	if len(all) == 0 {
		builtin := strings.Join(importer.BuiltinNames(), ", ")
		a.note("No dictionary is stored in %s yet. Built in: %s.", a.dbPath(), builtin)
	}
	listing := output.NewListing(a.out, c.Format, fieldset.Dictionary(), dictionaryTable(a.out))
	return output.List(listing, all)
}

func dictionaryTable(p *output.Printer) *output.Table[db.Dictionary] {
	created := func(d *db.Dictionary) string { return output.LocalTime(d.CreatedAt) }
	return output.NewTable(p,
		output.TextColumn("DICT", 21, func(d *db.Dictionary) string { return d.Label }),
		output.TextColumn("NAME", 14, func(d *db.Dictionary) string { return d.Name }),
		output.IntColumn("WORDS", func(d *db.Dictionary) int { return d.WordCount }),
		output.TextColumn("CREATED", 11, created),
		output.TextColumn("SOURCE", 12, func(d *db.Dictionary) string { return d.Source }),
		output.TextColumn("NOTE", 10, func(d *db.Dictionary) string { return d.Note }),
	)
}
