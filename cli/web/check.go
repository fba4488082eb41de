package web

import (
	"context"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/internal/present/fieldset"
	"github.com/boggledb/boggledb/solver"
)

type checkRequest struct {
	boardFields
	attemptFields
}

// attemptFields are what a player typed or dragged.
type attemptFields struct {
	Word string  `json:"word,omitzero" jsonschema:"The word as it was typed."`
	Path [][]int `json:"path,omitzero" jsonschema:"Each cell as [ROW, COLUMN], counted from 1."`
}

// check answers POST /api/check with the fields of "find --dict". A word that does not count is an
// answer, not an error.
func (h *handler) check(ctx context.Context, request checkRequest) ([]byte, error) {
	path, err := request.path()
	if err != nil {
		return nil, err
	}
	game, board, err := h.load(ctx, request.boardFields)
	if err != nil {
		return nil, err
	}
	if err := checkInside(path, board); err != nil {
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

const cellForm = "each cell is [ROW, COLUMN], counted from 1"

// path returns nil for a word that was only typed.
func (f attemptFields) path() (path solver.Path, _ error) {
	if f.Word == "" && len(f.Path) == 0 {
		return nil, badRequestf("give a word, a path or both")
	}
	for _, cell := range f.Path {
		if len(cell) != 2 {
			return nil, badRequestf("path: %s", cellForm).about("path")
		}
		path = append(path, solver.Cell{Row: cell[0] - 1, Col: cell[1] - 1})
	}
	return path, nil
}

// checkInside refuses a cell outside the board. No player can touch one, so it is the client's
// mistake, most often that of counting from 0.
func checkInside(path solver.Path, board solver.Board) error {
	for _, cell := range path {
		if cell.Row < 0 || cell.Row >= board.Rows() || cell.Col < 0 || cell.Col >= board.Cols() {
			return badRequestf("path: [%d, %d] is outside the %dx%d board: %s",
				cell.Row+1, cell.Col+1, board.Rows(), board.Cols(), cellForm).about("path")
		}
	}
	return nil
}
