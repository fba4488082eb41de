package report

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/solver"
)

// A page is all that the template shows.
type page struct {
	Conditions []condition
	summary
	Distribution  histogram
	Groups        []group
	GroupsLeftOut int
	Boards        []board
	BoardsCapped  bool // more were asked for, and there are more
}

// A summary holds the figures of all the chosen solves together.
type summary struct {
	Solves     int
	MeanScore  float64
	BestScore  int
	Longest    string
	MixedRules bool
}

func gather(ctx context.Context, store *db.Store, options Options) (page, error) {
	stats, err := store.Stats(ctx, options.Filter)
	if err != nil {
		return page{}, err
	}
	p := page{Conditions: conditionsOf(options.Filter)}
	if stats.Solves == 0 {
		return p, nil
	}
	dictionaries, err := store.Dictionaries(ctx)
	if err != nil {
		return page{}, err
	}
	p.summary = summarise(stats)
	p.Distribution = newHistogram(stats.Histogram)
	p.Groups = compare(stats.Groups, dictionaries)
	p.GroupsLeftOut = len(stats.Groups) - len(p.Groups)

	wanted := min(cmp.Or(options.Top, defaultBoards), stats.Solves)
	p.BoardsCapped = wanted > MaxBoards
	p.Boards, err = topBoards(ctx, store, options.Filter, min(wanted, MaxBoards))
	return p, err
}

func summarise(stats db.Stats) summary {
	s := summary{Solves: stats.Solves}
	for _, g := range stats.Groups {
		s.MeanScore += g.MeanScore * float64(g.Solves) / float64(stats.Solves)
		s.BestScore = max(s.BestScore, g.Best.Score)
		s.MixedRules = s.MixedRules || g.Rules != stats.Groups[0].Rules
	}
	s.Longest = slices.MinFunc(stats.Groups, func(a, b db.Group) int {
		return cmp.Or(cmp.Compare(solver.Length(b.Longest), solver.Length(a.Longest)), strings.Compare(a.Longest, b.Longest))
	}).Longest
	return s
}
