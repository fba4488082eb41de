package web

import (
	"context"
	"slices"
	"strconv"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/internal/present/field"
	"github.com/boggledb/boggledb/internal/present/fieldset"
	"github.com/boggledb/boggledb/solver"
)

type solveRequest struct {
	boardFields
	recordFields
	Once bool `json:"once,omitzero" jsonschema:"If the history has this solve, with this tag if one is given, answer with that one and set repeat."`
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
	if err := checkWordCount(ctx, game, board); err != nil {
		return nil, err
	}
	// The game's own time limit ends the search, and so never cuts a commit short.
	var solve db.Solve
	if record {
		options := []db.SolveOption{db.WithPaths}
		if request.Once {
			options = append(options, db.Once)
		}
		solve, err = game.Record(ctx, board, request.Tag, options...)
	} else {
		solve, err = game.Solve(ctx, board, db.WithPaths)
		solve.Tag = request.Tag
	}
	if err != nil {
		return nil, err
	}
	return solveFields(game.Solver().Rules()).AppendJSON(nil, &solve), nil
}

// checkWordCount refuses a board whose answer would not fit in memory. It has to count the words
// only of a large board under a dictionary that is itself past the limit.
func checkWordCount(ctx context.Context, game *db.Game, board solver.Board) error {
	if game.Dictionary().WordCount <= maxSolvedWords || sizeOf(board) <= ordinarySize {
		return nil
	}
	result, err := game.Solver().Score(ctx, board)
	if err == nil && result.Count > maxSolvedWords {
		return tooManyWords(maxSolvedWords)
	}
	return err
}

func solveFields(rules solver.Rules) field.Set[db.Solve] {
	return append(withPaths(fieldset.Solve(true), rules),
		field.Bool("repeat", func(s *db.Solve) bool { return s.Repeat }))
}

// isTraced reports whether a solve gets paths. The command records far larger ones than the server
// would make.
func isTraced(s *db.Solve) bool {
	return checkSize(s.Board.Rows(), s.Board.Cols()) == nil && s.Count <= maxSolvedWords
}

// withPaths adds to the fields of a solve its words' paths and points, and its tiles' values.
func withPaths(fields field.Set[db.Solve], rules solver.Rules) field.Set[db.Solve] {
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
	}).Like([][]int{})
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
