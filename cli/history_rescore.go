package cli

import (
	"cmp"
	"context"

	"github.com/boggledb/boggledb/db"
)

type historyRescoreCommand struct {
	To string `required:"" placeholder:"DICT" predictor:"dict" help:"The dictionary to solve with."`
	formatFlag
}

func (historyRescoreCommand) Help() string {
	return `Each board keeps its own rules and tag, and its new solve points to the original. Run twice, it adds nothing.

Examples:

	boggledb history rescore --dict v1 --to v2`
}

func (c *historyRescoreCommand) Run(ctx context.Context, a *app, history *historyCommand) error {
	if c.To == "" {
		return usagef("--to is empty: name a dictionary")
	}
	store, err := a.openHistory(ctx)
	if err != nil {
		return err
	}
	original := func(s *db.Solve) value { return integer(s.RescoredFrom) }
	out := newListing(a, c.formatFlag, append(solveFields(false), field[db.Solve]{"rescored_from", original}),
		solveTable(a, column[db.Solve]{"FROM", original, 0}))
	added, progress := 0, a.progress("Solves recorded")
	err = store.Rescore(ctx, history.filter(), c.To, func(solves []db.Solve) error {
		if added += len(solves); a.screen.width == 0 {
			progress(int64(added), 0)
		}
		return addAll(out, solves)
	})
	if err = cmp.Or(err, out.End()); err != nil {
		return err
	}
	return a.summarize("Recorded %s.", count(added, "new solve"))
}
