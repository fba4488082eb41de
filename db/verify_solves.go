package db

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/boggledb/boggledb/db/internal/fingerprint"
	"github.com/boggledb/boggledb/internal/bulk"
	"github.com/boggledb/boggledb/solver"
)

// A replayReport is what came of replaying some solves.
type replayReport struct {
	solves   int
	problems []Problem
}

// checkSolves replays the solves of one version, on every core.
func (v *verifier) checkSolves(ctx context.Context, r *replayer, ids []int64) error {
	const solvesPerJob = 1024
	for report, err := range mapInOrder(ctx, slices.Chunk(ids, solvesPerJob), r.check) {
		if err != nil {
			return err
		}
		for _, problem := range report.problems {
			if err := v.report(problem.Subject, problem.Detail); err != nil {
				return err
			}
		}
		v.Solves += report.solves
		if v.options.OnProgress != nil {
			v.options.OnProgress(int64(v.Solves), v.total)
		}
	}
	return nil
}

// check compares stored solves with their replays.
func (r *replayer) check(ctx context.Context, ids []int64) (report replayReport, _ error) {
	buffers := buffers{}
	var array []byte
	for row, err := range r.store.rowsToCheck(ctx, ids) {
		if err != nil {
			return report, err
		}
		report.solves++
		var found []string
		board, result, err := r.replay(ctx, row, buffers)
		switch {
		case err == nil:
			array = appendWordsJSON(array[:0], result.Words)
			found = row.differences(board, &result, array, r.dictionary.Options.Spelling.Digraphs)
		case ctx.Err() != nil:
			return report, ctx.Err()
		default:
			found = []string{"cannot be replayed: " + err.Error()}
		}
		if len(found) > 0 {
			problem := Problem{fmt.Sprint("solve ", row.ID), strings.Join(found, "; ")}
			report.problems = append(report.problems, problem)
		}
	}
	return report, nil
}

// rowsToCheck is [Store.rowsByID] with only the columns that a replay needs or checks. Its loop
// holds a connection, and so must not use the store.
func (s *Store) rowsToCheck(ctx context.Context, ids []int64) iter.Seq2[*solveRow, error] {
	query := where(`
		SELECT s.id, r.label, s.board, s.score, s.word_count, s.longest_length,
			coalesce(s.longest_word, ''), s.fingerprint, s.words, `+storedPoints+`
		FROM `+solvesByID+` CROSS JOIN rule_sets r ON r.id = s.rule_set_id`, idArray(ids))
	return func(yield func(*solveRow, error) bool) {
		var r solveRow
		var score, count, longestLength int64 // Scanning into an int would go through text.
		for err := range s.scan(ctx, query, &r.ID, &r.Rules, &r.board, &score, &count, &longestLength,
			&r.Longest, &r.fingerprint, &r.words, &r.points) {
			r.Score, r.Count, r.longestLength = int(score), int(count), int(longestLength)
			if !yield(&r, err) {
				return
			}
		}
	}
}

// buffers has the memory that each game uses again from board to board.
type buffers map[*Game]bulk.Buffer[solver.Board, solver.Result]

// replay solves a stored board under its own rules. With buffers, the result is valid only until
// the next call.
func (r *replayer) replay(
	ctx context.Context, row *solveRow, buffers buffers,
) (solver.Board, solver.Result, error) {
	board, boardErr := solver.ParseBoard(row.board)
	game, rulesErr := r.game(row.Rules)
	if err := errors.Join(boardErr, rulesErr); err != nil {
		return board, solver.Result{}, err
	}
	if buffers == nil {
		result, err := game.solver.Solve(ctx, board)
		return board, result, err
	}
	if buffers[game] == nil {
		buffers[game] = bulk.NewBuffer(game.solver)
	}
	buffers[game].Reset()
	result, err := buffers[game].Solve(ctx, board)
	return board, result, err
}

// differences describes how a row differs from its replay, whose words are also given as JSON.
func (r *solveRow) differences(
	board solver.Board, replay *solver.Result, array []byte, digraphs solver.Digraphs,
) (found []string) {
	found = noteIfDifferent(found, "score", r.Score, replay.Score)
	found = noteIfDifferent(found, "word_count", r.Count, replay.Count)
	found = noteIfDifferent(found, "longest_word", r.Longest, replay.Longest)
	found = noteIfDifferent(found, "longest_length", r.longestLength, digraphs.Length(replay.Longest))
	found = noteIfDifferent(found, "fingerprint", r.fingerprint, fingerprint.OfBoard(board))
	if r.words != string(array) {
		const shown = 10
		words := diff(slices.Sorted(slices.Values(wordsIn(r.words))), replay.Words)
		found = append(found, fmt.Sprintf("words differ: missing %v, extra %v",
			words.Added[:min(shown, len(words.Added))], words.Removed[:min(shown, len(words.Removed))]))
	} else if r.points != pointsJSON(replay) {
		found = append(found, "its words' points are not those that a replay gives")
	}
	return found
}

func noteIfDifferent[T comparable](found []string, column string, stored, replayed T) []string {
	if stored == replayed {
		return found
	}
	return append(found, fmt.Sprintf("%s is %#v, but a replay gives %#v", column, stored, replayed))
}

// mapInOrder runs work on the items, on every core, and yields the results in the items' order. It
// works only a few items ahead of the caller's loop. An error ends it.
func mapInOrder[T, R any](
	ctx context.Context, items iter.Seq[T], work func(context.Context, T) (R, error),
) iter.Seq2[R, error] {
	type outcome struct {
		result R
		err    error
	}
	return func(yield func(R, error) bool) {
		var running sync.WaitGroup
		defer running.Wait()
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		var pending []chan outcome
		yieldOldest := func() bool {
			oldest := <-pending[0]
			pending = pending[1:]
			return yield(oldest.result, oldest.err) && oldest.err == nil
		}
		for item := range items {
			done := make(chan outcome, 1)
			pending = append(pending, done)
			running.Go(func() {
				result, err := work(ctx, item)
				done <- outcome{result, err}
			})
			if len(pending) > runtime.GOMAXPROCS(0) && !yieldOldest() {
				return
			}
		}
		for len(pending) > 0 {
			if !yieldOldest() {
				return
			}
		}
	}
}
