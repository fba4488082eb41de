package cli

import (
	"context"
	"errors"
	"os"
	"strings"
	"time"

	"github.com/boggledb/boggledb/cli/internal/request"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/internal/prose"
	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/generate"
)

type generateCommand struct {
	Count   positive `default:"1" placeholder:"N" help:"How many distinct boards to make. Default: 1."`
	Timeout duration `default:"30s" placeholder:"TIME" help:"Give up on a board after this long; 0 is never. Default: 30s."`
	generateFlags
	layoutFlags

	MinWords    amount   `placeholder:"N" group:"Constraints" help:"At least this many words."`
	MaxWords    *amount  `placeholder:"N" group:"Constraints" help:"At most this many words."`
	MinScore    amount   `placeholder:"N" group:"Constraints" help:"At least this score."`
	MaxScore    *amount  `placeholder:"N" group:"Constraints" help:"At most this score."`
	MinLongest  amount   `placeholder:"N" group:"Constraints" help:"A word of at least this many letters."`
	Avoid       []string `placeholder:"FILE|offensive" sep:"none" predictor:"avoid" group:"Constraints" help:"A list of words that must have no path, in the dictionary or not. The list offensive is built in."`
	NoDeadCells bool     `group:"Constraints" help:"Every cell is in some word."`
	Fresh       bool     `group:"Constraints" help:"No board that is in the history, rotated or mirrored either."`

	Common      string  `placeholder:"DICT" predictor:"dict" group:"Puzzles" help:"The words that a player must find; the rest are bonus words. Default, with the flags below: english-common."`
	MinCommon   amount  `placeholder:"N" group:"Puzzles" help:"At least this many common words."`
	MaxCommon   *amount `placeholder:"N" group:"Puzzles" help:"At most this many common words."`
	CoverCommon bool    `group:"Puzzles" help:"Every cell is in some common word."`
}

func (generateCommand) Help() string {
	return `Prints a board a line. JSON and CSV add its score and words and, for a puzzle, its common words and hints; HTML is a sheet to print. Without --dice, --size or --template it rolls the 4x4 dice of the dictionary's language, under the database's default rules or else boggle.

Examples:

	boggledb generate --count 1000 | boggledb solve --rules boggle
	boggledb generate --seed 2026-03-01 --min-words 150 --no-dead-cells
	boggledb generate --size 5x5 --require birthday --avoid offensive
	boggledb generate --count 365 --common english-family --cover-common`
}

func (c *generateCommand) Run(ctx context.Context, a *app) error {
	game, tiles, err := c.prepare(ctx, a, c.Count, c.Timeout)
	if err != nil {
		return err
	}
	brief, err := c.brief(ctx, a, game)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	options := generate.Options{
		Tiles: tiles, Seed: c.seed(), Count: int(c.Count), Timeout: time.Duration(c.Timeout),
	}
	printer := c.printer(a, game)
	printer.common, printer.hintTimeout = brief.Common, c.Timeout
	if !a.out.IsTerminal() { // on a terminal, the boards themselves show the progress
		progress := a.notes.Progress("Generating")
		printer.onProgress = func(done int) { progress(int64(done), int64(c.Count)) }
	}
	boards := generate.Boards(ctx, game.Solver(), brief, options)
	return printer.print(ctx, db.Feed(boards))
}

func (c *generateCommand) brief(
	ctx context.Context, a *app, game *db.Game,
) (brief generate.Brief, err error) {
	constraints := request.Constraints{
		MinWords: int(c.MinWords), MaxWords: (*int)(c.MaxWords),
		MinScore: int(c.MinScore), MaxScore: (*int)(c.MaxScore),
		MinCommon: int(c.MinCommon), MaxCommon: (*int)(c.MaxCommon),
		MinLongest: int(c.MinLongest), NoDeadCells: c.NoDeadCells, CoverCommon: c.CoverCommon,
		Require: c.Require, Fresh: c.Fresh, Common: c.Common,
	}
	var files []string
	for _, name := range c.Avoid {
		if name == request.Offensive && !isFile(name) {
			constraints.Avoid = append(constraints.Avoid, name)
		} else {
			files = append(files, name)
		}
	}
	lists := request.Lists{Store: a.store, Common: commonWords}
	options := c.optionsForVersion(game.Dictionary().Options.Spelling, c.Encoding)
	if lists.Avoided, err = a.readFlagWords(ctx, options, files); err != nil {
		return brief, err
	}
	if brief, err = constraints.Brief(ctx, game, lists); err != nil {
		return brief, err
	}
	brief.OnUnavoidable = func(required string, inside []string) {
		a.note("Note: %s holds %s, which --avoid therefore allows.",
			required, strings.Join(inside, ", "))
	}
	if brief.Common != nil {
		noteCommonWords(a, game, constraints.CommonDict(), brief)
	}
	if len(constraints.Avoid) > 0 {
		err = noteAvoidedLanguage(ctx, a, game)
	}
	return brief, err
}

func commonWords(ctx context.Context, game *db.Game, ref string) (*solver.Trie, error) {
	common, err := game.CommonWords(ctx, ref)
	if errors.Is(err, db.ErrNoDictionary) && isFile(ref) {
		return nil, usagef("--common takes a dictionary, and %s is a file: import it first", ref)
	}
	return common, err
}

// noteAvoidedLanguage says so if --avoid offensive means English words for another language.
func noteAvoidedLanguage(ctx context.Context, a *app, game *db.Game) error {
	if _, err := a.store.Dictionary(ctx, request.Offensive); !errors.Is(err, db.ErrNoDictionary) {
		return err
	}
	return a.noteIfNotEnglish(game.Dictionary(), game.Solver().Trie().Contains, "--avoid")
}

// noteCommonWords says where the common words do not suit the dictionary or the required words.
func noteCommonWords(a *app, game *db.Game, name string, brief generate.Brief) {
	dictionary, common := game.Solver().Trie(), brief.Common
	unknown := 0
	for word := range common.Words() {
		if !dictionary.Contains(word) {
			unknown++
		}
	}
	// Lists of one language differ by a few words in a hundred.
	if unknown > common.Len()/10 {
		a.note("Warning: %d of the %s of %s are not in %s, and so cannot be common words. "+
			"Give --common a list of the same language.",
			unknown, prose.Count(common.Len(), "word"), name, game.Dictionary().Label)
	}
	for _, word := range brief.Require {
		if dictionary.Contains(word) && !common.Contains(word) {
			a.note("Note: %s is not in %s, so it will be a bonus word.", word, name)
		}
	}
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}
