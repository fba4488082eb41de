package cli

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/boggledb/boggledb/cli/internal/output"
	"github.com/boggledb/boggledb/cli/internal/request"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/internal/prose"
	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/generate"
)

type optimizeCommand struct {
	Goal   generate.Goal `placeholder:"score|words" help:"What to seek the most of. Default: score."`
	Time   duration      `placeholder:"TIME" help:"How long to search. Default: 10s or, with --target, until it is reached."`
	Target amount        `placeholder:"N" help:"Stop as soon as a board reaches this."`
	Top    positive      `default:"1" placeholder:"N" help:"How many boards to print, distinct up to symmetry. Default: 1."`
	generateFlags
}

func (optimizeCommand) Help() string {
	return `Searches from random boards on every core, and prints the best, best first. Ctrl-C prints what it has.

Examples:

	boggledb optimize --size 4x4 --rules boggle --time 20s
	boggledb optimize --dice classic --goal words --top 5 --format jsonl
	boggledb optimize --rules ruzzle --template '?{3W}???/????/????/???Z'`
}

const defaultSearchTime = duration(10 * time.Second)

func (c *optimizeCommand) Run(ctx context.Context, a *app) error {
	if c.request().ChoosesDice() && c.Dice == "" {
		// The best board is sought among all boards, and not only among the rolls of some dice.
		c.Size = importer.Size{Rows: 4, Cols: 4}
	}
	game, tiles, err := c.prepare(ctx, a, c.Top, 0)
	if err != nil {
		return err
	}
	found, err := c.search(ctx, a, game, tiles)
	if err != nil {
		return err
	}
	boards := make([]solver.Board, len(found))
	scores := make([]string, len(found))
	for i, f := range found {
		boards[i] = f.Board
		scores[i] = strconv.Itoa(f.Result.Score)
	}
	printer := c.printer(a, game)
	switch {
	case c.Format != output.Text:
	case a.out.IsTerminal():
		printer.textLine = func(s *db.Solve) string {
			return fmt.Sprintf("%s  %s", s.Board, describeResult(s.Result))
		}
	case len(found) > 1: // what is piped stays a list of boards
		a.note("Scores: %s.", strings.Join(scores, ", "))
	}
	// Ctrl-C ends the search, but what was found is still printed and recorded.
	finishing, finish := context.WithCancel(context.WithoutCancel(ctx))
	defer finish()
	if err := printer.print(finishing, db.FeedSlice(boards)); err != nil {
		return err
	}
	return ctx.Err()
}

// search returns at least one board, and notes how the search went.
func (c *optimizeCommand) search(
	ctx context.Context, a *app, game *db.Game, tiles generate.Tiles,
) ([]generate.Found, error) {
	required, err := request.Required(game, c.Require)
	if err != nil {
		return nil, err
	}
	if c.Time == 0 && c.Target == 0 {
		c.Time = defaultSearchTime
	}
	searching, cancel := c.Time.limit(ctx)
	defer cancel()
	began, best := time.Now(), ""
	reached := false
	found, err := generate.Optimize(searching, game.Solver(), generate.Search{
		Tiles: tiles, Goal: c.Goal, Seed: c.seed(), Target: int(c.Target), Top: int(c.Top),
		Require: required,
		OnBest: func(f generate.Found) {
			seconds := time.Since(began).Seconds()
			best = fmt.Sprintf("%s, after %.1fs", describeResult(f.Result), seconds)
			a.notes.Status("Best so far: " + best + ": " + f.Board.String())
			reached = c.meetsTarget(f.Result)
		},
	})
	switch {
	case err != nil:
		return nil, err
	case len(found) == 0 && ctx.Err() != nil:
		return nil, ctx.Err()
	case len(found) == 0 && len(required) > 0:
		return nil, errors.New("no board with every required word was found: " +
			"raise --time, or loosen --require")
	case len(found) == 0:
		return nil, errors.New("there was no time to solve even one board: raise --time")
	}
	a.note("Best: %s.", best)
	if !reached {
		a.note("The search ended before it reached --target %d.", c.Target)
	}
	return found, nil
}

func (c *optimizeCommand) meetsTarget(result solver.Result) bool {
	if c.Goal == generate.Words {
		return result.Count >= int(c.Target)
	}
	return result.Score >= int(c.Target)
}

func describeResult(result solver.Result) string {
	return prose.Count(result.Score, "point") + ", " + prose.Count(result.Count, "word")
}
