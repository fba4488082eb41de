package report

import (
	"cmp"
	"slices"

	"github.com/boggledb/boggledb/db"
)

// A group is one row of the comparison of dictionaries.
type group struct {
	db.Group
	Name      string
	WordCount int
	Bars      []bar
}

// compare returns the groups with the most solves, most first. Their bars are shares of each
// group's own solves, on one scale, so that a small group can be set against a large one.
func compare(all []db.Group, dictionaries []db.Dictionary) []group {
	byLabel := map[string]db.Dictionary{}
	for _, d := range dictionaries {
		byLabel[d.Label] = d
	}
	shown := slices.SortedStableFunc(slices.Values(all), func(a, b db.Group) int {
		return cmp.Or(cmp.Compare(b.Solves, a.Solves), cmp.Compare(b.MeanScore, a.MeanScore))
	})
	shown = shown[:min(len(shown), maxGroups)]

	var topShare float64
	for _, g := range shown {
		topShare = max(topShare, float64(tallestOf(g.Histogram))/float64(g.Solves))
	}
	groups := make([]group, len(shown))
	for i, g := range shown {
		d := byLabel[g.Dictionary]
		groups[i] = group{Group: g, WordCount: d.WordCount, Bars: barsOf(g.Histogram, topShare*float64(g.Solves))}
		if d.Numbered() { // any other has its name in its label
			groups[i].Name = d.Name
		}
	}
	return groups
}
