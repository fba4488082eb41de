package cli

// The commands that look after the database's file: verify, backup, compact and upgrade.

import (
	"context"
	"fmt"

	"github.com/boggledb/boggledb/cli/internal/output"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/internal/present/field"
	"github.com/boggledb/boggledb/internal/prose"
)

type verifyCommand struct{ formatFlag }

func (verifyCommand) Help() string {
	return `Checks SQLite's integrity, the foreign keys and each version's hash, and solves every stored board again. It names whatever differs, and then exits 1.

Examples:

	boggledb verify --db backup.db`
}

func (c *verifyCommand) Run(ctx context.Context, a *app) error {
	store, err := a.open(ctx)
	if err != nil {
		return err
	}
	fields := field.Set[db.Problem]{
		field.Text("subject", func(p *db.Problem) string { return p.Subject }),
		field.Text("problem", func(p *db.Problem) string { return p.Detail }),
	}
	text := output.Lines(a.out, func(p *db.Problem) { a.print("%s: %s", p.Subject, p.Detail) })
	listing := output.NewListing(a.out, c.Format, fields, text)
	result, err := store.Verify(ctx, db.VerifyOptions{
		OnProblem:  func(p db.Problem) error { return listing.Add(&p) },
		OnProgress: a.notes.Progress("Replaying"),
	})
	a.notes.ClearStatus()
	checked := prose.Count(result.Dictionaries, "dictionary") + " and " +
		prose.Count(result.Solves, "solve")
	if result.Proofs > 0 {
		checked += ", with " + prose.Count(result.Proofs, "proof")
	}
	switch {
	case result.Problems > 0 && ctx.Err() == nil:
		_ = a.out.Flush()
		if err != nil {
			a.printError(err)
		}
		a.note("boggledb: %s: %s in %s", a.dbPath(), prose.Count(result.Problems, "problem"), checked)
		return reportedError{ExitFailed}
	case err == nil && c.isText():
		a.print("ok: %s", checked)
	}
	if err == nil && result.Dictionaries == 0 && result.Proofs == 0 {
		return a.noteAfterResults(
			"Warning: %s holds nothing. If it is a copy, the copy failed.", a.dbPath())
	}
	return err
}

type backupCommand struct {
	File string `arg:"" predictor:"file" help:"The new file. It must not exist."`
}

func (backupCommand) Help() string {
	return `Writes one consistent, compact file, even while other programs write. It upgrades nothing, so the copy of an earlier release's database still opens in that release.

Examples:

	boggledb backup friday.db`
}

func (c *backupCommand) Run(ctx context.Context, a *app) error {
	if c.File == "" {
		return usagef("the file's name is empty")
	}
	store, err := a.open(ctx)
	if err != nil {
		return err
	}
	a.notes.Status("Copying…")
	if err := store.Backup(ctx, c.File); err != nil {
		return err
	}
	a.note("Wrote %s.", c.File)
	return nil
}

type compactCommand struct{}

func (compactCommand) Help() string {
	return `Rewrites the database without the space that deletions have freed. Readers go on; writers wait until it ends. It needs room for a copy of the data both in TMPDIR and beside the database.

Examples:

	boggledb history delete --until 90d --yes && boggledb compact`
}

func (compactCommand) Run(ctx context.Context, a *app) error {
	store, err := a.open(ctx)
	if err != nil {
		return err
	}
	a.notes.Status("Compacting…")
	size, err := store.Compact(ctx)
	if err != nil {
		return err
	}
	a.note("Compacted %s from %s to %s.", a.dbPath(), mebibytes(size.Before), mebibytes(size.After))
	return nil
}

func mebibytes(bytes int64) string { return fmt.Sprintf("%.1f MiB", float64(bytes)/(1<<20)) }

type upgradeCommand struct{}

func (upgradeCommand) Help() string {
	return `Brings a database of an earlier release to the current format, as the first command that stores something would. Earlier releases refuse the file afterwards, so take a backup first.

Examples:

	boggledb backup before.db && boggledb upgrade`
}

func (upgradeCommand) Run(ctx context.Context, a *app) error {
	store, err := a.open(ctx)
	if err != nil {
		return err
	}
	if !store.Exists() {
		return store.Writable()
	}
	if err := store.Upgrade(ctx); err != nil {
		return err
	}
	if !a.upgraded {
		a.note("%s has the current format already.", a.dbPath())
	}
	return nil
}
