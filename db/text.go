package db

// Checks on the text that callers pass in.

import (
	"fmt"
	"unicode/utf8"

	"github.com/boggledb/boggledb/db/internal/play"
	"github.com/boggledb/boggledb/importer"
)

func spellWord(spelling importer.Spelling, text string) (string, error) {
	word, err := play.Spell(spelling, text)
	if err == nil && !play.IsWord(word) {
		err = fmt.Errorf("%.40q is %w", text, errNotLetters)
	}
	return word, err
}

// checkText refuses what would make other SQLite clients fail on the whole table.
func checkText(what, text string) error {
	if !utf8.ValidString(text) {
		return fmt.Errorf("the %s is not UTF-8", what)
	}
	return nil
}
