package db

// Every change to an open round's players goes through a roundWriter, in play and in a merge alike.
// It keeps the counts in round_players, round_finders and round_scores in step with the words, so
// that no call has to read the rows of other players.

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/boggledb/boggledb/db/internal/play"
	"github.com/boggledb/boggledb/db/internal/sqlite"
	"github.com/boggledb/boggledb/solver"
)

// A roundWriter changes one open round within a transaction. It adds up what it does to the counts,
// and writes those in flush.
type roundWriter struct {
	tx      *sqlite.Tx
	solveID int64
	closed  bool

	entrants map[string]*entrant // by the hash of the key
	finders  map[string][]string // the players who have newly found each word
	scores   map[scoreRange]int  // the change in each range's players
}

// A scoreRange is the scores that give bucket when shifted right.
type scoreRange struct{ shift, bucket int }

// everyScore is the range that counts a round's players.
var everyScore = scoreRange{63, 0}

// An entrant is the player who has a key, or who would have it.
type entrant struct {
	*roundWriter
	keyHash []byte
	changed bool // the row is to be written

	playerRow
	counted, rejected int
	found             play.WordSet
	savedScore        int // as round_scores counts it
}

// A roundEntry is a row of round_words in an open round.
type roundEntry struct {
	word   string
	reason string // empty if it counts
	index  int    // among the board's words, if it counts
	points int
	path   string // see pathJSON; empty if the points are the word's best
}

// pathJSON writes a path as the API does, with cells counted from 1.
func pathJSON(path solver.Path) string {
	cells := make([][2]int, len(path))
	for i, cell := range path {
		cells[i] = [2]int{cell.Row + 1, cell.Col + 1}
	}
	array, _ := json.Marshal(cells) // cannot fail for numbers
	return string(array)
}

func pathIn(array string) (path solver.Path, _ error) {
	var cells [][2]int
	err := json.Unmarshal([]byte(array), &cells)
	for _, cell := range cells {
		path = append(path, solver.Cell{Row: cell[0] - 1, Col: cell[1] - 1})
	}
	return path, err
}

func newRoundWriter(ctx context.Context, tx *sqlite.Tx, code string) (*roundWriter, error) {
	w := &roundWriter{
		tx: tx, entrants: map[string]*entrant{}, finders: map[string][]string{},
		scores: map[scoreRange]int{},
	}
	err := tx.GetPrepared(ctx, `SELECT solve_id, closed FROM round_states WHERE code = ?`,
		[]any{code}, &w.solveID, &w.closed)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, errNoCode
	}
	return w, err
}

// writeRound runs change on the open round with a code, and then writes the counts.
func writeRound(
	ctx context.Context, tx *sqlite.Tx, code string, change func(context.Context, *roundWriter) error,
) error {
	ctx = context.WithoutCancel(ctx) // An interrupted statement would undo a shared transaction.
	w, err := newRoundWriter(ctx, tx, code)
	if err != nil {
		return err
	}
	if err := change(ctx, w); err != nil {
		return err
	}
	return w.flush(ctx)
}

func (w *roundWriter) close(ctx context.Context) error {
	_, err := w.tx.ExecPrepared(ctx,
		`UPDATE open_rounds SET closed = 1 WHERE solve_id = ? AND NOT closed`, w.solveID)
	return err
}

func (w *roundWriter) entrant(ctx context.Context, keyHash []byte) (*entrant, error) {
	if e := w.entrants[string(keyHash)]; e != nil {
		return e, nil
	}
	e := &entrant{roundWriter: w, keyHash: keyHash}
	err := w.tx.GetPrepared(ctx, `
		SELECT player, score, joined_at, played_until, finished, counted, rejected, found
		FROM round_players WHERE solve_id = ? AND key_hash = ?`, []any{w.solveID, keyHash},
		&e.name, &e.score, &e.joinedAt, &e.playedUntil, &e.finished, &e.counted, &e.rejected,
		(*[]byte)(&e.found))
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		return nil, err
	}
	e.savedScore, w.entrants[string(keyHash)] = e.score, e
	return e, nil
}

func (e *entrant) exists() bool { return e.name != "" }

func (e *entrant) checkPlaying() error {
	switch {
	case !e.exists():
		return ErrNoPlayer
	case e.closed:
		return errClosed
	case e.finished:
		return errFinished
	}
	return nil
}

// join fails with ErrNameTaken, and has then changed nothing.
func (e *entrant) join(ctx context.Context, name string, at int64) error {
	result, err := e.tx.ExecPrepared(ctx, `
		INSERT INTO round_players (solve_id, player, rank, score, cancels, key_hash, folded,
			joined_at, played_until, finished, counted, rejected)
		SELECT solve_id, ?2, 0, 0, cancels, ?3, ?4, ?5, ?5, 0, 0, 0
		FROM open_rounds WHERE solve_id = ?1
		ON CONFLICT DO NOTHING`, e.solveID, name, e.keyHash, play.Fold(name), at)
	if err != nil {
		return err
	}
	if added, err := result.RowsAffected(); err != nil {
		return err
	} else if added == 0 {
		return fmt.Errorf("%w: another player of this round is called %.40q", ErrNameTaken, name)
	}
	e.name, e.joinedAt, e.playedUntil = name, at, at
	e.scores[everyScore]++
	return nil
}

// submit takes a word in play. One that changes nothing is answered even once the round is over, as
// its first answer may have been lost. It sets the word's outcome, and fails only if SQL does.
func (e *entrant) submit(ctx context.Context, w *queuedWord) error {
	entry := w.entry
	had, repeat, err := e.pointsFor(ctx, entry)
	if err != nil {
		return err
	}
	w.outcome = outcome{repeat: repeat && w.isEntry}
	switch over := e.checkPlaying(); {
	case w.repeat && entry.points <= had:
		w.kept = true
	case over != nil:
		w.err = over
	case !w.isEntry || entry.reason != "" && e.rejected >= maxRejected:
	case !repeat && entry.reason == "" && e.counted >= maxCounted:
		w.err = errTooManyWords
	default:
		w.kept, e.playedUntil = true, max(e.playedUntil, time.Now().UnixMilli())
		err = e.take(ctx, entry, had, repeat)
	}
	w.score, w.found = e.score, slices.Clone(e.found)
	return err
}

// pointsFor returns what the player has for a word, and whether the player has sent it.
func (e *entrant) pointsFor(ctx context.Context, entry roundEntry) (points int, has bool, _ error) {
	if entry.reason == "" && !e.found.Has(entry.index) {
		return 0, false, nil
	}
	const query = `SELECT points FROM round_words WHERE solve_id = ? AND player = ? AND word = ?`
	err := e.tx.GetPrepared(ctx, query, []any{e.solveID, e.name, entry.word}, &points)
	if errors.Is(err, sql.ErrNoRows) {
		return 0, false, nil
	}
	return points, true, err
}

// take stores a word that is new to the player, or else a better path for one that had some points.
func (e *entrant) take(ctx context.Context, entry roundEntry, had int, isRepeat bool) error {
	e.changed = true
	e.score += entry.points - had
	verdict := Counted
	switch {
	case isRepeat:
	case entry.reason != "":
		verdict = Rejected
		e.rejected++
	default:
		e.counted++
		e.found.Add(entry.index)
		e.finders[entry.word] = append(e.finders[entry.word], e.name)
	}
	_, err := e.tx.ExecPrepared(ctx, `
		INSERT OR FAIL INTO round_words (solve_id, player, word, verdict, points, reason, path)
		VALUES (?, ?, ?, ?, ?, ?, ?)
		ON CONFLICT DO UPDATE SET points = excluded.points, path = excluded.path`,
		e.solveID, e.name, entry.word, string(verdict), entry.points, orNull(entry.reason),
		orNull(entry.path))
	return err
}

// save writes the player's row, and moves the player to the ranges of the new score.
func (e *entrant) save(ctx context.Context) error {
	for _, shift := range []int{0, 5, 10} {
		e.scores[scoreRange{shift, e.savedScore >> shift}]--
		e.scores[scoreRange{shift, e.score >> shift}]++
	}
	_, err := e.tx.ExecPrepared(ctx, `
		UPDATE OR FAIL round_players SET score = ?, joined_at = ?, played_until = ?, finished = ?,
			counted = ?, rejected = ?, found = ?
		WHERE solve_id = ? AND player = ?`,
		e.score, e.joinedAt, e.playedUntil, e.finished, e.counted, e.rejected, []byte(e.found),
		e.solveID, e.name)
	return err
}

func (w *roundWriter) flush(ctx context.Context) error {
	for _, e := range w.entrants {
		if !e.changed {
			continue
		}
		if err := e.save(ctx); err != nil {
			return err
		}
	}
	for word, players := range w.finders {
		_, err := w.tx.ExecPrepared(ctx, `INSERT OR FAIL INTO round_finders VALUES (?, ?, ?, ?)
			ON CONFLICT DO UPDATE SET players = players + excluded.players`,
			w.solveID, word, len(players), players[0])
		if err != nil {
			return err
		}
	}
	for scores, players := range w.scores {
		// Nobody ranks below the lowest range, so it is not counted.
		if players == 0 || scores.bucket == 0 && scores != everyScore {
			continue
		}
		_, err := w.tx.ExecPrepared(ctx, `INSERT OR FAIL INTO round_scores VALUES (?, ?, ?, ?)
			ON CONFLICT DO UPDATE SET players = players + excluded.players`,
			w.solveID, scores.shift, scores.bucket, players)
		if err != nil {
			return err
		}
	}
	return nil
}

// countPlayers counts the players of an open round.
const countPlayers = `
	SELECT coalesce(sum(players), 0) FROM round_scores WHERE solve_id = ? AND shift = 63`

// countBetter counts the players of the open round ?1 whose score is above ?2: those in the same
// range of 32, then those in the same range of 1,024, and then the rest.
const countBetter = `
	SELECT coalesce(sum(players), 0) FROM (
		SELECT players FROM round_scores
		WHERE solve_id = ?1 AND shift = 0 AND bucket > ?2 AND bucket <= (?2 | 31)
		UNION ALL SELECT players FROM round_scores
		WHERE solve_id = ?1 AND shift = 5 AND bucket > (?2 >> 5) AND bucket <= (?2 >> 5 | 31)
		UNION ALL SELECT players FROM round_scores
		WHERE solve_id = ?1 AND shift = 10 AND bucket > (?2 >> 10))`
