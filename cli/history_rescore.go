package cli

import (
	"cmp"
	"context"

	"github.com/boggledb/boggledb/cli/internal/output"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/internal/present/fieldset"
	"github.com/boggledb/boggledb/internal/prose"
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
	original := func(s *db.Solve) int64 { return s.RescoredFrom }
	table := solveTable(a.out, output.IntColumn("FROM", original))
	listing := output.NewListing(a.out, c.Format, fieldset.StoredSolve(false), table)
	added, progress := 0, a.notes.Progress("Solves recorded")
	err = store.Rescore(ctx, history.filter(), c.To, func(solves []db.Solve) error {
		added += len(solves)
		if !a.out.IsTerminal() {
			progress(int64(added), 0)
		}
		return output.AddAll(listing, solves)
	})
	if err := cmp.Or(err, listing.End()); err != nil {
		return err
	}
	err = a.noteAfterResults("Recorded %s.", prose.Count(added, "new solve"))
	if err != nil || added > 0 {
		return err
	}
	return c.noteWhyNone(ctx, a, history.filter())
}

// noteWhyNone gives the reason that a rescore recorded nothing.
func (c *historyRescoreCommand) noteWhyNone(ctx context.Context, a *app, filter db.Filter) error {
	chosen, err := a.store.Count(ctx, filter)
	if err != nil {
		return err
	}
	target, err := a.store.Dictionary(ctx, c.To)
	switch {
	case err != nil:
		return err
	case chosen == 0 && filter == (db.Filter{}):
		a.note("The history is empty.")
	case chosen == 0:
		a.note("No solve matches the filters.")
	default:
		a.note("The %s chosen %s already been solved with %s, as an original or a rescore; "+
			"see boggledb history --dict %[3]s.",
			prose.Count(chosen, "solve"), prose.Agree(chosen, "has", "have"), target.Label)
	}
	return nil
}
