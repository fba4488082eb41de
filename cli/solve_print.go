package cli

// What solve prints: a line for each board, with its words if they are asked for, or else a summary.

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/boggledb/boggledb/cli/internal/output"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/internal/present/field"
	"github.com/boggledb/boggledb/internal/present/fieldset"
	"github.com/boggledb/boggledb/internal/prose"
	"github.com/boggledb/boggledb/solver"
)

// wordFlags say which of a board's words to list, and with what. Each of them implies --words.
type wordFlags struct {
	Words       bool    `group:"Words" help:"List each board's words, with their points."`
	Paths       bool    `group:"Words" help:"List them with the best path for each."`
	Definitions bool    `group:"Words" help:"List them with the definitions that the dictionary has."`
	Sort        *string `group:"Words" enum:"points,length,word" placeholder:"ORDER" help:"List them by points or length, greatest first, or by word. Default: word."`
	Limit       *amount `group:"Words" placeholder:"N" help:"List only the first N; 0 is all. The score and the record stay whole."`
}

func (f wordFlags) listsWords() bool { return f != wordFlags{} }

// The orders of --sort. Equals stay in code-point order, in which a solver gives them.
const (
	byWord   = "word"
	byPoints = "points"
	byLength = "length"
)

func (f wordFlags) order() string {
	if f.Sort == nil {
		return byWord
	}
	return *f.Sort
}

func (f wordFlags) limit() int {
	if f.Limit == nil {
		return 0
	}
	return int(*f.Limit)
}

// topWords returns a result that lists only the first limit words in an order, or all of them if
// limit is 0. Its totals still describe the whole board.
func topWords(r solver.Result, order string, limit int, rules solver.Rules) solver.Result {
	indexes, ranks := make([]int, len(r.Words)), make([]int, len(r.Words))
	for i, word := range r.Words {
		indexes[i] = i
		switch order {
		case byPoints:
			ranks[i] = r.WordPoints(i, rules)
		case byLength:
			ranks[i] = rules.Digraphs.Length(word)
		}
	}
	slices.SortFunc(indexes, func(i, j int) int {
		return cmp.Or(cmp.Compare(ranks[j], ranks[i]), cmp.Compare(i, j))
	})
	if limit > 0 {
		indexes = indexes[:min(limit, len(indexes))]
	}
	r.Words = elementsAt(r.Words, indexes)
	r.Points = elementsAt(r.Points, indexes)
	r.Paths = elementsAt(r.Paths, indexes)
	return r
}

// elementsAt returns nil for a nil slice, which in a Result means that the field is not filled in.
func elementsAt[T any](all []T, indexes []int) []T {
	if all == nil {
		return nil
	}
	chosen := make([]T, len(indexes))
	for i, index := range indexes {
		chosen[i] = all[index]
	}
	return chosen
}

// A lineSink prints solves as they come.
type lineSink struct {
	app         *app
	flags       wordFlags
	format      output.Format
	headerRules string // those that the fields of CSV were chosen for
	rules       rulesOfBatch
	listing     output.Listing[db.Solve]

	define      func(words []string) (map[string]string, error)
	definitions map[string]string // for the batch that is being printed
	anyDefined  bool
}

func (f wordFlags) newLineSink(
	ctx context.Context, a *app, game *db.Game, format output.Format,
) *lineSink {
	rules := game.Solver().Rules()
	l := &lineSink{app: a, flags: f, format: format, rules: rulesOfBatch{rules, rules.String()}}
	l.headerRules = l.rules.text
	l.define = func(words []string) (map[string]string, error) {
		return a.store.Definitions(ctx, game.Dictionary().Label, words)
	}
	l.listing = output.NewListing(a.out, format, l.fields(), output.Lines(a.out, l.printSolve))
	return l
}

func (l *lineSink) fields() field.Set[db.Solve] {
	fields := fieldset.Solve(l.flags.listsWords())
	if l.flags.Paths {
		fields = append(fields, fieldset.Paths())
	}
	if l.flags.listsWords() && l.rules.HasLetterValues() || l.flags.order() == byPoints {
		fields = append(fields, fieldset.Points(l.rules.Rules))
	}
	if l.flags.Definitions {
		fields = append(fields, fieldset.Definitions(func(word string) string {
			return l.definitions[word]
		}))
	}
	return fields
}

func (l *lineSink) request(options *db.StreamOptions) {
	options.Words, options.Paths = l.flags.listsWords(), l.flags.Paths
}

func (l *lineSink) add(solves []db.Solve) error {
	if solves[0].Rules != l.rules.text {
		if err := l.rules.follow(solves); err != nil {
			return err
		}
		if l.format == output.JSONLines { // CSV has to keep the columns of its header.
			l.listing = output.NewListing(l.app.out, l.format, l.fields(), nil)
		}
	}
	if l.format == output.CSV && l.rules.text != l.headerRules {
		solves = withWordPoints(solves, l.rules.Rules)
	}
	if order, limit := l.flags.order(), l.flags.limit(); order != byWord || limit > 0 {
		solves = slices.Clone(solves) // The batch belongs to the stream.
		for i := range solves {
			solves[i].Result = topWords(solves[i].Result, order, limit, l.rules.Rules)
		}
	}
	if l.flags.Definitions {
		if err := l.loadDefinitions(solves); err != nil {
			return err
		}
	}
	return l.app.batchPrinter(l.listing)(solves)
}

// withWordPoints returns solves whose Points are filled in, so that they hold under any field.
func withWordPoints(solves []db.Solve, rules solver.Rules) []db.Solve {
	solves = slices.Clone(solves) // The batch belongs to the stream.
	for i := range solves {
		points := make([]int, len(solves[i].Words))
		for w := range points {
			points[w] = solves[i].WordPoints(w, rules)
		}
		solves[i].Points = points
	}
	return solves
}

// loadDefinitions looks up each word of a batch once.
func (l *lineSink) loadDefinitions(solves []db.Solve) (err error) {
	var words []string
	for i := range solves {
		words = append(words, solves[i].Words...)
	}
	slices.Sort(words)
	l.definitions, err = l.define(slices.Compact(words))
	l.anyDefined = l.anyDefined || len(l.definitions) > 0
	return err
}

func (l *lineSink) end() error {
	if l.flags.Definitions && !l.anyDefined {
		return l.app.noteAfterResults(noDefinitions)
	}
	return nil
}

const noDefinitions = "The dictionary defines none of these words; " +
	"import a list that has definitions."

func (l *lineSink) printSolve(s *db.Solve) {
	out := l.app.out
	if out.IsTerminal() {
		out.SafeLine(labelledResult(out, &s.Result))
	} else {
		l.app.printResult(&s.Result)
	}
	for i, word := range s.Words {
		line := append(out.StartLine(), "  "...)
		line = append(line, word...)
		line = append(line, ' ')
		line = strconv.AppendInt(line, int64(s.WordPoints(i, l.rules.Rules)), 10)
		if l.flags.Paths {
			line = appendPath(line, s.Paths[i])
		}
		if definition := l.definitions[word]; definition != "" {
			line = append(line, "  "...)
			line = append(line, prose.Escape(definition)...)
		}
		out.EndLine(line)
	}
}

// labelledResult returns SCORE LONGEST COUNT for a person.
func labelledResult(p *output.Printer, r *solver.Result) string {
	score, longest, count := strconv.Itoa(r.Score), cmp.Or(r.Longest, "-"), strconv.Itoa(r.Count)
	return fmt.Sprintf("score %s  longest %s  words %s",
		p.Bold(score), p.Bold(longest), p.Bold(count))
}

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
	for _, group := range stats.Groups {
		heading := scoresHeading(group.Solves)
		if len(stats.Groups) > 1 {
			heading += " under " + group.Rules
		}
		s.out.Histogram(heading, scoreBars(group.Histogram))
	}
	s.out.Heading("Percentiles")
	if err := s.printPercentiles(stats.Groups); err != nil {
		return err
	}
	return s.printWords(words, stats.Solves)
}

func (s *summarySink) printPercentiles(groups []db.Group) error {
	var columns []output.Column[db.Group]
	if len(groups) > 1 {
		columns = append(columns, output.TextColumn("RULES", 8, func(g *db.Group) string { return g.Rules }))
	}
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
