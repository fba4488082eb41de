// Package fieldset is the one definition of the JSON and CSV fields of the library's types. Each
// function returns a [field.Set], which the command, the HTTP API and embedders all write with.
//
// Scripts depend on the names and on their order, so a new field goes at the end of its set.
package fieldset

import (
	"time"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/internal/present/field"
)

// Solve returns the fields of a solve that has just been made.
func Solve(withWords bool) field.Set[db.Solve] {
	fields := field.Set[db.Solve]{
		field.OptionalInt("id", func(s *db.Solve) int64 { return s.ID }),
		field.Time("solved_at", func(s *db.Solve) time.Time { return s.SolvedAt }),
		field.Text("dictionary", func(s *db.Solve) string { return s.Dictionary }),
		field.Text("rules", func(s *db.Solve) string { return s.Rules }),
		field.Text("board", func(s *db.Solve) string { return s.Board.String() }),
		field.Int("score", func(s *db.Solve) int { return s.Score }),
		field.OptionalText("longest_word", func(s *db.Solve) string { return s.Longest }),
		field.Int("word_count", func(s *db.Solve) int { return s.Count }),
	}
	if withWords {
		fields = append(fields, field.Words("words", func(s *db.Solve) []string { return s.Words }))
	}
	return append(fields, field.OptionalText("tag", func(s *db.Solve) string { return s.Tag }))
}

// StoredSolve returns the fields of a solve in history, which are the columns of the view history.
func StoredSolve(withWords bool) field.Set[db.Solve] {
	return append(Solve(withWords), RescoredFrom(), List())
}

// RescoredFrom returns the field that points from a rescore to its original.
func RescoredFrom() field.Field[db.Solve] {
	return field.OptionalInt("rescored_from", func(s *db.Solve) int64 { return s.RescoredFrom })
}

// List returns the field that names the list of a solve's dictionary.
func List() field.Field[db.Solve] {
	return field.OptionalText("list", func(s *db.Solve) string { return s.List })
}

// Group returns the fields of one row of statistics.
func Group() field.Set[db.Group] {
	return field.Set[db.Group]{
		field.OptionalText("dictionary", func(g *db.Group) string { return g.Dictionary }),
		field.OptionalText("rules", func(g *db.Group) string { return g.Rules }),
		field.Int("solves", func(g *db.Group) int { return g.Solves }),
		field.Float("mean_score", func(g *db.Group) float64 { return g.MeanScore }),
		field.Float("median_score", func(g *db.Group) float64 { return g.MedianScore }),
		field.Float("mean_word_count", func(g *db.Group) float64 { return g.MeanWords }),
		field.Int("best_score", func(g *db.Group) int { return g.Best.Score }),
		field.OptionalInt("best_id", func(g *db.Group) int64 { return g.Best.ID }),
		field.Text("best_board", func(g *db.Group) string { return g.Best.Board.String() }),
		field.OptionalText("longest_word", func(g *db.Group) string { return g.Longest }),
	}
}

// GroupBy returns the fields of a row of statistics, and then those of its grouping.
func GroupBy(by db.Grouping) field.Set[db.Group] {
	fields := Group()
	if by.Tag {
		fields = append(fields, field.OptionalText("tag", func(g *db.Group) string { return g.Tag }))
	}
	if by.Day != nil {
		fields = append(fields, field.Text("day", func(g *db.Group) string { return g.Day }))
	}
	return fields
}

// WordCount returns the fields of a word with the number of solves that found it.
func WordCount() field.Set[db.WordCount] {
	return field.Set[db.WordCount]{
		field.Text("word", func(w *db.WordCount) string { return w.Word }),
		field.Int("solves", func(w *db.WordCount) int { return w.Solves }),
	}
}

// LengthCount returns the fields of the words of one length.
func LengthCount() field.Set[db.LengthCount] {
	points := func(line []byte, l *db.LengthCount) []byte { return l.Points.Append(line, 10) }
	return field.Set[db.LengthCount]{
		field.Text("rules", func(l *db.LengthCount) string { return l.Rules }),
		field.Int("letters", func(l *db.LengthCount) int { return l.Letters }),
		field.Int("words", func(l *db.LengthCount) int { return l.Words }),
		field.Custom("points", points),
	}
}

// Change returns the fields of what another dictionary would do to a solve.
func Change() field.Set[db.Change] {
	return field.Set[db.Change]{
		field.Int("id", func(c *db.Change) int64 { return c.ID }),
		field.Text("board", func(c *db.Change) string { return c.Board.String() }),
		field.Text("rules", func(c *db.Change) string { return c.Rules }),
		field.Int("old_score", func(c *db.Change) int { return c.OldScore }),
		field.Int("new_score", func(c *db.Change) int { return c.NewScore }),
		field.Words("gained", func(c *db.Change) []string { return c.Gained }),
		field.Words("lost", func(c *db.Change) []string { return c.Lost }),
		field.OptionalText("old_longest_word", func(c *db.Change) string { return c.OldLongest }),
		field.OptionalText("new_longest_word", func(c *db.Change) string { return c.NewLongest }),
		field.OptionalText("tag", func(c *db.Change) string { return c.Tag }),
	}
}
