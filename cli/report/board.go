package report

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/boggledb/boggledb/cli/internal/pages"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/solver"
)

// A board is one of the top solves. It keeps only what the page shows, which for a huge board is
// far less than the solve holds.
type board struct {
	Rank         int
	ID           int64
	SolvedAt     time.Time
	Version      version
	Rules, Tag   string
	Rows, Cols   int
	Score, Count int
	Words        []word // the best, best first
	MinLength    int
	Spelling     int // an index of page.Spellings

	// These are unset if the board is too large to draw.
	Text    string // the canonical form
	Drawing *pages.Drawing
	Shading shading
}

// Large reports whether the drawing needs more room than a boxed game's.
func (b board) Large() bool { return max(b.Rows, b.Cols) > 10 }

// TooShort is the reason that the page gives for a word of under MinLength letters.
func (board) TooShort() string { return (&solver.NoPathError{Reason: solver.TooShort}).Error() }

// define gives the listed words their dictionary's definitions.
func (b *board) define(ctx context.Context, store *db.Store) error {
	texts := make([]string, len(b.Words))
	for i, w := range b.Words {
		texts[i] = w.Text
	}
	definitions, err := store.Definitions(ctx, b.Version.Label, texts)
	for i, w := range b.Words {
		b.Words[i].Definition = definitions[w.Text]
	}
	return err
}

func newBoard(ctx context.Context, solve db.Solve, limit limits) (board, error) {
	rules, err := solver.ParseRules(solve.Rules)
	if err != nil {
		return board{}, err
	}
	b := board{
		ID: solve.ID, SolvedAt: solve.SolvedAt, Rules: solve.Rules, Tag: solve.Tag,
		Rows: solve.Board.Rows(), Cols: solve.Board.Cols(), Score: solve.Score, Count: solve.Count,
		Words:     bestWords(&solve.Result, rules, limit.listedWords),
		MinLength: rules.MinLength,
	}
	if !limit.draws(b.Rows, b.Cols) {
		return b, nil
	}
	b.Text = solve.Board.String()
	b.Drawing = new(pages.NewDrawing(solve.Board, rules))
	b.Drawing.ID = fmt.Sprint("cells-", solve.ID)

	bounded, cancel := context.WithTimeout(ctx, limit.tracing)
	defer cancel()
	err = b.trace(bounded, solve, rules, limit)
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		b.Shading = shading{TimedOut: true}
		return b, nil
	}
	return b, err
}

// trace gives each listed word its path, and then shades the cells. If it runs out of time, the
// paths found so far stay.
func (b *board) trace(ctx context.Context, solve db.Solve, rules solver.Rules, limit limits) error {
	finder, err := solver.NewFinder(solve.Board, rules)
	if err != nil {
		return err
	}
	var listed []string
	for i, w := range b.Words {
		if err := ctx.Err(); err != nil {
			return err
		}
		path, err := finder.Path(ctx, w.Text)
		if err != nil {
			return err
		}
		b.Words[i].Path = cellNumbers(path, b.Cols)
		listed = append(listed, w.Text)
	}
	counted := solve.Words
	if len(counted) > limit.countedWords {
		counted = listed
	}
	pathsPerWord := min(limit.pathsPerWord, limit.paths/max(1, len(counted)))
	b.Shading, err = shade(ctx, b.Drawing, finder, counted, pathsPerWord)
	return err
}
