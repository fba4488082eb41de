package web

import (
	"context"
	"errors"
	"net/http"
	"strconv"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/internal/present/field"
	"github.com/boggledb/boggledb/internal/present/fieldset"
	"github.com/boggledb/boggledb/solver"
)

// A historyPage is a part of a listing.
type historyPage struct {
	solves [][]byte // as JSON
	total  int
	next   string // the cursor of the next page; empty on the last
}

// history answers GET /api/history with a page of the rows of "history".
func (h *handler) history(r *http.Request) ([]byte, error) {
	query := db.Query{Limit: defaultPageSize, Words: true}
	var err error
	query.Filter, err = readFilter(r, parameters{
		"sort":    func(text string) error { return query.Order.UnmarshalText([]byte(text)) },
		"reverse": asBool(&query.Reverse),
		"limit":   asNumber(&query.Limit, 1, maxPageSize),
		"after":   func(text string) error { return query.After.UnmarshalText([]byte(text)) },
		"words":   asBool(&query.Words),
	})
	if err != nil {
		return nil, err
	}
	page, err := h.readPage(r.Context(), query)
	if err != nil {
		return nil, err
	}
	fields := field.Set[historyPage]{
		field.Custom("solves", func(line []byte, p *historyPage) []byte {
			return field.AppendArray(line, p.solves, func(line, solve []byte) []byte {
				return append(line, solve...)
			})
		}),
		field.Int("total", func(p *historyPage) int { return p.total }),
		field.OptionalText("next", func(p *historyPage) string { return p.next }),
	}
	return fields.AppendJSON(nil, &page), nil
}

func (h *handler) readPage(ctx context.Context, query db.Query) (page historyPage, err error) {
	fields := fieldset.StoredSolve(query.Words)
	limit, size := query.Limit, 0
	query.Limit++ // One more solve shows whether there is a next page.
	var last db.Cursor
	for solve, err := range h.store.History(ctx, query) {
		if err != nil {
			return historyPage{}, err
		}
		if len(page.solves) == limit || size >= maxPageBytes {
			next, _ := last.MarshalText() // It cannot fail.
			page.next = string(next)
			break
		}
		row := fields.AppendJSON(nil, &solve)
		page.solves = append(page.solves, row)
		size += len(row)
		last = query.CursorAt(solve)
	}
	page.total, err = h.store.Count(ctx, query.Filter)
	return page, err
}

// recordedSolve answers GET /api/history/{id} in the form of POST /api/solve, with the players of
// the solve's round if it has one.
func (h *handler) recordedSolve(r *http.Request) ([]byte, error) {
	id, err := strconv.ParseInt(r.PathValue("id"), 10, 64)
	if err != nil {
		return nil, badRequestf("%.40q is not the ID of a solve", r.PathValue("id"))
	}
	finish, err := h.startSearch()
	if err != nil {
		return nil, err
	}
	defer finish()
	solve, err := h.store.SolveByID(r.Context(), id)
	if err != nil {
		return nil, err
	}
	rules, err := solver.ParseRules(solve.Rules)
	if err != nil {
		return nil, err
	}
	// The command records boards far larger than the server searches. Those get no paths.
	if checkSize(solve.Board.Rows(), solve.Board.Cols()) == nil {
		solve.Paths, err = h.trace(r.Context(), solve, rules)
		if err != nil {
			return nil, err
		}
	}
	round, err := h.store.Round(r.Context(), id)
	if err != nil && !errors.Is(err, db.ErrNoRound) {
		return nil, err
	}
	players := func(*db.Solve) []db.PlayerResult { return round.Players }
	fields := append(withPaths(fieldset.StoredSolve(true), rules),
		field.Objects("players", fieldset.RoundPlayer(&round), players))
	return fields.AppendJSON(nil, &solve), nil
}

// trace finds the paths of a stored solve's words, without loading its dictionary.
func (h *handler) trace(
	ctx context.Context, solve db.Solve, rules solver.Rules,
) ([]solver.Path, error) {
	ctx, cancel := h.limitTime(ctx)
	defer cancel()
	finder, err := solver.NewFinder(solve.Board, rules)
	if err != nil {
		return nil, err
	}
	paths := make([]solver.Path, len(solve.Words))
	for i, word := range solve.Words {
		// A quick search does not look at its context, and there may be very many of them.
		if err := context.Cause(ctx); err != nil {
			return nil, err
		}
		paths[i], err = finder.Path(ctx, word)
		if err != nil {
			return nil, err
		}
	}
	return paths, nil
}

// stats answers GET /api/stats with the rows of "history stats" and its histogram.
func (h *handler) stats(r *http.Request) ([]byte, error) {
	filter, err := readFilter(r, nil)
	if err != nil {
		return nil, err
	}
	stats, err := h.store.Stats(r.Context(), filter, db.Grouping{})
	if err != nil {
		return nil, err
	}
	binFields := field.Set[db.Bin]{
		field.Int("from", func(b *db.Bin) int { return b.From }),
		field.Int("to", func(b *db.Bin) int { return b.To }),
		field.Int("solves", func(b *db.Bin) int { return b.Solves }),
	}
	fields := field.Set[db.Stats]{
		field.Int("solves", func(s *db.Stats) int { return s.Solves }),
		field.Objects("groups", fieldset.Group(), func(s *db.Stats) []db.Group { return s.Groups }),
		field.Objects("histogram", binFields, func(s *db.Stats) []db.Bin { return s.Histogram }),
	}
	return fields.AppendJSON(nil, &stats), nil
}
