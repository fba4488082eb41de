package cli

import (
	"errors"
	"maps"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/solver"
)

// rulesFlags choose a preset, and override parts of it.
type rulesFlags struct {
	Rules        string            `placeholder:"RULES" predictor:"rules" group:"Rules" help:"contest, boggle, big, superbig, wordhunt, algospot, wordsearch, ruzzle, wordblitz or withfriends. Default: $$BOGGLEDB_RULES; else as set with defaults; else contest."`
	MinLength    *int              `placeholder:"N" group:"Rules" help:"The shortest word, in letters."`
	Points       pointsFlag        `placeholder:"3:1,5:2" group:"Rules" help:"Points by length; each value holds from its length up."`
	Moves        *int              `placeholder:"4|8" group:"Rules" help:"8, or 4 to forbid diagonals."`
	Reuse        *bool             `negatable:"" group:"Rules" help:"Let a path come back to a cell."`
	Q            *solver.QSpelling `placeholder:"q|qu|either" group:"Rules" help:"What a bare Q spells. Default: as the rules and the language say."`
	LetterValues *letterValuesFlag `placeholder:"A=1,B=3" group:"Rules" help:"What each letter is worth, or the set scrabble (the language's own), ruzzle, withfriends or none. Bonus marks then count."`
}

// pointsFlag keeps kong from splitting the table at its commas.
type pointsFlag struct{ solver.Points }

// UnmarshalText drops the setting's name from an error, as kong adds the flag's.
func (p *pointsFlag) UnmarshalText(text []byte) (err error) {
	if p.Points, err = solver.ParsePoints(string(text)); err != nil {
		return errors.New(strings.TrimPrefix(err.Error(), "points: "))
	}
	return nil
}

// letterValuesFlag keeps kong from reading the values as a map of its own.
type letterValuesFlag struct{ text string }

// UnmarshalText checks the values, and drops the setting's name from an error.
func (v *letterValuesFlag) UnmarshalText(text []byte) error {
	v.text = norm.NFC.String(string(text))
	if _, err := solver.ParseLetterValues(v.text); err != nil {
		return errors.New(strings.TrimPrefix(err.Error(), "letter-values: "))
	}
	return nil
}

// namedRules returns the rules that the user named, if any, and where.
func (f rulesFlags) namedRules() (name, source string) {
	if f.Rules != "" {
		return f.Rules, "--rules"
	}
	return os.Getenv("BOGGLEDB_RULES"), "BOGGLEDB_RULES"
}

// rules applies the overrides to the named rules or, if none are named, to the given ones.
func (f rulesFlags) rules(rules solver.Rules) (_ solver.Rules, err error) {
	if name, source := f.namedRules(); name != "" {
		rules, err = solver.ParseRules(name)
		if err != nil {
			return rules, usagef("%s: %w", source, err)
		}
	}
	override(&rules.MinLength, f.MinLength)
	override(&rules.Moves, f.Moves)
	override(&rules.Reuse, f.Reuse)
	if f.Points.Points != nil {
		rules.Points = f.Points.Points
	}
	// As text, these two stand even where they repeat the preset's, which a language would change.
	chosen := ""
	if f.Q != nil {
		chosen += ",q=" + f.Q.String()
	}
	if f.LetterValues != nil {
		chosen += ",letter-values=" + f.LetterValues.text
	}
	if err = rules.Validate(); err == nil && chosen != "" {
		rules, err = solver.ParseRules(rules.String() + chosen)
	}
	if err != nil {
		// The error starts with the setting's name, which is also the flag's.
		return rules, usagef("--%w", err)
	}
	return rules, nil
}

// noteIgnoredBonuses says so if a board has marks that the rules do not count, and reports whether
// it did.
func (a *app) noteIgnoredBonuses(board solver.Board, rules solver.Rules) bool {
	if board.Bonuses() == nil || rules.HasLetterValues() {
		return false
	}
	a.note("Note: bonus marks change nothing under the rules %s, which have no letter values; "+
		"choose --rules ruzzle, wordblitz or withfriends, or add --letter-values.", rules)
	return true
}

// noteUnusedValues names the letters with a value that no tile can show, as the dictionary spells
// them otherwise. Where É is spelled E, for example, a value for É beside one for E changes nothing.
func (a *app) noteUnusedValues(rules solver.Rules, d db.Dictionary) {
	for _, letter := range slices.Sorted(maps.Keys(rules.LetterValues)) {
		spelled, err := d.Options.Spelling.Spell(letter)
		if err == nil && spelled != letter && spelled != "" {
			a.note("Note: %s spells %s as %s, so only a value for %[3]s counts.",
				d.Label, letter, spelled)
		}
	}
}

func override[T any](setting, flag *T) {
	if flag != nil {
		*setting = *flag
	}
}
