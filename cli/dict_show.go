package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/boggledb/boggledb/cli/internal/output"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/internal/present/field"
	"github.com/boggledb/boggledb/internal/present/fieldset"
)

type dictShowCommand struct {
	dictArgument
	formatFlag
}

func (dictShowCommand) Help() string {
	return `Shows its source, hash, options and parent, the account of its import, and how its letters and word lengths are spread.

Examples:

	boggledb dict show v1`
}

func (c *dictShowCommand) Run(ctx context.Context, a *app) error {
	store, d, err := c.resolve(ctx, a)
	if err != nil {
		return err
	}
	profile, err := store.Profile(ctx, d.Label)
	if err != nil {
		return err
	}
	var letters, lengths []output.Bar
	for _, letter := range profile.Letters {
		letters = append(letters, output.Bar{Label: letter.Letter, Count: letter.Count})
	}
	for length, words := range profile.Lengths {
		if words > 0 {
			lengths = append(lengths, output.Bar{Label: strconv.Itoa(length), Count: words})
		}
	}
	account, err := json.Marshal(d.Account)
	if err != nil {
		return err
	}
	// A field never moves, so these come before those that versions have gained since.
	fields := slices.Insert(fieldset.Dictionary(), 8,
		field.Text("options", func(d *db.Dictionary) string { return importFlags(d.Options) }),
		field.Custom("account", func(line []byte, _ *db.Dictionary) []byte {
			return field.AppendRaw(line, account)
		}).When(func(d *db.Dictionary) bool { return d.Account.Read > 0 }),
		barsField("letters", letters),
		barsField("lengths", lengths),
	)
	text := output.Lines(a.out, func(d *db.Dictionary) {
		a.printDictionary(d)
		a.out.Histogram("Word lengths", lengths)
		a.out.Histogram("Letters", letters)
	})
	return output.List(output.NewListing(a.out, c.Format, fields, text), []db.Dictionary{d})
}

func (a *app) printDictionary(d *db.Dictionary) {
	a.out.Fact("Dictionary", d.Label)
	a.out.Fact("Name", d.Name)
	a.out.Fact("Words", fmt.Sprint(d.WordCount))
	a.out.Fact("Created", output.LocalTime(d.CreatedAt))
	a.out.Fact("Source", d.Source)
	a.out.Fact("Parent", strings.Join(d.Parents, " "))
	a.out.Fact("Tags", headAndTags(d))
	a.out.Fact("Author", d.Author)
	a.out.Fact("Note", d.Note)
	a.out.Fact("Options", importFlags(d.Options))
	if s := d.Options.Spelling; s.Legacy && s.Language != "" {
		a.out.Fact("Spelling", "of an older format, in which --lang set only the capitals")
	}
	a.out.Fact("Hash", d.Hash)
	a.out.Fact("Content hash", d.ContentHash)
	if d.Account.Read > 0 {
		a.print("")
		printAccount(a.print, d.Account)
	}
}

// importFlags returns the options as they would be typed.
func importFlags(o importer.ListOptions) string {
	var flags []string
	for _, flag := range []struct{ name, value string }{
		{"lang", o.Spelling.Language},
		{"fold-accents", fmt.Sprint(o.Spelling.FoldAccents)},
		{"no-fold-accents", fmt.Sprint(o.Spelling.KeepAccents)},
		{"digraphs", digraphsFlag(o.Spelling)},
		{"keep-letters", o.Spelling.KeepLetters},
		{"map", o.Spelling.Map},
		{"min-length", fmt.Sprint(o.MinLength)},
		{"max-length", fmt.Sprint(o.MaxLength)},
		{"min-frequency", o.MinFrequency.String()},
		{"skip-capitalized", fmt.Sprint(o.SkipCapitalized)},
		{"encoding", string(o.Encoding)},
		{"layout", string(o.Layout)},
		{"column", o.Column},
		{"frequency-column", o.FrequencyColumn},
		{"definition-column", o.DefinitionColumn},
	} {
		switch flag.value {
		case "", "0", "false":
		case "true":
			flags = append(flags, "--"+flag.name)
		default:
			flags = append(flags, flagWithValue("--"+flag.name, flag.value))
		}
	}
	return strings.Join(flags, " ")
}

// barsField returns a field that is an object from label to count, in the bars' order.
func barsField(name string, bars []output.Bar) field.Field[db.Dictionary] {
	return field.Custom(name, func(line []byte, _ *db.Dictionary) []byte {
		line = append(line, '{')
		for i, bar := range bars {
			line = field.AppendKey(line, i, bar.Label)
			line = strconv.AppendInt(line, int64(bar.Count), 10)
		}
		return append(line, '}')
	})
}
