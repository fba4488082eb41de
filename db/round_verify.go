package db

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/boggledb/boggledb/solver"
)

// checkRounds scores each stored round again. The solves that it goes by are checked elsewhere.
func (v *verifier) checkRounds(ctx context.Context) error {
	var rounds []struct {
		ID      int64
		Cancels bool
		Common  *string // nil unless it is an open round
	}
	err := v.store.file.Select(ctx, &rounds, `
		SELECT solve_id AS id, cancels, common FROM open_rounds
		UNION ALL
		SELECT solve_id, max(cancels), NULL FROM round_players
		WHERE solve_id NOT IN (SELECT solve_id FROM open_rounds) GROUP BY solve_id`)
	if err != nil {
		return err
	}
	for _, round := range rounds {
		var detail string
		solve, rules, err := v.store.solveWithRules(ctx, round.ID)
		switch {
		case err != nil:
		case round.Common == nil:
			detail, err = v.store.replayRound(ctx, solve, rules, round.Cancels)
		default:
			detail, err = v.store.replayOpenRound(ctx, solve, rules, *round.Common)
		}
		switch {
		case errors.Is(err, ErrNoSolve):
			continue // it has just been deleted, or the check of foreign keys has reported it
		case errors.Is(err, ErrDamaged):
			detail = "cannot be scored again, as its solve is damaged"
		case err != nil:
			return err
		}
		if detail == "" {
			continue
		}
		if err := v.report(fmt.Sprint("round ", round.ID), detail); err != nil {
			return err
		}
	}
	return nil
}

// replayRound describes where a round that was scored at once differs from a replay, or returns "".
func (s *Store) replayRound(
	ctx context.Context, solve Solve, rules solver.Rules, cancels bool,
) (string, error) {
	stored, err := s.playerResults(ctx, where("p.solve_id = ?", solve.ID))
	if err != nil {
		return "", err
	}
	players := make([]Player, len(stored))
	for i, result := range stored {
		players[i].Name = result.Name
		for _, word := range result.Words {
			players[i].Words = append(players[i].Words, word.Word)
		}
	}
	replay := newRound(solve, rules, players, cancels).Players
	slices.SortFunc(replay, func(a, b PlayerResult) int { return cmp.Compare(a.Name, b.Name) })
	for i, was := range stored {
		is := replay[i]
		for j, word := range was.Words {
			if detail := wordDifference(was.Name, word, is.Words[j]); detail != "" {
				return detail, nil
			}
		}
		if was.Score != is.Score || was.Rank != is.Rank {
			return fmt.Sprintf("%q has the score %d and rank %d, but a replay gives %d and %d",
				was.Name, was.Score, was.Rank, is.Score, is.Rank), nil
		}
	}
	return "", nil
}

func wordDifference(player string, was, is PlayerWord) string {
	if was.Verdict == is.Verdict && was.Points == is.Points {
		return ""
	}
	return fmt.Sprintf("%q of %q is %s for %d, but a replay has it %s for %d",
		was.Word, player, was.Verdict, was.Points, is.Verdict, is.Points)
}

// replayOpenRound is replayRound for an open round. It holds one player at a time, and each of its
// checks is one statement, so play may go on meanwhile.
func (s *Store) replayOpenRound(
	ctx context.Context, solve Solve, rules solver.Rules, common string,
) (string, error) {
	for _, word := range wordsIn(common) {
		if _, onBoard := slices.BinarySearch(solve.Words, word); !onBoard {
			return fmt.Sprintf("the common word %q is not on the board", word), nil
		}
	}
	detail, err := s.replayEntrants(ctx, &solve, rules)
	if detail != "" || err != nil {
		return detail, err
	}
	var tables []string
	if err := s.file.Select(ctx, &tables, miscountedTables, solve.ID); err != nil || tables == nil {
		return "", err
	}
	return fmt.Sprintf("the counts in %s are not those of its players' words", tables[0]), nil
}

func (s *Store) replayEntrants(ctx context.Context, solve *Solve, rules solver.Rules) (string, error) {
	finder, err := solver.NewFinder(solve.Board, rules)
	if err != nil {
		return "", fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	var row, was, is entrant
	var verdict Verdict
	var entry roundEntry
	query := where(`
		SELECT p.player, p.score, coalesce(p.counted, -1), coalesce(p.rejected, -1), p.found,
			coalesce(w.verdict, ''), `+entryOfPlayer+` WHERE p.solve_id = ? ORDER BY p.player`, solve.ID)
	for err := range s.scan(ctx, query, &row.name, &row.score, &row.counted, &row.rejected,
		(*[]byte)(&row.found), &verdict, &entry.word, &entry.reason, &entry.points, &entry.path) {
		if err != nil {
			return "", err
		}
		if row.name != was.name {
			if detail := totalsDifference(&was, &is); detail != "" {
				return detail, nil
			}
			was, is = row, entrant{}
		}
		if entry.word == "" {
			continue
		}
		replay := PlayerWord{Verdict: Rejected}
		if i, onBoard := slices.BinarySearch(solve.Words, entry.word); onBoard {
			replay = replayEntry(finder, entry, solve.WordPoints(i, rules))
			is.score, is.counted = is.score+replay.Points, is.counted+1
			is.found.Add(i)
		} else {
			is.rejected++
		}
		stored := PlayerWord{Word: entry.word, Verdict: verdict, Points: entry.points}
		if detail := wordDifference(row.name, stored, replay); detail != "" {
			return detail, nil
		}
	}
	return totalsDifference(&was, &is), nil
}

// replayEntry judges one of the board's words on the path that it was stored with.
func replayEntry(finder *solver.Finder, entry roundEntry, best int) PlayerWord {
	if entry.path == "" {
		return PlayerWord{Verdict: Counted, Points: best}
	}
	if path, err := pathIn(entry.path); err == nil {
		if points, err := finder.Points(entry.word, path); err == nil {
			return PlayerWord{Verdict: Counted, Points: points}
		}
	}
	return PlayerWord{Verdict: Rejected}
}

func totalsDifference(was, is *entrant) string {
	switch {
	case was.score != is.score:
		return fmt.Sprintf("%q has the score %d, but a replay gives %d", was.name, was.score, is.score)
	case was.counted != is.counted || was.rejected != is.rejected || !bytes.Equal(was.found, is.found):
		return fmt.Sprintf("the row of %q does not sum up that player's words", was.name)
	}
	return ""
}

// miscountedTables names those of round_finders and round_scores that are wrong for the round ?1.
const miscountedTables = `
	WITH finders AS (
		SELECT word, count(*), CASE count(*) WHEN 1 THEN min(player) END
		FROM round_words WHERE solve_id = ?1 AND verdict = 'counted' GROUP BY word),
	stored_finders AS (
		SELECT word, players, CASE players WHEN 1 THEN finder END
		FROM round_finders WHERE solve_id = ?1),
	shifts (shift) AS (VALUES (0), (5), (10), (63)),
	scores AS (
		SELECT shift, score >> shift AS bucket, count(*) FROM round_players, shifts
		WHERE solve_id = ?1 AND (bucket > 0 OR shift = 63) GROUP BY shift, bucket),
	stored_scores AS (
		SELECT shift, bucket, players FROM round_scores WHERE solve_id = ?1 AND players != 0)
	SELECT 'round_finders'
	WHERE EXISTS (SELECT * FROM finders EXCEPT SELECT * FROM stored_finders)
		OR EXISTS (SELECT * FROM stored_finders EXCEPT SELECT * FROM finders)
	UNION ALL SELECT 'round_scores'
	WHERE EXISTS (SELECT * FROM scores EXCEPT SELECT * FROM stored_scores)
		OR EXISTS (SELECT * FROM stored_scores EXCEPT SELECT * FROM scores)`
