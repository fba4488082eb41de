package cli

import "context"

type dictDeleteCommand struct {
	Dict string `arg:"" help:"The version."`
}

func (dictDeleteCommand) Help() string {
	return `It refuses while history or another version needs the version. Its number is never used again.

Examples:

	boggledb dict delete v3`
}

func (c *dictDeleteCommand) Run(ctx context.Context, a *app) error {
	store, err := a.open(ctx)
	if err != nil {
		return err
	}
	deleted, err := store.DeleteDictionary(ctx, c.Dict)
	if err == nil {
		a.print("Deleted %s.", title(deleted))
	}
	return err
}
