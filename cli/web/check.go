package web

import (
	"context"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/internal/present/fieldset"
	"github.com/boggledb/boggledb/solver"
)

type checkRequest struct {
	boardFields
	Word string  `json:"word,omitzero" jsonschema:"The word as it was typed."`
	Path [][]int `json:"path,omitzero" jsonschema:"Each cell as [ROW, COLUMN], counted from 1."`
}

// check answers POST /api/check with the fields of "find --dict". A word that does not count is an
// answer, not an error.
func (h *handler) check(ctx context.Context, request checkRequest) ([]byte, error) {
	if request.Word == "" && len(request.Path) == 0 {
		return nil, badRequestf("give a word, a path or both")
	}
	game, board, err := h.load(ctx, request.boardFields)
	if err != nil {
		return nil, err
	}
	path, err := parsePath(request.Path, board)
	if err != nil {
		return nil, err
	}
	ctx, cancel := h.limitTime(ctx)
	defer cancel()

	var play db.Play
	if path == nil {
		play, err = game.Check(ctx, board, request.Word)
	} else {
		play, err = game.CheckPath(ctx, board, path, request.Word)
	}
	finding, err := fieldset.NewFinding(play, err)
	if err != nil {
		return nil, err
	}
	return fieldset.Check().AppendJSON(nil, &finding), nil
}

// parsePath refuses a cell outside the board. No player can touch one, so it is the client's
// mistake, most often that of counting from 0.
func parsePath(cells [][]int, board solver.Board) (path solver.Path, _ error) {
	const form = "each cell is [ROW, COLUMN], counted from 1"
	for _, cell := range cells {
		if len(cell) != 2 {
			return nil, badRequestf("path: %s", form)
		}
		row, col := cell[0], cell[1]
		if row < 1 || row > board.Rows() || col < 1 || col > board.Cols() {
			return nil, badRequestf("path: [%d, %d] is outside the %dx%d board: %s",
				row, col, board.Rows(), board.Cols(), form)
		}
		path = append(path, solver.Cell{Row: row - 1, Col: col - 1})
	}
	return path, nil
}
