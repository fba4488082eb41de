package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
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
	var letters, lengths []bar
	for _, letter := range profile.Letters {
		letters = append(letters, bar{letter.Letter, letter.Count})
	}
	for length, words := range profile.Lengths {
		if words > 0 {
			lengths = append(lengths, bar{strconv.Itoa(length), words})
		}
	}
	account, err := json.Marshal(d.Account)
	if err != nil {
		return err
	}
	fields := append(dictionaryFields(), []field[db.Dictionary]{
		{"options", func(d *db.Dictionary) value { return text(importFlags(d.Options)) }},
		{"account", func(d *db.Dictionary) value { return rawJSON(string(account)).when(d.Account.Read > 0) }},
		{"letters", func(*db.Dictionary) value { return barsJSON(letters) }},
		{"lengths", func(*db.Dictionary) value { return barsJSON(lengths) }},
	}...)
	return listAll(newListing(a, c.formatFlag, fields, lines[db.Dictionary]{a, func(d *db.Dictionary) {
		a.printDictionary(d)
		a.printHistogram("Word lengths", lengths)
		a.printHistogram("Letters", letters)
	}}), []db.Dictionary{d})
}

func (a *app) printDictionary(d *db.Dictionary) {
	a.printFact("Dictionary", text(d.Label))
	a.printFact("Name", optional(d.Name))
	a.printFact("Words", integer(d.WordCount))
	a.printFact("Created", moment(d.CreatedAt))
	a.printFact("Source", text(d.Source))
	a.printFact("Parent", optional(d.Parent))
	a.printFact("Note", optional(d.Note))
	a.printFact("Options", optional(importFlags(d.Options)))
	a.printFact("Hash", text(d.Hash))
	if d.Account.Read > 0 {
		a.print("")
		printAccount(a.print, d.Account)
	}
}

// importFlags returns the options as they would be typed.
func importFlags(o importer.ListOptions) string {
	var flags []string
	for _, flag := range []struct{ name, value string }{
		{"lang", o.Spelling.Language}, {"fold-accents", fmt.Sprint(o.Spelling.FoldAccents)}, {"keep-letters", o.Spelling.KeepLetters},
		{"min-length", fmt.Sprint(o.MinLength)}, {"max-length", fmt.Sprint(o.MaxLength)}, {"min-frequency", fmt.Sprint(o.MinFrequency)},
		{"skip-capitalized", fmt.Sprint(o.SkipCapitalized)}, {"encoding", string(o.Encoding)}, {"layout", string(o.Layout)}, {"column", o.Column},
	} {
		switch flag.value {
		case "", "0", "false":
		case "true":
			flags = append(flags, "--"+flag.name)
		default:
			flags = append(flags, "--"+flag.name+" "+flag.value)
		}
	}
	return strings.Join(flags, " ")
}

// barsJSON is an object from label to count, in the bars' order.
func barsJSON(bars []bar) value {
	members := make([]string, len(bars))
	for i, b := range bars {
		members[i] = fmt.Sprintf("%s:%d", appendJSONString(nil, b.label), b.count)
	}
	return rawJSON("{" + strings.Join(members, ",") + "}")
}
