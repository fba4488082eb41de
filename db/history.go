package db

// Listing and counting stored solves.

import (
	"context"
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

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

// A sortKey is what an order sorts by, as a column and as the same value in Go. The ID breaks ties.
type sortKey struct {
	name, column string
	of           func(*Solve) int64
}

// sortKeys is indexed by Order.
var sortKeys = []sortKey{
	ByTime:    {"time", "s.solved_at", func(s *Solve) int64 { return s.SolvedAt.Unix() }},
	ByScore:   {"score", "s.score", func(s *Solve) int64 { return int64(s.Score) }},
	ByWords:   {"words", "s.word_count", func(s *Solve) int64 { return int64(s.Count) }},
	ByLongest: {"longest", "s.longest_length", longestLength},
}

func longestLength(s *Solve) int64 {
	rules, _ := solver.ParseRules(s.Rules) // Those of a damaged solve count as having no digraphs.
	return int64(rules.Digraphs.Length(s.Longest))
}

func (o Order) isKnown() bool { return o >= 0 && int(o) < len(sortKeys) }

// key takes an unknown order for ByTime.
func (o Order) key() sortKey {
	if !o.isKnown() {
		return sortKeys[ByTime]
	}
	return sortKeys[o]
}

// MarshalText writes "time", "score", "words" or "longest".
func (o Order) MarshalText() ([]byte, error) {
	if !o.isKnown() {
		return nil, fmt.Errorf("%d is not an order", o)
	}
	return []byte(o.key().name), nil
}

// UnmarshalText reads what [Order.MarshalText] writes.
func (o *Order) UnmarshalText(text []byte) error {
	i := slices.IndexFunc(sortKeys, func(key sortKey) bool { return key.name == string(text) })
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
	// After starts the listing after a place in it. For the next page, pass the [Query.CursorAt] of
	// this page's last solve, with the same Order and Reverse.
	After Cursor
}

// A Cursor is a place in a listing; the zero value is its start. Unlike an offset, it costs no more
// on a late page, and no solve is repeated or missed when others are recorded or deleted meanwhile.
type Cursor struct{ key, id int64 }

// CursorAt returns a solve's place in the query's order.
func (q Query) CursorAt(solve Solve) Cursor { return Cursor{q.Order.key().of(&solve), solve.ID} }

// MarshalText returns the cursor as text that is safe in a URL. The start is the empty text.
func (c Cursor) MarshalText() ([]byte, error) {
	if c == (Cursor{}) {
		return nil, nil
	}
	return fmt.Appendf(nil, "%d.%d", c.key, c.id), nil
}

// UnmarshalText reads what [Cursor.MarshalText] writes.
func (c *Cursor) UnmarshalText(text []byte) error {
	if len(text) == 0 {
		*c = Cursor{}
		return nil
	}
	keyText, idText, _ := strings.Cut(string(text), ".")
	key, keyErr := strconv.ParseInt(keyText, 10, 64)
	id, idErr := strconv.ParseInt(idText, 10, 64)
	if keyErr != nil || idErr != nil || id < 1 {
		return fmt.Errorf("%.40q is not a place in a listing", text)
	}
	*c = Cursor{key, id}
	return nil
}

// sortsByID reports whether the IDs alone give an order, which then needs no index. They rise with
// time until a merge brings in earlier solves, and that merge creates timeIndex.
func (s *Store) sortsByID(ctx context.Context, order Order) (byID bool, err error) {
	if order != ByTime && order.isKnown() {
		return false, nil
	}
	err = s.file.Get(ctx, &byID,
		`SELECT NOT EXISTS (SELECT 1 FROM main.sqlite_schema WHERE name = ?)`, timeIndex)
	return byID, err
}

// orderBy returns the terms of the query's ORDER BY.
func (q Query) orderBy(byID bool) string {
	direction := " DESC"
	if q.Reverse {
		direction = ""
	}
	if byID {
		return "s.id" + direction
	}
	return q.Order.key().column + direction + ", s.id" + direction
}

// afterCursor is true for the solves that the listing has after q.After.
func (q Query) afterCursor(byID bool) condition {
	later := "<"
	if q.Reverse {
		later = ">"
	}
	switch {
	case q.After == (Cursor{}):
		return allOf()
	case byID:
		return where("s.id "+later+" ?", q.After.id)
	}
	return where("("+q.Order.key().column+", s.id) "+later+" (?, ?)", q.After.key, q.After.id)
}

// History streams the solves that a query chooses, as they stood when the loop began. An error ends
// it. The loop may take any time, and may use the store: if it holds up others, the rest of its
// solves are set aside in a temporary file.
func (s *Store) History(ctx context.Context, query Query) iter.Seq2[Solve, error] {
	return func(yield func(Solve, error) bool) {
		from, err := s.listing(ctx, query)
		if err != nil {
			yield(Solve{}, err)
			return
		}
		for row, err := range s.rows(ctx, query.Words, from.sql, from.args...) {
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

// listing returns a query's SQL from its FROM on.
func (s *Store) listing(ctx context.Context, query Query) (condition, error) {
	p := planner{store: s, byScore: query.Order == ByScore}
	chosen, err := p.condition(ctx, query.Filter)
	if err != nil {
		return condition{}, err
	}
	byID, err := s.sortsByID(ctx, query.Order)
	if err != nil {
		return condition{}, err
	}
	chosen = allOf(chosen, query.afterCursor(byID))
	table := "solves s"
	if p.byScore && !p.narrowed && s.hasBlocks() {
		table, chosen = byScoreIndex, allOf(s.inEachBlock(), s.scoreCutoff(query, chosen), chosen)
	}
	if query.Limit <= 0 {
		query.Limit = -1
	}
	choice := fmt.Sprintf(" WHERE %s ORDER BY %s LIMIT %d",
		chosen.sql, query.orderBy(byID), query.Limit)
	if byID {
		return where(table+" "+joinLabels+choice, chosen.args...), nil
	}
	// The IDs are sorted by themselves, or SQLite would carry every solve's words through the sort.
	return where("(SELECT id FROM "+table+choice+") chosen "+
		"CROSS JOIN solves s ON s.id = chosen.id "+joinLabels, chosen.args...), nil
}

// byScoreIndex is read block by block. SQLite leaves a block at the first chosen solve whose score is
// too low for the listing.
const byScoreIndex = "main.solves s INDEXED BY solves_by_score"

// scoreCutoff bounds a listing by score, as a block with no chosen solve would be read to its end. If
// the listing can be filled from the best few of all solves, nothing below them need be read: for a
// word that only 200,000 of five million solves could have, that took 4 s.
func (s *Store) scoreCutoff(query Query, chosen condition) condition {
	const mostTried = 50_000
	if query.Limit <= 0 || query.Limit > mostTried || query.Filter == (Filter{}) {
		return allOf()
	}
	comparison, none := ">=", int64(math.MinInt64)
	if query.Reverse {
		comparison, none = "<=", math.MaxInt64
	}
	rest := allOf(s.inEachBlock(), query.afterCursor(false), query.scoreRange("s.score"))
	order := query.orderBy(false)
	cutoff := where("s.score " + comparison + " coalesce(")
	for _, times := range []int{16, 512} {
		cutoff.sql += fmt.Sprintf(`(
			SELECT s.score FROM (SELECT id AS best FROM %s WHERE %s ORDER BY %s LIMIT %d)
			CROSS JOIN solves s ON s.id = best WHERE %s ORDER BY %[3]s LIMIT 1 OFFSET %[6]d), `,
			byScoreIndex, rest.sql, order, min(times*query.Limit, mostTried), chosen.sql, query.Limit-1)
		cutoff.args = slices.Concat(cutoff.args, rest.args, chosen.args)
	}
	return where(cutoff.sql+"?)", append(cutoff.args, none)...)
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
	chosen := s.isBoard(board, true)
	query := "SELECT EXISTS (SELECT 1 FROM solves s WHERE " + chosen.sql + ")"
	err = s.file.Get(ctx, &seen, query, chosen.args...)
	return seen, err
}
