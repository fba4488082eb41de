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
	_, err := c.spelling().Resolve()
	return err
}

func (c *findCommand) Run(ctx context.Context, a *app) error {
	rules, err := c.rulesOrDefault(ctx, a, solver.Contest())
	if err != nil {
		return err
	}
	check, err := c.newChecker(ctx, a, rules)
	if err != nil {
		return err
	}
	listing := findingListing(a.out, c.Format, c.Dict != "" || rules.HasLetterValues())
	answered := 0
	for words, err := range c.wordBatches(ctx, a) {
		if err != nil {
			return err
		}
		if err := c.answer(ctx, check, words, listing); err != nil {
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

type checker = func(ctx context.Context, word string) (db.Play, error)

// answer lists the findings for some words. The timeout starts anew, as waiting for words is not
// part of the search.
func (c *findCommand) answer(
	ctx context.Context, check checker, words []string,
	listing output.Listing[fieldset.Finding],
) error {
	ctx, cancel := c.Timeout.limit(ctx)
	defer cancel()
	for _, word := range words {
		finding, err := fieldset.NewFinding(check(ctx, word))
		if err != nil {
			return fmt.Errorf("tracing %s: %w", word, err)
		}
		if err := listing.Add(&finding); err != nil {
			return err
		}
	}
	return nil
}

func (c *findCommand) newChecker(ctx context.Context, a *app, rules solver.Rules) (checker, error) {
	reading := importer.BoardOptions{Spelling: c.spelling()}
	var words *solver.Trie
	if c.Dict != "" {
		game, err := a.game(ctx, c.Dict, false, rules)
		if err != nil {
			return nil, err
		}
		reading, rules, words = game.BoardOptions(), game.Solver().Rules(), game.Solver().Trie()
	}
	reading.Size, reading.Encoding = c.Size, c.Encoding
	board, err := a.readOneBoard(ctx, c.Board, reading)
	if err != nil {
		return nil, err
	}
	a.noteIgnoredBonuses(board, rules)
	return db.NewChecker(board, rules, reading.Spelling, words)
}

func findingListing(
	p *output.Printer, format output.Format, withPoints bool,
) output.Listing[fieldset.Finding] {
	text := output.Lines(p, func(f *fieldset.Finding) {
		switch {
		case f.Refusal != nil:
			p.Linef("%s NO %s", f.Word, f.Refusal.Unwrap())
		case withPoints:
			p.Linef("%s YES%s %s", f.Word, appendPath(nil, f.Path), prose.Count(f.Points, "point"))
		default:
			p.Linef("%s YES%s", f.Word, appendPath(nil, f.Path))
		}
	})
	return output.NewListing(p, format, fieldset.Find(withPoints), text)
}
