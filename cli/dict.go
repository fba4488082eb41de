package cli

// This file has the command dict, and those of its commands that list, name and delete versions.

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/boggledb/boggledb/cli/internal/output"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/internal/present/fieldset"
)

type dictCommand struct {
	List        dictListCommand        `cmd:"" help:"List the stored versions."`
	Show        dictShowCommand        `cmd:"" help:"Describe a version."`
	Export      dictExportCommand      `cmd:"" help:"Print a version's words."`
	Log         dictLogCommand         `cmd:"" help:"Show who changed a list, when and why."`
	Diff        dictDiffCommand        `cmd:"" help:"List the words in which two versions differ."`
	Edit        dictEditCommand        `cmd:"" help:"Make a new version with words added, removed or corrected."`
	Define      dictDefineCommand      `cmd:"" help:"Make a new version whose words have definitions."`
	Merge       dictMergeCommand       `cmd:"" help:"Bring another version's changes into a list."`
	Revert      dictRevertCommand      `cmd:"" help:"Make an earlier version's words the head again."`
	Tag         dictTagCommand         `cmd:"" help:"Pin a version under a name."`
	Lookup      dictLookupCommand      `cmd:"" help:"Show what each version says of a word."`
	Search      dictSearchCommand      `cmd:"" help:"Find words by pattern, anagram or letters."`
	Impact      dictImpactCommand      `cmd:"" help:"Show what another version would do to stored boards."`
	Suggestions dictSuggestionsCommand `cmd:"" help:"List the words that players tried, and that a list lacks."`
	Delete      dictDeleteCommand      `cmd:"" help:"Delete a version that nothing needs."`

	Languages dictLanguagesCommand `cmd:"" help:"List the languages that --lang knows, with what each does."`
}

func (dictCommand) Help() string {
	return `A dictionary is named by its version (v1), by its list's name for the head, by a tag, or as english, english-common or english-family, which are built in.

Examples:

	boggledb dict edit v1 --add zen --remove ort --note "house rules"
	boggledb dict merge house upstream
	boggledb dict impact v1 v2
	boggledb dict search --pattern 'C?T*'`
}

type dictListCommand struct{ formatFlag }

func (dictListCommand) Help() string {
	return `A built-in list appears once a solve has been recorded with it. CONTENT is the start of a hash of the words, details and spelling, which names a release in any database.

Examples:

	boggledb dict list --format jsonl`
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
		builtin := strings.Join(importer.BuiltinNames(), ", ")
		a.note("No dictionary is stored in %s yet. Built in: %s.", a.dbPath(), builtin)
	}
	listing := output.NewListing(a.out, c.Format, fieldset.Dictionary(), dictionaryTable(a.out))
	return output.List(listing, all)
}

func dictionaryTable(p *output.Printer) *output.Table[db.Dictionary] {
	created := func(d *db.Dictionary) string { return output.LocalTime(d.CreatedAt) }
	return output.NewTable(p,
		output.TextColumn("DICT", 21, func(d *db.Dictionary) string { return d.Label }),
		output.TextColumn("NAME", 14, func(d *db.Dictionary) string { return d.Name }),
		output.IntColumn("WORDS", func(d *db.Dictionary) int { return d.WordCount }),
		output.TextColumn("CREATED", 11, created),
		output.TextColumn("SOURCE", 12, func(d *db.Dictionary) string { return d.Source }),
		output.TextColumn("NOTE", 10, func(d *db.Dictionary) string { return d.Note }),
		output.TextColumn("CONTENT", 12, func(d *db.Dictionary) string { return d.ContentHash[:12] }),
		output.TextColumn("TAGS", 10, headAndTags),
	)
}

// headAndTags returns the names that point to a version.
func headAndTags(d *db.Dictionary) string {
	tags := strings.Join(d.Tags, " ")
	if d.Head {
		return strings.TrimSpace("(head) " + tags)
	}
	return tags
}

type dictTagCommand struct {
	Dict   string `arg:"" optional:"" help:"The version."`
	Tag    string `arg:"" optional:"" help:"Its new name, for --dict and wherever a version is asked for."`
	Force  bool   `help:"Move the tag if another version has it."`
	Delete string `placeholder:"TAG" help:"Remove a tag, and leave its version."`
}

func (dictTagCommand) Help() string {
	return `A tag stays on its version whatever is imported, edited or merged, and a tagged version cannot be deleted.

Examples:

	boggledb dict tag house season-1
	boggledb dict tag v7 season-1 --force
	boggledb dict tag --delete season-1`
}

func (c *dictTagCommand) Validate() error {
	if c.Delete != "" && c.Dict+c.Tag == "" || c.Delete == "" && c.Dict != "" && c.Tag != "" {
		return db.CheckName(c.Tag)
	}
	return errors.New("give a version and its tag, or --delete TAG")
}

func (c *dictTagCommand) Run(ctx context.Context, a *app) error {
	store, err := a.openToWrite(ctx, c.Dict+c.Delete)
	if err != nil {
		return err
	}
	if c.Delete != "" {
		if err = store.Untag(ctx, c.Delete); err == nil {
			a.print("Removed the tag %s.", c.Delete)
		}
		return err
	}
	d, err := store.Tag(ctx, c.Dict, c.Tag, c.Force)
	if errors.Is(err, db.ErrInUse) {
		return fmt.Errorf("%w: move it with --force", err)
	} else if err != nil {
		return err
	}
	a.print("Tagged %s as %s.", title(d), c.Tag)
	return nil
}

type dictDeleteCommand struct {
	Dict string `arg:"" help:"The version."`
}

func (dictDeleteCommand) Help() string {
	return `It refuses while history, another version, a tag or the default needs the version. If that is a head, its list goes back to the head before. Its number is never used again.

Examples:

	boggledb dict delete v3`
}

func (c *dictDeleteCommand) Run(ctx context.Context, a *app) error {
	store, err := a.open(ctx)
	if err != nil {
		return err
	}
	deleted, err := store.DeleteDictionary(ctx, c.Dict)
	if err == nil {
		a.print("Deleted %s.", title(deleted))
	}
	return err
}
