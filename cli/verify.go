package cli

import (
	"context"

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
