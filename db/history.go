package db

import (
	"context"
	"fmt"
	"iter"

	"github.com/boggledb/boggledb/solver"
)

// History streams the solves that a query chooses, as they stood when the loop began. An error ends
// it. The loop may take any time, and may use the store: if it holds up others, the rest of its
// solves are set aside in a temporary file.
func (s *Store) History(ctx context.Context, query Query) iter.Seq2[Solve, error] {
	return func(yield func(Solve, error) bool) {
		chosen, err := s.condition(ctx, query.Filter)
		if err != nil {
			yield(Solve{}, err)
			return
		}
		byID, err := s.sortsByID(ctx, query.Order)
		if err != nil {
			yield(Solve{}, err)
			return
		}
		chosen = allOf(chosen, query.afterCursor(byID))
		if query.Limit <= 0 {
			query.Limit = -1
		}
		choice := fmt.Sprintf(" WHERE %s ORDER BY %s LIMIT %d",
			chosen.sql, query.orderBy(byID), query.Limit)
		tail := "solves s " + joinLabels + choice
		if !byID {
			// The IDs are sorted by themselves, or SQLite would carry every solve's words through
			// the sort.
			tail = "(SELECT id FROM solves s" + choice + ") chosen " +
				"CROSS JOIN solves s ON s.id = chosen.id " + joinLabels
		}
		for row, err := range s.rows(ctx, query.Words, tail, chosen.args...) {
			var solve Solve
			if err == nil {
				solve, err = row.solve()
			}
			if !yield(solve, err) || err != nil {
				return
			}
		}
	}
}

// LastID returns the highest ID in history, or -1 if it is empty. As [Filter.MaxID], it leaves out
// whatever is recorded or merged from now on.
func (s *Store) LastID(ctx context.Context) (id int64, err error) {
	err = s.file.Get(ctx, &id, `SELECT coalesce(max(id), -1) FROM solves`)
	return id, err
}

// SolveByID returns one stored solve, with its words.
func (s *Store) SolveByID(ctx context.Context, id int64) (Solve, error) {
	return s.solve(ctx, id, true)
}

func (s *Store) solve(ctx context.Context, id int64, withWords bool) (Solve, error) {
	for row, err := range s.rowsByID(ctx, []int64{id}, withWords) {
		if err != nil {
			return Solve{}, err
		}
		return row.solve()
	}
	return Solve{}, fmt.Errorf("%w: %d", ErrNoSolve, id)
}

// Count returns how many solves a filter chooses.
func (s *Store) Count(ctx context.Context, filter Filter) (count int, err error) {
	chosen, err := s.condition(ctx, filter)
	if err != nil {
		return 0, err
	}
	return s.count(ctx, chosen)
}

func (s *Store) count(ctx context.Context, chosen condition) (count int, err error) {
	err = s.file.Get(ctx, &count, "SELECT count(*) FROM solves s WHERE "+chosen.sql, chosen.args...)
	return count, err
}

// Seen reports whether history holds a board, or a rotation or mirror image of it.
func (s *Store) Seen(ctx context.Context, board solver.Board) (seen bool, err error) {
	chosen := isBoard(board, true)
	query := "SELECT EXISTS (SELECT 1 FROM solves s WHERE " + chosen.sql + ")"
	err = s.file.Get(ctx, &seen, query, chosen.args...)
	return seen, err
}
