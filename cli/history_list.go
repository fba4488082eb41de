package cli

import (
	"context"

	"github.com/boggledb/boggledb/cli/internal/output"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/internal/present/fieldset"
)

type historyListCommand struct {
	Sort    string `enum:"time,score,words,longest" default:"time" placeholder:"ORDER" help:"time, score, words or longest, greatest first. Default: time."`
	Reverse bool   `help:"Least first."`
	Limit   amount `default:"20" placeholder:"N" help:"How many to list; 0 is all. Default: 20."`
	Words   bool   `help:"In text, add each solve's words. JSON and CSV always have them."`
	formatFlag
}

func (historyListCommand) Help() string {
	return `Examples:

	boggledb history
	boggledb history --sort score --limit 5 --rules boggle
	boggledb history --limit 0 --format csv > history.csv`
}

func (c *historyListCommand) Run(ctx context.Context, a *app, history *historyCommand) error {
	store, err := a.openHistory(ctx)
	if err != nil {
		return err
	}
	query := db.Query{
		Filter: history.filter(), Reverse: c.Reverse, Limit: int(c.Limit),
		Words: c.Words || !c.isText(),
	}
	if err := query.Order.UnmarshalText([]byte(c.Sort)); err != nil {
		return err
	}
	table := solveTable(a.out)
	if c.Words {
		table.Below = func(s *db.Solve) []string { return s.Words }
	}
	listing := output.NewListing(a.out, c.Format, fieldset.StoredSolve(true), table)
	listed, err := output.Stream(listing, store.History(ctx, query))
	if err == nil && listed == 0 {
		a.noteNoSolves(store)
	}
	return err
}
