package solver

// A preset's Q and letter values are English. This file fits them to another language, and keeps
// what the text of the rules says about them, so that a choice that was made on purpose stands:
//
//	boggle                               Q is the language's
//	boggle,q=qu                          Q is QU in every language
//	ruzzle                               the language's Scrabble values, or else Ruzzle's
//	ruzzle,letter-values=ruzzle          Ruzzle's values in every language
//	contest,letter-values=scrabble,Z:8   the language's Scrabble values, with Z changed

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// ForLanguage returns the rules as they are played in a language. Package db calls it for every game.
//
// With plainQ, a bare Q is Q unless the rules chose otherwise than their preset does, or their text
// has q=qu. The language's Scrabble values, if it has any, replace a preset's values and the set
// "scrabble". The tiles that have values go through spell.
//
// The result stays as it is if it, or its text, is fitted to the same language again.
func (r Rules) ForLanguage(
	plainQ bool, scrabble LetterValues, spell func(tile string) string,
) (Rules, error) {
	if maps.Equal(scrabble, scrabbleValues()) {
		scrabble = nil // English, which the presets are made for.
	}
	choice := r.valueChoice()
	values := LetterValues{}
	if choice.followsLanguage && len(scrabble) > 0 {
		// Where the spelling makes two of the language's tiles one, the unchanged tile counts.
		for _, tile := range slices.Sorted(maps.Keys(scrabble)) {
			spelled := spell(tile)
			if _, taken := values[spelled]; spelled == tile || !taken && IsWord(spelled) {
				values[spelled] = scrabble[tile]
			}
		}
	} else {
		maps.Copy(values, choice.set)
	}
	listed, err := choice.listed.spelled(spell)
	if err != nil {
		return r, err
	}
	maps.Copy(values, listed)

	r.statedQ = plainQ && r.hasPresetQU() && (r.statedQ || r.Literal)
	if plainQ && r.hasPresetQU() && !r.statedQ {
		r.Q = QIsQ
	}
	r.Literal, r.statedValues = false, nil
	if len(values) > 0 {
		r.LetterValues = values
	}
	if len(scrabble) > 0 {
		r.stateValues(valueChoice{listed: maps.Clone(values)})
	}
	return r, nil
}

// hasPresetQU reports whether Q is QU, as it is in the preset. Only then may a language change it.
func (r Rules) hasPresetQU() bool {
	preset, _ := presetNamed(r.Preset)
	return r.Q == QIsQU && preset.Q == QIsQU
}

// spelled returns the values with their tiles spelled. A tile that would take the place of another,
// as É would where it is spelled E, stays as it is, and so no board has it.
func (v LetterValues) spelled(spell func(tile string) string) (LetterValues, error) {
	values, written := LetterValues{}, map[string]string{}
	for _, tile := range slices.Sorted(maps.Keys(v)) {
		spelled := spell(tile)
		if _, taken := v[spelled]; IsWord(tile) && isUpper(tile) && (taken || spelled == "") {
			spelled = tile
		}
		if !IsWord(spelled) {
			return nil, fmt.Errorf("letter-values: %.20q is not a letter or a tile of this word list", tile)
		}
		if other, taken := written[spelled]; taken && v[other] != v[tile] {
			return nil, fmt.Errorf("letter-values: %s and %s are both spelled %s, but their values differ",
				other, tile, spelled)
		}
		values[spelled], written[spelled] = v[tile], tile
	}
	return values, nil
}

// A valueChoice is what the rules say about letter values, before a language is known.
type valueChoice struct {
	set             LetterValues // the values that listed changes
	followsLanguage bool         // whether a language's Scrabble values replace the set
	// listed has its tiles in capitals, except for i, whose capital depends on the language.
	listed LetterValues
}

// values returns the values in English.
func (c valueChoice) values() LetterValues {
	if len(c.set)+len(c.listed) == 0 {
		return nil
	}
	values := LetterValues{}
	maps.Copy(values, c.set)
	for _, tile := range slices.Backward(slices.Sorted(maps.Keys(c.listed))) { // so I wins over i
		values[strings.ToUpper(tile)] = c.listed[tile]
	}
	return values
}

// String returns a text that [parseValueChoice] reads as the same choice.
func (c valueChoice) String() string {
	if c.followsLanguage {
		return strings.TrimSuffix("scrabble,"+c.listed.list(), ",")
	}
	if text := c.listed.text(); text != "scrabble" {
		return text
	}
	return c.listed.list()
}

// impliedValueChoice returns the choice that the values alone imply: a preset's own values, and
// Scrabble's, follow the language, and any others were chosen.
func (r Rules) impliedValueChoice() valueChoice {
	if r.HasLetterValues() {
		preset, _ := presetNamed(r.Preset)
		if maps.Equal(r.LetterValues, preset.LetterValues) || maps.Equal(r.LetterValues, scrabbleValues()) {
			return valueChoice{set: r.LetterValues, followsLanguage: true}
		}
	}
	return valueChoice{listed: r.LetterValues}
}

// valueChoice returns the choice that was stated, unless the values have been changed since.
func (r Rules) valueChoice() valueChoice {
	switch {
	case r.Literal:
		return valueChoice{listed: r.LetterValues}
	case r.statedValues != nil && maps.Equal(r.statedValues.values(), r.LetterValues):
		return *r.statedValues
	}
	return r.impliedValueChoice()
}

// implies reports whether the values alone say all that a choice does.
func (r Rules) implies(c valueChoice) bool {
	implied := r.impliedValueChoice()
	return c.followsLanguage == implied.followsLanguage && maps.Equal(c.set, implied.set) &&
		maps.Equal(c.listed, implied.listed)
}

func (r *Rules) stateValues(c valueChoice) {
	r.LetterValues, r.statedValues = c.values(), nil
	if !r.implies(c) {
		r.statedValues = &c
	}
}
