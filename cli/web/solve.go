package web

import (
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/internal/present/field"
	"github.com/boggledb/boggledb/internal/present/fieldset"
	"github.com/boggledb/boggledb/solver"
)

type solveRequest struct {
	boardFields
	recordFields
}

// solve answers POST /api/solve.
func (h *handler) solve(ctx context.Context, request solveRequest) ([]byte, error) {
	record, err := h.records(request.recordFields, true)
	if err != nil {
		return nil, err
	}
	game, board, err := h.load(ctx, request.boardFields)
	if err != nil {
		return nil, err
	}
	// The paths are found first, so that a board that times out is not recorded.
	searchCtx, cancel := h.limitTime(ctx)
	defer cancel()
	result, err := game.Solver().SolvePaths(searchCtx, board)
	if err != nil {
		return nil, err
	}
	solve := unrecorded(game, board, request.Tag)
	if record {
		solve, err = game.Record(ctx, board, request.Tag)
		if err != nil {
			return nil, err
		}
	}
	solve.Result = result
	return withPaths(fieldset.Solve(true), game.Solver().Rules()).AppendJSON(nil, &solve), nil
}

// unrecorded describes the solve of a board, with no ID and no result.
func unrecorded(game *db.Game, board solver.Board, tag string) db.Solve {
	return db.Solve{
		SolvedAt:   time.Now(),
		Dictionary: game.Dictionary().Label,
		Rules:      game.Solver().Rules().String(),
		Board:      board,
		Tag:        tag,
	}
}

// withPaths adds to the fields of a solve its words' paths and points, and its tiles' values.
func withPaths(fields field.Set[db.Solve], rules solver.Rules) field.Set[db.Solve] {
	isTraced := func(s *db.Solve) bool { return checkSize(s.Board.Rows(), s.Board.Cols()) == nil }
	hasValues := func(s *db.Solve) bool { return isTraced(s) && rules.HasLetterValues() }
	values := func(s *db.Solve) [][]int { return tileValues(s.Board, rules) }
	return append(fields,
		fieldset.Paths().When(isTraced),
		fieldset.Points(rules),
		grid("tile_values", values).When(hasValues),
	)
}

// grid returns a field that has a number for each cell, as a list of rows.
func grid[T any](name string, get func(*T) [][]int) field.Field[T] {
	return field.Custom(name, func(line []byte, record *T) []byte {
		return field.AppendArray(line, get(record), func(line []byte, row []int) []byte {
			return field.AppendArray(line, row, appendInt)
		})
	})
}

func appendInt(line []byte, n int) []byte { return strconv.AppendInt(line, int64(n), 10) }

func tileValues(board solver.Board, rules solver.Rules) [][]int {
	var values []int
	for tile := range rules.Played(board).Tiles() {
		cell := solver.Cell{Row: len(values) / board.Cols(), Col: len(values) % board.Cols()}
		// Each tile has a value, or the board could not have been solved.
		value, _ := rules.TileValue(tile, board.BonusAt(cell))
		values = append(values, value)
	}
	return slices.Collect(slices.Chunk(values, board.Cols()))
}
