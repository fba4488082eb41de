package web

import (
	"context"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/internal/present/field"
	"github.com/boggledb/boggledb/internal/present/fieldset"
)

type roundRequest struct {
	boardFields
	recordFields
	Players []struct {
		Name  string   `json:"player"`
		Words []string `json:"words,omitzero"`
	} `json:"players"`
	NoCancel bool `json:"no_cancel,omitzero" jsonschema:"Count a word that several players have."`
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
	if err := checkWordCount(ctx, game, board); err != nil {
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
	return roundFields(&round).AppendJSON(nil, &round), nil
}

func roundFields(round *db.Round) field.Set[db.Round] {
	players := func(r *db.Round) []db.PlayerResult { return r.Players }
	missed := func(r *db.Round) []db.ScoredWord { return r.Missed }
	return append(
		field.Embed(fieldset.Solve(true), func(r *db.Round) *db.Solve { return &r.Solve }),
		field.Objects("players", fieldset.RoundPlayer(round), players),
		field.Objects("missed", fieldset.ScoredWord(), missed),
	)
}
