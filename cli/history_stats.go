package cli

// The subcommands that sum the history up: stats and words.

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
		a.out.Histogram(scoresHeading(stats.Solves), scoreBars(stats.Histogram))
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
		solves, bins := scoresUnder(rules, stats)
		a.out.Histogram(scoresHeading(solves)+" under "+rules, scoreBars(bins))
	}
	if len(sets) <= mostHistograms {
		return nil
	}
	return a.noteAfterResults("Drew the %d most used of %d sets of rules; choose one with --rules.",
		mostHistograms, len(sets))
}

// scoresUnder adds up the groups with exactly these rules. A filter also chooses what other
// languages make of them, and those have a histogram of their own.
func scoresUnder(rules string, stats db.Stats) (solves int, bins []db.Bin) {
	for _, bin := range stats.Histogram {
		bins = append(bins, db.Bin{From: bin.From, To: bin.To})
	}
	for _, group := range stats.Groups {
		if group.Rules == rules {
			solves += group.Solves
			for i, bin := range group.Histogram {
				bins[i].Solves += bin.Solves
			}
		}
	}
	return solves, bins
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

func scoresHeading(solves int) string { return "Scores of " + prose.Count(solves, "solve") }

func scoreBars(histogram []db.Bin) []output.Bar {
	var bars []output.Bar
	for _, bin := range histogram {
		label := strconv.Itoa(bin.From)
		if bin.To > bin.From {
			label = fmt.Sprintf("%d-%d", bin.From, bin.To)
		}
		bars = append(bars, output.Bar{Label: label, Count: bin.Solves})
	}
	return bars
}

type historyWordsCommand struct {
	By      string `enum:"word,length" default:"word" placeholder:"GROUP" help:"word, or length for the words and points of each length. Default: word."`
	Reverse bool   `help:"List the words found on the fewest boards."`
	Limit   amount `default:"20" placeholder:"N" help:"How many words to list; 0 is all. Default: 20."`
	formatFlag
}

func (historyWordsCommand) Help() string {
	return `A board that was rescored counts once, by the newest of its solves that the filters choose.

Examples:

	boggledb history words --rules boggle
	boggledb history words --reverse --limit 100
	boggledb history words --by length`
}

func (c *historyWordsCommand) Run(ctx context.Context, a *app, history *historyCommand) error {
	store, err := a.openHistory(ctx)
	if err != nil {
		return err
	}
	if c.By == "length" {
		return c.listLengths(ctx, a, history.filter())
	}
	counts, err := store.WordCounts(ctx, history.filter())
	if err != nil {
		return err
	}
	if c.Reverse {
		slices.SortStableFunc(counts, func(a, b db.WordCount) int {
			return cmp.Compare(a.Solves, b.Solves)
		})
	}
	if len(counts) == 0 && store.Exists() {
		a.note("No words to show.")
	}
	table := output.NewTable(a.out, wordCountColumns()...)
	listing := output.NewListing(a.out, c.Format, fieldset.WordCount(), table)
	return output.List(listing, firstOf(counts, c.Limit))
}

// listLengths lists every length, the shortest first unless reversed.
func (c *historyWordsCommand) listLengths(ctx context.Context, a *app, filter db.Filter) error {
	counts, err := a.store.LengthCounts(ctx, filter)
	if err != nil {
		return err
	}
	if c.Reverse {
		slices.Reverse(counts)
	}
	if len(counts) == 0 && a.store.Exists() {
		a.note("No words to show.")
	}
	table := output.NewTable(a.out,
		output.TextColumn("RULES", 8, func(l *db.LengthCount) string { return l.Rules }),
		output.IntColumn("LETTERS", func(l *db.LengthCount) int { return l.Letters }),
		output.IntColumn("WORDS", func(l *db.LengthCount) int { return l.Words }),
		output.NumberColumn("POINTS", func(l *db.LengthCount) string { return l.Points.String() }))
	return output.List(output.NewListing(a.out, c.Format, fieldset.LengthCount(), table), counts)
}

func wordCountColumns() []output.Column[db.WordCount] {
	return []output.Column[db.WordCount]{
		output.TextColumn("WORD", 40, func(w *db.WordCount) string { return w.Word }),
		output.IntColumn("SOLVES", func(w *db.WordCount) int { return w.Solves }),
	}
}
