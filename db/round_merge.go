package db

// Two copies of a file may each have taken players and words for the same open round, so a merge
// gives the round their union. A player is known by the key, since two people may have taken one name
// in the two copies.

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/boggledb/boggledb/db/internal/sqlite"
)

// A sourceEntrant is a player of an open round in the source of a merge.
type sourceEntrant struct {
	playerRow
	keyHash []byte
	entries []roundEntry
}

// mergeOpenRounds follows mergeSolves, which has copied each new round without its players.
func (m *merger) mergeOpenRounds(ctx context.Context) error {
	var rounds []struct {
		SolveID int64 `db:"solve_id"`
		Code    string
		Closed  bool
	}
	err := m.source.file.Select(ctx, &rounds,
		`SELECT solve_id, code, closed FROM open_rounds WHERE solve_id <= ?`, m.lastID)
	if err != nil {
		return err
	}
	for _, round := range rounds {
		err := m.mergeOpenRound(ctx, round.SolveID, round.Code, round.Closed)
		if errors.Is(err, ErrNoRound) || errors.Is(err, ErrNoSolve) {
			continue // it has been deleted meanwhile, in one file or the other
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (m *merger) mergeOpenRound(ctx context.Context, sourceID int64, code string, closed bool) error {
	solve, err := m.source.SolveByID(ctx, sourceID)
	if err != nil {
		return err
	}
	for after := ""; ; {
		page, err := m.readEntrants(ctx, &solve, after)
		if err != nil || len(page) == 0 && (after != "" || !closed) {
			return err
		}
		if after != "" {
			m.target.file.YieldToWriters(ctx)
		}
		added := 0
		err = m.target.file.Write(ctx, func(tx *sqlite.Tx) error {
			return writeRound(ctx, tx, code, func(ctx context.Context, w *roundWriter) error {
				for i := range page {
					words, err := mergeEntrant(ctx, w, &page[i])
					if err != nil {
						return err
					}
					added += words
				}
				if closed {
					return w.close(ctx)
				}
				return nil
			})
		})
		if err != nil {
			return err
		}
		m.RoundWords += added
		if len(page) == 0 {
			return nil
		}
		after = page[len(page)-1].name
	}
}

// readEntrants returns the next players by name, as many as one short transaction can take.
func (m *merger) readEntrants(
	ctx context.Context, solve *Solve, after string,
) (page []sourceEntrant, _ error) {
	const rowsPerPage = 10_000
	var p sourceEntrant
	var entry roundEntry
	targets := append(p.targets(), &p.keyHash, &entry.word, &entry.reason, &entry.points, &entry.path)
	rows, isSound := 0, true
	err := m.source.file.ScanWhile(ctx, `
		SELECT `+playerColumns+`, p.key_hash, `+entryOfPlayer+`
		WHERE p.solve_id = ? AND p.player > ? ORDER BY p.player`,
		[]any{solve.ID, after}, targets, func() bool {
			if len(page) == 0 || page[len(page)-1].name != p.name {
				if rows >= rowsPerPage {
					return false
				}
				page = append(page, p)
			}
			rows++
			if last := &page[len(page)-1]; entry.word != "" {
				var onBoard bool
				entry.index, onBoard = slices.BinarySearch(solve.Words, entry.word)
				last.entries = append(last.entries, entry)
				isSound = onBoard == (entry.reason == "")
			}
			isSound = isSound && len(p.keyHash) > 0
			return isSound
		})
	if err == nil && !isSound {
		err = m.source.file.Named(fmt.Errorf("player %.40q of round %d: %w", p.name, solve.ID, ErrDamaged))
	}
	return page, err
}

// entryOfPlayer ends a query of round_players p with the columns of a roundEntry, a row a word. A
// player with no words has one row, with an empty word.
const entryOfPlayer = `
	coalesce(w.word, ''), coalesce(w.reason, ''), coalesce(w.points, 0), coalesce(w.path, '')
	FROM round_players p LEFT JOIN round_words w USING (solve_id, player)`

// mergeEntrant returns how many words it added or raised. Each was answered in the source, so
// neither the limits nor the close keep it out.
func mergeEntrant(ctx context.Context, w *roundWriter, source *sourceEntrant) (taken int, _ error) {
	e, err := w.entrant(ctx, source.keyHash)
	if err != nil {
		return 0, err
	}
	for n, name := 2, source.name; !e.exists(); n++ {
		if err := e.join(ctx, name, source.joinedAt); err != nil && !errors.Is(err, ErrNameTaken) {
			return 0, err
		}
		name = fmt.Sprintf("%s (%d)", source.name, n)
	}
	before := e.playerRow
	for _, entry := range source.entries {
		had, has, err := e.pointsFor(ctx, entry)
		if err == nil && (!has || entry.points > had) {
			taken++
			err = e.take(ctx, entry, had, has)
		}
		if err != nil {
			return 0, err
		}
	}
	e.joinedAt, e.playedUntil = min(e.joinedAt, source.joinedAt), max(e.playedUntil, source.playedUntil)
	e.finished = e.finished || source.finished
	e.changed = e.changed || e.playerRow != before
	return taken, nil
}
