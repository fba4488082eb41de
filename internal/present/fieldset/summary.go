package fieldset

import (
	"fmt"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/internal/present/field"
)

// Percents returns the percentiles that a summary gives.
func Percents() []int { return []int{1, 5, 10, 25, 50, 75, 90, 95, 99} }

// Summary returns the fields of statistics with their percentiles, from p1_score to p99_score.
func Summary() field.Set[db.Group] {
	fields := Group()
	for _, percent := range Percents() {
		score := func(g *db.Group) float64 { return g.Percentile(percent) }
		fields = append(fields, field.Float(fmt.Sprintf("p%d_score", percent), score))
	}
	return fields
}

// LikeliestWords returns the field that lists words, each with its share of a number of solves.
func LikeliestWords(words []db.WordCount, solves int) field.Field[db.Group] {
	share := func(w *db.WordCount) float64 { return float64(w.Solves) / float64(solves) }
	fields := append(WordCount(), field.Float("share", share))
	return field.Objects("words", fields, func(*db.Group) []db.WordCount { return words })
}
