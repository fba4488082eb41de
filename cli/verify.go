package cli

import (
	"context"

	"github.com/boggledb/boggledb/db"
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
	out := newListing(a, c.formatFlag, []field[db.Problem]{
		{"subject", func(p *db.Problem) value { return text(p.Subject) }},
		{"problem", func(p *db.Problem) value { return text(p.Detail) }},
	}, lines[db.Problem]{a, func(p *db.Problem) { a.print("%s: %s", p.Subject, p.Detail) }})
	result, err := store.Verify(ctx, db.VerifyOptions{
		OnProblem:  func(p db.Problem) error { return out.Add(&p) },
		OnProgress: a.progress("Replaying"),
	})
	a.clearStatus()
	checked := count(result.Dictionaries, "dictionary") + " and " + count(result.Solves, "solve")
	switch {
	case result.Problems > 0 && ctx.Err() == nil:
		_ = a.out.Flush()
		if err != nil {
			a.complain(err)
		}
		a.note("boggledb: %s: %s in %s", a.dbPath(), count(result.Problems, "problem"), checked)
		return errReported{ExitFailed}
	case err == nil && c.isText():
		a.print("ok: %s", checked)
	}
	if err == nil && result.Dictionaries == 0 {
		return a.summarize("Warning: %s holds nothing. If it is a copy, the copy failed.", a.dbPath())
	}
	return err
}
