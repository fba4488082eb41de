package web

import (
	"context"
	"net/http"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/internal/present/field"
	"github.com/boggledb/boggledb/internal/present/fieldset"
)

type roundRequest struct {
	boardFields
	recordFields
	Players []struct {
		Name  string   `json:"player"`
		Words []string `json:"words"`
	} `json:"players"`
	NoCancel bool `json:"no_cancel"`
}

// round answers POST /api/rounds with the solve, the rows of "round", and the words nobody had.
func (h *handler) round(ctx context.Context, request roundRequest) ([]byte, error) {
	record, err := h.records(request.recordFields, true)
	if err != nil {
		return nil, err
	}
	game, board, err := h.load(ctx, request.boardFields)
	if err != nil {
		return nil, err
	}
	var players []db.Player
	for _, player := range request.Players {
		players = append(players, db.Player(player))
	}
	score := game.ScoreRound
	if record {
		score = game.RecordRound
	}
	round, err := score(ctx, board, players, db.RoundOptions{
		NoCancel: request.NoCancel, Tag: request.Tag, Timeout: h.options.Timeout,
	})
	if err != nil {
		return nil, err
	}
	return roundJSON(round), nil
}

func roundJSON(round db.Round) []byte {
	players := func(r *db.Round) []db.PlayerResult { return r.Players }
	missed := func(r *db.Round) []db.ScoredWord { return r.Missed }
	fields := append(
		field.Embed(fieldset.Solve(true), func(r *db.Round) *db.Solve { return &r.Solve }),
		field.Objects("players", fieldset.RoundPlayer(&round), players),
		field.Objects("missed", fieldset.ScoredWord(), missed),
	)
	return fields.AppendJSON(nil, &round)
}

// players answers GET /api/players with the rows of "history players".
func (h *handler) players(r *http.Request) ([]byte, error) {
	filter, err := readFilter(r, nil)
	if err != nil {
		return nil, err
	}
	standings, err := h.store.Leaderboard(r.Context(), filter)
	if err != nil {
		return nil, err
	}
	return listOf("players", fieldset.Standing(), standings), nil
}
