package cli

import "context"

type dictDiffCommand struct {
	Old string `arg:"" help:"The version to start from."`
	New string `arg:"" help:"The version to compare it with."`
	formatFlag
}

func (dictDiffCommand) Help() string {
	return `Prints +WORD for each word that only the second has, and -WORD for each that only the first has. The totals go to standard error.

Examples:

	boggledb dict diff v1 v2`
}

type wordChange struct{ word, sign, change string }

func (c *dictDiffCommand) Run(ctx context.Context, a *app) error {
	store, err := a.open(ctx)
	if err != nil {
		return err
	}
	diff, err := store.Diff(ctx, c.Old, c.New)
	if err != nil {
		return err
	}
	out := newListing(a, c.formatFlag, []field[wordChange]{
		{"word", func(w *wordChange) value { return text(w.word) }},
		{"change", func(w *wordChange) value { return text(w.change) }},
	}, lines[wordChange]{a, func(w *wordChange) { a.print("%s%s", w.sign, w.word) }})
	if _, err := listStream(out, func(yield func(wordChange, error) bool) {
		for added, removed, more := diff.Added, diff.Removed, true; more && len(added)+len(removed) > 0; {
			if len(removed) == 0 || len(added) > 0 && added[0] < removed[0] {
				more, added = yield(wordChange{added[0], "+", "added"}, nil), added[1:]
			} else {
				more, removed = yield(wordChange{removed[0], "-", "removed"}, nil), removed[1:]
			}
		}
	}); err != nil {
		return err
	}
	return a.summarize("%d added, %d removed.", len(diff.Added), len(diff.Removed))
}
