package cli

import (
	"cmp"
	"context"
	"slices"

	"github.com/boggledb/boggledb/cli/internal/output"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/internal/present/fieldset"
)

type historyWordsCommand struct {
	Reverse bool   `help:"List the words found on the fewest boards."`
	Limit   amount `default:"20" placeholder:"N" help:"How many to list; 0 is all. Default: 20."`
	formatFlag
}

func (historyWordsCommand) Help() string {
	return `Examples:

	boggledb history words --rules boggle
	boggledb history words --reverse --limit 100`
}

func (c *historyWordsCommand) Run(ctx context.Context, a *app, history *historyCommand) error {
	store, err := a.openHistory(ctx)
	if err != nil {
		return err
	}
	counts, err := store.WordCounts(ctx, history.filter())
	if err != nil {
		return err
	}
	if c.Reverse {
		slices.SortStableFunc(counts, func(a, b db.WordCount) int {
			return cmp.Compare(a.Solves, b.Solves)
		})
	}
	if len(counts) == 0 && store.Exists() {
		a.note("No words to show.")
	}
	table := output.NewTable(a.out, wordCountColumns()...)
	listing := output.NewListing(a.out, c.Format, fieldset.WordCount(), table)
	return output.List(listing, firstOf(counts, c.Limit))
}

func wordCountColumns() []output.Column[db.WordCount] {
	return []output.Column[db.WordCount]{
		output.TextColumn("WORD", 40, func(w *db.WordCount) string { return w.Word }),
		output.IntColumn("SOLVES", func(w *db.WordCount) int { return w.Solves }),
	}
}
