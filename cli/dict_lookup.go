package cli

// This file has the commands that ask about words: dict lookup and dict search.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/boggledb/boggledb/cli/internal/output"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/internal/present/field"
	"github.com/boggledb/boggledb/internal/present/fieldset"
)

type dictLookupCommand struct {
	Words []string `arg:"" name:"word" sep:"none" help:"The words to look up."`
	Dict  string   `placeholder:"DICT" predictor:"dict" help:"Ask only this list, and say who changed each word, when and why."`
	formatFlag
}

func (dictLookupCommand) Help() string {
	return `Shows a word's definition and frequency, and which versions have it, added it and removed it. With --dict it tells the story of the word in one list.

Examples:

	boggledb dict lookup qi zen
	boggledb dict lookup --dict house qi`
}

func (c *dictLookupCommand) Run(ctx context.Context, a *app) error {
	store, err := a.open(ctx)
	if err != nil {
		return err
	}
	var lists []string
	if c.Dict != "" {
		lists = []string{c.Dict}
	}
	var all []db.WordStatus
	for _, word := range c.Words {
		statuses, err := store.Lookup(ctx, word, lists...)
		if err != nil {
			return err
		}
		all = append(all, statuses...)
		if c.isText() && c.Dict != "" {
			a.printWordInList(statuses)
		} else if c.isText() {
			for _, group := range bySpelledWord(statuses) {
				a.printStatuses(group)
			}
		}
	}
	if c.isText() {
		return nil
	}
	return output.List(output.NewListing(a.out, c.Format, fieldset.WordStatus(), nil), all)
}

// printWordInList gives what a list says of a word now, and then each change to it.
func (a *app) printWordInList(statuses []db.WordStatus) {
	current := statuses[len(statuses)-1]
	a.print("%s", current.Word)
	if current.Original != current.Word {
		a.out.Fact("  Spelled", current.Original)
	}
	a.out.Fact("  Definition", current.Definition)
	a.out.Fact("  Frequency", current.Frequency.String())
	if current.Present {
		a.out.Fact("  In", title(current.Dictionary))
	} else {
		a.out.Fact("  Not in", title(current.Dictionary))
	}
	if first := statuses[0]; first.Present && !first.Changed {
		a.out.Fact("  Came from", first.Dictionary.Parent)
	}
	for _, status := range statuses {
		switch {
		case status.Corrected:
			a.out.Fact("  Corrected in", whoAndWhy(status.Dictionary))
		case status.Changed && status.Present:
			a.out.Fact("  Added in", whoAndWhy(status.Dictionary))
		case status.Changed:
			a.out.Fact("  Removed in", whoAndWhy(status.Dictionary))
		}
	}
}

// bySpelledWord groups the statuses by the word that the text is in each version: "Bär" may be BAER
// in one and BAR in another. A word that no version ever had is left out, unless all are such.
func bySpelledWord(statuses []db.WordStatus) [][]db.WordStatus {
	var groups [][]db.WordStatus
	for _, status := range statuses {
		isSameWord := func(group []db.WordStatus) bool { return group[0].Word == status.Word }
		if (status.Present || status.Changed) && !slices.ContainsFunc(groups, isSameWord) {
			isOtherWord := func(other db.WordStatus) bool { return other.Word != status.Word }
			groups = append(groups, slices.DeleteFunc(slices.Clone(statuses), isOtherWord))
		}
	}
	if len(groups) == 0 {
		return [][]db.WordStatus{statuses[len(statuses)-1:]}
	}
	return groups
}

// printStatuses sums up one word, with the newest details that any list gives. Those of other
// lists follow where they differ, since CHAT is both French and English.
func (a *app) printStatuses(statuses []db.WordStatus) {
	var having, added, removed []string
	for _, status := range statuses {
		label := status.Dictionary.Label
		if status.Present {
			having = append(having, label)
		}
		if status.Changed && status.Present {
			added = append(added, label)
		} else if status.Changed {
			removed = append(removed, label)
		}
	}
	if len(having) == 0 {
		having = []string{"no dictionary"}
	}
	lists := detailsByName(statuses)
	var newest wordDetails
	for _, details := range lists {
		newest = details.orElse(newest)
	}

	word := statuses[0].Word
	a.print("%s", word)
	if newest.original != word {
		a.out.Fact("  Spelled", newest.original)
	}
	a.out.Fact("  Definition", newest.definition)
	a.out.Fact("  Frequency", newest.frequency)
	a.out.Wrapped("  In          ", having)
	a.out.Fact("  Added in", strings.Join(added, " "))
	a.out.Fact("  Removed in", strings.Join(removed, " "))
	for _, details := range lists {
		if details.orElse(newest).summary() != newest.summary() {
			a.out.Fact("  Elsewhere", title(details.version)+": "+details.summary())
		}
	}
}

// wordDetails are what a version says about a word. Any of them may be empty.
type wordDetails struct {
	version                         db.Dictionary
	original, definition, frequency string
}

// orElse fills in what is missing from older details.
func (d wordDetails) orElse(older wordDetails) wordDetails {
	d.original = cmp.Or(d.original, older.original)
	d.definition = cmp.Or(d.definition, older.definition)
	d.frequency = cmp.Or(d.frequency, older.frequency)
	return d
}

func (d wordDetails) summary() string {
	if d.frequency == "" {
		return d.definition
	}
	return strings.TrimPrefix(d.definition+"; frequency "+d.frequency, "; ")
}

// detailsByName returns the newest details under each dictionary name, the newest last. A plain
// list imported over one with details does not hide them, but any other change that lacks them
// has taken them away.
func detailsByName(statuses []db.WordStatus) (lists []wordDetails) {
	for _, status := range statuses {
		if !status.Present {
			continue
		}
		details := wordDetails{
			version: status.Dictionary, original: status.Original, definition: status.Definition,
		}
		if status.Frequency.Known() {
			details.frequency = status.Frequency.String()
		}
		i := slices.IndexFunc(lists, func(d wordDetails) bool {
			return d.version.Name == status.Dictionary.Name
		})
		if i >= 0 {
			if status.Dictionary.Kind == "import" {
				details = details.orElse(lists[i])
			}
			lists = slices.Delete(lists, i, i+1)
		}
		lists = append(lists, details)
	}
	return lists
}

type dictSearchCommand struct {
	dictArgument
	Pattern     string `placeholder:"C?T*" help:"The whole word: ? is one letter and * any number."`
	Anagram     string `placeholder:"LETTERS" help:"Exactly these letters, in any order; ? is a blank."`
	FromLetters string `placeholder:"LETTERS" help:"Some of these letters; ? is a blank."`
	Regex       string `placeholder:"RE" help:"A regular expression, matched anywhere in the word and in either case."`
	MinLength   amount `placeholder:"N" help:"At least this many letters."`
	MaxLength   amount `placeholder:"N" help:"At most this many letters."`
	Limit       amount `placeholder:"N" help:"How many to list; 0 is all."`
	formatFlag
}

func (dictSearchCommand) Help() string {
	return `A word must pass every test that is given.

Examples:

	boggledb dict search --pattern 'C?T*' --max-length 5
	boggledb dict search --dict v2 --anagram 'RETINA?'
	boggledb dict search --from-letters QUARTZES --min-length 6`
}

func (c *dictSearchCommand) Validate() error {
	if c.MaxLength > 0 && c.MinLength > c.MaxLength {
		return errors.New("--min-length is above --max-length")
	}
	return nil
}

func (c *dictSearchCommand) Run(ctx context.Context, a *app) error {
	store, d, err := c.resolve(ctx, a)
	if errors.Is(err, db.ErrNoDictionary) && c.Version != "" {
		return fmt.Errorf("%w; to search for it, give it to --pattern", err)
	} else if err != nil {
		return err
	}
	words, err := store.SearchWords(ctx, d.Label, db.WordQuery{
		Pattern: c.Pattern, Anagram: c.Anagram, FromLetters: c.FromLetters, Regexp: c.Regex,
		MinLength: int(c.MinLength), MaxLength: int(c.MaxLength),
	})
	switch {
	case errors.Is(err, db.ErrBadSearch):
		return usageError{err}
	case err != nil:
		return err
	case len(words) == 0:
		a.note("No word in %s matches.", d.Label)
	}
	fields := field.Set[string]{field.Text("word", func(word *string) string { return *word })}
	listing := output.NewListing(a.out, c.Format, fields, wordLines(a.out))
	return output.List(listing, firstOf(words, c.Limit))
}
