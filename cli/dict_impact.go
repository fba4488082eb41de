package cli

import (
	"cmp"
	"context"

	"github.com/boggledb/boggledb/db"
)

type dictImpactCommand struct {
	Old string `arg:"" help:"The version that the boards were solved with."`
	New string `arg:"" help:"The version to try on them."`

	Limit amount `placeholder:"N" help:"How many to list; 0 is all. The summary always covers all."`
	formatFlag
}

func (dictImpactCommand) Help() string {
	return `Lists the solves whose words would differ, biggest change of score first, and records nothing. The summary goes to standard error.

Examples:

	boggledb dict impact v1 v2
	boggledb dict impact v1 english --limit 10`
}

func (c *dictImpactCommand) Run(ctx context.Context, a *app) error {
	store, err := a.openHistory(ctx)
	if err != nil {
		return err
	}
	out, seen := newListing(a, c.formatFlag, changeFields(), changeTable(a)), 0
	impact, err := store.Impact(ctx, c.Old, c.New, func(change db.Change) error {
		if seen++; c.Limit > 0 && seen > int(c.Limit) {
			return nil
		}
		return out.Add(&change)
	})
	if err = cmp.Or(err, out.End()); err != nil {
		return err
	}
	err = a.summarize("%d of %s with %s would change under %s.", impact.Changed, count(impact.Solves, "solve"), impact.From.Label, impact.To.Label)
	if err == nil && impact.Changed > 0 {
		a.note("%d up, %d down, %+d points in all, %d with another longest word.", impact.Rose, impact.Fell, impact.ScoreChange, impact.LongestChange)
	}
	return err
}

func changeFields() []field[db.Change] {
	return []field[db.Change]{
		{"id", func(c *db.Change) value { return integer(c.ID) }},
		{"board", func(c *db.Change) value { return text(c.Board.String()) }},
		{"rules", func(c *db.Change) value { return text(c.Rules) }},
		{"old_score", func(c *db.Change) value { return integer(c.OldScore) }},
		{"new_score", func(c *db.Change) value { return integer(c.NewScore) }},
		{"gained", func(c *db.Change) value { return wordList(c.Gained) }},
		{"lost", func(c *db.Change) value { return wordList(c.Lost) }},
		{"old_longest_word", func(c *db.Change) value { return optional(c.OldLongest) }},
		{"new_longest_word", func(c *db.Change) value { return optional(c.NewLongest) }},
	}
}

func changeTable(a *app) *table[db.Change] {
	return newTable(a, []column[db.Change]{
		{"ID", func(c *db.Change) value { return integer(c.ID) }, 0},
		{"BOARD", func(c *db.Change) value { return boardCell(c.Board) }, 22},
		{"OLD", func(c *db.Change) value { return integer(c.OldScore) }, 0},
		{"NEW", func(c *db.Change) value { return integer(c.NewScore) }, 0},
		{"GAINED", func(c *db.Change) value { return wordList(c.Gained) }, 10},
		{"LOST", func(c *db.Change) value { return wordList(c.Lost) }, 10},
		{"LONGEST", func(c *db.Change) value {
			if c.OldLongest == c.NewLongest {
				return value{}
			}
			return text(cmp.Or(c.OldLongest, "-") + " > " + cmp.Or(c.NewLongest, "-"))
		}, 19},
	}...)
}
