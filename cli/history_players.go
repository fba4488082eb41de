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
	Limit amount `default:"0" placeholder:"N" help:"How many to list under each set of rules. Default: all."`
	formatFlag
}

func (historyPlayersCommand) Help() string {
	return `Sums up the rounds whose solves the filters choose, the highest total score first. Each set of rules is ranked apart. A win is a round against others in which nobody scored more.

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
	if len(standings) == 0 && store.Exists() {
		a.note("No rounds to show; boggledb round records one.")
	}
	a.noteLikeNames(standings)
	mean := func(s *db.Standing) string { return fmt.Sprintf("%.1f", s.MeanScore) }
	table := output.NewTable(a.out,
		output.TextColumn("PLAYER", 12, func(s *db.Standing) string { return s.Player }),
		output.IntColumn("ROUNDS", func(s *db.Standing) int { return s.Rounds }),
		output.IntColumn("WINS", func(s *db.Standing) int { return s.Wins }),
		output.IntColumn("SCORE", func(s *db.Standing) int { return s.Score }),
		output.NumberColumn("MEAN", mean),
		output.IntColumn("BEST", func(s *db.Standing) int { return s.BestScore }),
		output.IntColumn("WORDS", func(s *db.Standing) int { return s.Words }),
		output.TextColumn("RULES", 10, func(s *db.Standing) string { return s.Rules }),
	)
	listing := output.NewListing(a.out, c.Format, fieldset.Standing(), table)
	return output.List(listing, firstUnderEachRules(standings, c.Limit))
}

func firstUnderEachRules(standings []db.Standing, limit amount) []db.Standing {
	listed := map[string]amount{}
	return slices.DeleteFunc(standings, func(s db.Standing) bool {
		listed[s.Rules]++
		return limit > 0 && listed[s.Rules] > limit
	})
}

// noteLikeNames points out players whose names differ only in case, who are probably one person.
func (a *app) noteLikeNames(standings []db.Standing) {
	firstNamed, seen := map[string]string{}, map[string]bool{}
	for _, standing := range standings {
		name, lower := standing.Player, strings.ToLower(standing.Player)
		if first := firstNamed[lower]; first == "" {
			firstNamed[lower] = name
		} else if !seen[name] {
			a.note("Note: %s and %s count as two players; name a player's files alike.", first, name)
		}
		seen[name] = true
	}
}
