package db

import (
	"context"
	"errors"
	"time"

	"github.com/boggledb/boggledb/solver"
)

// ErrInvalidRound is returned for players that cannot make a round: none, more than 1,000, two with
// one name, or lists of more than a million words in all.
var ErrInvalidRound = errors.New("not a valid round")

// A Player is one player's list.
type Player struct {
	Name  string
	Words []string // as they were written, in any case; a repeat counts once
}

// RoundOptions adjust a round.
type RoundOptions struct {
	NoCancel bool   // let a word count even if another player has it too
	Tag      string // stored with the solve
	// Timeout, if set, limits the scoring, which then fails with [solver.ErrTimeout]. Unlike a
	// context's deadline, it does not count the wait for the disk.
	Timeout time.Duration
}

// A Round is a board's solve, and what players made of it.
type Round struct {
	Solve   Solve          // with its words
	Players []PlayerResult // by rank, and among equals by name
	Missed  []ScoredWord   // the words that nobody had: by points, then length, then code point
}

// A PlayerResult is how one player did in a round.
type PlayerResult struct {
	Name  string
	Rank  int // from 1; players with the same score share one
	Score int
	Words []PlayerWord // in code-point order
}

// A PlayerWord is one entry of a player's list.
type PlayerWord struct {
	Word    string // as the dictionary spells it
	Verdict Verdict
	Points  int    // on its best path; 0 unless it is counted
	Reason  string // why it is rejected
}

// A Verdict says whether a player's word scores.
type Verdict string

// The verdicts.
const (
	Counted   Verdict = "counted"
	Cancelled Verdict = "cancelled" // another player has it too
	Rejected  Verdict = "rejected"  // it is not one of the board's words
)

// A ScoredWord is one of a board's words, with the points of its best path.
type ScoredWord struct {
	Word   string
	Points int
}

// With returns the player's words that have a verdict.
func (p *PlayerResult) With(verdict Verdict) []string {
	words := []string{}
	for _, word := range p.Words {
		if word.Verdict == verdict {
			words = append(words, word.Word)
		}
	}
	return words
}

// ScoreRound scores each player's words on a board, and records nothing. A word that two players
// have is cancelled for both, as in the boxed game, unless the options say otherwise.
func (g *Game) ScoreRound(
	ctx context.Context, board solver.Board, players []Player, options RoundOptions,
) (Round, error) {
	if err := checkText("tag", options.Tag); err != nil {
		return Round{}, err
	}
	players, err := g.spellPlayers(players)
	if err != nil {
		return Round{}, err
	}
	if options.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, options.Timeout, solver.ErrTimeout)
		defer cancel()
	}
	solve, err := g.Solve(ctx, board)
	if err != nil {
		return Round{}, err
	}
	solve.Tag = options.Tag
	round := newRound(solve, g.rules, players, !options.NoCancel)
	if err := g.giveReasons(ctx, &round); err != nil {
		return Round{}, err
	}
	return round, nil
}

// giveReasons says why each rejected word is, in the words of [Game.Check].
func (g *Game) giveReasons(ctx context.Context, round *Round) error {
	check, err := g.Checker(round.Solve.Board)
	if err != nil {
		return err
	}
	for _, player := range round.Players {
		for i := range player.Words {
			word := &player.Words[i]
			if word.Verdict != Rejected {
				continue
			}
			_, err := check(ctx, word.Word)
			if refusal, ok := errors.AsType[*Refusal](err); ok {
				word.Reason = refusal.Unwrap().Error()
			} else if err != nil {
				return err
			}
		}
	}
	return nil
}
