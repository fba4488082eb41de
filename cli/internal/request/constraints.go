package request

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/generate"
)

// Offensive is the one list that a request can avoid by its name.
const Offensive = "offensive"

const defaultCommon = "english-common"

// Constraints say what each board must be like.
type Constraints struct {
	MinWords    int      `json:"min_words,omitzero" jsonschema:"At least this many words."`
	MaxWords    *int     `json:"max_words,omitzero" jsonschema:"At most this many words."`
	MinScore    int      `json:"min_score,omitzero" jsonschema:"At least this score."`
	MaxScore    *int     `json:"max_score,omitzero" jsonschema:"At most this score."`
	MinLongest  int      `json:"min_longest,omitzero" jsonschema:"A word of at least this length."`
	Require     []string `json:"require,omitzero" jsonschema:"Words that must be on the board."`
	Avoid       []string `json:"avoid,omitzero" jsonschema:"Lists to avoid. There is only offensive."`
	NoDeadCells bool     `json:"no_dead_cells,omitzero" jsonschema:"Every cell is in some word."`
	Fresh       bool     `json:"fresh,omitzero" jsonschema:"No board that is in the history."`

	Common      string `json:"common,omitzero" jsonschema:"The dictionary of the words to find."`
	MinCommon   int    `json:"min_common,omitzero" jsonschema:"At least this many common words."`
	MaxCommon   *int   `json:"max_common,omitzero" jsonschema:"At most this many common words."`
	CoverCommon bool   `json:"cover_common,omitzero" jsonschema:"Every cell is in a common word."`
}

// CommonDict returns the dictionary of common words, or "" if the boards are not puzzles.
func (c Constraints) CommonDict() string {
	if c.MinCommon > 0 || c.MaxCommon != nil || c.CoverCommon {
		return cmp.Or(c.Common, defaultCommon)
	}
	return c.Common
}

func (c Constraints) validate() error {
	if slices.ContainsFunc(c.Avoid, func(name string) bool { return name != Offensive }) {
		return &FieldError{"avoid", fmt.Errorf("the only built-in list to avoid is %q", Offensive)}
	}
	for _, bound := range []struct {
		field string
		value *int
	}{
		{"min_words", &c.MinWords}, {"min_score", &c.MinScore}, {"min_common", &c.MinCommon},
		{"max_words", c.MaxWords}, {"max_score", c.MaxScore}, {"max_common", c.MaxCommon},
		{"min_longest", &c.MinLongest},
	} {
		if bound.value != nil && *bound.value < 0 {
			return &FieldError{bound.field, errNegative}
		}
	}
	return nil
}

// Lists are where the words that constraints name come from.
type Lists struct {
	Store *db.Store
	// Common is [db.Game.CommonWords], or a cache of it.
	Common func(ctx context.Context, game *db.Game, ref string) (*solver.Trie, error)
	// Avoided are more words to avoid, in the game's spelling.
	Avoided []string
}

// Brief returns the constraints for a game, with their words in its spelling.
func (c Constraints) Brief(
	ctx context.Context, game *db.Game, lists Lists,
) (brief generate.Brief, err error) {
	if err := c.validate(); err != nil {
		return brief, err
	}
	brief = generate.Brief{
		MinWords: c.MinWords, MaxWords: c.MaxWords, MinScore: c.MinScore, MaxScore: c.MaxScore,
		MinCommon: c.MinCommon, MaxCommon: c.MaxCommon, CoverCommon: c.CoverCommon,
		MinLongest: c.MinLongest, NoDeadCells: c.NoDeadCells,
	}
	if brief.Require, err = Required(game, c.Require); err != nil {
		return brief, err
	}
	if c.Fresh {
		brief.Exclude = lists.Store.Seen
	}
	if ref := c.CommonDict(); ref != "" {
		if brief.Common, err = lists.Common(ctx, game, ref); err != nil {
			return brief, err
		}
	}
	spelling, avoided := game.Dictionary().Options.Spelling, lists.Avoided
	if len(c.Avoid) > 0 {
		offensive, _, err := lists.Store.Offensive(ctx, spelling)
		if err != nil {
			return brief, err
		}
		avoided = slices.Concat(avoided, offensive)
	}
	if len(avoided) > 0 {
		brief.Avoid, err = solver.NewTrie(avoided)
	}
	return brief, err
}

// Required spells words that must be on a board as the game's dictionary does.
func Required(game *db.Game, typed []string) (words []string, _ error) {
	for _, text := range typed {
		word, err := game.Dictionary().Options.Spelling.Spell(text)
		if err != nil {
			return nil, &FieldError{"require", err}
		}
		words = append(words, word)
	}
	return words, nil
}
