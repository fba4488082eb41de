package db

import (
	"cmp"
	"encoding/json"

	"github.com/boggledb/boggledb/importer"
)

// storedOptions is the JSON in dictionaries.options.
type storedOptions struct {
	Language            string      `json:"lang,omitempty"`
	FoldAccents         bool        `json:"fold_accents,omitempty"`
	KeepLetters         string      `json:"keep_letters,omitempty"`
	Map                 string      `json:"map,omitempty"`
	MinLength           int         `json:"min_length,omitempty"`
	MaxLength           int         `json:"max_length,omitempty"`
	MinFrequency        json.Number `json:"min_frequency,omitempty"`
	MinDecimalFrequency json.Number `json:"min_decimal_frequency,omitempty"` // only format 2 wrote it
	SkipCapitalized     bool        `json:"skip_capitalized,omitempty"`

	Encoding         importer.Encoding `json:"encoding,omitempty"`
	Layout           importer.Layout   `json:"layout,omitempty"`
	Column           string            `json:"column,omitempty"`
	FrequencyColumn  string            `json:"frequency_column,omitempty"`
	DefinitionColumn string            `json:"definition_column,omitempty"`

	// The versions of format 1 lack this key, and so keep the spelling that their history has.
	ExpandLigatures bool `json:"expand_ligatures,omitempty"`
}

func newStoredOptions(o importer.ListOptions) storedOptions {
	var minFrequency json.Number
	if o.MinFrequency.Float64() > 0 {
		minFrequency = json.Number(o.MinFrequency.String())
	}
	return storedOptions{
		Language:         o.Spelling.Language,
		FoldAccents:      o.Spelling.FoldAccents,
		KeepLetters:      o.Spelling.KeepLetters,
		Map:              o.Spelling.Map,
		ExpandLigatures:  !o.Spelling.KeepLigatures,
		MinLength:        o.MinLength,
		MaxLength:        o.MaxLength,
		MinFrequency:     minFrequency,
		SkipCapitalized:  o.SkipCapitalized,
		Encoding:         o.Encoding,
		Layout:           o.Layout,
		Column:           o.Column,
		FrequencyColumn:  o.FrequencyColumn,
		DefinitionColumn: o.DefinitionColumn,
	}
}

func (o storedOptions) listOptions() importer.ListOptions {
	var minFrequency importer.Frequency
	// JSON has checked that it is a number, and a negative bound is no bound.
	_ = minFrequency.UnmarshalText([]byte(cmp.Or(o.MinDecimalFrequency, o.MinFrequency)))
	return importer.ListOptions{
		Spelling: importer.Spelling{
			Language:      o.Language,
			FoldAccents:   o.FoldAccents,
			KeepLetters:   o.KeepLetters,
			Map:           o.Map,
			KeepLigatures: !o.ExpandLigatures,
		},
		MinLength:        o.MinLength,
		MaxLength:        o.MaxLength,
		MinFrequency:     minFrequency,
		SkipCapitalized:  o.SkipCapitalized,
		Encoding:         o.Encoding,
		Layout:           o.Layout,
		Column:           o.Column,
		FrequencyColumn:  o.FrequencyColumn,
		DefinitionColumn: o.DefinitionColumn,
	}
}

// sameOptions reports whether two versions with the same words were made with the same options.
// How a file was laid out is no difference. Nor is the way with ligatures, since the words would
// differ if the list had any.
func sameOptions(a, b importer.ListOptions) bool {
	significant := func(options importer.ListOptions) storedOptions {
		o := newStoredOptions(options)
		o.Encoding, o.Layout, o.Column, o.FrequencyColumn, o.DefinitionColumn = "", "", "", "", ""
		o.ExpandLigatures = false
		return o
	}
	return significant(a) == significant(b)
}
