package cli

// The subcommands that change the history: rescore and delete.

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"strings"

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
	return `Each board keeps its own rules and tag, and its new solve points to the original. A board whose newest solve has that dictionary is passed over, so run twice, it adds nothing.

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
		a.note("The %s chosen %s already been solved with %s, and not rescored since; "+
			"see boggledb history --dict %[3]s.",
			prose.Count(chosen, "solve"), prose.Agree(chosen, "has", "have"), target.Label)
	}
	return nil
}

type historyDeleteCommand struct {
	ID positive `arg:"" optional:"" help:"One solve to delete."`

	All bool `help:"Go ahead with no filter, and so delete every solve."`
	Yes bool `help:"Do not ask first."`
}

func (historyDeleteCommand) Help() string {
	return `It needs an ID, a filter other than --current, or --all, and asks before it deletes.

Examples:

	boggledb history delete 17
	boggledb history delete --tag scratch
	boggledb history delete --until 90d --yes`
}

func (c *historyDeleteCommand) Run(ctx context.Context, a *app, history *historyCommand) error {
	filter := history.filter()
	filter.ID, filter.All = int64(c.ID), c.All
	if filter == (db.Filter{Current: filter.Current}) {
		return usagef("say which solves to delete: " +
			"give an ID, a filter such as --tag or --until, or --all")
	}
	store, err := a.openHistory(ctx)
	if err != nil {
		return err
	}
	// Solves that are recorded while the question waits are not part of the answer.
	filter.MaxID, err = store.LastID(ctx)
	if err != nil {
		return err
	}
	chosen, err := store.Count(ctx, filter)
	if err != nil {
		return err
	}
	if chosen > 0 && !c.Yes {
		if err := a.confirmDeletion(ctx, store, filter, chosen); err != nil {
			return err
		}
	}
	if chosen > 0 {
		a.notes.Status("Deleting…")
		chosen, err = store.DeleteSolves(ctx, filter)
		a.notes.ClearStatus()
		if err != nil && chosen > 0 {
			a.note("Deleted %s before stopping.", prose.Count(chosen, "solve"))
		}
		if err != nil {
			return err
		}
	}
	a.print("Deleted %s.", prose.Count(chosen, "solve"))
	return nil
}

// confirmDeletion mentions rounds, as they cannot be made again from the boards.
func (a *app) confirmDeletion(
	ctx context.Context, store *db.Store, filter db.Filter, solves int,
) error {
	standings, err := store.Leaderboard(ctx, filter)
	if err != nil {
		return err
	}
	question := "Delete " + prose.Count(solves, "solve")
	players := map[string]bool{}
	for _, standing := range standings {
		players[standing.Player] = true
	}
	if len(players) > 0 {
		count := prose.Count(len(players), "player")
		if filter.Current { // The leaderboard also has the rounds on solves that were rescored.
			count = "up to " + count
		}
		question += ", and the rounds of " + count
	}
	return a.confirm(ctx, question+"?")
}

func (a *app) confirm(ctx context.Context, question string) error {
	a.notes.Prompt(question + " [y/N]")
	// A failed read leaves the answer empty, which is a no.
	answer, _ := readInterruptibly(ctx, func() (string, error) {
		return bufio.NewReader(a.stdin).ReadString('\n')
	})
	if echoedEnter := output.IsTerminal(a.stdin) && strings.HasSuffix(answer, "\n"); !echoedEnter {
		a.note("")
	}
	answer = strings.ToLower(strings.TrimSpace(answer))
	if answer != "y" && answer != "yes" {
		return errors.New("nothing was deleted: answer y, or give --yes")
	}
	return nil
}
