package cli

// This file loads the dice and the template of generate and optimize, and says which were chosen.

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/internal/prose"
	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/generate"
)

func (f *generateFlags) tiles(ctx context.Context, a *app, game *db.Game) (generate.Tiles, error) {
	tiles := generate.Tiles{Rows: f.Size.Rows, Cols: f.Size.Cols, MaxRepeats: int(f.MaxRepeats)}
	options := game.BoardOptions()
	options.Size, options.Encoding = f.Size, f.Encoding
	options.OnWarning = func(note error) { a.note("Note: %s", advise(note)) }
	var err error
	if f.Template != "" {
		tiles.Template, err = f.readTemplate(ctx, a, options)
		if err != nil {
			return tiles, err
		}
		options.Size = importer.Size{Rows: tiles.Template.Rows(), Cols: tiles.Template.Cols()}
	}
	if dice, boxed := generate.DiceNamed(f.Dice); boxed {
		tiles.Dice = &dice
	} else if f.Dice != "" {
		tiles.Dice, err = f.readDice(ctx, a, options)
	}
	return tiles, err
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
	if _, boxed := generate.DiceNamed(f.Dice); boxed {
		source = "the " + tiles.Dice.Name + " dice"
	} else if tiles.Dice != nil {
		source = "the dice in " + f.Dice
	}
	rules := game.Solver().Rules()
	a.note("Using %s and the rules %s.", source, rules)
	a.noteIgnoredBonuses(tiles.Template, rules)
	if tiles.Dice != nil {
		noteMissingLetters(a, game, tiles)
	}
}

func noteMissingLetters(a *app, game *db.Game, tiles generate.Tiles) {
	const shown = 12
	letters, words := tiles.Dice.MissingLetters(game.Solver())
	if words == 0 {
		return
	}
	if len(letters) > shown {
		letters = append(letters[:shown], "…")
	}
	d := game.Dictionary()
	a.note("Warning: these dice lack %s, so %s of %s (%.1f%%) can be on no board. "+
		"To draw its own letters by frequency, give --size %s --rules %s in place of dice.",
		strings.Join(letters, " "), prose.Count(words, "word"), d.Label,
		100*float64(words)/float64(d.WordCount), boardSize(tiles), game.Solver().Rules())
}

// boardSize returns the shape that the dice are rolled into, as --size takes it.
func boardSize(tiles generate.Tiles) string {
	rows := cmp.Or(tiles.Rows, tiles.Template.Rows())
	cols := cmp.Or(tiles.Cols, tiles.Template.Cols())
	side := int(math.Sqrt(float64(len(tiles.Dice.Faces))))
	return fmt.Sprintf("%dx%d", cmp.Or(rows, side), cmp.Or(cols, side))
}
