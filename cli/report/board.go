package report

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/solver"
)

// A board is one of the top solves. It keeps only what the page shows, which for a huge board is
// far less than the solve holds.
type board struct {
	Rank                   int
	ID                     int64
	SolvedAt               time.Time
	Dictionary, Rules, Tag string
	Rows, Cols             int
	Score, Count           int
	Longest                string

	Sections []section
	Listed   int
	Drawing  *drawing // nil if the board is too large
}

func topBoards(ctx context.Context, store *db.Store, filter db.Filter, count int) ([]board, error) {
	// The IDs come first, so that SQLite sorts no word lists and only one is in memory at a time.
	var ids []int64
	for solve, err := range store.History(ctx, db.Query{Filter: filter, Order: db.ByScore, Limit: count}) {
		if err != nil {
			return nil, err
		}
		ids = append(ids, solve.ID)
	}
	var boards []board
	for _, id := range ids {
		solve, err := store.SolveByID(ctx, id)
		if errors.Is(err, db.ErrNoSolve) {
			continue // deleted just now
		}
		if err != nil {
			return nil, err
		}
		b, err := newBoard(ctx, solve, limitsFor(len(ids)))
		if err != nil {
			return nil, fmt.Errorf("solve %d: %w", id, err)
		}
		b.Rank = len(boards) + 1
		boards = append(boards, b)
	}
	return boards, nil
}

func newBoard(ctx context.Context, solve db.Solve, limit limits) (board, error) {
	rules, err := solver.ParseRules(solve.Rules)
	if err != nil {
		return board{}, err
	}
	b := board{
		ID: solve.ID, SolvedAt: solve.SolvedAt, Dictionary: solve.Dictionary, Rules: solve.Rules, Tag: solve.Tag,
		Rows: solve.Board.Rows(), Cols: solve.Board.Cols(), Score: solve.Score, Count: solve.Count, Longest: solve.Longest,
		Sections: bestWords(solve.Words, rules.Points, limit.listedWords),
		Listed:   min(len(solve.Words), limit.listedWords),
	}
	if !limit.draws(b.Rows, b.Cols) {
		return b, nil
	}
	use, err := trace(ctx, solve, rules, b.Sections, limit)
	if err != nil {
		return board{}, err
	}
	b.Drawing = draw(solve.Board, use)
	return b, nil
}
