package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"

	"github.com/dustin/go-humanize"

	"github.com/boggledb/boggledb/cli/internal/output"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/internal/present/fieldset"
	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/generate"
	"github.com/boggledb/boggledb/solver/prove"
)

type proveCommand struct {
	Size     importer.Size `required:"" placeholder:"RxC" help:"The shape, of up to 16 cells."`
	MinScore *amount       `placeholder:"N" help:"List every board that reaches this. Default: only the best."`
	Goal     generate.Goal `placeholder:"score|words" help:"What to compare boards by, and what --min-score counts. Default: score."`
	Memory   byteCount     `placeholder:"SIZE" help:"The most memory to use, such as 512MiB. Default: 2GiB."`
	Sample   positive      `placeholder:"N" help:"Search only N random classes, and estimate the time for all."`
	Shard    prove.Shard   `placeholder:"I/N" help:"Search only the Ith of N shares, from 1. It needs --min-score."`
	dictFlag
	jobsFlag
	formatFlag
	rulesFlags
}

func (proveCommand) Help() string {
	return `Searches every board of a size, class by class, and prints SCORE BOARD, best first, once for each set of mirror images. Finished classes are stored, so the same command resumes. It exits 0 only if the proof, or the shard, is complete.

Examples:

	boggledb prove --size 3x3 --rules boggle
	boggledb prove --size 3x3 --rules boggle --min-score 500
	boggledb prove --size 4x4 --rules boggle --min-score 3500 --sample 20
	boggledb prove --size 3x4 --min-score 1500 --shard 2/8 --db shard2.db`
}

func (c *proveCommand) isShard() bool { return c.Shard != prove.Shard{} }

func (c *proveCommand) question() prove.Question {
	return prove.Question{Rows: c.Size.Rows, Cols: c.Size.Cols, Goal: c.Goal}
}

func (c *proveCommand) Run(ctx context.Context, a *app) error {
	rules, err := c.checkedRules()
	if err != nil {
		return err
	}
	game, err := c.loadGame(ctx, a, rules)
	if err != nil {
		return err
	}
	prover, err := game.Prover(c.question())
	if err != nil {
		return err
	}
	a.note("Using %s and the rules %s.", title(game.Dictionary()), rules)
	estimate, searchErr := c.search(ctx, a, prover)
	a.notes.ClearStatus()
	if errors.Is(searchErr, db.ErrReadOnly) {
		searchErr = fmt.Errorf("%w, and has no finished proof of this", searchErr)
	}
	outcome := estimate.Outcome
	if outcome.Classes == 0 {
		return searchErr // The search never started.
	}

	// An interrupted search prints what it has. After a failure, that could pass for the result.
	if searchErr == nil || ctx.Err() != nil {
		if err := c.printBoards(context.WithoutCancel(ctx), a, game, outcome.Boards); err != nil {
			return err
		}
	}
	if err := a.noteAfterResults("%s", c.summary(estimate, searchErr)); err != nil {
		return cmp.Or(searchErr, err)
	}
	if searchErr == nil && c.Sample > 0 {
		return reportedError{ExitFailed}
	}
	return searchErr
}

// loadGame creates the database if there is none and progress is to be stored. It accepts one that
// takes no writes, as that may hold the finished proof.
func (c *proveCommand) loadGame(ctx context.Context, a *app, rules solver.Rules) (*db.Game, error) {
	store, err := a.open(ctx)
	if err != nil {
		return nil, err
	}
	create := c.Sample == 0 && !store.Exists()
	return a.game(ctx, c.Dict, create, rules, solver.WithJobs(int(c.Jobs)))
}

// checkedRules refuses what cannot be proven, before a database is created for it.
func (c *proveCommand) checkedRules() (solver.Rules, error) {
	switch {
	case c.isShard() && c.MinScore == nil:
		return solver.Rules{}, usagef("--shard needs --min-score, so that all shards have one threshold")
	case c.isShard() && c.Sample > 0:
		return solver.Rules{}, usagef("--sample draws from all classes: leave out --shard")
	}
	rules, err := c.rules(solver.Contest())
	if err != nil {
		return rules, err
	}
	if err := c.question().Check(rules); err != nil {
		return rules, usagef("%v", err)
	}
	return rules, nil
}

// search runs the search that the flags ask for. Only a sample fills in more than the outcome.
func (c *proveCommand) search(
	ctx context.Context, a *app, prover *prove.Prover,
) (estimate prove.Estimate, err error) {
	options := prove.Options{
		Memory: int64(c.Memory), MemoryInUse: memoryInUse(), OnProgress: proofReporter(a),
	}
	if c.MinScore == nil {
		a.notes.Status("Looking for a good board to start from")
	}
	switch {
	case c.Sample > 0 && c.MinScore == nil:
		guess, err := prover.Guess(ctx)
		if err != nil {
			return estimate, err
		}
		return prover.Sample(ctx, c.question().Value(guess.Result), int(c.Sample), options)
	case c.Sample > 0:
		return prover.Sample(ctx, int(*c.MinScore), int(c.Sample), options)
	case c.MinScore == nil:
		estimate.Outcome, err = prover.Best(ctx, options)
	default:
		estimate.Outcome, err = prover.AtLeast(ctx, int(*c.MinScore), c.Shard, options)
	}
	return estimate, err
}

// memoryInUse returns about the most memory that the process has held so far.
func memoryInUse() int64 {
	// Go's runtime does not count the program's code, nor what SQLite allocates.
	const uncounted = 12 << 20
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.Sys) + uncounted
}

func (c *proveCommand) printBoards(
	ctx context.Context, a *app, game *db.Game, found []generate.Found,
) error {
	boards := make([]solver.Board, len(found))
	for i, f := range found {
		boards[i] = f.Board
	}
	text := output.Lines(a.out, func(s *db.Solve) {
		a.print("%d %s", c.question().Value(s.Result), s.Board)
	})
	printBatch := a.batchPrinter(output.NewListing(a.out, c.Format, fieldset.Solve(true), text))
	return game.SolveAll(ctx, db.FeedSlice(boards), db.StreamOptions{Words: !c.isText()}, printBatch)
}

// proveAdvice returns what to do about an error from package prove, or "" if there is no advice.
func proveAdvice(err error) string {
	if _, ok := errors.AsType[*prove.TooManyBoardsError](err); ok {
		return "raise --min-score, or leave it out for only the best"
	}
	switch {
	case errors.Is(err, prove.ErrTooLittleMemory):
		return "raise --memory"
	case errors.Is(err, prove.ErrBadJournal):
		return "boggledb verify checks it; restore a backup, or start again with another --db"
	}
	return ""
}

// A byteCount is a flag such as 512MiB or 2GB.
type byteCount int64

func (n *byteCount) UnmarshalText(text []byte) error {
	bytes, err := humanize.ParseBytes(string(text))
	if err != nil || bytes == 0 || bytes > math.MaxInt64 {
		return fmt.Errorf("%q is not a size such as 512MiB or 2GiB", text)
	}
	*n = byteCount(bytes)
	return nil
}
