package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/solver"
)

type findCommand struct {
	Board string   `arg:"" predictor:"file" help:"A board, or a file with one."`
	Words []string `arg:"" name:"word" sep:"none" help:"The words to trace."`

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
	boggledb find --rules wordsearch board.txt cat`
}

func (c *findCommand) Validate() error { return c.spelling().Validate() }

// A finding has a path or a reason.
type finding struct {
	word, reason string
	path         solver.Path
}

func (c *findCommand) Run(ctx context.Context, a *app) error {
	rules, err := c.rules(solver.Contest())
	if err != nil {
		return err
	}
	board, err := c.readBoard(ctx, a)
	if err != nil {
		return err
	}
	finder, err := solver.NewFinder(board, rules)
	if err != nil {
		return err
	}
	ctx, cancel := c.Timeout.limit(ctx)
	defer cancel()
	_, err = listStream(c.listing(a), func(yield func(finding, error) bool) {
		for _, word := range c.Words {
			if !yield(c.trace(ctx, finder, word)) {
				return
			}
		}
	})
	return withTimeoutHint(err)
}

func (c *findCommand) readBoard(ctx context.Context, a *app) (solver.Board, error) {
	source := a.readBoards([]string{c.Board}, importer.BoardOptions{Size: c.Size, Encoding: c.Encoding, Spelling: c.spelling()})
	defer source.close()
	var first, second [1]importer.Input
	if _, err := source.Read(ctx, first[:]); err == io.EOF {
		return solver.Board{}, fmt.Errorf("%s: there is no board in it", c.Board)
	} else if err = cmp.Or(err, first[0].Err); err != nil {
		return solver.Board{}, err
	}
	if _, err := source.Read(ctx, second[:]); err != io.EOF {
		return solver.Board{}, cmp.Or(err, second[0].Err, fmt.Errorf("%s: a second board starts here, but find takes one", second[0].Place))
	}
	return first[0].Board, nil
}

func (c *findCommand) trace(ctx context.Context, finder *solver.Finder, typed string) (f finding, err error) {
	if f.word, err = c.spelling().Spell(typed); err != nil {
		return f, err
	}
	f.path, err = finder.Path(ctx, f.word)
	if miss, ok := errors.AsType[*solver.NoPathError](err); ok {
		f.reason = miss.Error()
	} else if err != nil {
		return f, fmt.Errorf("tracing %s: %w", f.word, err)
	}
	return f, nil
}

func (c *findCommand) listing(a *app) listing[finding] {
	return newListing(a, c.formatFlag, []field[finding]{
		{"word", func(f *finding) value { return text(f.word) }},
		{"found", func(f *finding) value { return boolean(f.path != nil) }},
		{"path", func(f *finding) value { return pathValue(f.path) }},
		{"reason", func(f *finding) value { return optional(f.reason) }},
	}, lines[finding]{a, func(f *finding) {
		if f.path != nil {
			a.print("%s YES%s", f.word, appendPath(nil, f.path))
		} else {
			a.print("%s NO %s", f.word, f.reason)
		}
	}})
}
