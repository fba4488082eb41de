package pages

import (
	"strings"
	"unicode"

	"github.com/boggledb/boggledb/importer"
)

// lastCharacter ends the planes of Unicode that have alphabets. The rest are ideographs and tags.
const lastCharacter = 0x1ffff

// A Spelling is a word list's spelling as a table, which the module spelling.js applies to typed
// text. So a page needs no rule of its own for capitals, accents or digraphs.
type Spelling struct {
	Characters map[string]string `json:"characters" jsonschema:"What each character that changes becomes, in NFC."`
	Digraphs   []string          `json:"digraphs" jsonschema:"The groups of letters that count as one."`
}

// NewSpelling makes the table, by spelling each character in turn.
func NewSpelling(spelling importer.Spelling) (Spelling, error) {
	table := Spelling{
		Characters: map[string]string{},
		Digraphs:   strings.Fields(strings.ReplaceAll(string(spelling.Digraphs), ",", " ")),
	}
	for r := range rune(lastCharacter + 1) {
		canBeTyped := unicode.IsGraphic(r) || unicode.Is(unicode.Cf, r)
		if !canBeTyped || unicode.Is(unicode.Han, r) {
			continue
		}
		spelled, err := spelling.Spell(string(r))
		if err != nil {
			return Spelling{}, err
		}
		if spelled != string(r) {
			table.Characters[string(r)] = spelled
		}
	}
	return table, nil
}
