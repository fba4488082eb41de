package cli

// This file has dict edit, and what every command that changes a list shares.

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/boggledb/boggledb/cli/internal/output"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/internal/prose"
)

type dictEditCommand struct {
	Dict string `arg:"" help:"The version to start from. It stays as it is."`

	Add     []string `placeholder:"WORD" group:"Adding" help:"Words to add."`
	AddFile []string `placeholder:"FILE" group:"Adding" sep:"none" predictor:"file" help:"A word list to add. Its definitions and frequencies correct those of words that are already there."`
	AddDict []string `placeholder:"DICT" group:"Adding" sep:"none" help:"A dictionary whose words to add."`

	Remove       []string  `placeholder:"WORD" group:"Removing" help:"Words to remove."`
	RemoveFile   []string  `placeholder:"FILE" group:"Removing" sep:"none" predictor:"file" help:"A word list to remove."`
	RemoveDict   []string  `placeholder:"DICT" group:"Removing" sep:"none" help:"A dictionary whose words to remove, or offensive for the built-in English list."`
	KeepFile     []string  `placeholder:"FILE" group:"Removing" sep:"none" predictor:"file" help:"Keep only the words that this list has too."`
	KeepDict     []string  `placeholder:"DICT" group:"Removing" sep:"none" help:"Keep only the words that this dictionary has too."`
	MinFrequency frequency `placeholder:"N" group:"Removing" help:"Remove words with a lower frequency, or none."`

	Patch           []string `placeholder:"FILE" sep:"none" predictor:"file" help:"A diff to apply, in any format of dict diff."`
	ClearDefinition []string `placeholder:"WORD" help:"Words whose definitions to take away."`

	Name   string `placeholder:"NAME" help:"The list that the new version becomes the head of. Default: its parent's."`
	DryRun bool   `help:"Print the changes, in place of a number, and store nothing."`
	changeFlags
	layoutFlags
	encodingFlag
}

func (dictEditCommand) Help() string {
	return `Prints the new version's number or, if nothing changes, that of the version given. Words given with --add or --add-file are added last, so no filter drops them. A dry run prints +WORD, -WORD, and ~WORD for a correction.

Examples:

	boggledb dict edit v1 --add zen,qi --remove ort --note "house rules"
	boggledb dict edit v1 --keep-dict english-common --remove-file block.txt
	boggledb dict edit house --patch changes.csv --author ann
	boggledb dict edit v1 --min-frequency 0.5 --dry-run`
}

func (c *dictEditCommand) Validate() error {
	lists := slices.Concat(c.Add, c.AddFile, c.AddDict, c.Remove, c.RemoveFile, c.RemoveDict,
		c.KeepFile, c.KeepDict, c.Patch, c.ClearDefinition)
	if len(lists) == 0 && c.MinFrequency == 0 && c.Name == "" {
		return errors.New("give --add or --remove; a list with --add-file, --remove-file or " +
			"--keep-file; a dictionary with --add-dict, --remove-dict or --keep-dict; " +
			"or --min-frequency, --patch, --clear-definition or --name")
	}
	// A script's unset variable would otherwise read an empty standard input, and pass for no changes.
	if slices.Contains(slices.Concat(c.AddFile, c.RemoveFile, c.Patch), "") {
		return errors.New("a file's name is empty; standard input is -")
	}
	return db.CheckName(c.Name)
}

func (c *dictEditCommand) Run(ctx context.Context, a *app) error {
	_, parent, err := a.dictionary(ctx, c.Dict)
	if err != nil {
		return err
	}
	edit, err := c.edit(ctx, a, parent.Options.Spelling)
	if err != nil {
		return err
	}
	if slices.Contains(c.RemoveDict, offensiveName) {
		if err := a.noteOffensiveLanguage(ctx, parent); err != nil {
			return err
		}
	}
	store, err := a.openToChange(ctx, c.Dict, c.DryRun)
	if err != nil {
		return err
	}
	edited, err := store.Edit(ctx, c.Dict, edit)
	if err != nil {
		return err
	}
	a.noteWords("Already in "+parent.Label, edited.AlreadyThere)
	a.noteWords("Not in "+parent.Label, edited.NotThere)
	if c.DryRun && edited.Unchanged {
		return a.noteAfterResults("Nothing would change. Dry run: nothing was stored.")
	}
	return a.printEdited(edited)
}

// changeFlags say who made a version, and why.
type changeFlags struct {
	Note   userText  `placeholder:"TEXT" help:"Why the change was made."`
	Author *userText `placeholder:"NAME" help:"Who made it. Default: $$BOGGLEDB_AUTHOR, or nobody."`
}

func (f changeFlags) author() string {
	if f.Author != nil {
		return string(*f.Author)
	}
	return os.Getenv("BOGGLEDB_AUTHOR")
}

// openToChange returns the database for a change to a dictionary. A dry run creates none.
func (a *app) openToChange(ctx context.Context, ref string, dryRun bool) (*db.Store, error) {
	if dryRun {
		return a.open(ctx)
	}
	return a.openToWrite(ctx, ref)
}

// printEdited prints the number of the version that a change came to or, for a dry run, the changes.
func (a *app) printEdited(edited db.Edited) error {
	totals := diffTotals(edited.Diff) + ": " + prose.Count(edited.WordCount, "word")
	switch {
	case edited.Unchanged:
		a.note("%s is unchanged, so no version was made.", title(edited.Dictionary))
	case edited.Label == "":
		for line := range diffLines(edited.Diff) {
			a.print("%s", line)
		}
		return a.noteAfterResults("%s. Dry run: nothing was stored.", totals)
	default:
		a.note("%s.", totals)
	}
	if edited.Displaced != "" {
		a.note("%s is the head now, but starts from %s and not from the former head, %s. "+
			"To have the changes of both, run `boggledb dict merge %[1]s %[3]s`.",
			edited.Label, edited.Parent, edited.Displaced)
	}
	// The totals are against the version that was edited, so they do not show what the list loses.
	if !edited.Unchanged && edited.Parents[0] != edited.Parent {
		a.note("%s replaces the former head, %s, whole. To see what the list gains and loses, "+
			"run `boggledb dict diff %[2]s %[1]s`.", edited.Label, edited.Parents[0])
	}
	a.print("%s", edited.Label)
	return nil
}

// noteOffensiveLanguage says if --remove-dict offensive takes English words from another language.
func (a *app) noteOffensiveLanguage(ctx context.Context, parent db.Dictionary) error {
	_, err := a.store.Dictionary(ctx, offensiveName)
	if !errors.Is(err, db.ErrNoDictionary) {
		return err // nil if the user has a version of that name
	}
	words, err := a.store.Words(ctx, parent.Label)
	if err != nil {
		return err
	}
	contains := func(word string) bool {
		_, found := slices.BinarySearch(words, word)
		return found
	}
	return a.noteIfNotEnglish(parent, contains, "--remove-file")
}

// offensiveName names the built-in list of offensive words, unless the user has one of that name.
const offensiveName = "offensive"

// noteIfNotEnglish says that the built-in offensive words are English, if the dictionary does not
// seem to be. The flag is the one that takes a list of the user's own.
func (a *app) noteIfNotEnglish(d db.Dictionary, contains func(string) bool, flag string) error {
	if !d.Numbered() {
		return nil
	}
	english, err := importer.Builtin("english")
	if err != nil {
		return err
	}
	shared := 0
	for i := range english.Len() {
		if contains(english.Word(i)) {
			shared++
		}
	}
	// Of two English lists, the larger has most of the smaller.
	if 2*shared < min(d.WordCount, english.Len()) {
		a.note("Note: the built-in offensive words are English, and %s does not look English. "+
			"For its language, give %s a list of your own.", title(d), flag)
	}
	return nil
}

func (c *dictEditCommand) edit(
	ctx context.Context, a *app, spelling importer.Spelling,
) (db.Edit, error) {
	edit := db.Edit{
		Remove:             c.Remove,
		Name:               c.Name,
		Note:               string(c.Note),
		AddDictionaries:    c.AddDict,
		RemoveDictionaries: c.RemoveDict,
		KeepDictionaries:   c.KeepDict,
		MinFrequency:       float64(c.MinFrequency),
		DryRun:             c.DryRun,
		Author:             c.author(),
		ClearDefinitions:   c.ClearDefinition,
	}
	for _, path := range c.Patch {
		changes, err := a.readPatch(ctx, path, c.Encoding)
		if err != nil {
			return edit, err
		}
		edit.Patch = append(edit.Patch, changes...)
	}
	options := c.optionsForVersion(spelling, c.Encoding)
	for _, path := range c.AddFile {
		list, err := a.readChangeList(ctx, options, path)
		if err != nil {
			return edit, err
		}
		for i := range list.Len() {
			edit.Add = append(edit.Add, list.Entry(i))
		}
	}
	for _, word := range c.Add {
		edit.Add = append(edit.Add, importer.Entry{Word: word})
	}
	for _, path := range c.KeepFile {
		kept, err := a.readFlagWords(ctx, options, []string{path})
		if err != nil {
			return edit, err
		}
		edit.Keep = append(edit.Keep, kept)
	}
	for _, path := range c.RemoveFile {
		list, err := a.readChangeList(ctx, withoutDetails(options), path)
		if err != nil {
			return edit, err
		}
		edit.Remove = append(edit.Remove, list.Words()...)
	}
	return edit, nil
}

// readChangeList reads words to add or to remove. In a quiet week there are none, so a file with no
// entries is no fault. One whose entries are all rejected still is.
func (a *app) readChangeList(
	ctx context.Context, options importer.ListOptions, path string,
) (*importer.List, error) {
	hasRejects := false
	options.OnReject = func(importer.Reject) error {
		hasRejects = true
		return nil
	}
	list, err := a.readFlagList(ctx, options, path)
	if errors.Is(err, importer.ErrEmptyList) && !hasRejects {
		return &importer.List{}, nil
	}
	return list, err
}

func (a *app) readPatch(
	ctx context.Context, path string, encoding importer.Encoding,
) ([]importer.Change, error) {
	in, err := a.openInput(path, "a diff")
	if err != nil {
		return nil, err
	}
	defer in.close()
	return readInterruptibly(ctx, func() ([]importer.Change, error) {
		return importer.ReadDiff(importer.Source{Name: in.name, Reader: in.reader}, encoding)
	})
}

func (a *app) noteWords(what string, words []string) {
	if len(words) > 0 {
		a.note("%s (%d): %s", what, len(words), output.Clip(strings.Join(words, " "), 56))
	}
}
