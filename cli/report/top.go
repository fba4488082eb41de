package report

import (
	"context"
	"errors"
	"fmt"
	"hash/maphash"

	"github.com/boggledb/boggledb/db"
)

// topBoards returns up to count boards, best first, and reports whether there are more.
func (src source) topBoards(ctx context.Context, count int) (boards []board, more bool, _ error) {
	ids, err := src.bestSolves(ctx, count+1)
	if err != nil {
		return nil, false, err
	}
	more = len(ids) > count
	ids = ids[:min(len(ids), count)]

	// Solves are read one at a time, so that only one list of words is in memory.
	for _, id := range ids {
		solve, err := src.store.SolveByID(ctx, id)
		if errors.Is(err, db.ErrNoSolve) {
			continue // Another program has just deleted it.
		}
		if err != nil {
			return nil, false, err
		}
		b, err := newBoard(ctx, solve, limitsFor(len(ids)))
		if err != nil {
			return nil, false, fmt.Errorf("solve %d: %w", id, err)
		}
		b.Rank = len(boards) + 1
		b.Version = src.version(solve.Dictionary)
		if err := b.define(ctx, src.store); err != nil {
			return nil, false, err
		}
		boards = append(boards, b)
	}
	return boards, more, nil
}

// bestSolves returns the ID of the best solve of each of the count best boards. The earliest wins a
// tie, as in [db.Stats]. History would list the newest first, so it is read one score at a time.
func (src source) bestSolves(ctx context.Context, count int) (ids []int64, _ error) {
	seed := maphash.MakeSeed()
	seen := map[uint64]bool{}
	for {
		score, found, err := src.bestScore(ctx)
		if err != nil || !found {
			return ids, err
		}
		tied := db.Query{Filter: src.filter, Order: db.ByTime, Reverse: true}
		tied.MinScore, tied.MaxScore = &score, &score
		for solve, err := range src.store.History(ctx, tied) {
			if err != nil {
				return nil, err
			}
			key := maphash.Comparable(seed, solve.Board)
			if !seen[key] {
				seen[key] = true
				ids = append(ids, solve.ID)
			}
			if len(ids) == count {
				return ids, nil
			}
		}
		src.filter.MaxScore = new(score - 1)
	}
}

func (src source) bestScore(ctx context.Context) (score int, found bool, _ error) {
	query := db.Query{Filter: src.filter, Order: db.ByScore, Limit: 1}
	for solve, err := range src.store.History(ctx, query) {
		return solve.Score, true, err
	}
	return 0, false, nil
}
