package web

import (
	"context"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/internal/present/field"
	"github.com/boggledb/boggledb/internal/present/fieldset"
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

	fields := field.Embed(fieldset.Solve(true), func(m *madeBoard) *db.Solve { return &m.solve })
	if brief.Common != nil {
		puzzle := func(m *madeBoard) *generate.Puzzle { return &m.puzzle }
		fields = append(fields, field.Embed(fieldset.Puzzle(), puzzle)...)
	}
	return listOf("boards", fields, boards), nil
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
		made := madeBoard{solve: unrecorded(game, board, tag)}
		made.solve.Result, err = game.Solver().Solve(ctx, board)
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
