package cli

import (
	"cmp"
	"context"
	"errors"

	"github.com/boggledb/boggledb/cli/internal/output"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/internal/present/field"
	"github.com/boggledb/boggledb/solver"
)

type defaultsCommand struct {
	Dict  *string `placeholder:"DICT" predictor:"dict" help:"A list, whose head is then followed; or a version or a tag, which stays put. The versions with no name are the list \"unnamed\"."`
	Rules *string `placeholder:"RULES" predictor:"rules" help:"A preset with any overrides, as in boggle,min-length=4."`
	Clear bool    `help:"Forget the defaults, apart from any given here."`
	formatFlag
}

func (defaultsCommand) Help() string {
	return `Stores the dictionary and the rules that every command, the API and the page use unless told otherwise, and prints them. Flags and variables win over them. No import, edit or merge changes them.

Examples:

	boggledb defaults --dict house --rules boggle
	boggledb defaults`
}

func (c *defaultsCommand) Validate() error {
	if c.Dict != nil && *c.Dict == "" || c.Rules != nil && *c.Rules == "" {
		return errors.New("a default cannot be empty: forget the defaults with --clear")
	}
	if c.Rules == nil {
		return nil
	}
	_, err := solver.ParseRules(*c.Rules)
	return err
}

// shownDefaults are the stored defaults, with the version that is used now.
type shownDefaults struct {
	db.Defaults
	version db.Dictionary // has no Label if there is none
}

func (c *defaultsCommand) Run(ctx context.Context, a *app) error {
	store, err := a.open(ctx)
	if err != nil {
		return err
	}
	if c.Dict != nil || c.Rules != nil || c.Clear {
		if store, err = c.store(ctx, a); err != nil {
			return err
		}
	}
	var shown shownDefaults
	if shown.Defaults, err = store.Defaults(ctx); err != nil {
		return err
	}
	if shown.version, err = store.Dictionary(ctx, ""); errors.Is(err, db.ErrNoDefault) {
		a.note("Note: %s", advise(err))
	} else if err != nil {
		return err
	}
	fields := field.Set[shownDefaults]{
		field.OptionalText("dictionary", func(d *shownDefaults) string { return d.Dictionary }),
		field.OptionalText("rules", func(d *shownDefaults) string { return d.Rules }),
		field.OptionalText("version", func(d *shownDefaults) string { return d.version.Label }),
	}
	text := output.Lines(a.out, func(d *shownDefaults) {
		a.out.Fact("Dictionary", cmp.Or(d.Dictionary, "not set"))
		a.out.Fact("Version", title(d.version))
		a.out.Fact("Rules", cmp.Or(d.Rules, "not set"))
	})
	return output.List(output.NewListing(a.out, c.Format, fields, text), []shownDefaults{shown})
}

func (c *defaultsCommand) store(ctx context.Context, a *app) (*db.Store, error) {
	defaults, err := a.store.Defaults(ctx)
	if err != nil {
		return nil, err
	}
	if c.Clear {
		defaults = db.Defaults{}
	}
	override(&defaults.Dictionary, c.Dict)
	override(&defaults.Rules, c.Rules)
	store, err := a.openToWrite(ctx, cmp.Or(defaults.Dictionary, "english"))
	if err != nil {
		return nil, err
	}
	return store, store.SetDefaults(ctx, defaults)
}

// rulesOrDefault applies the overrides to the rules that a flag or the variable names, or else to
// the database's default rules, or else to the fallback.
func (f rulesFlags) rulesOrDefault(
	ctx context.Context, a *app, fallback solver.Rules,
) (solver.Rules, error) {
	if name, _ := f.namedRules(); name == "" {
		store, err := a.open(ctx)
		if err != nil {
			return fallback, err
		}
		if fallback, err = store.DefaultRules(ctx, fallback); err != nil {
			return fallback, err
		}
	}
	return f.rules(fallback)
}
