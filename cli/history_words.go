package cli

import (
	"cmp"
	"context"
	"slices"

	"github.com/boggledb/boggledb/db"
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
		slices.SortStableFunc(counts, func(a, b db.WordCount) int { return cmp.Compare(a.Solves, b.Solves) })
	}
	if len(counts) == 0 && store.Exists() {
		a.note("No words to show.")
	}
	word := func(w *db.WordCount) value { return text(w.Word) }
	solves := func(w *db.WordCount) value { return integer(w.Solves) }
	return listAll(newListing(a, c.formatFlag, []field[db.WordCount]{{"word", word}, {"solves", solves}},
		newTable(a, []column[db.WordCount]{{"WORD", word, 40}, {"SOLVES", solves, 0}}...)), firstOf(counts, c.Limit))
}
