package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/boggledb/boggledb/cli/internal/output"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/internal/present/field"
)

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
