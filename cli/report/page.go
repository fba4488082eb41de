package report

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/boggledb/boggledb/db"
)

// A page is all that the template shows.
type page struct {
	Conditions      []condition
	Solves          int
	Longest         string
	RuleSets        []ruleSet // the one with the most solves first
	RuleSetsLeftOut int
	Boards          []board
	MoreBoards      bool     // the history has boards that are not shown
	Spellings       []string // the boards' [pages.Spelling] tables, in JSON
}

// A ruleSet sums up the solves under one set of rules. Scores under different rules are on
// different scales, so the page never puts them in one chart or one mean.
type ruleSet struct {
	Rules        string
	Solves       int
	MeanScore    float64
	BestScore    int
	Distribution histogram
	Comparisons  []comparison
	LeftOut      int // dictionaries
}

// A source is the solves that a report covers.
type source struct {
	store        *db.Store
	filter       db.Filter
	dictionaries map[string]db.Dictionary // by label
}

func readPage(ctx context.Context, store *db.Store, options Options) (page, error) {
	stats, err := store.Stats(ctx, options.Filter, db.Grouping{})
	if err != nil {
		return page{}, err
	}
	p := page{Conditions: conditionsOf(options.Filter), Solves: stats.Solves}
	if stats.Solves == 0 {
		return p, nil
	}

	dictionaries, err := store.Dictionaries(ctx)
	if err != nil {
		return page{}, err
	}
	src := source{store, options.Filter, map[string]db.Dictionary{}}
	for _, d := range dictionaries {
		src.dictionaries[d.Label] = d
	}
	p.Longest = src.longestWord(stats.Groups)
	p.RuleSets, p.RuleSetsLeftOut, err = src.ruleSets(ctx, stats)
	if err != nil {
		return page{}, err
	}
	boards := min(cmp.Or(options.Top, defaultBoards), MaxBoards)
	p.Boards, p.MoreBoards, err = src.topBoards(ctx, boards)
	if err != nil {
		return page{}, err
	}
	p.Spellings, err = src.spellingsOf(p.Boards)
	return p, err
}

// ruleSets splits the statistics of the whole source by rules.
func (src source) ruleSets(
	ctx context.Context, all db.Stats,
) (sets []ruleSet, leftOut int, _ error) {
	var labels []string
	solves := map[string]int{}
	for _, g := range all.Groups {
		if solves[g.Rules] == 0 {
			labels = append(labels, g.Rules)
		}
		solves[g.Rules] += g.Solves
	}
	slices.SortStableFunc(labels,
		func(a, b string) int { return cmp.Compare(solves[b], solves[a]) })

	for _, rules := range labels[:min(len(labels), maxRuleSets)] {
		src.filter.Rules, src.filter.ExactRules = rules, true
		stats := all
		var err error
		if len(labels) > 1 {
			// The bins of the whole suit the rules that score highest, so each set needs its own.
			stats, err = src.store.Stats(ctx, src.filter, db.Grouping{})
			if err != nil {
				return nil, 0, err
			}
		}
		distribution := newHistogram(stats.Histogram)
		set := ruleSet{Rules: rules, Solves: stats.Solves, Distribution: distribution}
		for _, g := range stats.Groups {
			set.MeanScore += g.MeanScore * float64(g.Solves) / float64(stats.Solves)
			set.BestScore = max(set.BestScore, g.Best.Score)
		}
		set.LeftOut = max(0, len(stats.Groups)-maxDictionaries)
		set.Comparisons, err = src.compare(ctx, stats.Groups)
		if err != nil {
			return nil, 0, err
		}
		sets = append(sets, set)
	}
	return sets, len(labels) - len(sets), nil
}

// version is how the page names a dictionary.
type version struct {
	Label, Name string
	WordCount   int
}

func (src source) version(label string) version {
	d := src.dictionaries[label]
	v := version{Label: label, WordCount: d.WordCount}
	// Any other dictionary has its name in its label.
	if d.Numbered() {
		v.Name = d.Name
	}
	return v
}

// longestWord returns the first in code-point order among equals, as a solve does.
func (src source) longestWord(groups []db.Group) string {
	length := func(g db.Group) int {
		return src.dictionaries[g.Dictionary].Options.Spelling.Digraphs.Length(g.Longest)
	}
	return slices.MinFunc(groups, func(a, b db.Group) int {
		byLength := cmp.Compare(length(b), length(a))
		return cmp.Or(byLength, strings.Compare(a.Longest, b.Longest))
	}).Longest
}
