package db

import (
	"context"
	"strings"

	"github.com/jmoiron/sqlx"

	"github.com/boggledb/boggledb/solver"
)

// The values that a batch's rows share are bound once a statement, as binding is a good part of an
// insert's cost.
const (
	insertSolves = `INSERT OR FAIL INTO solves (solved_at, dictionary_id, rule_set_id, tag, rescored_from, score,
		word_count, longest_length, longest_word, fingerprint, board, words) SELECT ?, ?, ?, ?, * FROM (VALUES `
	solveValues   = "(?,?,?,?,?,?,?,?)"
	solveColumns  = 8
	rowsPerInsert = 64
)

// A batch is consecutive solves of one game and tag, with their rows if they are to be recorded.
type batch struct {
	game   *Game
	tag    string
	solves []Solve
	rows   []any  // solveColumns values a solve, as database/sql takes them
	bytes  int    // roughly what the batch holds
	array  []byte // where the words are joined
}

// add appends a solve, and returns it until the next call.
func (b *batch) add(board solver.Board, result *solver.Result) *Solve {
	const overhead = 256
	b.solves = append(b.solves, Solve{})
	s := &b.solves[len(b.solves)-1]
	s.Dictionary, s.Rules, s.Tag = b.game.dictionary.Label, b.game.rulesText, b.tag
	s.Board, s.Result = b.game.rules.Played(board), *result
	b.bytes += overhead + len(board.String()) + 16*len(result.Words)
	return s
}

// addRow prepares the row of the solve just added, so that the one goroutine that writes has
// nothing else to do.
func (b *batch) addRow(s *Solve) {
	b.array = appendWordsJSON(b.array[:0], s.Words)
	b.rows = append(b.rows, orNull(s.RescoredFrom), int64(s.Score), int64(s.Count), int64(solver.Length(s.Longest)),
		orNull(s.Longest), int64(boardFingerprint(s.Board)), s.Board.String(), string(b.array))
}

// A recorder writes batches into one transaction at a time, which its first insert begins.
type recorder struct {
	store   *Store
	tx      transaction
	keys    map[*Game]gameKeys
	inserts map[int]*sqlx.Stmt // by the number of rows
	args    []any
}

type gameKeys struct{ dictionary, ruleSet int64 }

// insert gives the batch's solves their IDs and times, which hold only once commit has succeeded.
func (r *recorder) insert(ctx context.Context, b *batch) (err error) {
	if len(b.solves) == 0 {
		return nil
	}
	if r.tx.Conn == nil {
		if r.tx, err = r.store.begin(ctx, writerPatience); err != nil {
			return err
		}
		r.keys, r.inserts = map[*Game]gameKeys{}, map[int]*sqlx.Stmt{}
	}
	ctx = context.WithoutCancel(ctx) // quick from here on, and watching a context costs every statement
	keys, err := r.keysOf(ctx, b.game)
	if err != nil {
		return err
	}
	solvedAt := now()
	r.args = append(r.args[:0], solvedAt.Unix(), keys.dictionary, keys.ruleSet, orNull(b.tag))
	shared := len(r.args)
	for solves, rows := b.solves, b.rows; len(solves) > 0; {
		count := 1
		if len(solves) >= rowsPerInsert {
			count = rowsPerInsert
		}
		r.args = append(r.args[:shared], rows[:count*solveColumns]...)
		lastID, err := r.exec(ctx, count)
		if err != nil {
			return err
		}
		for i := range count {
			solves[i].ID, solves[i].SolvedAt = lastID-int64(count-1-i), solvedAt
		}
		solves, rows = solves[count:], rows[count*solveColumns:]
	}
	clear(b.rows)
	b.rows = b.rows[:0]
	return nil
}

func (r *recorder) exec(ctx context.Context, count int) (lastID int64, err error) {
	if r.inserts[count] == nil {
		statement, err := r.tx.PreparexContext(ctx, insertSolves+solveValues+strings.Repeat(","+solveValues, count-1)+")")
		if err != nil {
			return 0, err
		}
		r.inserts[count] = statement
	}
	result, err := r.inserts[count].ExecContext(ctx, r.args...)
	if err != nil {
		return 0, err
	}
	return result.LastInsertId()
}

func (r *recorder) keysOf(ctx context.Context, g *Game) (keys gameKeys, err error) {
	keys, known := r.keys[g]
	if known {
		return keys, nil
	}
	if keys.dictionary, err = storedID(ctx, r.tx, g.dictionary); err != nil {
		return keys, err
	}
	if keys.ruleSet, err = newRuleSet(g.rules).storedID(ctx, r.tx); err != nil {
		return keys, err
	}
	r.keys[g] = keys
	return keys, nil
}

// commit does nothing if nothing has been inserted.
func (r *recorder) commit() error {
	if r.tx.Conn == nil {
		return nil
	}
	defer r.abandon()
	return r.tx.commit()
}

// abandon undoes whatever has not been committed.
func (r *recorder) abandon() {
	if r.tx.Conn == nil {
		return
	}
	for _, statement := range r.inserts {
		_ = statement.Close()
	}
	r.tx.end()
	r.tx = transaction{}
}
