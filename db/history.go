package db

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"time"

	"github.com/boggledb/boggledb/solver"
)

// An Order is what a listing is sorted by: greatest first, and among equals newest first.
type Order int

// The orders of a listing.
const (
	ByTime Order = iota
	ByScore
	ByWords
	ByLongest
)

// UnmarshalText reads "time", "score", "words" or "longest".
func (o *Order) UnmarshalText(text []byte) error {
	i := slices.Index([]string{"time", "score", "words", "longest"}, string(text))
	if i < 0 {
		return fmt.Errorf("cannot sort by %q: choose time, score, words or longest", text)
	}
	*o = Order(i)
	return nil
}

// A Query is a listing of solves.
type Query struct {
	Filter
	Order   Order
	Reverse bool
	Limit   int  // 0 is all
	Words   bool // fill in each solve's Words
}

func (q Query) orderBy() string {
	direction := " DESC"
	if q.Reverse {
		direction = ""
	}
	column := map[Order]string{ByScore: "s.score", ByWords: "s.word_count", ByLongest: "s.longest_length"}[q.Order]
	if column == "" {
		return "s.id" + direction
	}
	return column + direction + ", s.id" + direction
}

// History streams the solves that a query chooses, as they stood when it began. An error ends it.
func (s *Store) History(ctx context.Context, query Query) iter.Seq2[Solve, error] {
	return func(yield func(Solve, error) bool) {
		chosen, err := s.condition(ctx, query.Filter)
		if err != nil {
			yield(Solve{}, s.explain(err))
			return
		}
		if query.Limit <= 0 {
			query.Limit = -1
		}
		choice := fmt.Sprintf(" WHERE %s ORDER BY %s LIMIT %d", chosen.sql, query.orderBy(), query.Limit)
		tail := "solves s " + joinLabels + choice
		if query.Order != ByTime {
			// The IDs are sorted by themselves, or SQLite would carry every solve's words through the sort.
			tail = "(SELECT id FROM solves s" + choice + ") chosen CROSS JOIN solves s ON s.id = chosen.id " + joinLabels
		}
		for row, err := range s.rows(ctx, query.Words, tail, chosen.args...) {
			var solve Solve
			if err == nil {
				solve, err = row.solve()
			}
			if !yield(solve, s.explain(err)) || err != nil {
				return
			}
		}
	}
}

// Solve returns one solve, with its words.
func (s *Store) Solve(ctx context.Context, id int64) (_ Solve, err error) {
	defer s.explainAtReturn(&err)
	return s.solve(ctx, id, true)
}

func (s *Store) solve(ctx context.Context, id int64, withWords bool) (Solve, error) {
	for row, err := range s.rowsByID(ctx, []int64{id}, withWords) {
		if err != nil {
			return Solve{}, err
		}
		return row.solve()
	}
	return Solve{}, fmt.Errorf("%w: %d; boggledb history lists the IDs", ErrNoSolve, id)
}

// Count returns how many solves a filter chooses.
func (s *Store) Count(ctx context.Context, filter Filter) (count int, err error) {
	defer s.explainAtReturn(&err)
	chosen, err := s.condition(ctx, filter)
	if err == nil {
		err = s.readers.GetContext(ctx, &count, "SELECT count(*) FROM solves s WHERE "+chosen.sql, chosen.args...)
	}
	return count, err
}

// Seen reports whether history holds a board, or a rotation or mirror image of it.
func (s *Store) Seen(ctx context.Context, board solver.Board) (seen bool, err error) {
	defer s.explainAtReturn(&err)
	chosen := isBoard(board, true)
	err = s.readers.GetContext(ctx, &seen, "SELECT EXISTS (SELECT 1 FROM solves s WHERE "+chosen.sql+")", chosen.args...)
	return seen, err
}

// DeleteSolves deletes what a filter chooses, which for the zero filter is everything, and returns
// how many that was. Their IDs are never used again.
func (s *Store) DeleteSolves(ctx context.Context, filter Filter) (_ int, err error) {
	defer s.explainAtReturn(&err)
	chosen, err := s.condition(ctx, filter)
	if err != nil {
		return 0, err
	}
	var deleted int64
	err = s.write(ctx, func(tx transaction) error {
		result, err := tx.ExecContext(ctx, "DELETE FROM solves AS s WHERE "+chosen.sql, chosen.args...)
		if err == nil {
			deleted, err = result.RowsAffected()
		}
		return err
	})
	return int(deleted), err
}

// A solveRow is a solve as it is stored.
type solveRow struct {
	Solve
	board, words  string // words is empty unless asked for
	fingerprint   fingerprint
	longestLength int
}

func (r *solveRow) solve() (solve Solve, err error) {
	solve = r.Solve
	if solve.Board, err = solver.ParseBoard(r.board); err != nil {
		return Solve{}, fmt.Errorf("solve %d has no valid board (%w): %w", r.ID, err, ErrDamaged)
	}
	if r.words != "" {
		solve.Words = slices.AppendSeq([]string{}, wordsIn(r.words))
	}
	return solve, nil
}

// CROSS JOIN keeps solves the outer loop, and so its indexes in use.
const joinLabels = `CROSS JOIN dictionaries d ON d.id = s.dictionary_id CROSS JOIN rule_sets r ON r.id = s.rule_set_id`

// rows runs a query from its FROM on. The row is valid until the next.
func (s *Store) rows(ctx context.Context, withWords bool, tail string, args ...any) iter.Seq2[*solveRow, error] {
	return func(yield func(*solveRow, error) bool) {
		words := "''"
		if withWords {
			words = "s.words"
		}
		var r solveRow
		var solvedAt int64
		query := `SELECT s.id, s.solved_at, d.label, r.label, s.score, s.word_count, s.longest_length, coalesce(s.longest_word, ''),
			coalesce(s.tag, ''), coalesce(s.rescored_from, 0), s.fingerprint, s.board, ` + words + " FROM " + tail
		for err := range s.scan(ctx, where(query, args...), &r.ID, &solvedAt, &r.Dictionary, &r.Rules, &r.Score, &r.Count,
			&r.longestLength, &r.Longest, &r.Tag, &r.RescoredFrom, (*int64)(&r.fingerprint), &r.board, &r.words) {
			r.SolvedAt = time.Unix(solvedAt, 0).UTC()
			if !yield(&r, err) {
				return
			}
		}
	}
}

// solvesByID is the solves of an idArray, in its order.
const solvesByID = "json_each(?) chosen CROSS JOIN solves s ON s.id = chosen.value"

func idArray(ids []int64) string { return "[" + joinIDs(ids) + "]" }

// idsPerQuery keeps transactions short, as a long one would keep the log from being emptied.
const idsPerQuery = 4096

// rowsByID yields the solves that still exist, in the order given.
func (s *Store) rowsByID(ctx context.Context, ids []int64, withWords bool) iter.Seq2[*solveRow, error] {
	return func(yield func(*solveRow, error) bool) {
		for chunk := range slices.Chunk(ids, idsPerQuery) {
			for row, err := range s.rows(ctx, withWords, solvesByID+" "+joinLabels, idArray(chunk)) {
				if !yield(row, err) || err != nil {
					return
				}
			}
		}
	}
}

// scan fills targets from each row of a query and yields nil, or yields an error and ends.
func (s *Store) scan(ctx context.Context, query condition, targets ...any) iter.Seq[error] {
	return func(yield func(error) bool) {
		rows, err := s.readers.QueryContext(ctx, query.sql, query.args...)
		if err != nil {
			yield(err)
			return
		}
		defer rows.Close()
		for rows.Next() {
			if err := rows.Scan(targets...); !yield(err) || err != nil {
				return
			}
		}
		if err := rows.Err(); err != nil {
			yield(err)
		}
	}
}
