package db

import (
	"context"
	"errors"
	"fmt"

	"github.com/boggledb/boggledb/db/internal/sqlite"
	"github.com/boggledb/boggledb/solver"
)

// ErrNoRound is returned for a solve that was not recorded with a round.
var ErrNoRound = errors.New("no round was played")

// RecordRound is [Game.ScoreRound] that commits the round and its solve to history together.
func (g *Game) RecordRound(
	ctx context.Context, board solver.Board, players []Player, options RoundOptions,
) (Round, error) {
	round, err := g.ScoreRound(ctx, board, players, options)
	if err != nil {
		return Round{}, err
	}
	if err := g.store.shareCommit(ctx, g.roundWrite(ctx, &round, options)); err != nil {
		return Round{}, err
	}
	return round, nil
}

// RecordRound is [Game.RecordRound] within the transaction, as [Tx.Record] is for a solve.
func (tx *Tx) RecordRound(
	ctx context.Context, game *Game, board solver.Board, players []Player, options RoundOptions,
) (Round, error) {
	round, err := game.ScoreRound(ctx, board, players, options)
	if err != nil {
		return Round{}, err
	}
	if err := tx.record(game, game.roundWrite(ctx, &round, options)); err != nil {
		return Round{}, err
	}
	return round, nil
}

// roundWrite returns the write that stores a round with its solve, and gives that solve its ID.
func (g *Game) roundWrite(
	ctx context.Context, round *Round, options RoundOptions,
) func(*recorder) error {
	b := g.batchOf(&round.Solve, options.Tag)
	return func(r *recorder) error {
		if err := r.insert(ctx, b); err != nil {
			return err
		}
		round.Solve = b.solves[0]
		return insertRound(context.WithoutCancel(ctx), r.tx, round, !options.NoCancel)
	}
}

func insertRound(ctx context.Context, tx *sqlite.Tx, round *Round, cancels bool) error {
	const (
		insertPlayer = `INSERT INTO round_players (solve_id, player, rank, score, cancels)
			VALUES (?, ?, ?, ?, ?)`
		insertWord = `INSERT INTO round_words (solve_id, player, word, verdict, points, reason)
			VALUES (?, ?, ?, ?, ?, ?)`
	)
	id := round.Solve.ID
	for _, p := range round.Players {
		_, err := tx.ExecPrepared(ctx, insertPlayer, id, p.Name, p.Rank, p.Score, cancels)
		if err != nil {
			return err
		}
		for _, w := range p.Words {
			_, err := tx.ExecPrepared(ctx, insertWord,
				id, p.Name, w.Word, string(w.Verdict), w.Points, orNull(w.Reason))
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// Round returns the round that was recorded with a solve, or fails with [ErrNoSolve] or
// [ErrNoRound].
func (s *Store) Round(ctx context.Context, solveID int64) (Round, error) {
	stored, _, err := s.roundAndReplay(ctx, solveID)
	return stored, err
}

// roundAndReplay returns a round as it is stored, and as its lists score on its stored solve.
func (s *Store) roundAndReplay(ctx context.Context, id int64) (stored, replay Round, _ error) {
	solve, err := s.SolveByID(ctx, id)
	if err != nil {
		return Round{}, Round{}, err
	}
	rules, err := solver.ParseRules(solve.Rules)
	if err != nil {
		return Round{}, Round{}, fmt.Errorf("solve %d has no valid rules: %w", id, ErrDamaged)
	}
	results, cancels, err := s.playerResults(ctx, id)
	if err != nil {
		return Round{}, Round{}, err
	}
	if len(results) == 0 {
		return Round{}, Round{}, fmt.Errorf("%w on solve %d", ErrNoRound, id)
	}
	players := make([]Player, len(results))
	for i, result := range results {
		players[i].Name = result.Name
		for _, word := range result.Words {
			players[i].Words = append(players[i].Words, word.Word)
		}
	}
	replay = newRound(solve, rules, players, cancels)
	return Round{Solve: solve, Players: results, Missed: replay.Missed}, replay, nil
}

func (s *Store) playerResults(
	ctx context.Context, solveID int64,
) (results []PlayerResult, cancels bool, _ error) {
	query := where(`
		SELECT p.player, p.rank, p.score, p.cancels, coalesce(w.word, ''),
			coalesce(w.verdict, ''), coalesce(w.points, 0), coalesce(w.reason, '')
		FROM round_players p LEFT JOIN round_words w USING (solve_id, player)
		WHERE p.solve_id = ? ORDER BY p.rank, p.player, w.word`, solveID)
	var p PlayerResult
	var w PlayerWord
	for err := range s.scan(ctx, query,
		&p.Name, &p.Rank, &p.Score, &cancels, &w.Word, &w.Verdict, &w.Points, &w.Reason) {
		if err != nil {
			return nil, false, err
		}
		if len(results) == 0 || results[len(results)-1].Name != p.Name {
			results = append(results, p)
		}
		if last := &results[len(results)-1]; w.Word != "" {
			last.Words = append(last.Words, w)
		}
	}
	return results, cancels, nil
}
