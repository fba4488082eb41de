package web

// This file reads the fields that several POST requests have.

import (
	"context"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/solver"
)

// boardFields name a board and the game that is played on it. The defaults are the command's.
type boardFields struct {
	Board string `json:"board" jsonschema:"The board in any form, such as its rows joined by /."`
	gameFields
}

type gameFields struct {
	Dict  string `json:"dict,omitzero" jsonschema:"A list, a version or a tag. Default: the database's."`
	Rules string `json:"rules,omitzero" jsonschema:"A preset with any overrides. Default: the database's."`
}

// game loads the game that a request names, with the database's defaults for what it leaves out.
func (h *handler) game(ctx context.Context, fields gameFields) (*db.Game, error) {
	return h.gameWithDefault(ctx, fields, func() (solver.Rules, error) {
		return h.store.DefaultRules(ctx, solver.Contest())
	})
}

func (h *handler) gameWithDefault(
	ctx context.Context, fields gameFields, defaultRules func() (solver.Rules, error),
) (*db.Game, error) {
	rules, err := parseRules(fields.Rules)
	if fields.Rules == "" {
		rules, err = ask(ctx, h.games, defaultRules)
	}
	if err != nil {
		return nil, err
	}
	return h.games.get(ctx, fields.Dict, rules)
}

// load reads the board of a route that is limited [bySize], and starts its search.
func (h *handler) load(ctx context.Context, fields boardFields) (*db.Game, solver.Board, error) {
	game, err := h.game(ctx, fields.gameFields)
	if err != nil {
		return nil, solver.Board{}, err
	}
	board, err := parseBoard("board", fields.Board, game.BoardOptions())
	if err != nil {
		return nil, solver.Board{}, err
	}
	return game, board, h.limits.startSearch(ctx, sizeOf(board))
}

// parseRules gives the rules contest for no text.
func parseRules(text string) (solver.Rules, error) {
	if text == "" {
		return solver.Contest(), nil
	}
	rules, err := solver.ParseRules(text)
	if err != nil {
		return solver.Rules{}, badField("rules", err)
	}
	return rules, nil
}

func parseBoard(name, text string, options importer.BoardOptions) (solver.Board, error) {
	if text == "" {
		missing := badRequestf("%s is missing: give its rows, as in CAT/DOG", name)
		return solver.Board{}, missing.about(name)
	}
	board, err := importer.ParseBoard(text, options)
	if err != nil {
		return solver.Board{}, badField(name, err)
	}
	return board, checkSize(board.Rows(), board.Cols())
}

// recordFields say whether to add a result to the history, and with what tag.
type recordFields struct {
	Record *bool  `json:"record,omitzero" jsonschema:"Whether to add the result to the history."`
	Tag    string `json:"tag,omitzero" jsonschema:"A label to record with it."`
}

// records reports whether a request is to be recorded. A read-only server answers a request that
// does not say, but refuses one that asks outright, whose sender would count on the record.
func (h *handler) records(fields recordFields, byDefault bool) (bool, error) {
	if fields.Record == nil {
		if fields.Tag != "" && !byDefault {
			return false, badRequestf("tag labels recorded solves: set record to true")
		}
		return byDefault && !h.readOnly(), nil
	}
	if *fields.Record && h.readOnly() {
		return false, forbiddenf("this server is read-only, and records nothing")
	}
	return *fields.Record, nil
}

func (h *handler) readOnly() bool { return h.options.ReadOnly || h.store.Writable() != nil }
