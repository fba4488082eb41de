package cli

// This file has what generate and optimize share before they search: the game, dice and template.

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/boggledb/boggledb/cli/internal/output"
	"github.com/boggledb/boggledb/cli/internal/request"
	"github.com/boggledb/boggledb/cli/sheet"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/internal/prose"
	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/generate"
)

// generateFlags are the flags that generate and optimize share.
type generateFlags struct {
	dictFlag
	Dice   string        `placeholder:"SET|FILE" predictor:"dice" help:"new, classic, big, master, superbig or french, which bring their own rules; auto, for those that suit the dictionary and the size; or a file with a die a line."`
	Size   importer.Size `placeholder:"RxC" help:"The shape. Without --dice, tiles follow the dictionary's letter frequencies."`
	Seed   *string       `placeholder:"TEXT" help:"A number or any text, such as a date, to make the run repeatable."`
	Record bool          `help:"Store the boards as history."`
	tagFlag
	encodingFlag
	jobsFlag
	Format output.Format `enum:"text,jsonl,csv,html" default:"text" placeholder:"FORMAT" help:"text, jsonl, csv, or html for a sheet to print. Default: text."`
	rulesFlags

	Template   string   `placeholder:"BOARD|FILE" predictor:"file" group:"Constraints" help:"A board to complete: each ? is filled, and its letters, holes and marks stay."`
	MaxRepeats positive `placeholder:"N" group:"Constraints" help:"At most this many copies of any letter."`
	Require    []string `placeholder:"WORD" group:"Constraints" help:"Words that must be on the board."`
}

// prepare loads the game and the tiles for a run that prints up to so many boards. The timeout
// bounds the search for a board's best paths, which can be slow however soon the board was made.
func (f *generateFlags) prepare(
	ctx context.Context, a *app, boards positive, timeout duration,
) (*db.Game, generate.Tiles, error) {
	if err := f.checkRecorded(f.Record); err != nil {
		return nil, generate.Tiles{}, err
	}
	if f.Seed != nil && *f.Seed == "" {
		return nil, generate.Tiles{}, usagef("--seed is empty: give it a value, or leave it out")
	}
	if f.Format == htmlFormat && boards > sheet.MaxPuzzles {
		return nil, generate.Tiles{}, usagef(
			"--format html takes at most %d boards", sheet.MaxPuzzles)
	}
	rules, err := f.chooseRules(ctx, a)
	if err != nil {
		return nil, generate.Tiles{}, err
	}
	options := []solver.Option{solver.WithJobs(int(f.Jobs))}
	if rules.HasLetterValues() {
		options = append(options, solver.WithTimeout(time.Duration(timeout)))
	}
	game, err := a.game(ctx, f.Dict, f.Record, rules, options...)
	if err != nil {
		return nil, generate.Tiles{}, err
	}
	tiles, err := f.tiles(ctx, a, game)
	if err != nil {
		return nil, generate.Tiles{}, err
	}
	longestSide := max(tiles.Rows, tiles.Cols, tiles.Template.Rows(), tiles.Template.Cols())
	if f.Format == htmlFormat && longestSide > sheet.MaxSide {
		return nil, generate.Tiles{}, usagef(
			"--format html takes boards of at most %[1]dx%[1]d", sheet.MaxSide)
	}
	f.noteTiles(a, game, tiles)
	return game, tiles, nil
}

func (f *generateFlags) seed() string { return *cmp.Or(f.Seed, new("")) }

func (f *generateFlags) request() request.Tiles {
	return request.Tiles{
		Dice: f.Dice, Size: f.Size, Template: f.Template, MaxRepeats: int(f.MaxRepeats),
	}
}

func (f *generateFlags) namesDiceFile() bool {
	return f.Dice != "" && !slices.Contains(request.DiceNames(), strings.ToLower(f.Dice))
}

func (f *generateFlags) chooseRules(ctx context.Context, a *app) (solver.Rules, error) {
	if _, err := os.Stat(f.Dice); err != nil && f.namesDiceFile() && f.Dice != "-" {
		return solver.Rules{}, usagef("--dice: %q is no file and no set: choose from %s",
			f.Dice, strings.Join(request.DiceNames(), ", "))
	}
	store, err := a.open(ctx)
	if err != nil {
		return solver.Rules{}, err
	}
	rules, err := f.request().DefaultRules(ctx, store)
	if err != nil {
		return rules, err
	}
	return f.rules(rules)
}

func (f *generateFlags) tiles(
	ctx context.Context, a *app, game *db.Game,
) (_ generate.Tiles, err error) {
	options := game.BoardOptions()
	options.Size, options.Encoding = f.Size, f.Encoding
	options.OnWarning = func(note error) { a.note("Note: %s", advise(note)) }
	var template solver.Board
	if f.Template != "" {
		if template, err = f.readTemplate(ctx, a, options); err != nil {
			return generate.Tiles{}, err
		}
		options.Size = importer.Size{Rows: template.Rows(), Cols: template.Cols()}
	}
	var own *generate.Dice
	if f.namesDiceFile() {
		if own, err = f.readDice(ctx, a, options); err != nil {
			return generate.Tiles{}, err
		}
	}
	return f.request().Resolve(game, template, own)
}

func (f *generateFlags) readTemplate(
	ctx context.Context, a *app, options importer.BoardOptions,
) (solver.Board, error) {
	if isFileArgument(f.Template) {
		return a.readOneBoard(ctx, f.Template, options)
	}
	template, err := importer.ParseBoard(f.Template, options)
	if err != nil {
		return template, usagef("--template: %w", err)
	}
	return template, nil
}

func (f *generateFlags) readDice(
	ctx context.Context, a *app, options importer.BoardOptions,
) (*generate.Dice, error) {
	in, err := a.openInput(f.Dice, "dice, one a line,")
	if err != nil {
		return nil, err
	}
	defer in.close()
	faces, err := readInterruptibly(ctx, func() ([][]string, error) {
		return importer.ReadDice(in.name, in.reader, options.Encoding, options.Spelling, options)
	})
	return &generate.Dice{Name: in.name, Faces: faces}, err
}

// noteTiles names the tiles and the rules, since the dice may have chosen the rules, and says where
// the tiles do not suit the game.
func (f *generateFlags) noteTiles(a *app, game *db.Game, tiles generate.Tiles) {
	source := "the dictionary's letter frequencies"
	if f.namesDiceFile() {
		source = "the dice in " + f.Dice
	} else if tiles.Dice != nil {
		source = "the " + tiles.Dice.Name + " dice"
	}
	rules := game.Solver().Rules()
	a.note("Using %s and the rules %s.", source, rules)
	a.noteIgnoredBonuses(tiles.Template, rules)

	switch usual := request.UsualDice(game, tiles); {
	case tiles.Dice != nil:
		if lack := describeLack(game, tiles.Dice); lack != "" {
			a.note("Warning: %s. To draw its own letters by frequency, "+
				"give --size %s --rules %s in place of dice.", lack, boardSize(tiles), rules)
		}
	case f.request().ChoosesDice() && usual != nil:
		tiles.Dice = usual
		a.note("Note: the %s dice are usual, but %s of theirs. Tiles are drawn as with "+
			"--size %s --rules %s instead.", usual.Name, describeLack(game, usual), boardSize(tiles), rules)
	}
}

// describeLack names the letters of a dictionary that dice lack, or returns "" if there are none.
func describeLack(game *db.Game, dice *generate.Dice) string {
	const shown = 12
	letters, words := dice.MissingLetters(game.Solver())
	if words == 0 {
		return ""
	}
	if len(letters) > shown {
		letters = append(letters[:shown], "…")
	}
	d := game.Dictionary()
	return fmt.Sprintf("these dice lack %s, so %s of %s (%.1f%%) can be on no board",
		strings.Join(letters, " "), prose.Count(words, "word"), d.Label,
		100*float64(words)/float64(d.WordCount))
}

// boardSize returns the shape that the dice are rolled into, as --size takes it.
func boardSize(tiles generate.Tiles) string {
	rows := cmp.Or(tiles.Rows, tiles.Template.Rows())
	cols := cmp.Or(tiles.Cols, tiles.Template.Cols())
	side := int(math.Sqrt(float64(len(tiles.Dice.Faces))))
	return fmt.Sprintf("%dx%d", cmp.Or(rows, side), cmp.Or(cols, side))
}
