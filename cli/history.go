package cli

// The history command, its filters and its listing.

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/boggledb/boggledb/cli/internal/output"
	"github.com/boggledb/boggledb/cli/internal/period"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/internal/present/fieldset"
)

type historyCommand struct {
	filterFlags

	List    historyListCommand    `cmd:"" default:"withargs" help:"List solves. This is the default."`
	Show    historyShowCommand    `cmd:"" help:"Draw one solve's board, with its words."`
	Stats   historyStatsCommand   `cmd:"" help:"Sum up solves by dictionary and rules, by tag or by day."`
	Words   historyWordsCommand   `cmd:"" help:"List the words found on the most boards."`
	Players historyPlayersCommand `cmd:"" help:"Rank the players of recorded rounds."`
	Rescore historyRescoreCommand `cmd:"" help:"Solve stored boards again with another dictionary."`
	Delete  historyDeleteCommand  `cmd:"" help:"Delete solves."`
	Report  historyReportCommand  `cmd:"" help:"Write a web page about solves."`
}

func (historyCommand) Help() string {
	return `The filters serve every subcommand. With none, history lists the newest 20 solves, and takes --sort, --reverse, --limit and --format.

Examples:

	boggledb history --sort score --limit 5
	boggledb history --word quixote --since 7d --format jsonl
	boggledb history show last --word tea
	boggledb history stats --dict v2`
}

// openHistory returns the database. A missing file has no solves, which is worth a note in case its
// name was mistyped.
func (a *app) openHistory(ctx context.Context) (*db.Store, error) {
	store, err := a.open(ctx)
	if err == nil && !store.Exists() {
		a.note("There is no database at %s yet.", a.dbPath())
	}
	return store, err
}

// newestSolve returns the last solve that a filter chooses, or one whose ID is 0.
func newestSolve(ctx context.Context, store *db.Store, filter db.Filter) (db.Solve, error) {
	for solve, err := range store.History(ctx, db.Query{Filter: filter, Limit: 1, Words: true}) {
		return solve, err
	}
	return db.Solve{}, nil
}

func (a *app) noteNoSolves(store *db.Store) {
	if store.Exists() {
		a.note("No solves to show.")
	}
}

// filterFlags choose solves. They never read the environment, as a forgotten variable must not
// change what is deleted.
type filterFlags struct {
	Dict      string        `placeholder:"DICT" predictor:"dict" group:"Filters" help:"Solved with this version, or any version of this name."`
	Rules     string        `placeholder:"RULES" predictor:"rules" group:"Filters" help:"Solved under these rules, such as boggle,min-length=4."`
	Tag       string        `placeholder:"TEXT" group:"Filters" help:"With this tag."`
	TagPrefix string        `placeholder:"TEXT" group:"Filters" help:"With a tag that starts with this."`
	Board     string        `placeholder:"BOARD" group:"Filters" help:"Of this board."`
	Symmetric bool          `group:"Filters" help:"With --board, its rotations and mirror images too."`
	Word      string        `placeholder:"WORD" group:"Filters" help:"That found this word."`
	MinScore  *int          `placeholder:"N" group:"Filters" help:"With at least this score."`
	MaxScore  *int          `placeholder:"N" group:"Filters" help:"With at most this score."`
	Since     period.Period `placeholder:"WHEN" group:"Filters" help:"From this local date or time (2026-03-01), or age (7d, 12h)."`
	Until     period.Period `placeholder:"WHEN" group:"Filters" help:"Up to and including this date, time or age."`
	Current   bool          `group:"Filters" help:"Not superseded by a rescore."`
}

func (f *filterFlags) Validate(command *kong.Context) error {
	given := map[*kong.Flag]bool{}
	for _, step := range command.Path {
		switch flag := step.Flag; {
		case flag == nil || flag.Group == nil || flag.IsBool():
		case flag.Target.IsZero(): // An unset shell variable must not turn a filter into none.
			return fmt.Errorf("--%s is empty: give it a value or leave it out", flag.Name)
		case given[flag]: // Kong would keep only the last.
			return fmt.Errorf("--%s is given twice, but takes one value", flag.Name)
		default:
			given[flag] = true
		}
	}
	err := f.filter().Validate()
	if fault, ok := errors.AsType[*db.FilterError](err); ok {
		return &db.FilterError{
			Field: flagOfField(fault.Field), Problem: fault.Problem, Other: flagOfField(fault.Other),
		}
	}
	return err
}

// flagOfField returns --min-score for min_score, and nothing for nothing.
func flagOfField(field string) string {
	if field == "" {
		return ""
	}
	return "--" + strings.ReplaceAll(field, "_", "-")
}

func (f *filterFlags) filter() db.Filter {
	return db.Filter{
		Dictionary: f.Dict,
		Rules:      f.Rules,
		Tag:        f.Tag,
		TagPrefix:  f.TagPrefix,
		Board:      f.Board,
		Symmetric:  f.Symmetric,
		Word:       f.Word,
		MinScore:   f.MinScore,
		MaxScore:   f.MaxScore,
		Since:      f.Since.First,
		Until:      f.Until.Last,
		Current:    f.Current,
	}
}

type historyListCommand struct {
	Sort    string `enum:"time,score,words,longest" default:"time" placeholder:"ORDER" help:"time, score, words or longest, greatest first. Default: time."`
	Reverse bool   `help:"Least first."`
	Limit   amount `default:"20" placeholder:"N" help:"How many to list; 0 is all. Default: 20."`
	Words   bool   `help:"In text, add each solve's words. JSON and CSV always have them."`
	formatFlag
}

func (historyListCommand) Help() string {
	return `Examples:

	boggledb history
	boggledb history --sort score --limit 5 --rules boggle
	boggledb history --limit 0 --format csv > history.csv`
}

func (c *historyListCommand) Run(ctx context.Context, a *app, history *historyCommand) error {
	store, err := a.openHistory(ctx)
	if err != nil {
		return err
	}
	query := db.Query{
		Filter: history.filter(), Reverse: c.Reverse, Limit: int(c.Limit),
		Words: c.Words || !c.isText(),
	}
	if err := query.Order.UnmarshalText([]byte(c.Sort)); err != nil {
		return err
	}
	table := solveTable(a.out)
	if c.Words {
		table.Below = func(s *db.Solve) []string { return s.Words }
	}
	listing := output.NewListing(a.out, c.Format, fieldset.StoredSolve(true), table)
	listed, err := output.Stream(listing, store.History(ctx, query))
	if err == nil && listed == 0 {
		a.noteNoSolves(store)
	}
	return err
}
