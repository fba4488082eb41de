package cli

// This file writes a round for people.

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/boggledb/boggledb/cli/internal/output"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/internal/prose"
	"github.com/boggledb/boggledb/solver"
)

// noteRound shows how the board was read and which rules applied, since a mistake in either changes
// who wins, and gives the ID by which to delete a round that was wrong.
func (a *app) noteRound(board solver.Board, rules string, solveID int64) {
	recorded := ""
	if solveID != 0 {
		recorded = fmt.Sprintf(", recorded as solve %d", solveID)
	}
	a.note("Round on %s under the rules %s%s.", shortBoard(board), rules, recorded)
}

// wholeRound returns the round that was played on a solve, with all its standings.
func wholeRound(ctx context.Context, store *db.Store, solveID int64) (db.RoundView, error) {
	return store.Standings(ctx, db.StandingsQuery{SolveID: solveID, Limit: math.MaxInt})
}

// printRound prints the players of a stored round. An open one may have far too many to list their
// words.
func (a *app) printRound(ctx context.Context, store *db.Store, view *db.RoundView) error {
	a.print("")
	if view.Code == "" {
		round, err := store.Round(ctx, view.SolveID)
		if err != nil {
			return err
		}
		return a.printPlayers(round.Players)
	}
	state := "open"
	switch {
	case view.Closed:
		state = "closed"
	case !view.ClosesAt.IsZero():
		state = "open until " + output.LocalTime(view.ClosesAt)
	}
	a.out.Fact("Round", state+", with "+prose.Count(view.PlayerCount, "player"))
	a.out.Fact("Name", view.Name)
	a.out.Fact("Code", view.Code)
	if len(view.Players) > 0 {
		a.print("")
	}
	return output.List(a.standings(), view.Players)
}

func (a *app) standings() output.Listing[db.PlayerResult] {
	return output.NewTable(a.out, append(rankColumns(),
		output.NumberColumn("TIME", func(p *db.PlayerResult) string {
			return fmt.Sprintf("%d:%02d", int(p.Elapsed.Minutes()), int(p.Elapsed.Seconds())%60)
		}),
		output.TextColumn("FINISHED", 8, func(p *db.PlayerResult) string {
			if p.Finished {
				return "yes"
			}
			return "no"
		}),
	)...)
}

func rankColumns() []output.Column[db.PlayerResult] {
	return []output.Column[db.PlayerResult]{
		output.IntColumn("RANK", func(p *db.PlayerResult) int { return p.Rank }),
		output.TextColumn("PLAYER", 12, func(p *db.PlayerResult) string { return p.Name }),
		output.IntColumn("SCORE", func(p *db.PlayerResult) int { return p.Score }),
	}
}

func (a *app) printPlayers(players []db.PlayerResult) error {
	if err := a.printRanking(players); err != nil {
		return err
	}
	a.printCancelled(players)
	a.printRejected(players)
	return nil
}

func (a *app) printRanking(players []db.PlayerResult) error {
	count := func(heading string, verdict db.Verdict) output.Column[db.PlayerResult] {
		words := func(p *db.PlayerResult) int { return len(p.With(verdict)) }
		return output.IntColumn(heading, words)
	}
	table := output.NewTable(a.out, append(rankColumns(),
		count("COUNTED", db.Counted),
		count("CANCELLED", db.Cancelled),
		count("REJECTED", db.Rejected),
	)...)
	return output.List(table, players)
}

func (a *app) printCancelled(players []db.PlayerResult) {
	var words []string
	for _, player := range players {
		words = append(words, player.With(db.Cancelled)...)
	}
	if len(words) > 0 {
		slices.Sort(words)
		a.out.Heading("Cancelled")
		a.out.Wrapped(" ", slices.Compact(words))
	}
}

func (a *app) printRejected(players []db.PlayerResult) {
	headed := false
	for _, player := range players {
		for _, word := range player.Words {
			if word.Verdict != db.Rejected {
				continue
			}
			if !headed {
				a.out.Heading("Rejected")
				headed = true
			}
			a.print("  %s: %s, %s", player.Name, word.Word, word.Reason)
		}
	}
}

func (a *app) printMissed(round *db.Round, limit amount) {
	if len(round.Missed) == 0 {
		return
	}
	var words []string
	for _, word := range firstOf(round.Missed, limit) {
		words = append(words, withPoints(word.Word, word.Points))
	}
	a.out.Heading(fmt.Sprintf("Missed by everyone: %d of %s",
		len(round.Missed), prose.Count(round.Solve.Count, "word")))
	a.out.Wrapped(" ", words)
}

func withPoints(word string, points int) string { return fmt.Sprintf("%s (%d)", word, points) }
