package web

import (
	"context"
	"sync"

	"github.com/boggledb/boggledb/cli/internal/pages"
	"github.com/boggledb/boggledb/importer"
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
	game, err := h.game(ctx, request)
	if err != nil {
		return gameSpelling{}, err
	}
	// Only now, so that requests that wait for a dictionary to load hold no place among the searches.
	if err := h.limits.startSearch(ctx, 0); err != nil {
		return gameSpelling{}, err
	}
	rules := game.Solver().Rules() // as the list's language has adapted them
	table, err := h.spellings.get(game.Dictionary().Options.Spelling)
	return gameSpelling{table, rules.Q, rules.HasLetterValues()}, err
}

// A spellingCache keeps a few tables. One is made from some 50,000 characters, and the page asks for
// it at each visit to a screen.
type spellingCache struct {
	mutex  sync.Mutex
	tables map[importer.Spelling]pages.Spelling
}

func (c *spellingCache) get(spelling importer.Spelling) (pages.Spelling, error) {
	const maxTables = 8
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if table, known := c.tables[spelling]; known {
		return table, nil
	}
	table, err := pages.NewSpelling(spelling)
	if err != nil {
		return pages.Spelling{}, err
	}
	if c.tables == nil || len(c.tables) == maxTables {
		c.tables = map[importer.Spelling]pages.Spelling{}
	}
	c.tables[spelling] = table
	return table, nil
}
