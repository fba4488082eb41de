package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/boggledb/boggledb/db"
)

type historyDeleteCommand struct {
	ID positive `arg:"" optional:"" help:"One solve to delete."`

	All bool `help:"Go ahead with no filter, and so delete every solve."`
	Yes bool `help:"Do not ask first."`
}

func (historyDeleteCommand) Help() string {
	return `It needs an ID, a filter or --all, and asks before it deletes.

Examples:

	boggledb history delete 17
	boggledb history delete --tag scratch
	boggledb history delete --until 90d --yes`
}

func (c *historyDeleteCommand) Run(ctx context.Context, a *app, history *historyCommand) error {
	filter := history.filter()
	if filter.ID = int64(c.ID); filter == (db.Filter{}) && !c.All {
		return usagef("say which solves to delete: give an ID, a filter such as --tag or --until, or --all")
	}
	store, err := a.openHistory(ctx)
	if err != nil {
		return err
	}
	// Solves that are recorded while the question waits are not part of the answer.
	newest, err := newestSolve(ctx, store, db.Filter{})
	if err != nil {
		return err
	}
	filter.MaxID = newest.ID
	chosen, err := store.Count(ctx, filter)
	if err != nil {
		return err
	}
	if chosen > 0 && !c.Yes {
		if err := a.confirm(ctx, "Delete "+count(chosen, "solve")+"?"); err != nil {
			return err
		}
	}
	if chosen > 0 {
		if chosen, err = store.DeleteSolves(ctx, filter); err != nil {
			return err
		}
	}
	a.print("Deleted %s.", count(chosen, "solve"))
	return nil
}

func (a *app) confirm(ctx context.Context, question string) error {
	fmt.Fprint(a.stderr, question, " [y/N] ")
	answer, _ := await(ctx, func() (string, error) { return bufio.NewReader(a.stdin).ReadString('\n') })
	if !isTerminal(a.stdin) || !strings.HasSuffix(answer, "\n") {
		fmt.Fprintln(a.stderr)
	}
	if answer = strings.ToLower(strings.TrimSpace(answer)); answer != "y" && answer != "yes" {
		return errors.New("nothing was deleted: answer y, or give --yes")
	}
	return nil
}
