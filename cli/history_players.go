package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/boggledb/boggledb/cli/internal/output"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/internal/present/fieldset"
)

type historyPlayersCommand struct {
	Limit amount `default:"0" placeholder:"N" help:"How many to list. Default: all."`
	formatFlag
}

func (historyPlayersCommand) Help() string {
	return `Sums up the rounds whose solves the filters choose, the highest total score first. A win is a round against others in which nobody scored more.

Examples:

	boggledb history players
	boggledb history players --tag friday --since 30d`
}

func (c *historyPlayersCommand) Run(ctx context.Context, a *app, history *historyCommand) error {
	store, err := a.openHistory(ctx)
	if err != nil {
		return err
	}
	standings, err := store.Leaderboard(ctx, history.filter())
	if err != nil {
		return err
	}
	leftOut, err := leavesOutRescoredRounds(ctx, store, history.filter(), standings)
	switch {
	case err != nil:
		return err
	case leftOut:
		a.note("Note: --current leaves out the rounds on boards that have been rescored, " +
			"as a round stays with its original solve.")
	case len(standings) == 0 && store.Exists():
		a.note("No rounds to show; boggledb round records one.")
	}
	a.noteLikeNames(standings)
	mean := func(s *db.Standing) string { return fmt.Sprintf("%.1f", s.MeanScore()) }
	table := output.NewTable(a.out,
		output.TextColumn("PLAYER", 12, func(s *db.Standing) string { return s.Player }),
		output.IntColumn("ROUNDS", func(s *db.Standing) int { return s.Rounds }),
		output.IntColumn("WINS", func(s *db.Standing) int { return s.Wins }),
		output.IntColumn("SCORE", func(s *db.Standing) int { return s.Score }),
		output.NumberColumn("MEAN", mean),
		output.IntColumn("BEST", func(s *db.Standing) int { return s.BestScore }),
		output.IntColumn("WORDS", func(s *db.Standing) int { return s.Words }),
	)
	listing := output.NewListing(a.out, c.Format, fieldset.Standing(), table)
	return output.List(listing, firstOf(standings, c.Limit))
}

// leavesOutRescoredRounds reports whether the standings would have more rounds without --current.
func leavesOutRescoredRounds(
	ctx context.Context, store *db.Store, filter db.Filter, standings []db.Standing,
) (bool, error) {
	if !filter.Current {
		return false, nil
	}
	filter.Current = false
	all, err := store.Leaderboard(ctx, filter)
	return err == nil && !slices.Equal(all, standings), err
}

// noteLikeNames points out players whose names differ only in case, who are probably one person.
func (a *app) noteLikeNames(standings []db.Standing) {
	firstNamed := map[string]string{}
	for _, standing := range standings {
		lower := strings.ToLower(standing.Player)
		if first, taken := firstNamed[lower]; taken {
			a.note("Note: %s and %s count as two players; name a player's files alike.",
				first, standing.Player)
			continue
		}
		firstNamed[lower] = standing.Player
	}
}
