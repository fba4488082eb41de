package cli

// This file has the commands that take a list's next head from other versions: dict merge and dict
// revert.

import (
	"context"
	"errors"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/internal/prose"
)

type dictMergeCommand struct {
	Into string `arg:"" name:"ours" help:"The list to change."`
	From string `arg:"" name:"theirs" help:"The version whose changes to bring in."`

	Base   string `placeholder:"DICT" predictor:"dict" help:"The version that both have changed from. Default: their common ancestor."`
	Ours   bool   `xor:"side" help:"Settle every conflict with our change."`
	Theirs bool   `xor:"side" help:"Settle every conflict with their change."`
	DryRun bool   `help:"Print the changes, in place of a number, and store nothing."`
	changeFlags
}

func (dictMergeCommand) Help() string {
	return `Makes a new head of OURS with the changes that each side has made since their common ancestor, and prints its number. Two different definitions or frequencies for a word, or a correction against a removal, are a conflict: it lists them, and stores nothing.

Examples:

	boggledb dict merge house upstream --note "the spring release"
	boggledb dict merge house v7 --ours --dry-run`
}

func (c *dictMergeCommand) Run(ctx context.Context, a *app) error {
	store, err := a.openToChange(ctx, c.Into, c.DryRun)
	if err != nil {
		return err
	}
	merged, err := store.MergeDictionaries(ctx, c.Into, c.From, db.ThreeWayOptions{
		Base: c.Base, Ours: c.Ours, Theirs: c.Theirs, DryRun: c.DryRun,
		Note: string(c.Note), Author: c.author(),
	})
	if conflicts, ok := errors.AsType[*db.ConflictError](err); ok {
		for i, ours := range conflicts.Ours {
			a.note("ours    %s", ours)
			a.note("theirs  %s", conflicts.Theirs[i])
		}
	}
	if err != nil {
		return err
	}
	return a.printEdited(merged)
}

type dictRevertCommand struct {
	Dict string `arg:"" help:"The version to go back to."`
	changeFlags
}

func (dictRevertCommand) Help() string {
	return `Makes a new head of that version's list, with exactly its words, definitions, frequencies and options, and prints its number. The versions in between stay, with their history.

Examples:

	boggledb dict revert v1 --note "v2 removed too much"`
}

func (c *dictRevertCommand) Run(ctx context.Context, a *app) error {
	store, err := a.openToWrite(ctx, c.Dict)
	if err != nil {
		return err
	}
	reverted, err := store.Revert(ctx, c.Dict, string(c.Note), c.author())
	if err != nil {
		return err
	}
	a.note("%s has the %s of %s.",
		title(reverted), prose.Count(reverted.WordCount, "word"), reverted.Parent)
	a.print("%s", reverted.Label)
	return nil
}
