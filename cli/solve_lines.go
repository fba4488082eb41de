package cli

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

// This file prints each board that solve solves, with its words if they are asked for.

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
	app     *app
	flags   wordFlags
	rules   solver.Rules
	listing output.Listing[db.Solve]

	define      func(words []string) (map[string]string, error)
	definitions map[string]string // for the batch that is being printed
	anyDefined  bool
}

func (f wordFlags) newLineSink(
	ctx context.Context, a *app, game *db.Game, format output.Format,
) *lineSink {
	l := &lineSink{app: a, flags: f, rules: game.Solver().Rules()}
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
		fields = append(fields, fieldset.Points(l.rules))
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
	if order, limit := l.flags.order(), l.flags.limit(); order != byWord || limit > 0 {
		solves = slices.Clone(solves) // The batch belongs to the stream.
		for i := range solves {
			solves[i].Result = topWords(solves[i].Result, order, limit, l.rules)
		}
	}
	if l.flags.Definitions {
		if err := l.loadDefinitions(solves); err != nil {
			return err
		}
	}
	return l.app.batchPrinter(l.listing)(solves)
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
		line = strconv.AppendInt(line, int64(s.WordPoints(i, l.rules)), 10)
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
