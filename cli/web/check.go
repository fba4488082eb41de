package web

import (
	"context"
	"errors"
	"strings"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/internal/present/fieldset"
	"github.com/boggledb/boggledb/solver"
)

type checkRequest struct {
	boardFields
	Word string  `json:"word"`
	Path [][]int `json:"path"` // rows and columns, counted from 1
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

	var v fieldset.PlayOrReason
	if path == nil {
		v.Play, err = game.Check(ctx, board, request.Word)
	} else {
		v.Play, err = game.CheckPath(ctx, board, path, request.Word)
	}
	if isReason(err) {
		v.Word, v.Reason = attemptedWord(game, board, path, request.Word), err.Error()
	} else if err != nil {
		return nil, err
	}

	return fieldset.Finding(true).AppendJSON(nil, &v), nil
}

// isReason reports whether an error says why a word does not count.
func isReason(err error) bool {
	return errors.Is(err, db.ErrNotAWord) || errors.Is(err, db.ErrNotInDictionary) ||
		hasType[*solver.NoPathError](err)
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

// attemptedWord names a refused play: the word as the dictionary would spell it, or else the tiles
// on its path.
func attemptedWord(game *db.Game, board solver.Board, path solver.Path, typed string) string {
	if typed != "" {
		spelled, err := game.Dictionary().Options.Spelling.Spell(typed)
		if err != nil {
			return typed
		}
		return spelled
	}
	var tiles strings.Builder
	for _, cell := range path {
		tiles.WriteString(board.At(cell))
	}
	return tiles.String()
}
