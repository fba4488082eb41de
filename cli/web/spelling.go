package web

import (
	"context"

	"github.com/boggledb/boggledb/cli/internal/pages"
	"github.com/boggledb/boggledb/solver"
)

// A gameSpelling is what a client needs in order to show typed text as the game will take it.
type gameSpelling struct {
	pages.Spelling
	Q               solver.QSpelling `json:"q" jsonschema:"What a bare Q spells."`
	HasLetterValues bool             `json:"has_letter_values"`
}

// spelling answers GET /api/spelling.
func (h *handler) spelling(ctx context.Context, request gameFields) (gameSpelling, error) {
	rules, err := parseRules(request.Rules, solver.Contest())
	if err != nil {
		return gameSpelling{}, err
	}
	game, err := h.games.get(ctx, request.Dict, rules)
	if err != nil {
		return gameSpelling{}, err
	}
	rules = game.Solver().Rules() // as the list's language has adapted them
	table, err := pages.NewSpelling(game.Dictionary().Options.Spelling)
	return gameSpelling{table, rules.Q, rules.HasLetterValues()}, err
}
