package cli

// This file has the commands that show changes: dict diff and dict log.

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/boggledb/boggledb/cli/internal/output"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/internal/present/field"
	"github.com/boggledb/boggledb/internal/present/fieldset"
)

type dictDiffCommand struct {
	Old     string `arg:"" help:"The version to start from."`
	New     string `arg:"" help:"The version to compare it with."`
	Details bool   `help:"Also give each changed definition and frequency, old and new."`
	formatFlag
}

func (dictDiffCommand) Help() string {
	return `Prints +WORD for each word that only the second has, -WORD for each that only the first has and, with --details, ~WORD for each correction. The totals go to standard error. dict edit --patch applies the output, in any format.

Examples:

	boggledb dict diff v1 v2
	boggledb dict diff v1 v2 --details --format csv > changes.csv`
}

func (c *dictDiffCommand) Run(ctx context.Context, a *app) error {
	store, err := a.open(ctx)
	if err != nil {
		return err
	}
	before, beforeErr := store.Dictionary(ctx, c.Old)
	after, afterErr := store.Dictionary(ctx, c.New)
	if err := cmp.Or(beforeErr, afterErr); err != nil {
		return err
	}
	diff, err := store.Diff(ctx, before.Label, after.Label)
	if err != nil {
		return err
	}
	changes := wordChanges(diff)
	if c.Details {
		changes = store.Changes(ctx, before.Label, after.Label)
	}
	if c.Details && c.Format == output.CSV {
		changes = mapRecords(changes, changeWithApostrophesKept)
	}
	text := output.Lines(a.out, func(change *importer.Change) { a.print("%s", change) })
	listing := output.NewListing(a.out, c.Format, fieldset.WordChange(c.Details), text)
	if _, err := output.Stream(listing, changes); err != nil {
		return err
	}
	if err := a.noteAfterResults("%s.", diffTotals(diff)); err != nil {
		return err
	}
	if !c.Details {
		a.noteWords("With another definition or frequency", diff.Corrected)
	}
	if len(diff.Added)+len(diff.Removed) > 0 &&
		before.Numbered() && after.Numbered() && !sameSpelling(before, after) {
		a.note("Note: %s and %s have different spelling flags, so one entry may be listed as both "+
			"removed and added.", before.Label, after.Label)
	}
	return nil
}

func changeWithApostrophesKept(change importer.Change) importer.Change {
	for _, side := range []**importer.Entry{&change.Old, &change.New} {
		if *side != nil {
			*side = new(withApostrophesKept(**side))
		}
	}
	return change
}

// sameSpelling reports whether two versions were imported with the same spelling flags. It leaves
// aside what only tells in which format each was stored.
func sameSpelling(first, second db.Dictionary) bool {
	a, b := first.Options.Spelling, second.Options.Spelling
	a.KeepLigatures, a.Legacy, a.Resolved = b.KeepLigatures, b.Legacy, b.Resolved
	return a == b
}

func diffTotals(diff db.Diff) string {
	totals := fmt.Sprintf("%d added, %d removed", len(diff.Added), len(diff.Removed))
	if len(diff.Corrected) > 0 {
		totals += fmt.Sprintf(", %d corrected", len(diff.Corrected))
	}
	return totals
}

// wordChanges gives the words that a diff adds and removes, in code-point order, with no details.
func wordChanges(diff db.Diff) iter.Seq2[importer.Change, error] {
	return func(yield func(importer.Change, error) bool) {
		added, removed, bare := diff.Added, diff.Removed, &importer.Entry{}
		for len(added)+len(removed) > 0 {
			var next importer.Change
			if len(removed) == 0 || len(added) > 0 && added[0] < removed[0] {
				next, added = importer.Change{Word: added[0], New: bare}, added[1:]
			} else {
				next, removed = importer.Change{Word: removed[0], Old: bare}, removed[1:]
			}
			if !yield(next, nil) {
				return
			}
		}
	}
}

// diffLines gives a diff as +WORD and -WORD, and then its corrections as ~WORD.
func diffLines(diff db.Diff) iter.Seq[string] {
	return func(yield func(string) bool) {
		for change := range wordChanges(diff) {
			if !yield(change.String()) {
				return
			}
		}
		for _, word := range diff.Corrected {
			if !yield("~" + word) {
				return
			}
		}
	}
}

type dictLogCommand struct {
	dictArgument
	Limit amount `placeholder:"N" help:"How many changes to show; 0 is all."`
	formatFlag
}

func (dictLogCommand) Help() string {
	return `Shows each change of a list, newest first: its version, date, author and note, and the words that it added, removed and corrected. Given a version or a tag, it starts there.

Examples:

	boggledb dict log house
	boggledb dict log house --limit 5 --format jsonl`
}

func (c *dictLogCommand) Run(ctx context.Context, a *app) error {
	store, d, err := c.resolve(ctx, a)
	if err != nil {
		return err
	}
	words := func(name string, get func(*db.Edited) []string) field.Field[db.Edited] {
		// Those of a first import are the whole list, which dict export has.
		return field.Words(name, get).When(func(e *db.Edited) bool { return len(e.Parents) > 0 })
	}
	fields := append(fieldset.LogEntry(),
		words("added_words", func(e *db.Edited) []string { return e.Added }),
		words("removed_words", func(e *db.Edited) []string { return e.Removed }),
		words("corrected_words", func(e *db.Edited) []string { return e.Corrected }),
	)
	listing := output.NewListing(a.out, c.Format, fields, output.Lines(a.out, a.printLogEntry))
	shown := 0
	for change, err := range store.Log(ctx, d.Label, 0) {
		if err == nil {
			err = listing.Add(&change)
		}
		if err != nil {
			return err
		}
		if shown++; shown == int(c.Limit) {
			break
		}
	}
	return listing.End()
}

func (a *app) printLogEntry(change *db.Edited) {
	const wordsShown = 20
	a.print("%s", whoAndWhy(change.Dictionary))
	source := change.Source
	if change.Kind == "import" {
		source = "import of " + source
	}
	a.print("%s", strings.TrimRight(fmt.Sprintf("    %s: %s  %s",
		source, diffTotals(change.Diff), headAndTags(&change.Dictionary)), " "))
	var words []string
	for line := range diffLines(change.Diff) {
		if len(words) == wordsShown {
			words = append(words, "…")
			break
		}
		words = append(words, line)
	}
	if len(words) > 0 {
		a.out.Wrapped("   ", words)
	}
}

// whoAndWhy returns a version's label, date, author and note.
func whoAndWhy(d db.Dictionary) string {
	parts := []string{d.Label, output.LocalTime(d.CreatedAt), d.Author, d.Note}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "  ")
}
