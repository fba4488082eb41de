package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/boggledb/boggledb/cli/internal/output"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/internal/present/fieldset"
	"github.com/boggledb/boggledb/internal/prose"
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
	rules, err := c.checkedRules(ctx, a)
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
	a.note("Using %s and the rules %s.", title(game.Dictionary()), game.Solver().Rules())
	outcome, searchErr := c.search(ctx, a, prover)
	a.notes.ClearStatus()
	if errors.Is(searchErr, db.ErrReadOnly) {
		searchErr = fmt.Errorf("%w, and has no finished proof of this", searchErr)
	}
	if outcome.Classes == 0 {
		return searchErr // The search never started.
	}

	// An interrupted search prints what it has. After a failure, that could pass for the result.
	if searchErr == nil || ctx.Err() != nil {
		if err := c.printBoards(context.WithoutCancel(ctx), a, game, outcome.Boards); err != nil {
			return err
		}
	}
	if err := a.noteAfterResults("%s", c.summary(outcome, searchErr)); err != nil {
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
func (c *proveCommand) checkedRules(ctx context.Context, a *app) (solver.Rules, error) {
	switch {
	case c.isShard() && c.MinScore == nil:
		return solver.Rules{}, usagef("--shard needs --min-score, so that all shards have one threshold")
	case c.isShard() && c.Sample > 0:
		return solver.Rules{}, usagef("--sample draws from all classes: leave out --shard")
	}
	rules, err := c.rulesOrDefault(ctx, a, solver.Contest())
	if err != nil {
		return rules, err
	}
	if err := c.question().Check(rules); err != nil {
		return rules, usagef("%v", err)
	}
	return rules, nil
}

// search runs the search that the flags ask for.
func (c *proveCommand) search(
	ctx context.Context, a *app, prover *prove.Prover,
) (prove.Outcome, error) {
	options := prove.Options{
		Memory: int64(c.Memory), MemoryInUse: memoryInUse(), Sample: int(c.Sample),
		OnProgress: proofReporter(a), OnOtherProof: otherProofReporter(a),
	}
	if c.MinScore != nil {
		return prover.AtLeast(ctx, int(*c.MinScore), c.Shard, options)
	}
	a.notes.Status("Looking for a good board to start from")
	return prover.Best(ctx, options)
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
	switch {
	case errors.Is(err, prove.ErrTooManyBoards):
		return "raise --min-score, or leave it out for only the best"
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

// summary says how much a search has shown. Scripts may look for the word "proven", so it appears on
// standard error only once every class has been searched.
func (c *proveCommand) summary(o prove.Outcome, searchErr error) string {
	searched := fmt.Sprintf("%d of %s", o.Searched, countClasses(o.Classes))
	switch {
	// A sample that stops early has finished its quickest classes, so its estimate would be low.
	case c.Sample > 0 && searchErr == nil:
		return fmt.Sprintf("Sampled %s at %s, which is no proof. Estimate for all: %s.",
			searched, c.amount(o.Threshold), coreTime(o))
	case searchErr != nil:
		return fmt.Sprintf("Searched %s at %s, which is no proof.", searched, c.amount(o.Threshold))
	case !o.Proven():
		return fmt.Sprintf("Shard %d/%d is done: %s, with %s. A proof needs every shard: merge them.",
			c.Shard.Number, c.Shard.Count, searched, prose.Count(len(o.Boards), "board"))
	}
	return fmt.Sprintf("Searched all %s, so this is proven: %s.", countClasses(o.Classes), c.claim(o))
}

// claim states what a complete proof has shown.
func (c *proveCommand) claim(o prove.Outcome) string {
	if c.MinScore != nil {
		count := len(o.Boards)
		return fmt.Sprintf("%s of %s %s %s, up to mirror images", prose.Count(count, "board"), c.Size,
			prose.Agree(count, "reaches", "reach"), c.amount(o.Threshold))
	}
	best := c.question().Value(o.Boards[0].Result)
	claim := fmt.Sprintf("no %s board has more than %s", c.Size, c.amount(best))
	if best < o.Threshold {
		claim += "; others that tie are not listed"
	}
	return claim
}

// amount returns a number of points or words, as the goal has it.
func (c *proveCommand) amount(n int) string {
	if c.Goal == generate.Words {
		return prose.Count(n, "word")
	}
	return prose.Count(n, "point")
}

func countClasses(n int) string {
	return fmt.Sprintf("%d %s", n, prose.Agree(n, "class", "classes"))
}

// proofReporter returns a callback that shows progress, and notes when a search resumes.
func proofReporter(a *app) func(prove.Progress) {
	started := false
	return func(p prove.Progress) {
		if !started && p.Searched > 0 {
			a.note("Resuming after %d of %s.", p.Searched, countClasses(p.Wanted))
		}
		started = true
		a.notes.Status(proofProgress(p))
	}
}

// otherProofReporter returns a callback that names the first few proofs whose progress does not
// count. A shard that was given another question would otherwise be searched again unnoticed.
func otherProofReporter(a *app) func(searched, classes int, differences []string) {
	const most = 3
	named := 0
	return func(searched, classes int, differences []string) {
		if named++; named <= most {
			a.note("Note: %d of %s are stored for another question, and do not count here. It has %s.",
				searched, countClasses(classes), strings.Join(differences, "; "))
		}
	}
}

func proofProgress(p prove.Progress) string {
	line := fmt.Sprintf("Searching at %d: %d of %s (%d%%)",
		p.Threshold, p.Searched, countClasses(p.Wanted), int64(p.Searched)*100/int64(p.Wanted))
	if p.SecondsLeft > 0 {
		unit, seconds := timeUnit(p.SecondsLeft)
		line += fmt.Sprintf(", about %.0f %s left", p.SecondsLeft/seconds, unit)
	}
	return line
}

func coreTime(e prove.Outcome) string {
	if e.CoreSeconds < 2 {
		return "under 2 core seconds"
	}
	unit, seconds := timeUnit(e.CoreSeconds)
	text := fmt.Sprintf("%.0f core %s", e.CoreSeconds/seconds, unit)
	if e.StandardError > 0 {
		text += fmt.Sprintf(", with a standard error of %.0f%%", 100*e.StandardError/e.CoreSeconds)
	}
	return text
}

// timeUnit returns the largest unit in which a time has two digits, and its length in seconds.
func timeUnit(seconds float64) (name string, length float64) {
	const minute, hour = 60, 3600
	switch {
	case seconds >= 10*hour:
		return "hours", hour
	case seconds >= 10*minute:
		return "minutes", minute
	}
	return "seconds", 1
}
