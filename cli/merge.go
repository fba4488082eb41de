package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/boggledb/boggledb/cli/internal/output"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/internal/present/field"
	"github.com/boggledb/boggledb/internal/prose"
)

type mergeCommand struct {
	Files []string `arg:"" name:"file" predictor:"file" help:"The databases to bring in."`
	formatFlag
}

func (mergeCommand) Help() string {
	return `Adds the versions, solves and progress of proofs that this database lacks, and prints what each version is called here. A list's head moves only forward, and the defaults and tags stay. The files are left unchanged. Merging again adds nothing, so a merge that was cut off can be repeated.

Examples:

	boggledb merge staging.db
	boggledb merge --db all.db shard-*.db`
}

// A mergedVersion is a line of the results.
type mergedVersion struct {
	file string
	db.MergedVersion
}

func (c *mergeCommand) Run(ctx context.Context, a *app) error {
	// A wrong file should neither leave half a merge nor create a database.
	for _, file := range c.Files {
		if err := checkMergeSource(ctx, file); err != nil {
			return err
		}
	}
	store, err := a.create(ctx)
	if err != nil {
		return err
	}
	listing := c.listing(a)
	for _, file := range c.Files {
		progress := a.notes.Progress("Merging " + file)
		merged, mergeErr := store.Merge(ctx, file, db.MergeOptions{OnProgress: progress})
		a.notes.ClearStatus()
		for _, version := range merged.Versions {
			if err := listing.Add(&mergedVersion{file, version}); err != nil {
				return err
			}
		}
		if mergeErr != nil {
			return explainMerge(a, file, merged, mergeErr)
		}
		if err := summarizeMerge(a, file, merged); err != nil {
			return err
		}
		noteWhatStayed(a, file, merged.Versions)
	}
	return nil
}

// checkMergeSource fails unless a file opens as a database.
func checkMergeSource(ctx context.Context, file string) error {
	if file == "" {
		return usagef("a file's name is empty")
	}
	if _, err := os.Stat(file); err != nil {
		return fmt.Errorf("%s: %w", file, errors.Unwrap(err))
	}
	source, err := db.OpenWith(ctx, file, db.OpenOptions{ReadOnly: true})
	if err != nil {
		return withoutDatabaseAdvice(err)
	}
	defer source.Close()
	if errors.Is(source.Writable(), db.ErrNoDatabase) {
		return fmt.Errorf("%s is empty: if it is a copy, the copy failed", file)
	}
	return nil
}

// noteWhatStayed tells of the heads and tags of a source that are not the heads and tags here.
func noteWhatStayed(a *app, file string, versions []db.MergedVersion) {
	for _, v := range versions {
		if v.NotHead != "" {
			a.note("%s: %s is kept, but is not the head: %s.", file, title(v.To), v.NotHead)
		}
		if v.Fork {
			a.note("To have the changes of both, run `boggledb dict merge %s %s`.",
				shellQuote(cmp.Or(v.To.Name, db.Unnamed)), v.To.Label)
		}
		for _, tag := range v.TagsLeft {
			a.note("%s: the tag %s is on %s there, but keeps its meaning here.", file, tag, title(v.To))
		}
	}
}

func (c *mergeCommand) listing(a *app) output.Listing[mergedVersion] {
	fields := field.Set[mergedVersion]{
		field.Text("file", func(v *mergedVersion) string { return v.file }),
		field.Text("from", func(v *mergedVersion) string { return v.From }),
		field.Text("dictionary", func(v *mergedVersion) string { return v.To.Label }),
		field.OptionalText("name", func(v *mergedVersion) string { return v.To.Name }),
		field.Bool("added", func(v *mergedVersion) bool { return v.Added }),
		field.Bool("fork", func(v *mergedVersion) bool { return v.Fork }),
	}
	text := output.Lines(a.out, func(v *mergedVersion) {
		outcome := "already here"
		if v.Added {
			outcome = "added"
		}
		a.print("%s: %s is %s, %s", v.file, v.From, title(v.To), outcome)
	})
	return output.NewListing(a.out, c.Format, fields, text)
}

func summarizeMerge(a *app, file string, merged db.Merged) error {
	summary := fmt.Sprintf("%s: added %s", file, prose.Count(merged.Added, "solve"))
	if merged.Existing > 0 {
		summary += fmt.Sprintf("; %d %s here already",
			merged.Existing, prose.Agree(merged.Existing, "was", "were"))
	}
	if merged.RoundWords > 0 {
		summary += "; added " + prose.Count(merged.RoundWords, "word") + " to open rounds"
	}
	if merged.ProofClasses > 0 {
		summary += "; added " + countClasses(merged.ProofClasses) + " to proofs"
	}
	if len(merged.AppTables) > 0 {
		summary += "; left behind " + strings.Join(merged.AppTables, ", ")
	}
	return a.noteAfterResults("%s.", summary)
}

// explainMerge says what a failed merge has stored, and returns the error to show.
func explainMerge(a *app, file string, merged db.Merged, err error) error {
	if merged.Added > 0 {
		_ = a.noteAfterResults("%s: added %s before stopping; merge it again for the rest.",
			file, prose.Count(merged.Added, "solve"))
	}
	return withoutDatabaseAdvice(err)
}

// withoutDatabaseAdvice hides the cause of an error in opening a source. The usual advice for it is
// about the file that --db names.
func withoutDatabaseAdvice(err error) error {
	for _, cause := range []error{db.ErrNotSQLite, db.ErrForeign, db.ErrCannotOpen} {
		if errors.Is(err, cause) {
			return errors.New(err.Error())
		}
	}
	return err
}
