package cli

import (
	"context"
	"fmt"
	"strconv"

	"github.com/boggledb/boggledb/db"
)

type historyStatsCommand struct{ formatFlag }

func (historyStatsCommand) Help() string {
	return `Examples:

	boggledb history stats
	boggledb history stats --since 30d --format csv`
}

func (c *historyStatsCommand) Run(ctx context.Context, a *app, history *historyCommand) error {
	store, err := a.openHistory(ctx)
	if err != nil {
		return err
	}
	stats, err := store.Stats(ctx, history.filter())
	if err != nil {
		return err
	}
	if err := listAll(newListing(a, c.formatFlag, groupFields(), groupTable(a)), stats.Groups); err != nil {
		return err
	}
	if stats.Solves == 0 {
		a.noteNoSolves(store)
	} else if c.isText() {
		a.printHistogram("Scores of "+count(stats.Solves, "solve"), scoreBars(stats.Histogram))
	}
	return nil
}

func groupFields() []field[db.Group] {
	return []field[db.Group]{
		{"dictionary", func(g *db.Group) value { return text(g.Dictionary) }},
		{"rules", func(g *db.Group) value { return text(g.Rules) }},
		{"solves", func(g *db.Group) value { return integer(g.Solves) }},
		{"mean_score", func(g *db.Group) value { return decimal(g.MeanScore) }},
		{"median_score", func(g *db.Group) value { return decimal(g.MedianScore) }},
		{"mean_word_count", func(g *db.Group) value { return decimal(g.MeanWords) }},
		{"best_score", func(g *db.Group) value { return integer(g.Best.Score) }},
		{"best_id", func(g *db.Group) value { return integer(g.Best.ID) }},
		{"best_board", func(g *db.Group) value { return text(g.Best.Board.String()) }},
		{"longest_word", func(g *db.Group) value { return optional(g.Longest) }},
	}
}

func groupTable(a *app) *table[db.Group] {
	return newTable(a, []column[db.Group]{
		{"DICT", func(g *db.Group) value { return text(g.Dictionary) }, 8},
		{"RULES", func(g *db.Group) value { return text(g.Rules) }, 8},
		{"SOLVES", func(g *db.Group) value { return integer(g.Solves) }, 0},
		{"MEAN", func(g *db.Group) value { return text(strconv.FormatFloat(g.MeanScore, 'f', 1, 64)) }, 0},
		{"MEDIAN", func(g *db.Group) value { return decimal(g.MedianScore) }, 0},
		{"BEST", func(g *db.Group) value { return integer(g.Best.Score) }, 0},
		{"BEST BOARD", func(g *db.Group) value { return boardCell(g.Best.Board) }, 22},
		{"LONGEST", func(g *db.Group) value { return optional(g.Longest) }, 14},
	}...)
}

func scoreBars(bins []db.Bin) (bars []bar) {
	for _, bin := range bins {
		label := strconv.Itoa(bin.From)
		if bin.To > bin.From {
			label = fmt.Sprintf("%d-%d", bin.From, bin.To)
		}
		bars = append(bars, bar{label, bin.Solves})
	}
	return bars
}
