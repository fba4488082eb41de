package web

import (
	"context"

	"github.com/boggledb/boggledb/cli/internal/request"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/solver"
)

// roll makes a board for people to play, for a route that is limited [bySize]. The size is as a
// request gives it, and 4x4 if it is empty.
func (h *handler) roll(ctx context.Context, game *db.Game, text string) (solver.Board, error) {
	size, err := parseSize(text)
	if err != nil {
		return solver.Board{}, err
	}
	if err := h.limits.startGenerating(ctx, size.Rows*size.Cols); err != nil {
		return solver.Board{}, err
	}
	ctx, cancel := h.limitTime(ctx)
	defer cancel()
	return request.Playable(ctx, h.store, game, size)
}

func parseSize(text string) (size importer.Size, _ error) {
	if err := size.UnmarshalText([]byte(text)); err != nil {
		return size, badField("size", err)
	}
	return size, checkSize(size.Rows, size.Cols)
}
