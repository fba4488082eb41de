package cli

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/boggledb/boggledb/cli/internal/output"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/internal/present/fieldset"
	"github.com/boggledb/boggledb/internal/prose"
)

type historyStatsCommand struct {
	By string `enum:"dict,tag,day" default:"dict" placeholder:"GROUP" help:"dict, for a row for each dictionary and rules; tag; or day, in local time. Default: dict."`
	formatFlag
}

func (historyStatsCommand) Help() string {
	return `Examples:

	boggledb history stats
	boggledb history stats --by tag --tag-prefix league- --current
	boggledb history stats --by day --since 30d --format csv`
}

func (c *historyStatsCommand) Run(ctx context.Context, a *app, history *historyCommand) error {
	store, err := a.openHistory(ctx)
	if err != nil {
		return err
	}
	by, columns := db.Grouping{}, groupColumns()
	switch c.By {
	case "day":
		by.Day = time.Local
		day := func(g *db.Group) string { return g.Day }
		columns = slices.Insert(columns, 0, output.TextColumn("DAY", len(time.DateOnly), day))
	case "tag":
		by.Tag = true
		tag := func(g *db.Group) string { return cmp.Or(g.Tag, "(none)") }
		columns = slices.Insert(columns, 0, output.TextColumn("TAG", 14, tag))
	}
	stats, err := store.Stats(ctx, history.filter(), by)
	if err != nil {
		return err
	}
	listing := output.NewListing(a.out, c.Format, fieldset.GroupBy(by), output.NewTable(a.out, columns...))
	if err := output.List(listing, stats.Groups); err != nil {
		return err
	}
	switch {
	case stats.Solves == 0:
		a.noteNoSolves(store)
	case !c.isText():
	case hasOneSetOfRules(stats):
		printScores(a.out, stats)
	default:
		return printScoresByRules(ctx, a, history.filter())
	}
	return nil
}

func hasOneSetOfRules(stats db.Stats) bool {
	differs := func(g db.Group) bool { return g.Rules == "" || g.Rules != stats.Groups[0].Rules }
	return !slices.ContainsFunc(stats.Groups, differs)
}

// printScoresByRules draws a histogram for each of the most used sets of rules, as their scores are
// on different scales.
func printScoresByRules(ctx context.Context, a *app, filter db.Filter) error {
	const mostHistograms = 3
	all, err := a.store.Stats(ctx, filter, db.Grouping{})
	if err != nil {
		return err
	}
	sets := rulesByUse(all)
	for _, rules := range firstOf(sets, mostHistograms) {
		filter.Rules = rules
		stats, err := a.store.Stats(ctx, filter, db.Grouping{})
		if err != nil {
			return err
		}
		a.out.Histogram(scoresHeading(stats)+" under "+rules, scoreBars(stats))
	}
	if len(sets) <= mostHistograms {
		return nil
	}
	return a.noteAfterResults("Drew the %d most used of %d sets of rules; choose one with --rules.",
		mostHistograms, len(sets))
}

// rulesByUse returns the sets of rules, the one with the most solves first.
func rulesByUse(stats db.Stats) []string {
	solves := map[string]int{}
	for _, group := range stats.Groups {
		solves[group.Rules] += group.Solves
	}
	return slices.SortedFunc(maps.Keys(solves), func(a, b string) int {
		return cmp.Or(cmp.Compare(solves[b], solves[a]), cmp.Compare(a, b))
	})
}

func groupColumns() []output.Column[db.Group] {
	// The solves of one tag may have several dictionaries or rules.
	dictionary := func(g *db.Group) string { return cmp.Or(g.Dictionary, "mixed") }
	rules := func(g *db.Group) string { return cmp.Or(g.Rules, "mixed") }
	mean := func(g *db.Group) string { return strconv.FormatFloat(g.MeanScore, 'f', 1, 64) }
	median := func(g *db.Group) string { return shortestDecimal(g.MedianScore) }
	bestBoard := func(g *db.Group) string { return shortBoard(g.Best.Board) }
	return []output.Column[db.Group]{
		output.TextColumn("DICT", 8, dictionary),
		output.TextColumn("RULES", 8, rules),
		output.IntColumn("SOLVES", func(g *db.Group) int { return g.Solves }),
		output.NumberColumn("MEAN", mean),
		output.NumberColumn("MEDIAN", median),
		output.IntColumn("BEST", func(g *db.Group) int { return g.Best.Score }),
		output.TextColumn("BEST BOARD", 22, bestBoard),
		output.TextColumn("LONGEST", 14, func(g *db.Group) string { return g.Longest }),
	}
}

func shortestDecimal(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

// printScores draws the histogram of scores.
func printScores(p *output.Printer, stats db.Stats) {
	p.Histogram(scoresHeading(stats), scoreBars(stats))
}

func scoresHeading(stats db.Stats) string {
	return "Scores of " + prose.Count(stats.Solves, "solve")
}

func scoreBars(stats db.Stats) []output.Bar {
	var bars []output.Bar
	for _, bin := range stats.Histogram {
		label := strconv.Itoa(bin.From)
		if bin.To > bin.From {
			label = fmt.Sprintf("%d-%d", bin.From, bin.To)
		}
		bars = append(bars, output.Bar{Label: label, Count: bin.Solves})
	}
	return bars
}
