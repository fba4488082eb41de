package web

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/generate"
)

// offensiveList is the one list that a request can ask to avoid.
const offensiveList = "offensive"

// A generateRequest has the flags of "generate". Where those name a file, it takes a built-in name.
type generateRequest struct {
	Dict       string `json:"dict,omitzero"`
	Rules      string `json:"rules,omitzero"`
	Dice       string `json:"dice,omitzero"`
	Size       string `json:"size,omitzero"`
	Template   string `json:"template,omitzero"`
	MaxRepeats int    `json:"max_repeats,omitzero"`
	Seed       string `json:"seed,omitzero"`
	Count      *int   `json:"count,omitzero"`
	recordFields

	MinWords    int      `json:"min_words,omitzero"`
	MaxWords    *int     `json:"max_words,omitzero"`
	MinScore    int      `json:"min_score,omitzero"`
	MaxScore    *int     `json:"max_score,omitzero"`
	MinLongest  int      `json:"min_longest,omitzero"`
	Require     []string `json:"require,omitzero"`
	Avoid       []string `json:"avoid,omitzero"`
	NoDeadCells bool     `json:"no_dead_cells,omitzero"`
	Fresh       bool     `json:"fresh,omitzero"`

	Common      string `json:"common,omitzero"`
	MinCommon   int    `json:"min_common,omitzero"`
	MaxCommon   *int   `json:"max_common,omitzero"`
	CoverCommon bool   `json:"cover_common,omitzero"`
}

func (r generateRequest) validate() error {
	if r.Count != nil && (*r.Count < 1 || *r.Count > maxGenerated) {
		return badRequestf("count: give 1 to %d", maxGenerated)
	}
	if slices.ContainsFunc(r.Avoid, func(name string) bool { return name != offensiveList }) {
		return badRequestf("avoid: the only built-in list to avoid is %q", offensiveList)
	}
	for name, bound := range map[string]*int{
		"min_words": &r.MinWords, "min_score": &r.MinScore, "min_common": &r.MinCommon,
		"max_words": r.MaxWords, "max_score": r.MaxScore, "max_common": r.MaxCommon,
		"min_longest": &r.MinLongest, "max_repeats": &r.MaxRepeats,
	} {
		if bound != nil && *bound < 0 {
			return badRequestf("%s: give 0 or more", name)
		}
	}
	return nil
}

// generateOptions loads the game, and says how many boards to make and of what.
func (h *handler) generateOptions(
	ctx context.Context, r generateRequest,
) (_ *db.Game, options generate.Options, _ error) {
	if err := r.validate(); err != nil {
		return nil, options, err
	}
	tiles, err := r.tiles()
	if err != nil {
		return nil, options, err
	}
	defaultRules := solver.Contest()
	if tiles.Dice != nil {
		defaultRules = tiles.Dice.Rules
	}
	rules, err := parseRules(r.Rules, defaultRules)
	if err != nil {
		return nil, options, err
	}
	game, err := h.games.get(ctx, r.Dict, rules)
	if err != nil {
		return nil, options, err
	}
	if r.Template != "" {
		reading := game.BoardOptions()
		reading.Size = importer.Size{Rows: tiles.Rows, Cols: tiles.Cols}
		tiles.Template, err = parseBoard("template", r.Template, reading)
	}
	return game, generate.Options{Tiles: tiles, Seed: r.Seed, Count: *cmp.Or(r.Count, new(1))}, err
}

// tiles leaves out the template, which can be read only with the dictionary's spelling.
func (r generateRequest) tiles() (generate.Tiles, error) {
	var size importer.Size
	if err := size.UnmarshalText([]byte(r.Size)); err != nil {
		return generate.Tiles{}, badField("size", err)
	}
	if err := checkSize(size.Rows, size.Cols); err != nil {
		return generate.Tiles{}, err
	}
	tiles := generate.Tiles{Rows: size.Rows, Cols: size.Cols, MaxRepeats: r.MaxRepeats}
	if r.Dice == "" && (r.Size != "" || r.Template != "") {
		return tiles, nil
	}

	var names []string
	for _, set := range generate.DiceSets() {
		names = append(names, set.Name)
	}
	dice, known := generate.DiceNamed(cmp.Or(r.Dice, names[0]))
	if !known {
		return generate.Tiles{}, badRequestf("dice: %.40q is no built-in set: choose from %s",
			r.Dice, strings.Join(names, ", "))
	}
	tiles.Dice = &dice
	return tiles, nil
}

// brief returns what each board must be like.
func (h *handler) brief(
	ctx context.Context, r generateRequest, game *db.Game,
) (brief generate.Brief, err error) {
	brief = generate.Brief{
		MinWords: r.MinWords, MaxWords: r.MaxWords, MinScore: r.MinScore, MaxScore: r.MaxScore,
		MinCommon: r.MinCommon, MaxCommon: r.MaxCommon, CoverCommon: r.CoverCommon,
		MinLongest: r.MinLongest, NoDeadCells: r.NoDeadCells,
	}
	for _, typed := range r.Require {
		word, err := game.Dictionary().Options.Spelling.Spell(typed)
		if err != nil {
			return brief, badField("require", err)
		}
		brief.Require = append(brief.Require, word)
	}
	if r.Fresh {
		brief.Exclude = h.store.Seen
	}
	if r.Common != "" || r.MinCommon > 0 || r.MaxCommon != nil || r.CoverCommon {
		brief.Common, err = h.trie(ctx, cmp.Or(r.Common, "english-common"))
	}
	if err == nil && len(r.Avoid) > 0 {
		brief.Avoid, err = h.offensiveWords(ctx)
	}
	return brief, err
}

func (h *handler) trie(ctx context.Context, ref string) (*solver.Trie, error) {
	game, err := h.games.get(ctx, ref, solver.Contest())
	if err != nil {
		return nil, err
	}
	return game.Solver().Trie(), nil
}

// offensiveWords prefers the user's own dictionary of that name, as the command does.
func (h *handler) offensiveWords(ctx context.Context) (*solver.Trie, error) {
	own, err := h.trie(ctx, offensiveList)
	if !errors.Is(err, db.ErrNoDictionary) {
		return own, err
	}
	list, err := importer.Offensive()
	if err != nil {
		return nil, err
	}
	return solver.NewTrie(list.Words())
}
