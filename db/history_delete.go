package db

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/boggledb/boggledb/db/internal/sqlite"
)

// DeleteSolves deletes what a filter chooses, and returns how many that was. Their IDs are never
// used again. The filter needs a field that selects, or else All: with an empty Tag beside only
// Current or MaxID, it fails with a [*FilterError].
//
// A large deletion takes several transactions, newest solves first, and lets other writers in
// between them. If it fails, the count says how many are gone. Their text is erased. The file keeps
// its size, and reuses the space; see [Store.Compact].
//
// It fails with [ErrInUse] at a solve that a foreign key of the embedder's holds; see [Tx].
func (s *Store) DeleteSolves(ctx context.Context, filter Filter) (int, error) {
	if !filter.selects() {
		return 0, &FilterError{
			Field: "all", Problem: "the filter selects nothing, and would delete every solve",
		}
	}
	chosen, err := s.condition(ctx, filter)
	if err := cmp.Or(err, s.Writable()); err != nil {
		return 0, err
	}
	// The solves are chosen once, as deleting some changes which of the others are current.
	var d deletion
	err = s.file.Select(ctx, &d.ids, "SELECT id FROM solves s WHERE "+chosen.sql, chosen.args...)
	if err != nil {
		return 0, err
	}
	slices.Sort(d.ids)
	var played bool
	err = s.file.Get(ctx, &played, `SELECT EXISTS (
		SELECT 1 FROM json_each(?) CROSS JOIN round_players ON solve_id = value)`, idArray(d.ids))
	if err != nil {
		return 0, err
	}
	deleted, err := s.deleteAll(ctx, &d)
	if deleted > 0 {
		// Even after Ctrl-C, what has been deleted must not stay in the file.
		eraseErr := s.eraseCopies(context.WithoutCancel(ctx), played)
		err = cmp.Or(err, eraseErr)
	}
	return deleted, err
}

// eraseCopies ends a deletion. A solve's row moves only while others are deleted, and its copies are
// erased then. A round's rows move as they are stored too, so their copies may be on any page.
func (s *Store) eraseCopies(ctx context.Context, ofRounds bool) error {
	if ofRounds {
		err := s.file.EraseMovedRows(ctx, "round_players", "round_words", "round_finders", "open_rounds")
		if err != nil {
			return err
		}
	}
	return s.file.EraseLog(ctx)
}

// deleteAll returns how many deletions have been committed.
func (s *Store) deleteAll(ctx context.Context, d *deletion) (committed int, _ error) {
	for len(d.ids) > 0 {
		if committed > 0 {
			s.file.YieldToWriters(ctx)
		}
		err := s.file.Write(ctx, func(tx *sqlite.Tx) error { return d.deleteSome(ctx, tx) })
		if sqlite.IsForeignKey(err) {
			err = s.file.Named(errHeldByAppTable)
		}
		if err != nil {
			return committed, err
		}
		committed = d.deleted
		if err := s.file.EraseMovedRows(context.WithoutCancel(ctx)); err != nil {
			return committed, err
		}
	}
	return committed, nil
}

// Boggledb's own rows are deleted with their solve, so only the embedder's can be in the way.
var errHeldByAppTable = fmt.Errorf(
	"a solve is %w: a row of an app_ table refers to it, by a key without ON DELETE CASCADE",
	ErrInUse)

// deleteFor is how long a transaction goes on deleting. With its commit, it stays under a second.
const deleteFor = 300 * time.Millisecond

// A deletion is the work that is left, and the work that has been done.
type deletion struct {
	ids     []int64 // in rising order
	deleted int
}

// deleteSome takes the newest solves first, so that a rescore goes before its original.
func (d *deletion) deleteSome(ctx context.Context, tx *sqlite.Tx) error {
	const idsPerStatement = 256
	for end := time.Now().Add(deleteFor); len(d.ids) > 0 && time.Now().Before(end); {
		kept := max(0, len(d.ids)-idsPerStatement)
		ids := idArray(d.ids[kept:])
		for _, statement := range []string{noteStandIns, pointToStandIns} {
			if _, err := tx.ExecPrepared(ctx, statement, ids); err != nil {
				return err
			}
		}
		result, err := tx.ExecPrepared(ctx,
			`DELETE FROM solves WHERE id IN (SELECT value FROM json_each(?))`, ids)
		if err != nil {
			return err
		}
		deleted, err := result.RowsAffected()
		if err != nil {
			return err
		}
		d.ids, d.deleted = d.ids[:kept], d.deleted+int(deleted)
	}
	return nil
}

// The first rescore that stays stands in for an original that is deleted, so that the others are
// still known for one family. It keeps the family's key, by which a merge finds the original in
// another file.
const (
	withStandIns = `
		WITH deleted AS (SELECT value FROM json_each(?)),
		stand_ins AS (
			SELECT rescored_from AS original, min(id) AS successor FROM solves
			WHERE rescored_from IN deleted AND +id NOT IN deleted GROUP BY rescored_from)`
	noteStandIns = withStandIns + `
		INSERT INTO deleted_originals SELECT successor, ` + familyKeyColumns + `
		FROM stand_ins CROSS JOIN solves o ON o.id = original` + familyKeyJoins
	pointToStandIns = withStandIns + `
		UPDATE solves SET rescored_from = successor FROM stand_ins
		WHERE rescored_from = original AND id > successor`
)
