package web

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/generate"
)

// choices is what a client needs in order to offer its user menus. The command has no such listing.
type choices struct {
	// Dictionaries has the newest version first, and the built-in lists last.
	Dictionaries []dictionaryChoice `json:"dictionaries"`
	DefaultDict  *string            `json:"default_dict" jsonschema:"Null if several lists leave none."`
	Rules        []rulesChoice      `json:"rules"`
	Dice         []diceChoice       `json:"dice"`
	ReadOnly     bool               `json:"read_only"`
	Limits       statedLimits       `json:"limits"`
	DefaultRules *string            `json:"default_rules" jsonschema:"Null unless the database stores them."`
	// Play has a list of its own for a database that has none, unless the default is stored.
	StoresDefaultDict bool `json:"stores_default_dict" jsonschema:"The database names its default_dict."`
}

type dictionaryChoice struct {
	Dict    string   `json:"dict"` // what to send as dict
	Name    string   `json:"name,omitempty"`
	BuiltIn bool     `json:"built_in"`
	Head    bool     `json:"head" jsonschema:"It is the current version of its list."`
	Tags    []string `json:"tags"`
}

type rulesChoice struct {
	Name            string           `json:"name"`
	Q               solver.QSpelling `json:"q"`
	HasLetterValues bool             `json:"has_letter_values"`
}

type diceChoice struct {
	Name string        `json:"name"`
	Size importer.Size `json:"size"`
}

type statedLimits struct {
	RequestBytes int     `json:"request_bytes"`
	Cells        int     `json:"cells"`
	Seconds      float64 `json:"seconds"`
	Searches     int     `json:"searches"`
}

// choices answers GET /api/options.
func (h *handler) choices(ctx context.Context, _ struct{}) (choices, error) {
	stored, err := h.store.Dictionaries(ctx)
	if err != nil {
		return choices{}, err
	}
	c := choices{
		ReadOnly: h.readOnly(),
		Limits: statedLimits{
			maxRequestBytes, maxCells, h.options.Timeout.Seconds(), h.options.MaxSearches,
		},
	}
	for _, d := range slices.Backward(stored) {
		if d.Numbered() {
			c.Dictionaries = append(c.Dictionaries, dictionaryChoice{
				Dict: d.Label, Name: d.Name, Head: d.Head, Tags: append([]string{}, d.Tags...),
			})
		}
	}
	for _, name := range importer.BuiltinNames() {
		c.Dictionaries = append(c.Dictionaries, dictionaryChoice{
			Dict: name, BuiltIn: true, Head: true, Tags: []string{},
		})
	}
	if err := h.fillDefaults(ctx, &c); err != nil {
		return choices{}, err
	}
	for _, rules := range solver.Presets() {
		c.Rules = append(c.Rules, rulesChoice{rules.Preset, rules.Q, rules.HasLetterValues()})
	}
	for _, dice := range generate.DiceSets() {
		side := int(math.Sqrt(float64(len(dice.Faces))))
		c.Dice = append(c.Dice, diceChoice{dice.Name, importer.Size{Rows: side, Cols: side}})
	}
	return c, nil
}

// fillDefaults sets what a request gets if it names no dictionary or no rules.
func (h *handler) fillDefaults(ctx context.Context, c *choices) error {
	switch d, err := h.games.resolve(ctx, ""); {
	case errors.Is(err, db.ErrNoDefault):
	case err != nil:
		return err
	case d.Numbered():
		c.DefaultDict = &d.Label
	default:
		c.DefaultDict = &d.Name
	}
	stored, err := h.store.Defaults(ctx)
	if stored.Rules != "" {
		c.DefaultRules = &stored.Rules
	}
	c.StoresDefaultDict = stored.Dictionary != ""
	return err
}
