// Package request says what boards to make. The command fills a request from flags and the server
// from JSON; this package gives it its defaults, and turns it into what package generate takes.
// It reads no files: the command passes in what it has read.
package request

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/generate"
)

// AutoDice asks for the dice that suit the dictionary and the size, or else for none.
const AutoDice = "auto"

var errNegative = errors.New("give 0 or more")

// A FieldError blames one field of a request, by its name in JSON.
type FieldError struct {
	Field string
	Err   error
}

func (e *FieldError) Error() string { return e.Field + ": " + e.Err.Error() }
func (e *FieldError) Unwrap() error { return e.Err }

// Tiles say what boards are made of.
type Tiles struct {
	Dice       string        `json:"dice,omitzero" jsonschema:"A built-in set, or auto."`
	Size       importer.Size `json:"-"`
	Template   string        `json:"template,omitzero" jsonschema:"A board whose every ? is filled."`
	MaxRepeats int           `json:"max_repeats,omitzero" jsonschema:"The most copies of a letter."`
}

// ChoosesDice reports whether the request leaves the dice to [Tiles.Resolve].
func (t Tiles) ChoosesDice() bool { return strings.EqualFold(t.Dice, AutoDice) || t.isUnset() }

func (t Tiles) isUnset() bool {
	return t.Dice == "" && t.Size == importer.Size{} && t.Template == ""
}

// DefaultRules returns the rules for a request that names none. Dice that it names bring their own.
func (t Tiles) DefaultRules(ctx context.Context, store *db.Store) (solver.Rules, error) {
	if dice, boxed := generate.DiceNamed(t.Dice); boxed {
		return dice.Rules, nil
	}
	switch {
	case t.ChoosesDice():
		return store.DefaultRules(ctx, solver.Boggle())
	case t.Dice == "":
		return store.DefaultRules(ctx, solver.Contest())
	}
	return solver.Contest(), nil
}

// Resolve returns the tiles for a game. The template is the request's, read with the game's
// spelling, and own are its dice if it names a file. Where no dice suit the dictionary, letters are
// drawn by their frequencies in it.
func (t Tiles) Resolve(
	game *db.Game, template solver.Board, own *generate.Dice,
) (generate.Tiles, error) {
	tiles := generate.Tiles{
		Dice: own, Rows: t.Size.Rows, Cols: t.Size.Cols, Template: template, MaxRepeats: t.MaxRepeats,
	}
	dice, boxed := generate.DiceNamed(t.Dice)
	switch {
	case t.MaxRepeats < 0:
		return tiles, &FieldError{"max_repeats", errNegative}
	case boxed:
		tiles.Dice = &dice
	case t.ChoosesDice():
		if usual := UsualDice(game, tiles); usual != nil && spellsMostWords(usual, game) {
			tiles.Dice = usual
		}
	case t.Dice != "" && own == nil:
		return tiles, &FieldError{"dice", fmt.Errorf("%.40q is no built-in set: choose from %s",
			t.Dice, strings.Join(DiceNames(), ", "))}
	}
	return tiles, nil
}

// Cells returns the number of cells of a board made of some tiles.
func Cells(tiles generate.Tiles) int {
	const usual = 4 * 4
	dice := 0
	if tiles.Dice != nil {
		dice = len(tiles.Dice.Faces)
	}
	return cmp.Or(tiles.Template.Rows()*tiles.Template.Cols(), tiles.Rows*tiles.Cols, dice, usual)
}

// DiceNames returns what a request's Dice may name.
func DiceNames() (names []string) {
	for _, dice := range generate.DiceSets() {
		names = append(names, dice.Name)
	}
	return append(names, AutoDice)
}

// englishDice are the English sets by their number of dice.
var englishDice = map[int]string{16: "new", 25: "big", 36: "superbig"}

// UsualDice returns the boxed dice of a game's language that fill a board, or nil if there are none.
// A list that states no language counts as English.
func UsualDice(game *db.Game, tiles generate.Tiles) *generate.Dice {
	spelling := game.Dictionary().Options.Spelling
	name := spelling.Dice
	language, _, _ := strings.Cut(strings.ToLower(spelling.Language), "-")
	if language == "" || language == "en" {
		name = englishDice[Cells(tiles)]
	}
	dice, boxed := generate.DiceNamed(name)
	if !boxed || len(dice.Faces) != Cells(tiles) {
		return nil
	}
	return &dice
}

// spellsMostWords reports whether dice have the letters of a game's dictionary. The margin is for
// the few loan words of an English list, such as CAFÉ.
func spellsMostWords(dice *generate.Dice, game *db.Game) bool {
	d := game.Dictionary()
	if !d.Numbered() {
		return true
	}
	_, unplayable := dice.MissingLetters(game.Solver())
	return unplayable <= d.WordCount/20
}
