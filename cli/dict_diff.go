package cli

import (
	"cmp"
	"context"
	"iter"

	"github.com/boggledb/boggledb/cli/internal/output"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/internal/present/field"
)

type dictDiffCommand struct {
	Old string `arg:"" help:"The version to start from."`
	New string `arg:"" help:"The version to compare it with."`
	formatFlag
}

func (dictDiffCommand) Help() string {
	return `Prints +WORD for each word that only the second has, and -WORD for each that only the first has. The totals go to standard error, as do changes of definition or frequency if the words are the same.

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
	fields := field.Set[wordChange]{
		field.Text("word", func(w *wordChange) string { return w.word }),
		field.Text("change", func(w *wordChange) string { return w.change }),
	}
	text := output.Lines(a.out, func(w *wordChange) { a.print("%s%s", w.sign, w.word) })
	listing := output.NewListing(a.out, c.Format, fields, text)
	if _, err := output.Stream(listing, wordChanges(diff)); err != nil {
		return err
	}
	err = a.noteAfterResults("%d added, %d removed.", len(diff.Added), len(diff.Removed))
	if err != nil {
		return err
	}
	if len(diff.Added)+len(diff.Removed) == 0 {
		return c.noteChangedDetails(ctx, a)
	}
	return c.noteOtherSpelling(ctx, a)
}

// noteOtherSpelling explains a diff in which one entry may be both removed and added.
func (c *dictDiffCommand) noteOtherSpelling(ctx context.Context, a *app) error {
	before, beforeErr := a.store.Dictionary(ctx, c.Old)
	after, afterErr := a.store.Dictionary(ctx, c.New)
	if err := cmp.Or(beforeErr, afterErr); err != nil {
		return err
	}
	if before.Numbered() && after.Numbered() && !sameSpelling(before, after) {
		a.note("Note: %s and %s have different spelling flags, so one entry may be listed as both "+
			"removed and added.", before.Label, after.Label)
	}
	return nil
}

// noteChangedDetails keeps two versions with the same words from passing for the same version.
func (c *dictDiffCommand) noteChangedDetails(ctx context.Context, a *app) error {
	before, err := detailsByWord(ctx, a.store, c.Old)
	if err != nil {
		return err
	}
	var changed []string
	for entry, err := range a.store.Entries(ctx, c.New) {
		if err != nil {
			return err
		}
		if before[entry.Word] != detailsOf(entry) {
			changed = append(changed, entry.Word)
		}
	}
	a.noteWords("With another definition or frequency", changed)
	return nil
}

// detailsByWord returns the details of those words of a version that have any.
func detailsByWord(
	ctx context.Context, store *db.Store, ref string,
) (map[string]importer.Entry, error) {
	details := map[string]importer.Entry{}
	for entry, err := range store.Entries(ctx, ref) {
		if err != nil {
			return nil, err
		}
		if entry.Definition != "" || entry.Frequency.Known() {
			details[entry.Word] = detailsOf(entry)
		}
	}
	return details, nil
}

// detailsOf returns an entry with only its definition and frequency.
func detailsOf(entry importer.Entry) importer.Entry {
	entry.Word, entry.Original = "", ""
	return entry
}

// wordChanges merges the two sides of a diff in code-point order.
func wordChanges(diff db.Diff) iter.Seq2[wordChange, error] {
	return func(yield func(wordChange, error) bool) {
		added, removed := diff.Added, diff.Removed
		for len(added)+len(removed) > 0 {
			var next wordChange
			if len(removed) == 0 || len(added) > 0 && added[0] < removed[0] {
				next = wordChange{added[0], "+", "added"}
				added = added[1:]
			} else {
				next = wordChange{removed[0], "-", "removed"}
				removed = removed[1:]
			}
			if !yield(next, nil) {
				return
			}
		}
	}
}
