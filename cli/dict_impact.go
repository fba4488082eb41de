package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/boggledb/boggledb/cli/internal/output"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/internal/present/fieldset"
	"github.com/boggledb/boggledb/internal/prose"
)

type dictImpactCommand struct {
	Old string `arg:"" help:"The version that the boards were solved with."`
	New string `arg:"" help:"The version to try on them."`

	Limit amount `placeholder:"N" help:"How many to list; 0 is all. The summary always covers all."`
	formatFlag
	filterFlags
}

func (dictImpactCommand) Help() string {
	return `Lists the solves whose words would differ, biggest change of score first, and records nothing. The summary goes to standard error.

Examples:

	boggledb dict impact v1 v2
	boggledb dict impact v1 english --tag-prefix daily- --limit 10`
}

func (c *dictImpactCommand) Run(ctx context.Context, a *app) error {
	store, err := a.openHistory(ctx)
	if err != nil {
		return err
	}
	listing := output.NewListing(a.out, c.Format, fieldset.Change(), changeTable(a.out))
	seen := 0
	impact, err := store.Impact(ctx, c.Old, c.New, func(change db.Change) error {
		seen++
		if c.Limit > 0 && seen > int(c.Limit) {
			return nil
		}
		return listing.Add(&change)
	}, c.filter())
	endErr := listing.End()
	flushErr := a.out.Flush()
	if err := cmp.Or(err, endErr, flushErr); err != nil {
		return err
	}
	a.note("%d of %s with %s would change under %s.",
		impact.Changed, prose.Count(impact.Solves, "solve"), impact.From.Label, impact.To.Label)
	if impact.Solves == 0 {
		return c.noteVersionsInUse(ctx, a, impact.From)
	}
	if impact.Changed > 0 {
		a.note("%d up, %d down, %+d points in all, %d with another longest word.",
			impact.Rose, impact.Fell, impact.ScoreChange, impact.LongestChange)
	}
	return nil
}

// noteVersionsInUse says which versions have solves, as the one that was asked about has none. A
// name means its head, so its older ones are the likely answer.
func (c *dictImpactCommand) noteVersionsInUse(
	ctx context.Context, a *app, from db.Dictionary,
) error {
	stats, err := a.store.Stats(ctx, c.filter(), db.Grouping{})
	if err != nil {
		return err
	}
	if stats.Solves == 0 {
		if c.filter() != (db.Filter{}) {
			a.note("No solve matches the filters.")
		}
		return nil
	}
	solves := map[string]int{}
	for _, group := range stats.Groups {
		solves[group.Dictionary] += group.Solves
	}
	used, err := a.store.Dictionaries(ctx)
	if err != nil {
		return err
	}
	used = slices.DeleteFunc(used, func(d db.Dictionary) bool { return solves[d.Label] == 0 })
	sameName := slices.DeleteFunc(slices.Clone(used), func(d db.Dictionary) bool {
		return d.Name != from.Name
	})
	if len(sameName) > 0 {
		used = sameName
	}
	var counts []string
	for _, d := range used {
		counts = append(counts, fmt.Sprintf("%s has %d", title(d), solves[d.Label]))
	}
	a.note("%s has no solves to compare, but %s. Give one of those as the first version.",
		title(from), strings.Join(counts, ", "))
	return nil
}

func changeTable(p *output.Printer) *output.Table[db.Change] {
	gained := func(c *db.Change) string { return strings.Join(c.Gained, " ") }
	lost := func(c *db.Change) string { return strings.Join(c.Lost, " ") }
	longest := func(c *db.Change) string {
		if c.OldLongest == c.NewLongest {
			return ""
		}
		return cmp.Or(c.OldLongest, "-") + " > " + cmp.Or(c.NewLongest, "-")
	}
	return output.NewTable(p,
		output.IntColumn("ID", func(c *db.Change) int64 { return c.ID }),
		output.TextColumn("BOARD", 22, func(c *db.Change) string { return shortBoard(c.Board) }),
		output.IntColumn("OLD", func(c *db.Change) int { return c.OldScore }),
		output.IntColumn("NEW", func(c *db.Change) int { return c.NewScore }),
		output.TextColumn("GAINED", 10, gained),
		output.TextColumn("LOST", 10, lost),
		output.TextColumn("LONGEST", 19, longest),
		output.TextColumn("TAG", 7, func(c *db.Change) string { return c.Tag }),
	)
}
