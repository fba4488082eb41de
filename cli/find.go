package cli

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/boggledb/boggledb/cli/internal/output"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/internal/present/fieldset"
	"github.com/boggledb/boggledb/internal/prose"
	"github.com/boggledb/boggledb/solver"
)

type findCommand struct {
	Board string   `arg:"" predictor:"file" help:"A board, or a file with one."`
	Words []string `arg:"" optional:"" name:"word" sep:"none" help:"The words to trace. Default: those on standard input."`

	Dict    string   `placeholder:"DICT" predictor:"dict" help:"Also check each word in this dictionary, use its spelling, and give the points."`
	Timeout duration `placeholder:"TIME" help:"Give up on the board after this long, such as 10s."`
	sizeFlag
	encodingFlag
	formatFlag
	rulesFlags
	spellingFlags
}

func (findCommand) Help() string {
	return `Prints WORD YES and a path of (ROW,COLUMN) cells, or WORD NO and why. It needs no dictionary, and NO is not a failure.

Examples:

	boggledb find ACMA/APCA/TOGI/NEST contest goat
	boggledb find --rules wordsearch board.txt cat
	boggledb find --dict english --rules boggle PERS/LATG/SINE/TERS < mine.txt`
}

func (c *findCommand) Validate() error {
	switch {
	case c.Board == "-" && len(c.Words) == 0:
		return errors.New("standard input cannot hold both the board and the words: " +
			"give one of them as arguments")
	case c.Dict != "" && c.spelling() != (importer.Spelling{}):
		return errors.New("--dict brings its own spelling: leave out the spelling flags")
	}
	return c.spelling().Validate()
}

func (c *findCommand) Run(ctx context.Context, a *app) error {
	rules, err := c.rules(solver.Contest())
	if err != nil {
		return err
	}
	checker, err := c.newChecker(ctx, a, rules)
	if err != nil {
		return err
	}
	listing := findingListing(a.out, c.Format, c.Dict != "" || rules.HasLetterValues())
	answered := 0
	for words, err := range c.wordBatches(ctx, a) {
		if err != nil {
			return err
		}
		if err := c.answer(ctx, checker, words, listing); err != nil {
			return err
		}
		if err := a.out.Flush(); err != nil {
			return err
		}
		answered += len(words)
	}
	if answered == 0 {
		return usagef("there are no words to find: give them as arguments, or on standard input")
	}
	return nil
}

// wordBatches yields the arguments or, failing those, the words of standard input as they arrive.
func (c *findCommand) wordBatches(ctx context.Context, a *app) iter.Seq2[[]string, error] {
	return func(yield func([]string, error) bool) {
		if len(c.Words) > 0 {
			yield(c.Words, nil)
			return
		}
		in, _ := a.openInput("-", "words") // Standard input cannot fail to open.
		reader := interruptibleReader{ctx, in.reader}
		for words, err := range importer.PlayerWords(in.name, reader, c.Encoding) {
			if !yield(words, err) {
				return
			}
		}
	}
}

// answer lists the findings for some words. The timeout starts anew, as waiting for words is not
// part of the search.
func (c *findCommand) answer(
	ctx context.Context, checker wordChecker, words []string,
	listing output.Listing[fieldset.PlayOrReason],
) error {
	ctx, cancel := c.Timeout.limit(ctx)
	defer cancel()
	for _, word := range words {
		finding, err := checker.check(ctx, word)
		if err != nil {
			return err
		}
		if err := listing.Add(&finding); err != nil {
			return err
		}
	}
	return nil
}

// A wordChecker answers for words on one board.
type wordChecker struct {
	finder     *solver.Finder
	spelling   importer.Spelling
	dictionary *solver.Trie // nil if any word will do
}

func (c *findCommand) newChecker(
	ctx context.Context, a *app, rules solver.Rules,
) (wordChecker, error) {
	checker := wordChecker{spelling: c.spelling()}
	if c.Dict != "" {
		game, err := a.game(ctx, c.Dict, false, rules)
		if err != nil {
			return wordChecker{}, err
		}
		checker.spelling = game.Dictionary().Options.Spelling
		checker.dictionary = game.Solver().Trie()
	}
	reading := importer.BoardOptions{Size: c.Size, Encoding: c.Encoding, Spelling: checker.spelling}
	board, err := a.readOneBoard(ctx, c.Board, reading)
	if err != nil {
		return wordChecker{}, err
	}
	a.noteIgnoredBonuses(board, rules)
	checker.finder, err = solver.NewFinder(board, rules)
	return checker, err
}

// check is like [db.Game.Check], but prepares the board only once, and needs no dictionary.
func (w wordChecker) check(ctx context.Context, typed string) (f fieldset.PlayOrReason, err error) {
	f.Word, err = w.spelling.Spell(typed)
	if err != nil {
		return f, err
	}
	if w.dictionary != nil && solver.IsWord(f.Word) && !w.dictionary.Contains(f.Word) {
		f.Reason = db.ErrNotInDictionary.Error()
		return f, nil
	}
	f.Path, err = w.finder.Path(ctx, f.Word)
	if err == nil {
		f.Points, err = w.finder.Points(f.Word, f.Path)
	}
	if miss, ok := errors.AsType[*solver.NoPathError](err); ok {
		f.Reason = miss.Error()
	} else if err != nil {
		return f, fmt.Errorf("tracing %s: %w", f.Word, err)
	}
	return f, nil
}

func findingListing(
	p *output.Printer, format output.Format, withPoints bool,
) output.Listing[fieldset.PlayOrReason] {
	text := output.Lines(p, func(f *fieldset.PlayOrReason) {
		switch {
		case f.Path == nil:
			p.Linef("%s NO %s", f.Word, f.Reason)
		case withPoints:
			p.Linef("%s YES%s %s", f.Word, appendPath(nil, f.Path), prose.Count(f.Points, "point"))
		default:
			p.Linef("%s YES%s", f.Word, appendPath(nil, f.Path))
		}
	})
	return output.NewListing(p, format, fieldset.Finding(withPoints), text)
}
