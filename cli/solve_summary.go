package cli

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/boggledb/boggledb/cli/internal/output"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/internal/present/fieldset"
)

// This file prints solve's statistics, in place of a line for each board.

type summaryFlags struct {
	Summary      bool    `group:"Summary" help:"Print statistics of the scores, in place of a line a board."`
	SummaryWords *amount `group:"Summary" placeholder:"N" help:"Add the N likeliest words, with the share of boards that have each; 0 is all."`
}

func (f summaryFlags) wantsSummary() bool { return f.Summary || f.SummaryWords != nil }

// A summarySink adds solves up, and prints the sums at the end.
type summarySink struct {
	out       *output.Printer
	format    output.Format
	wordLimit *amount // nil if no words are wanted
	summary   db.Summary
}

func (f summaryFlags) newSummarySink(a *app, format output.Format) *summarySink {
	return &summarySink{out: a.out, format: format, wordLimit: f.SummaryWords}
}

func (s *summarySink) request(options *db.StreamOptions) {
	options.Summary, options.CountWords = &s.summary, s.wordLimit != nil
}

func (s *summarySink) add([]db.Solve) error { return nil }

func (s *summarySink) end() error {
	stats := s.summary.Stats
	fields := fieldset.Summary()
	var words []db.WordCount
	if s.wordLimit != nil {
		words = firstOf(s.summary.Words, *s.wordLimit)
		fields = append(fields, fieldset.LikeliestWords(words, stats.Solves))
	}
	listing := output.NewListing(s.out, s.format, fields, output.NewTable(s.out, groupColumns()...))
	err := output.List(listing, stats.Groups)
	if err != nil || s.format != output.Text || stats.Solves == 0 {
		return err
	}
	printScores(s.out, stats)
	s.out.Heading("Percentiles")
	return cmp.Or(s.printPercentiles(stats.Groups), s.printWords(words, stats.Solves))
}

func (s *summarySink) printPercentiles(groups []db.Group) error {
	var columns []output.Column[db.Group]
	for _, percent := range fieldset.Percents() {
		score := func(g *db.Group) string { return shortestDecimal(g.Percentile(percent)) }
		columns = append(columns, output.NumberColumn(fmt.Sprintf("%d%%", percent), score))
	}
	return output.List(output.NewTable(s.out, columns...), groups)
}

func (s *summarySink) printWords(words []db.WordCount, solves int) error {
	if len(words) == 0 {
		return nil
	}
	// With as many decimals as it takes to show one board, no word's share is rounded to 0.
	decimals := max(1, len(strconv.Itoa(solves-1))-2)
	share := func(w *db.WordCount) string {
		return fmt.Sprintf("%.*f%%", decimals, 100*float64(w.Solves)/float64(solves))
	}
	s.out.Heading("Likeliest words")
	columns := append(wordCountColumns(), output.NumberColumn("SHARE", share))
	return output.List(output.NewTable(s.out, columns...), words)
}
