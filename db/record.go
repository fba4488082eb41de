package db

// Inserting solves, with their rules. Every call that records comes through here.

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"github.com/boggledb/boggledb/db/internal/fingerprint"
	"github.com/boggledb/boggledb/db/internal/sqlite"
	"github.com/boggledb/boggledb/solver"
)

// The values that a batch's rows share are bound once a statement, as binding is a good part of an
// insert's cost.
const (
	insertSolves = `INSERT OR FAIL INTO solves (solved_at, dictionary_id, rule_set_id, tag,
		rescored_from, score, word_count, longest_length, longest_word, fingerprint, board, words)
		SELECT ?, ?, ?, ?, * FROM (VALUES `
	solveValues   = "(?,?,?,?,?,?,?,?)"
	solveColumns  = 8
	rowsPerInsert = 64
)

var (
	insertOneSolve   = insertSolves + solveValues + ")"
	insertManySolves = insertSolves + solveValues +
		strings.Repeat(","+solveValues, rowsPerInsert-1) + ")"
)

// A batch is consecutive solves of one game and tag, with their rows if they are to be recorded.
type batch struct {
	game   *Game
	tag    string
	solves []Solve
	rows   []any    // solveColumns values a solve, as database/sql takes them
	points []string // each solve's row of word_points, under rules with letter values
	bytes  int      // roughly what the batch holds
	array  []byte   // where the words are joined
}

// add appends a solve, and returns it until the next call.
func (b *batch) add(board solver.Board, result *solver.Result) *Solve {
	const overhead = 256
	b.solves = append(b.solves, Solve{})
	s := &b.solves[len(b.solves)-1]
	s.Dictionary, s.Rules, s.Tag = b.game.dictionary.Label, b.game.rulesText, b.tag
	s.List = b.game.dictionary.Name
	s.Board, s.Result = b.game.rules.Played(board), *result
	b.bytes += overhead + len(board.String()) + 16*len(result.Words)
	b.bytes += 24*len(result.Points) + 128*len(result.Paths)
	return s
}

// addRow prepares the row of the solve just added, so that the one goroutine that writes has
// nothing else to do.
func (b *batch) addRow(s *Solve) {
	b.array = appendWordsJSON(b.array[:0], s.Words)
	b.addRowWith(s, b.array)
}

// addRowWith is addRow for a solve whose words are at hand as a JSON array.
func (b *batch) addRowWith(s *Solve, words []byte) {
	b.bytes += len(words)
	b.rows = append(b.rows, orNull(s.RescoredFrom), int64(s.Score), int64(s.Count),
		int64(b.game.lengthOf(s.Longest)), orNull(s.Longest), fingerprint.OfBoard(s.Board),
		s.Board.String(), string(words))
	if s.Points != nil {
		b.points = append(b.points, pointsJSON(&s.Result))
	}
}

// lengthOf counts a word's letters.
func (g *Game) lengthOf(word string) int { return g.rules.Digraphs.Length(word) }

// A recorder inserts batches within one transaction.
type recorder struct {
	tx        *sqlite.Tx
	writer    int64
	notBefore time.Time // the earliest time that a solve may get
	// hasOrigin is true once solve_origins names the writer for the IDs that come next.
	hasOrigin bool
	keys      map[*Game]gameKeys
	args      []any
}

// gameKeys are the IDs of a game's dictionary and rules.
type gameKeys struct{ dictionary, ruleSet int64 }

func (s *Store) newRecorder(tx *sqlite.Tx) *recorder {
	return &recorder{tx: tx, writer: s.writer, keys: map[*Game]gameKeys{}}
}

// insert gives the batch's solves their IDs and times, which hold only once the transaction has
// been committed.
func (r *recorder) insert(ctx context.Context, b *batch) error {
	// The work is quick, and watching a context costs 2.5 µs a statement.
	ctx = context.WithoutCancel(ctx)
	keys, err := r.keysOf(ctx, b.game)
	if err != nil {
		return err
	}
	solvedAt := now()
	if solvedAt.Before(r.notBefore) {
		solvedAt = r.notBefore
	}
	r.args = append(r.args[:0], solvedAt.Unix(), keys.dictionary, keys.ruleSet, orNull(b.tag))
	shared := len(r.args)
	for solves, rows := b.solves, b.rows; len(solves) > 0; {
		count, statement := 1, insertOneSolve
		if len(solves) >= rowsPerInsert {
			count, statement = rowsPerInsert, insertManySolves
		}
		r.args = append(r.args[:shared], rows[:count*solveColumns]...)
		result, err := r.tx.ExecPrepared(ctx, statement, r.args...)
		if err != nil {
			return err
		}
		lastID, err := result.LastInsertId()
		if err != nil {
			return err
		}
		for i := range count {
			solves[i].ID, solves[i].SolvedAt = lastID-int64(count-1-i), solvedAt
		}
		solves, rows = solves[count:], rows[count*solveColumns:]
	}
	if !r.hasOrigin && len(b.solves) > 0 {
		first := originRun{FirstID: b.solves[0].ID, Writer: r.writer}
		if err := first.insert(ctx, r.tx); err != nil {
			return err
		}
		r.hasOrigin = true
	}
	return insertPoints(ctx, r.tx, b.solves, b.points)
}

func (r *recorder) keysOf(ctx context.Context, g *Game) (gameKeys, error) {
	if keys, known := r.keys[g]; known {
		return keys, nil
	}
	keys, err := storedKeys(ctx, r.tx, g.dictionary, g.rules)
	if err == nil {
		r.keys[g] = keys
	}
	return keys, err
}

// storedKeys stores a built-in dictionary and the rules if they are new.
func storedKeys(
	ctx context.Context, tx *sqlite.Tx, d Dictionary, rules solver.Rules,
) (gameKeys, error) {
	dictionary, err := storedID(ctx, tx, d)
	if err != nil {
		return gameKeys{}, err
	}
	ruleSet, err := newRuleSet(rules).storedID(ctx, tx)
	return gameKeys{dictionary, ruleSet}, err
}

// insertPoints stores the objects of solves that have just been given their IDs. There is an object
// for each solve, or none at all.
func insertPoints(ctx context.Context, tx *sqlite.Tx, solves []Solve, objects []string) error {
	for i, object := range objects {
		const statement = "INSERT OR FAIL INTO word_points (solve_id, points) VALUES (?, ?)"
		if _, err := tx.ExecPrepared(ctx, statement, solves[i].ID, object); err != nil {
			return err
		}
	}
	return nil
}

// A ruleSet is a row of rule_sets, with its rule_points as a JSON array.
type ruleSet struct {
	label, points, q string
	minLength, moves int
	reuse            bool
}

func newRuleSet(rules solver.Rules) ruleSet {
	points := make([]int, solver.MaxWordLength+1)
	for length := range points {
		points[length] = rules.Points.For(length)
	}
	array, _ := json.Marshal(points) // cannot fail for numbers
	return ruleSet{
		label: rules.String(), points: string(array), q: rules.Q.String(),
		minLength: rules.MinLength, moves: rules.Moves, reuse: rules.Reuse,
	}
}

// storedID stores the rules if they are new.
func (r ruleSet) storedID(ctx context.Context, tx *sqlite.Tx) (id int64, err error) {
	err = tx.Get(ctx, &id, `SELECT id FROM rule_sets WHERE label = ?`, r.label)
	if !errors.Is(err, sql.ErrNoRows) {
		return id, err
	}
	err = tx.Get(ctx, &id, `
		INSERT INTO rule_sets (label, min_length, moves, reuse, q) VALUES (?, ?, ?, ?, ?) RETURNING id`,
		r.label, r.minLength, r.moves, r.reuse, r.q)
	if err != nil {
		return 0, err
	}
	_, err = tx.Exec(ctx, `INSERT INTO rule_points SELECT ?, key, value FROM json_each(?)`,
		id, r.points)
	return id, err
}
