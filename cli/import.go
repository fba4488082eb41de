package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/internal/prose"
)

type importCommand struct {
	Files []string `arg:"" optional:"" name:"file" sep:"none" predictor:"file" help:"Word lists, plain or gzipped, a Hunspell .dic, which finds the .aff beside it, or an export in JSON. Default: standard input."`

	Name    string `placeholder:"NAME" help:"The list that the version becomes the head of, which --dict NAME then means. The list keeps its language unless --lang is given, and its whole spelling if no spelling flag is."`
	DryRun  bool   `help:"Print the account, in place of a number, and store nothing."`
	Rejects string `placeholder:"FILE" predictor:"file" help:"Write every rejected entry here, with its line and the reason."`

	changeFlags
	layoutFlags
	encodingFlag
	spellingFlags

	MinLength       amount             `placeholder:"N" group:"Filters" help:"Reject words of fewer letters."`
	MaxLength       amount             `placeholder:"N" group:"Filters" help:"Reject words of more letters."`
	MinFrequency    importer.Frequency `placeholder:"N" group:"Filters" help:"Reject words with a lower frequency, or none."`
	SkipCapitalized bool               `group:"Filters" help:"Reject entries that begin with a capital, as names do."`
}

func (importCommand) Help() string {
	return `Prints the new version's number. The account of what was kept and rejected goes to standard error.

Examples:

	boggledb import words.txt
	boggledb import --name family --skip-capitalized /usr/share/dict/words
	boggledb import --lang es spanish.txt.gz
	boggledb import --map de german.txt
	boggledb import --lang fr /usr/share/hunspell/fr.dic
	boggledb import --column lemma --min-frequency 1000 counts.csv`
}

func (c *importCommand) options() importer.ListOptions {
	options := c.listOptions(c.spelling(), c.Encoding)
	options.MinLength, options.MaxLength = int(c.MinLength), int(c.MaxLength)
	options.MinFrequency = c.MinFrequency
	options.SkipCapitalized = c.SkipCapitalized
	return options
}

func (c *importCommand) Validate() error {
	return cmp.Or(db.CheckName(c.Name), c.options().Validate())
}

func (c *importCommand) Run(ctx context.Context, a *app) error {
	head, err := a.spelledHead(ctx, c.Name)
	if err != nil {
		return err
	}
	list, err := c.read(ctx, a, head.Options.Spelling)
	if errors.Is(err, importer.ErrEmptyList) { // The head's alphabet may be why.
		c.noteInheritedSpelling(a, head, head.Options.Spelling)
	}
	if err != nil {
		return err
	}
	c.noteInheritedSpelling(a, head, list.Options.Spelling)
	if c.DryRun {
		printAccount(a.print, list.Account)
		return a.noteAfterResults("Dry run: nothing was stored.")
	}
	store, err := a.create(ctx)
	if err != nil {
		return err
	}
	options := db.ImportOptions{
		Name: c.Name, Note: string(c.Note), Author: c.author(), OnProgress: a.notes.Progress("Storing"),
	}
	imported, err := store.Import(ctx, list, options)
	if err != nil {
		return err
	}
	printAccount(a.note, list.Account)
	if imported.Existed {
		a.note("These words are already stored as %s, so no version was made.", title(imported.Dictionary))
	}
	a.print("%s", imported.Label)
	if imported.Existed || imported.Parent == "" {
		return nil
	}
	former, err := store.Dictionary(ctx, imported.Parent)
	if err != nil {
		return err
	}
	if err := a.noteLostSpelling(imported.Dictionary, former); err != nil {
		return err
	}
	return a.noteLostEdits(ctx, imported.Dictionary, former)
}

// spelledHead returns a list's head if it has a spelling to pass on to an import, and otherwise the
// zero value. Versions with no name pass none on, as they often have nothing in common.
func (a *app) spelledHead(ctx context.Context, list string) (db.Dictionary, error) {
	if list == "" {
		return db.Dictionary{}, nil
	}
	_, head, err := a.dictionary(ctx, list)
	if errors.Is(err, db.ErrNoDictionary) || err == nil && spellingAsFlags(head) == "" {
		return db.Dictionary{}, nil
	}
	return head, err
}

func spellingAsFlags(d db.Dictionary) string {
	return importFlags(importer.ListOptions{Spelling: d.Options.Spelling})
}

// noteInheritedSpelling says what the spelling that was used has taken from the head, if anything.
func (c *importCommand) noteInheritedSpelling(a *app, head db.Dictionary, used importer.Spelling) {
	hasFlags := c.spelling() != importer.Spelling{}
	switch {
	case head.Label == "" || c.Lang != "":
	case !hasFlags && used == head.Options.Spelling:
		a.note("Using the spelling of %s; choose another with --lang or any spelling flag.", title(head))
	case hasFlags && used.Language != "" && used.Language == head.Options.Spelling.Language:
		a.note("Using the language of %s; choose another with --lang.", title(head))
	}
}

// noteLostEdits says so if a list's former head had been edited since it was imported. Otherwise a
// word that was removed would be back, and attached definitions gone, with no sign of it.
func (a *app) noteLostEdits(ctx context.Context, head, former db.Dictionary) (err error) {
	base := former
	for base.Kind != "import" && base.Parent != "" {
		if base, err = a.store.Dictionary(ctx, base.Parent); err != nil {
			return err
		}
	}
	if base.ContentHash == former.ContentHash || head.ContentHash == former.ContentHash {
		return nil
	}
	return a.noteAfterResults("Note: %s replaces the former head, %s, which had changes since %s. "+
		"To keep them, run `boggledb dict merge %[1]s %[2]s --base %[3]s`.",
		head.Label, former.Label, base.Label)
}

// noteLostSpelling says so if a list's former head had a language or other spelling flags, and its
// new one has none.
func (a *app) noteLostSpelling(head, former db.Dictionary) error {
	flags := spellingAsFlags(former)
	lostLanguage := former.Options.Spelling.Language != "" && head.Options.Spelling.Language == ""
	if lostLanguage || flags != "" && spellingAsFlags(head) == "" {
		return a.noteAfterResults("Note: %s is spelled otherwise than the former head, %s, "+
			"which was imported with %s", head.Label, former.Label, flags)
	}
	return nil
}

func (c *importCommand) read(
	ctx context.Context, a *app, defaultSpelling importer.Spelling,
) (list *importer.List, err error) {
	options, paths := c.options(), c.Files
	options.DefaultSpelling = defaultSpelling
	if len(paths) == 0 {
		paths = []string{"-"}
	}
	if c.Rejects == "-" {
		options.OnReject = writeRejectTo(a.out)
	}
	if c.Rejects == "" || c.Rejects == "-" {
		return a.readList(ctx, options, paths...)
	}
	if err := a.checkOutput(c.Rejects, paths...); err != nil {
		return nil, err
	}
	file, err := os.Create(c.Rejects)
	if err != nil {
		return nil, fileError(err)
	}
	rejects := bufio.NewWriter(file)
	options.OnReject = writeRejectTo(rejects)
	list, err = a.readList(ctx, options, paths...)
	flushErr := rejects.Flush()
	closeErr := file.Close()
	return list, cmp.Or(err, fileError(errors.Join(flushErr, closeErr)))
}

func writeRejectTo(w io.Writer) func(importer.Reject) error {
	return func(r importer.Reject) error {
		place := prose.Escape(r.String())
		_, err := fmt.Fprintf(w, "%s\t%s\t%s\n", place, r.Reason, prose.Escape(r.Text))
		return err
	}
}

func printAccount(line func(format string, args ...any), account importer.Account) {
	line("Read %s: %d kept, %d duplicate, %d rejected.",
		prose.Count(account.Read, "entry"), account.Kept, account.Duplicates,
		account.Read-account.Kept-account.Duplicates)
	for _, rejected := range account.Rejected {
		examples := make([]string, len(rejected.Examples))
		for i, example := range rejected.Examples {
			examples[i] = strconv.Quote(example)
		}
		line("  %d %s: %s", rejected.Count, rejected.Reason, strings.Join(examples, ", "))
	}
	for _, c := range account.Columns {
		line("Columns of %s: %s, %s, %s.", c.File, describeColumn("word", c.Word),
			describeColumn("frequency", c.Frequency), describeColumn("definition", c.Definition))
	}
}

// describeColumn says which column, by its name or its number, became a part of each entry.
func describeColumn(part, column string) string {
	if column == "" {
		return "no " + part
	}
	if _, err := strconv.Atoi(column); err == nil {
		return part + " from column " + column
	}
	return part + " from " + strconv.Quote(column)
}
