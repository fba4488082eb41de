package cli

// This file is round --open and round --close.

import (
	"context"
	"errors"
	"time"

	"github.com/boggledb/boggledb/cli/internal/output"
	"github.com/boggledb/boggledb/cli/internal/period"
	"github.com/boggledb/boggledb/cli/internal/request"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/internal/present/fieldset"
	"github.com/boggledb/boggledb/solver"
)

// openRoundFlags are those that only round --open takes.
type openRoundFlags struct {
	Name     userText    `group:"With --open" placeholder:"TEXT" help:"A name, such as a date, that always gives the same round."`
	Common   string      `group:"With --open" placeholder:"DICT" predictor:"dict" help:"The words to find; the rest are a bonus."`
	Seconds  amount      `group:"With --open" placeholder:"N" help:"How long each player has. Default: no limit."`
	ClosesAt closingTime `group:"With --open" placeholder:"TIME" help:"When it closes by itself, such as 2027-01-31T18:00, or 24h from now."`
	Cancel   bool        `group:"With --open" help:"At the close, cancel the words that several players have."`
}

// A closingTime is a date or a time, or how long from now.
type closingTime struct{ at time.Time }

func (c *closingTime) UnmarshalText(text []byte) error {
	now := time.Now()
	named, err := period.Parse(string(text), now)
	c.at = named.First
	// An age is read as so long ago, and unlike a date it moves with the clock.
	if later, _ := period.Parse(string(text), now.AddDate(1, 0, 0)); !later.First.Equal(named.First) {
		c.at = now.Add(now.Sub(named.First))
	}
	return err
}

func (c *roundCommand) validateOpen() error {
	switch {
	case len(c.Files) > 0:
		return errors.New("the players of an open round join later: leave out their files, or --open")
	case c.NoRecord:
		return errors.New("an open round is always recorded: leave out --no-record")
	case c.NoCancel && c.Cancel:
		return errors.New("give --cancel or --no-cancel, not both")
	}
	return nil
}

func (c *roundCommand) openRound(ctx context.Context, a *app, rules solver.Rules) error {
	game, err := a.game(ctx, c.Dict, true, rules)
	if err != nil {
		return err
	}
	var board solver.Board
	if c.Board == "" {
		board, err = request.Playable(ctx, a.store, game, c.Size)
	} else {
		board, err = c.readBoard(ctx, a, game)
	}
	if err != nil {
		return err
	}
	ctx, cancel := c.Timeout.limit(ctx)
	defer cancel()
	view, err := game.OpenRound(ctx, board, db.OpenRoundOptions{
		Name: string(c.Name), Tag: string(c.Tag), Common: c.Common, Seconds: int(c.Seconds),
		ClosesAt: c.ClosesAt.at, Cancel: c.Cancel,
	})
	if err != nil {
		return err
	}
	if c.Board != "" && view.Board != game.Solver().Rules().Played(board) {
		a.note("Note: a round already has the name %q, so it keeps its own board.", view.Name)
	}
	a.noteRound(view.Board, view.Rules, view.SolveID)
	code := output.Lines(a.out, func(v *db.RoundView) { a.print("%s", v.Code) })
	listing := output.NewListing(a.out, c.Format, fieldset.RoundView(), code)
	return output.List(listing, []db.RoundView{view})
}

func (c *roundCommand) closeRound(ctx context.Context, a *app) error {
	store, err := a.open(ctx)
	if err != nil {
		return err
	}
	view, err := store.CloseRound(ctx, c.Close)
	if err != nil {
		return err
	}
	if view, err = wholeRound(ctx, store, view.SolveID); err != nil {
		return err
	}
	a.note("Closed the round on %s, solve %d.", shortBoard(view.Board), view.SolveID)
	listing := output.NewListing(a.out, c.Format, fieldset.Ranked(), a.standings())
	return output.List(listing, view.Players)
}
