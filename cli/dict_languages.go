package cli

// This file lists the languages that --lang knows.

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/boggledb/boggledb/cli/internal/output"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/internal/present/field"
)

type dictLanguagesCommand struct{ formatFlag }

func (dictLanguagesCommand) Help() string {
	return `A letter outside the alphabet folds to its base letter, and an entry that still has one is rejected. Any other code sets only the capitals. The formats jsonl and csv also give the values and the counts of the tiles.

Examples:

	boggledb dict languages
	boggledb dict languages --format jsonl`
}

type language struct {
	name string
	importer.Spelling
}

func (c *dictLanguagesCommand) Run(a *app) error {
	names := importer.Languages()
	var all []language
	for _, code := range slices.Sorted(maps.Keys(names)) {
		spelling, err := importer.Spelling{Language: code}.Resolve()
		if err != nil {
			return err
		}
		all = append(all, language{names[code], spelling})
	}
	text := output.Lines(a.out, func(l *language) {
		a.print("%s  %-18s %s", l.Language, l.name, strings.Join(l.effects(), "; "))
	})
	return output.List(output.NewListing(a.out, c.Format, languageFields(), text), all)
}

func languageFields() field.Set[language] {
	return field.Set[language]{
		field.Text("code", func(l *language) string { return l.Language }),
		field.Text("name", func(l *language) string { return l.name }),
		field.Text("alphabet", func(l *language) string { return l.Alphabet }),
		field.OptionalText("digraphs", func(l *language) string { return string(l.Digraphs) }),
		field.OptionalText("map", func(l *language) string { return l.Conversions }),
		field.Bool("plain_q", func(l *language) bool { return l.PlainQ }),
		field.OptionalText("dice", func(l *language) string { return l.Dice }),
		field.OptionalText("values", func(l *language) string { return l.Values }),
		field.OptionalText("tile_counts", func(l *language) string { return l.TileCounts }),
	}
}

// effects says in a few words what the language does.
func (l *language) effects() []string {
	const latin = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	effects := []string{l.Alphabet}
	if more, isLatin := strings.CutPrefix(l.Alphabet, latin); isLatin {
		effects[0] = strings.TrimSpace("A-Z " + more)
	}
	add := func(applies bool, effect string) {
		if applies {
			effects = append(effects, effect)
		}
	}
	firstItem, _, hasMore := strings.Cut(l.Conversions, ",")
	add(l.Digraphs != "", "digraphs "+string(l.Digraphs))
	add(l.Conversions != "" && !hasMore, "map "+firstItem)
	add(hasMore, "map "+firstItem+" and more")
	add(l.PlainQ, "Q is Q")
	add(l.Dice != "", "dice "+l.Dice)
	add(l.Values != "", "Scrabble values")
	return effects
}

// digraphsFlag returns the value of --digraphs that gives a spelling its digraphs, or "" if its
// language does that.
func digraphsFlag(s importer.Spelling) string {
	own, err := importer.Spelling{Language: s.Language, Legacy: s.Legacy}.Resolve()
	if err == nil && own.Digraphs == s.Digraphs {
		return ""
	}
	return cmp.Or(string(s.Digraphs), "none")
}
