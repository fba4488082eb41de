package web

import (
	"context"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/internal/present/field"
	"github.com/boggledb/boggledb/internal/present/fieldset"
	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/generate"
)

// A madeBoard is one row of the answer. Its puzzle is set if the request speaks of common words.
type madeBoard struct {
	solve  db.Solve
	puzzle generate.Puzzle
}

// generate answers POST /api/generate with the rows of "generate".
func (h *handler) generate(ctx context.Context, request generateRequest) ([]byte, error) {
	record, err := h.records(request.recordFields, false)
	if err != nil {
		return nil, err
	}
	game, options, err := h.generateOptions(ctx, request)
	if err != nil {
		return nil, err
	}
	if err := h.limits.startSearch(ctx, 0); err != nil {
		return nil, err
	}
	brief, err := h.brief(ctx, request, game)
	if err != nil {
		return nil, err
	}
	boards, err := h.makeBoards(ctx, game, brief, options, request.Tag)
	if err != nil {
		return nil, err
	}
	if record {
		if err := h.recordAll(ctx, game, boards); err != nil {
			return nil, err
		}
	}

	return boardsFields(brief.Common != nil).AppendJSON(nil, &boards), nil
}

func boardsFields(arePuzzles bool) field.Set[[]madeBoard] {
	fields := field.Embed(fieldset.Solve(true), func(m *madeBoard) *db.Solve { return &m.solve })
	if arePuzzles {
		puzzle := func(m *madeBoard) *generate.Puzzle { return &m.puzzle }
		fields = append(fields, field.Embed(fieldset.Puzzle(), puzzle)...)
	}
	return listFields("boards", fields)
}

func (h *handler) makeBoards(
	ctx context.Context, game *db.Game, brief generate.Brief, options generate.Options, tag string,
) (boards []madeBoard, _ error) {
	// The generator's own timeout says which constraint it could not meet, so it is to come first.
	options.Timeout = h.options.Timeout * 9 / 10
	ctx, cancel := h.limitTime(ctx)
	defer cancel()
	for board, err := range generate.Boards(ctx, game.Solver(), brief, options) {
		if err != nil {
			return nil, err
		}
		var made madeBoard
		made.solve, err = game.Solve(ctx, board)
		made.solve.Tag = tag
		if err == nil && brief.Common != nil {
			rules := game.Solver().Rules()
			made.puzzle, err = generate.NewPuzzle(ctx, board, rules, made.solve.Words, brief.Common)
		}
		if err != nil {
			return nil, err
		}
		boards = append(boards, made)
	}
	return boards, nil
}

// recordAll uses one transaction, so that a request that fails has recorded nothing.
func (h *handler) recordAll(ctx context.Context, game *db.Game, boards []madeBoard) error {
	return h.store.Update(ctx, func(tx *db.Tx) error {
		for i, made := range boards {
			recorded, err := tx.Record(ctx, game, made.solve.Board, made.solve.Tag)
			if err != nil {
				return err
			}
			boards[i].solve = recorded
		}
		return nil
	})
}

// A hintsRequest names no dictionary, so its board and words are spelled as a solve gave them.
type hintsRequest struct {
	Board string   `json:"board" jsonschema:"The board, as a solve gave it."`
	Rules string   `json:"rules,omitzero" jsonschema:"The rules, as a solve gave them."`
	Words []string `json:"words" jsonschema:"The words that are left to find."`
}

// hints answers POST /api/hints with the hint grids of "generate", for the words that are left.
func (h *handler) hints(ctx context.Context, request hintsRequest) (none generate.Hints, _ error) {
	if request.Words == nil {
		return none, badRequestf("words is missing: give those that are left to find").about("words")
	}
	rules, err := parseRules(request.Rules, solver.Contest())
	if err != nil {
		return none, err
	}
	board, err := parseBoard("board", request.Board, importer.BoardOptions{Q: rules.Q})
	if err != nil {
		return none, err
	}
	if err := h.limits.startSearch(ctx, sizeOf(board)); err != nil {
		return none, err
	}
	ctx, cancel := h.limitTime(ctx)
	defer cancel()
	return generate.HintsFor(ctx, board, rules, request.Words)
}
