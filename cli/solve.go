package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/boggledb/boggledb/cli/internal/output"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/solver"
)

type solveCommand struct {
	Boards []string `arg:"" optional:"" name:"board|file" sep:"none" predictor:"file" help:"Boards, or files of them. Default: standard input."`

	dictFlag
	tagFlag
	NoRecord  bool     `help:"Keep no history."`
	KeepGoing bool     `help:"Report a bad board and carry on; the exit code is still 1."`
	Timeout   duration `placeholder:"TIME" help:"Give up on a board after this long, such as 10s."`
	sizeFlag
	encodingFlag
	jobsFlag
	formatFlag
	wordFlags
	summaryFlags
	rulesFlags
}

func (solveCommand) Help() string {
	return `Prints SCORE LONGEST COUNT for each board, once it is safely recorded.

A board is rows joined by /, or a grid on several lines. [QU] is a tile of two letters, . is a hole and ? is a wildcard. Under rules with letter values, {2L} and {3W} after a tile mark a bonus.

JSON Lines from history or generate are read too: each row's board, under the row's own rules unless you give others.

Examples:

	boggledb solve PERS/LATG/SINE/TERS
	boggledb solve --dict v1 --rules boggle --tag friday < boards.txt
	boggledb solve --sort points --limit 10 --paths '[QU]ITE/AB.D/EF?H/IJKL'
	boggledb generate --count 100000 | boggledb solve --no-record --summary
	boggledb --db old.db history --limit 0 --format jsonl | boggledb solve`
}

func (c *solveCommand) Validate() error {
	if c.wantsSummary() && c.listsWords() {
		return errors.New("a summary lists no board's words: " +
			"for the likeliest, give --summary-words")
	}
	return nil
}

// A solveSink is where solve sends its results: a line for each board, or a summary of them all.
type solveSink interface {
	// request sets the options that make a stream supply what the sink needs.
	request(*db.StreamOptions)
	add([]db.Solve) error
	// end is called once the input has been read to its end.
	end() error
}

// rulesOfBatch are the rules of the latest solves, which rows of JSON may change.
type rulesOfBatch struct {
	solver.Rules
	text string
}

func (r *rulesOfBatch) follow(solves []db.Solve) (err error) {
	if r.text != solves[0].Rules {
		r.text = solves[0].Rules
		r.Rules, err = solver.ParseRules(r.text)
	}
	return err
}

func (c *solveCommand) Run(ctx context.Context, a *app) error {
	game, err := c.loadGame(ctx, a)
	if err != nil {
		return err
	}
	reading := game.BoardOptions()
	reading.Size, reading.Encoding = c.Size, c.Encoding
	reading.RetypeRows = c.isTyped(a)
	source := a.readBoards(c.Boards, reading)
	defer source.close()

	if c.wantsSummary() {
		return c.solveAll(ctx, a, game, source, c.newSummarySink(a, c.Format))
	}
	return c.solveAll(ctx, a, game, source, c.newLineSink(ctx, a, game, c.Format))
}

func (c *solveCommand) loadGame(ctx context.Context, a *app) (*db.Game, error) {
	rules, err := c.rulesOrDefault(ctx, a, solver.Contest())
	if err := cmp.Or(err, checkFiles(c.Boards)); err != nil {
		return nil, err
	}
	game, err := a.game(ctx, c.Dict, !c.NoRecord, rules,
		solver.WithJobs(int(c.Jobs)), solver.WithTimeout(time.Duration(c.Timeout)))
	if errors.Is(err, db.ErrReadOnly) {
		return nil, fmt.Errorf("%w, which allows only --no-record", err)
	}
	return game, err
}

// givesRules reports whether the user has named or changed any rules.
func (c *solveCommand) givesRules() bool {
	name, _ := c.namedRules()
	return name != "" || !reflect.ValueOf(c.rulesFlags).IsZero()
}

// rulesNote returns what to tell a person who may not know which rules apply, or "".
func (c *solveCommand) rulesNote(ctx context.Context, a *app, game *db.Game) (string, error) {
	if name, _ := c.namedRules(); name != "" || !a.out.IsTerminal() {
		return "", nil
	}
	defaults, err := a.store.Defaults(ctx)
	if err != nil || defaults.Rules != "" {
		return "", err
	}
	return fmt.Sprintf("Using the rules %s; for the boxed game, give --rules boggle.",
		game.Solver().Rules()), nil
}

// isTyped reports whether a person is typing the boards.
func (c *solveCommand) isTyped(a *app) bool {
	fromStdin := len(c.Boards) == 0 || slices.Equal(c.Boards, []string{"-"})
	return fromStdin && output.IsTerminal(a.stdin)
}

func (c *solveCommand) solveAll(
	ctx context.Context, a *app, game *db.Game, source db.BoardSource, sink solveSink,
) error {
	options := db.StreamOptions{Record: !c.NoRecord, Tag: string(c.Tag), OwnRules: !c.givesRules()}
	sink.request(&options)
	typed, failed := c.isTyped(a), false
	if c.KeepGoing || typed {
		options.OnFault = func(fault error) {
			a.printError(fault)
			failed = true
		}
	}
	// Results or typing on the terminal show the progress already.
	showProgress := !typed && (c.wantsSummary() || !a.out.IsTerminal())
	progress, solved := a.notes.Progress("Boards solved"), 0
	rulesNote, err := c.rulesNote(ctx, a, game)
	if err != nil {
		return err
	}
	if typed && rulesNote != "" {
		a.note("%s", rulesNote)
		rulesNote = ""
	}
	gameRules, rules := game.Solver().Rules().String(), rulesOfBatch{}
	watchForBonuses := true
	tiles := a.newTileWatch(game)

	err = game.SolveAll(ctx, source, options, func(solves []db.Solve) error {
		if err := rules.follow(solves); err != nil {
			return err
		}
		if rulesNote != "" && rules.text == gameRules {
			a.note("%s", rulesNote)
			rulesNote = ""
		}
		for i := 0; i < len(solves) && watchForBonuses; i++ {
			watchForBonuses = !a.noteIgnoredBonuses(solves[i].Board, rules.Rules)
		}
		tiles.look(solves)
		if typed && !c.KeepGoing {
			failed = false // The mistake has been put right.
		}
		solved += len(solves)
		if showProgress {
			progress(int64(solved), 0)
		}
		return sink.add(solves)
	})
	if err != nil {
		return err
	}
	a.notes.ClearStatus()
	if err := sink.end(); err != nil {
		return err
	}
	if failed {
		return reportedError{ExitFailed}
	}
	if solved == 0 {
		a.note("The input has no boards.")
	}
	return nil
}
