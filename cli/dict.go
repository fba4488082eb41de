package cli

import (
	"context"
	"strings"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
)

type dictCommand struct {
	List   dictListCommand   `cmd:"" help:"List the stored versions."`
	Show   dictShowCommand   `cmd:"" help:"Describe a version."`
	Export dictExportCommand `cmd:"" help:"Print a version's words."`
	Diff   dictDiffCommand   `cmd:"" help:"List the words in which two versions differ."`
	Edit   dictEditCommand   `cmd:"" help:"Make a new version with words added or removed."`
	Lookup dictLookupCommand `cmd:"" help:"Show what each version says of a word."`
	Search dictSearchCommand `cmd:"" help:"Find words by pattern, anagram or letters."`
	Impact dictImpactCommand `cmd:"" help:"Show what another version would do to stored boards."`
	Delete dictDeleteCommand `cmd:"" help:"Delete a version that nothing needs."`
}

func (dictCommand) Help() string {
	return `A dictionary is named by its version (v1), by its name for the newest version, or as english or english-common, which are built in.

Examples:

	boggledb dict edit v1 --add zen --remove ort --note "house rules"
	boggledb dict impact v1 v2
	boggledb dict search --pattern 'C?T*'`
}

type dictListCommand struct{ formatFlag }

func (dictListCommand) Help() string {
	return `A built-in list appears once a solve has been recorded with it.

Examples:

	boggledb dict list --format jsonl`
}

func dictionaryFields() []field[db.Dictionary] {
	return []field[db.Dictionary]{
		{"dictionary", func(d *db.Dictionary) value { return text(d.Label) }},
		{"name", func(d *db.Dictionary) value { return optional(d.Name) }},
		{"created_at", func(d *db.Dictionary) value { return moment(d.CreatedAt) }},
		{"word_count", func(d *db.Dictionary) value { return integer(d.WordCount) }},
		{"source", func(d *db.Dictionary) value { return text(d.Source) }},
		{"hash", func(d *db.Dictionary) value { return text(d.Hash) }},
		{"parent", func(d *db.Dictionary) value { return optional(d.Parent) }},
		{"note", func(d *db.Dictionary) value { return optional(d.Note) }},
	}
}

func (c *dictListCommand) Run(ctx context.Context, a *app) error {
	store, err := a.open(ctx)
	if err != nil {
		return err
	}
	all, err := store.Dictionaries(ctx)
	if err != nil {
		return err
	}
	if len(all) == 0 {
		a.note("No dictionary is stored in %s yet. Built in: %s.", a.dbPath(), strings.Join(importer.BuiltinNames(), ", "))
	}
	return listAll(newListing(a, c.formatFlag, dictionaryFields(), newTable(a, []column[db.Dictionary]{
		{"DICT", func(d *db.Dictionary) value { return text(d.Label) }, 21},
		{"NAME", func(d *db.Dictionary) value { return optional(d.Name) }, 14},
		{"WORDS", func(d *db.Dictionary) value { return integer(d.WordCount) }, 0},
		{"CREATED", func(d *db.Dictionary) value { return moment(d.CreatedAt) }, 11},
		{"SOURCE", func(d *db.Dictionary) value { return text(d.Source) }, 12},
		{"NOTE", func(d *db.Dictionary) value { return optional(d.Note) }, 10},
	}...)), all)
}
