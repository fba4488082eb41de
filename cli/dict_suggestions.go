package cli

import (
	"context"

	"github.com/boggledb/boggledb/cli/internal/output"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/internal/present/fieldset"
)

type dictSuggestionsCommand struct {
	dictArgument
	Limit amount `placeholder:"N" help:"How many to list; 0 is all."`
	formatFlag
}

func (dictSuggestionsCommand) Help() string {
	return `Lists the words that had a path in a round but were not in the list, the most tried first. A file or a pipe gets a word a line, which dict edit --add-file reads.

Examples:

	boggledb dict suggestions house --limit 50 > new.txt
	boggledb dict edit house --add-file new.txt`
}

func (c *dictSuggestionsCommand) Run(ctx context.Context, a *app) error {
	store, d, err := c.resolve(ctx, a)
	if err != nil {
		return err
	}
	suggestions, err := store.Suggestions(ctx, d.Label)
	if err != nil {
		return err
	}
	if len(suggestions) == 0 {
		a.note("No round has had a word with a path that %s lacks.", title(d))
	}
	text := output.Lines(a.out, func(s *db.Suggestion) { a.out.SafeLine(s.Word) })
	if a.out.IsTerminal() {
		text = output.NewTable(a.out,
			output.TextColumn("WORD", 12, func(s *db.Suggestion) string { return s.Word }),
			output.IntColumn("PLAYERS", func(s *db.Suggestion) int { return s.Players }),
		)
	}
	listing := output.NewListing(a.out, c.Format, fieldset.Suggestion(), text)
	return output.List(listing, firstOf(suggestions, c.Limit))
}
