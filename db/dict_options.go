package db

import (
	"cmp"
	"encoding/json"

	"github.com/boggledb/boggledb/importer"
)

// storedOptions is the JSON in dictionaries.options.
type storedOptions struct {
	importer.Spelling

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

	// These two keys stand for the spelling's KeepLigatures and Legacy, the other way round. Older
	// formats lack them, so their versions keep the spelling that their history has.
	ExpandLigatures bool `json:"expand_ligatures,omitempty"` // since format 2
	CurrentSpelling bool `json:"current_spelling,omitempty"` // since format 3
}

func newStoredOptions(o importer.ListOptions) storedOptions {
	var minFrequency json.Number
	if o.MinFrequency.Float64() > 0 {
		minFrequency = json.Number(o.MinFrequency.String())
	}
	spelling := o.Spelling
	spelling.KeepLigatures, spelling.Legacy = false, false
	return storedOptions{
		Spelling:         spelling,
		ExpandLigatures:  !o.Spelling.KeepLigatures,
		CurrentSpelling:  !o.Spelling.Legacy,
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
	o.KeepLigatures, o.Legacy = !o.ExpandLigatures, !o.CurrentSpelling
	return importer.ListOptions{
		Spelling:         o.Spelling,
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
// How a file was laid out is no difference. Nor is the format that stored them, since the words would
// differ if the list had anything that the formats spell differently.
func sameOptions(a, b importer.ListOptions) bool {
	significant := func(options importer.ListOptions) storedOptions {
		o := newStoredOptions(options)
		o.Encoding, o.Layout, o.Column, o.FrequencyColumn, o.DefinitionColumn = "", "", "", "", ""
		o.ExpandLigatures, o.CurrentSpelling, o.Resolved = false, false, false
		return o
	}
	return significant(a) == significant(b)
}
