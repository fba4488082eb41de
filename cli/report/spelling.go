package report

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/boggledb/boggledb/cli/internal/pages"
	"github.com/boggledb/boggledb/importer"
)

// spellingsOf returns in JSON the table of each spelling that the boards use, and gives each board
// the index of its own. With no server to ask, the search field needs them to spell what is typed.
func (src source) spellingsOf(boards []board) (tables []string, _ error) {
	var spellings []importer.Spelling
	var letters []map[rune]bool // of the words that are listed in each spelling
	for i, b := range boards {
		spelling := src.dictionaries[b.Version.Label].Options.Spelling
		if !slices.Contains(spellings, spelling) {
			spellings, letters = append(spellings, spelling), append(letters, map[rune]bool{})
		}
		boards[i].Spelling = slices.Index(spellings, spelling)
		for _, w := range b.Words {
			for _, letter := range w.Text {
				letters[boards[i].Spelling][letter] = true
			}
		}
	}
	for i, spelling := range spellings {
		table, err := pages.NewSpelling(spelling)
		if err != nil {
			return nil, err
		}
		// A whole table is 55 KB of the page, nearly all for letters that no listed word has.
		isUnused := func(r rune) bool { return r >= utf8.RuneSelf && !letters[i][r] }
		maps.DeleteFunc(table.Characters, func(_, spelled string) bool {
			return strings.ContainsFunc(spelled, isUnused)
		})
		text, _ := json.Marshal(table) // Strings cannot fail.
		tables = append(tables, string(text))
	}
	return tables, nil
}
