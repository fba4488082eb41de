package db

// A merge has to know which solves two files share. Their contents cannot tell: two machines may
// solve one board in one second. Nor can an identity for each file, since files are copied and the
// copies go on growing.
//
// So a solve is known by its origin: the writer that first recorded it, which is a random number
// that each Store draws, and the ID that it got there. Origins are stored by runs of IDs, in
// solve_origins, and so cost a row for each program that records, not bytes for each solve.
//
// Format 1 has no origins. Its solves all have the writer 0, and are told apart by their first ID
// and their contents.
//
// A family of rescores is known by the origin of its original, which deleted_originals keeps once
// that solve is gone.

import (
	"context"
	"database/sql"
	"errors"
	"sort"

	"github.com/boggledb/boggledb/db/internal/sqlite"
)

// An origin is where a solve was first recorded.
type origin struct{ writer, id int64 }

// An originRun is a row of solve_origins. It covers the IDs from FirstID up to the next run's.
type originRun struct {
	FirstID int64 `db:"first_id"`
	Writer  int64
	Shift   int64 // a solve's ID in this file, less its ID at its origin
}

// insert starts the run, unless the last one says the same.
func (r originRun) insert(ctx context.Context, tx *sqlite.Tx) error {
	_, err := tx.ExecPrepared(ctx, `
		INSERT INTO solve_origins SELECT ?1, ?2, ?3 WHERE (?2, ?3) IS NOT (
			SELECT writer, shift FROM solve_origins ORDER BY first_id DESC LIMIT 1)`,
		r.FirstID, r.Writer, r.Shift)
	return err
}

// originRuns are the runs of one file, in order. The first is that of format 1, which has no row.
type originRuns []originRun

// readNew adds the runs that the file has gained.
func (runs *originRuns) readNew(ctx context.Context, q sqlite.Reader) error {
	if len(*runs) == 0 {
		*runs = originRuns{{}}
	}
	var added originRuns
	err := q.Select(ctx, &added,
		`SELECT first_id, writer, shift FROM solve_origins WHERE first_id > ? ORDER BY first_id`,
		(*runs)[len(*runs)-1].FirstID)
	*runs = append(*runs, added...)
	return err
}

// originOf returns the origin of one of the file's solves.
func (runs originRuns) originOf(id int64) origin {
	after := sort.Search(len(runs), func(i int) bool { return runs[i].FirstID > id })
	run := runs[max(after-1, 0)]
	return origin{run.Writer, id - run.Shift}
}

// An idSpan is the IDs from first to last, both included.
type idSpan struct{ first, last int64 }

// idsFrom returns the IDs in this file, up to lastID, whose origins lie in their writers' spans.
// Some may have been deleted.
func (runs originRuns) idsFrom(spans map[int64]idSpan, lastID int64) (ids []int64) {
	for i, run := range runs {
		span, wanted := spans[run.Writer]
		if !wanted {
			continue
		}
		end := lastID
		if i+1 < len(runs) {
			end = runs[i+1].FirstID - 1
		}
		for id := max(run.FirstID, span.first+run.Shift); id <= min(end, span.last+run.Shift); id++ {
			ids = append(ids, id)
		}
	}
	return ids
}

// An idMap leads from the source's solves to the target's. It is kept by runs too, as most IDs move
// by the same amount as the one before.
type idMap []idRun

type idRun struct {
	idSpan       // in the source
	shift  int64 // to the target's ID
	added  bool  // by this merge
}

// add takes the source's IDs in rising order.
func (m *idMap) add(from, to int64, added bool) {
	if len(*m) > 0 {
		run := &(*m)[len(*m)-1]
		if run.last == from-1 && run.shift == to-from && run.added == added {
			run.last = from
			return
		}
	}
	*m = append(*m, idRun{idSpan{from, from}, to - from, added})
}

// find returns the target's ID, or 0 if it has none, and whether this merge added that solve.
func (m idMap) find(from int64) (to int64, added bool) {
	i := sort.Search(len(m), func(i int) bool { return m[i].last >= from })
	if i == len(m) || m[i].first > from {
		return 0, false
	}
	return from + m[i].shift, m[i].added
}

// findFamily looks for a rescore's family in the target. It returns the family's original, or 0 if
// the target has none of the family. If the target has made the same rescore itself, it returns that
// too, as the two are merged as one.
func (c *solveCopier) findFamily(
	ctx context.Context, s *sourceSolve, dictionary int64, rows *rowBuffer,
) (original, same int64, err error) {
	member, isNew := c.ids.find(s.rescoredFrom)
	if isNew && !c.joinedFamilies {
		return member, 0, nil // The whole family is new here, which spares the usual case a query.
	}
	if err := rows.flush(ctx); err != nil {
		return 0, 0, err
	}
	if member == 0 {
		if member, err = c.memberOf(ctx, s.rescore.family); err != nil {
			return 0, 0, err
		}
	}
	const query = `
		SELECT coalesce(s.rescored_from, s.id), newest.dictionary_id, newest.solved_at,
			coalesce((SELECT m.id FROM solves m WHERE ` + inFamily + ` AND +m.dictionary_id = ?
				ORDER BY +m.id LIMIT 1 OFFSET ?), 0)
		FROM solves s CROSS JOIN solves newest ON newest.id = (SELECT id FROM ` + currentSolve + `)
		WHERE s.id = ?`
	var current struct{ dictionary, solvedAt int64 }
	err = c.tx.GetPrepared(ctx, query, []any{dictionary, s.rescore.ordinal - 1, member},
		&original, &current.dictionary, &current.solvedAt, &same)
	if errors.Is(err, sql.ErrNoRows) {
		return 0, 0, nil
	}
	// The newest rescore in either file must decide which version is current, so it is no repeat.
	if s.solvedAt > current.solvedAt &&
		(current.dictionary != dictionary || s.rescore.replacedAt > current.solvedAt) {
		same = 0
	}
	return original, same, err
}

const standInByKey = `SELECT coalesce(max(stand_in), 0) FROM deleted_originals
	WHERE writer = ? AND origin_id = ? AND solved_at = ? AND fingerprint = ?`

func (k familyKey) args(more ...any) []any {
	return append([]any{k.writer, k.id, k.solvedAt, k.fingerprint}, more...)
}

// memberOf returns the target's stand-in for a family or else its first original, or 0.
func (c *solveCopier) memberOf(ctx context.Context, key familyKey) (id int64, err error) {
	if err := c.tx.GetPrepared(ctx, standInByKey, key.args(), &id); err != nil || id != 0 {
		return id, err
	}
	candidates := c.origins.idsFrom(map[int64]idSpan{key.writer: {key.id, key.id}}, c.originsUpTo)
	const query = "SELECT coalesce(max(s.id), 0) FROM " + solvesByID +
		" WHERE +s.solved_at = ? AND s.fingerprint = ?"
	err = c.tx.GetPrepared(ctx, query, []any{idArray(candidates), key.solvedAt, key.fingerprint}, &id)
	return id, err
}

// noteStandIn gives its family's key to a rescore that has come without its original.
func (c *solveCopier) noteStandIn(ctx context.Context, key familyKey, id int64) error {
	c.hasStandIns = true
	_, err := c.tx.ExecPrepared(ctx, `INSERT INTO deleted_originals
		(writer, origin_id, solved_at, fingerprint, stand_in) VALUES (?, ?, ?, ?, ?)`, key.args(id)...)
	return err
}

// relieveStandIn makes a family point to its original again, if the merge has brought that back.
func (c *solveCopier) relieveStandIn(
	ctx context.Context, key familyKey, original int64, rows *rowBuffer,
) error {
	if !c.hasStandIns {
		return nil
	}
	var standIn int64
	if err := c.tx.GetPrepared(ctx, standInByKey, key.args(), &standIn); err != nil || standIn == 0 {
		return err
	}
	c.joinedFamilies = true
	if err := rows.flush(ctx); err != nil {
		return err
	}
	_, err := c.tx.ExecPrepared(ctx,
		`UPDATE solves SET rescored_from = ?1 WHERE id = ?2 OR rescored_from = ?2`, original, standIn)
	if err != nil {
		return err
	}
	_, err = c.tx.ExecPrepared(ctx, `DELETE FROM deleted_originals WHERE stand_in = ?`, standIn)
	return err
}
