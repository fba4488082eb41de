package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"

	"github.com/boggledb/boggledb/cli/internal/output"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/solver"
)

// An app is what every command has to hand: the standard streams and the database.
type app struct {
	stdin io.Reader
	out   *output.Printer // standard output, for results
	notes *output.Notes   // standard error, for everything else

	dbFlag   *string   // nil unless --db was given
	store    *db.Store // nil until a command opens it
	upgraded bool      // the command has changed the file's format
}

// print writes a line of results. A failed write is reported by the next flush.
func (a *app) print(format string, args ...any) { a.out.Linef(format, args...) }

// note writes a line to standard error.
func (a *app) note(format string, args ...any) { a.notes.Linef(format, args...) }

// noteAfterResults writes a note, such as a total, below the results that are still buffered.
func (a *app) noteAfterResults(format string, args ...any) error {
	if err := a.out.Flush(); err != nil {
		return err
	}
	a.note(format, args...)
	return nil
}

func (a *app) dbPath() string {
	if a.dbFlag != nil {
		return *a.dbFlag
	}
	return cmp.Or(os.Getenv("BOGGLEDB_PATH"), "boggle.db")
}

// open returns the database, without creating it.
func (a *app) open(ctx context.Context) (_ *db.Store, err error) {
	if a.store == nil {
		options := a.openOptions()
		options.Existing = true
		a.store, err = db.OpenWith(ctx, a.dbPath(), options)
	}
	return a.store, err
}

// create returns the database, creating it if need be.
func (a *app) create(ctx context.Context) (_ *db.Store, err error) {
	if err := a.closeStore(); err != nil {
		return nil, err
	}
	a.store, err = db.OpenWith(ctx, a.dbPath(), a.openOptions())
	return a.store, err
}

// openOptions tell of the upgrade that the first write to an older file brings.
func (a *app) openOptions() db.OpenOptions {
	return db.OpenOptions{
		OnUpgradeProgress: func(done, total int64) {
			a.notes.Status(fmt.Sprintf("Upgrading %s: step %d of %d…", a.dbPath(), done+1, total))
		},
		OnUpgrade: func(from, to int) {
			a.upgraded = true
			a.note("Upgraded %s from format %d to %d, which earlier releases cannot open.",
				a.dbPath(), from, to)
		},
	}
}

func (a *app) closeStore() error {
	if a.store == nil {
		return nil
	}
	err := a.store.Close()
	a.store = nil
	return err
}

// openToWrite returns a database in which to store what is made with a dictionary. It creates the
// file only if the dictionary exists, so that a mistyped name leaves no new file behind.
func (a *app) openToWrite(ctx context.Context, ref string) (*db.Store, error) {
	store, err := a.open(ctx)
	if err != nil || store.Writable() == nil {
		return store, err
	}
	if _, err := store.Dictionary(ctx, ref); err != nil {
		return nil, err
	}
	store, err = a.create(ctx)
	if err != nil {
		return nil, err
	}
	return store, store.Writable()
}

// game loads a dictionary for solving.
func (a *app) game(
	ctx context.Context, ref string, record bool, rules solver.Rules, options ...solver.Option,
) (*db.Game, error) {
	if record {
		if _, err := a.openToWrite(ctx, ref); err != nil {
			return nil, err
		}
	}
	store, err := a.open(ctx)
	if err != nil {
		return nil, err
	}
	game, err := store.Game(ctx, ref, rules, options...)
	if err != nil {
		return nil, err
	}
	if ref == "" {
		err = a.noteDefault(ctx, game.Dictionary())
	}
	a.noteUnusedValues(game.Solver().Rules(), game.Dictionary())
	return game, err
}

// dictionary resolves a reference, which is empty for the default.
func (a *app) dictionary(ctx context.Context, ref string) (*db.Store, db.Dictionary, error) {
	store, err := a.open(ctx)
	if err != nil {
		return nil, db.Dictionary{}, err
	}
	d, err := store.Dictionary(ctx, ref)
	if err == nil && ref == "" {
		err = a.noteDefault(ctx, d)
	}
	return store, d, err
}

// noteDefault says which dictionary was chosen, if no default is stored and there was a choice.
func (a *app) noteDefault(ctx context.Context, d db.Dictionary) error {
	defaults, err := a.store.Defaults(ctx)
	switch {
	case err != nil || defaults.Dictionary != "":
	case !d.Numbered():
		a.note("Using the built-in dictionary %s; import a list, or choose with --dict.", d.Name)
	case len(d.Parents) > 0:
		a.note("Using the head of the only list, %s; choose another version with --dict.", title(d))
	}
	return err
}

// title returns a version's label, with its name if that says more.
func title(d db.Dictionary) string {
	if d.Name == "" || !d.Numbered() {
		return d.Label
	}
	return fmt.Sprintf("%s (%s)", d.Label, d.Name)
}
