package db

// Every change to a player of an open round goes through an entrant, in play and in a merge alike.
// It keeps the counts in round_players, round_finders and round_scores in step with the words, so
// that no call has to read the rows of other players.

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/boggledb/boggledb/db/internal/play"
	"github.com/boggledb/boggledb/db/internal/sqlite"
	"github.com/boggledb/boggledb/solver"
)

// An entrant is the player who has a key, or who would have it, within one transaction.
type entrant struct {
	tx      *sqlite.Tx
	solveID int64
	closed  bool // the round is
	keyHash []byte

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

func findEntrant(
	ctx context.Context, tx *sqlite.Tx, code string, keyHash []byte,
) (*entrant, error) {
	const query = `
		SELECT r.solve_id, r.closed, coalesce(p.player, ''), coalesce(p.score, 0),
			coalesce(p.joined_at, 0), coalesce(p.played_until, 0), coalesce(p.finished, 0),
			coalesce(p.counted, 0), coalesce(p.rejected, 0), p.found
		FROM round_states r LEFT JOIN round_players p INDEXED BY round_players_by_key
			ON p.solve_id = r.solve_id AND p.key_hash = ?
		WHERE r.code = ?`
	e := &entrant{tx: tx, keyHash: keyHash}
	err := tx.GetPrepared(ctx, query, []any{keyHash, code}, &e.solveID, &e.closed, &e.name, &e.score,
		&e.joinedAt, &e.playedUntil, &e.finished, &e.counted, &e.rejected, (*[]byte)(&e.found))
	if errors.Is(err, sql.ErrNoRows) {
		return nil, errNoCode
	}
	e.savedScore = e.score
	return e, err
}

// findPlayer is findEntrant for a player who must have joined.
func findPlayer(ctx context.Context, tx *sqlite.Tx, code string, keyHash []byte) (*entrant, error) {
	e, err := findEntrant(ctx, tx, code, keyHash)
	if err == nil && !e.exists() {
		return nil, ErrNoPlayer
	}
	return e, err
}

func (e *entrant) exists() bool { return e.name != "" }

func (e *entrant) checkPlaying() error {
	switch {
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
	_, err = e.tx.ExecPrepared(ctx, `INSERT INTO round_scores VALUES (?, 63, 0, 1)
		ON CONFLICT DO UPDATE SET players = players + 1`, e.solveID)
	return err
}

// submit takes a word in play. One that changes nothing is answered even once the round is over, as
// its first answer may have been lost.
func (e *entrant) submit(ctx context.Context, entry roundEntry) (repeat, kept bool, _ error) {
	had, repeat, err := e.pointsFor(ctx, entry)
	if err != nil || repeat && entry.points <= had {
		return repeat, true, err
	}
	if err := e.checkPlaying(); err != nil {
		return false, false, err
	}
	switch {
	case repeat:
		err = e.raise(ctx, entry, had)
	case entry.reason != "" && e.rejected >= maxRejected:
		return false, false, nil
	case entry.reason == "" && e.counted >= maxCounted:
		err = fmt.Errorf("%w: a player may have at most %d words", ErrInvalidRound, maxCounted)
	default:
		err = e.add(ctx, entry)
	}
	if err != nil {
		return false, false, err
	}
	e.playedUntil = max(e.playedUntil, time.Now().UnixMilli())
	return repeat, true, e.save(ctx)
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

// add stores a word that the player did not have. It must be followed by save.
func (e *entrant) add(ctx context.Context, entry roundEntry) error {
	verdict := Counted
	if entry.reason != "" {
		verdict = Rejected
	}
	_, err := e.tx.ExecPrepared(ctx, `
		INSERT OR FAIL INTO round_words (solve_id, player, word, verdict, points, reason, path)
		VALUES (?, ?, ?, ?, ?, ?, ?)`,
		e.solveID, e.name, entry.word, string(verdict), entry.points, orNull(entry.reason),
		orNull(entry.path))
	if err != nil {
		return err
	}
	if verdict == Rejected {
		e.rejected++
		return nil
	}
	e.counted++
	e.score += entry.points
	e.found.Add(entry.index)
	_, err = e.tx.ExecPrepared(ctx, `INSERT OR FAIL INTO round_finders VALUES (?, ?, 1, ?)
		ON CONFLICT DO UPDATE SET players = players + 1`, e.solveID, entry.word, e.name)
	return err
}

// raise gives a word a better path. It must be followed by save.
func (e *entrant) raise(ctx context.Context, entry roundEntry, had int) error {
	e.score += entry.points - had
	_, err := e.tx.ExecPrepared(ctx, `
		UPDATE round_words SET points = ?, path = ? WHERE solve_id = ? AND player = ? AND word = ?`,
		entry.points, orNull(entry.path), e.solveID, e.name, entry.word)
	return err
}

// scoreShifts are the sizes of the ranges of scores that round_scores counts, as powers of two.
var scoreShifts = [...]int{0, 5, 10}

// save writes the player's row, and moves the player to the new score in round_scores.
func (e *entrant) save(ctx context.Context) error {
	_, err := e.tx.ExecPrepared(ctx, `
		UPDATE OR FAIL round_players SET score = ?, joined_at = ?, played_until = ?, finished = ?,
			counted = ?, rejected = ?, found = ?
		WHERE solve_id = ? AND player = ?`,
		e.score, e.joinedAt, e.playedUntil, e.finished, e.counted, e.rejected, []byte(e.found),
		e.solveID, e.name)
	if err != nil {
		return err
	}
	for _, shift := range scoreShifts {
		from, to := e.savedScore>>shift, e.score>>shift
		if from == to {
			break
		}
		// Nobody ranks below the lowest range, so it is not counted.
		_, err := e.tx.ExecPrepared(ctx, `
			INSERT OR FAIL INTO round_scores
			SELECT ?1, ?2, ?3, -1 WHERE ?3 > 0 UNION ALL SELECT ?1, ?2, ?4, 1 WHERE true
			ON CONFLICT DO UPDATE SET players = players + excluded.players`, e.solveID, shift, from, to)
		if err != nil {
			return err
		}
	}
	e.savedScore = e.score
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
