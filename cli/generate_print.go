package cli

import (
	"cmp"
	"context"
	"io"
	"slices"

	"github.com/boggledb/boggledb/cli/internal/output"
	"github.com/boggledb/boggledb/cli/sheet"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/internal/present/field"
	"github.com/boggledb/boggledb/internal/present/fieldset"
	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/generate"
)

// htmlFormat is the format that only generate and optimize have.
const htmlFormat output.Format = "html"

// A boardPrinter prints, and perhaps records, the boards of generate or optimize as they come.
type boardPrinter struct {
	app   *app
	flags *generateFlags
	game  *db.Game

	common      *solver.Trie // makes each board a puzzle with hints; nil for plain boards
	hintTimeout duration
	onProgress  func(done int)
	// textLine, if set, gives a solved board's line in the text format, in place of the board
	// alone.
	textLine func(*db.Solve) string
}

// A madeBoard is one record of the output. Its puzzle is nil for a plain board.
type madeBoard struct {
	solve  *db.Solve
	puzzle *generate.Puzzle
}

func (f *generateFlags) printer(a *app, game *db.Game) *boardPrinter {
	return &boardPrinter{app: a, flags: f, game: game, onProgress: func(int) {}}
}

// print solves the boards only if it has to record them or show more than their tiles. After an
// error, the boards that came before it are still printed.
func (p *boardPrinter) print(ctx context.Context, boards db.BoardSource) error {
	listing := p.listing()
	showsWords := p.flags.Format != output.Text
	done := 0
	printBatch := func(solves []db.Solve) (err error) {
		for i := range solves {
			made := madeBoard{solve: &solves[i]}
			if showsWords && p.common != nil {
				made.puzzle, err = p.puzzleOf(ctx, made.solve)
			}
			if err != nil {
				return err
			}
			if err := listing.Add(&made); err != nil {
				return err
			}
		}
		done += len(solves)
		p.onProgress(done)
		return p.app.out.Flush()
	}
	var err error
	if showsWords || p.flags.Record || p.textLine != nil {
		options := db.StreamOptions{
			Record: p.flags.Record, Tag: string(p.flags.Tag), Words: showsWords,
		}
		err = p.game.SolveAll(ctx, boards, options, printBatch)
	} else {
		err = readUnsolved(ctx, boards, printBatch)
	}
	return cmp.Or(err, listing.End())
}

func (p *boardPrinter) puzzleOf(ctx context.Context, solve *db.Solve) (*generate.Puzzle, error) {
	ctx, cancel := p.hintTimeout.limit(ctx)
	defer cancel()
	rules := p.game.Solver().Rules()
	puzzle, err := generate.NewPuzzle(ctx, solve.Board, rules, solve.Words, p.common)
	return &puzzle, err
}

// readUnsolved hands over batches of solves that hold nothing but their boards.
func readUnsolved(ctx context.Context, boards db.BoardSource, handle func([]db.Solve) error) error {
	const batchSize = 256
	inputs, unsolved := make([]importer.Input, batchSize), make([]db.Solve, batchSize)
	for {
		n, readErr := boards.Read(ctx, inputs)
		for i := range n {
			unsolved[i].Board = inputs[i].Board
		}
		if err := handle(unsolved[:n]); err != nil {
			return err
		}
		if readErr == io.EOF {
			return nil
		}
		if readErr != nil {
			return readErr
		}
	}
}

func (p *boardPrinter) listing() output.Listing[madeBoard] {
	out := p.app.out
	if p.flags.Format == htmlFormat {
		return &sheetListing{out, sheet.Sheet{Rules: p.game.Solver().Rules(), Seed: p.flags.seed()}}
	}
	fields := field.Embed(fieldset.Solve(true), func(m *madeBoard) *db.Solve { return m.solve })
	if p.common != nil {
		puzzle := func(m *madeBoard) *generate.Puzzle { return m.puzzle }
		fields = append(fields, field.Embed(fieldset.Puzzle(), puzzle)...)
	}
	line := p.textLine
	if line == nil {
		line = func(solve *db.Solve) string { return solve.Board.String() }
	}
	text := output.Lines(out, func(m *madeBoard) { out.SafeLine(line(m.solve)) })
	return output.NewListing(out, p.flags.Format, fields, text)
}

// A sheetListing holds its boards until the end, as the answers follow all the puzzles.
type sheetListing struct {
	out   io.Writer
	sheet sheet.Sheet
}

func (l *sheetListing) Add(made *madeBoard) error {
	// The stream uses a solve's memory again for its next batch.
	result := made.solve.Result
	result.Words, result.Points = slices.Clone(result.Words), slices.Clone(result.Points)
	l.sheet.Entries = append(l.sheet.Entries,
		sheet.Entry{Board: made.solve.Board, Result: result, Puzzle: made.puzzle})
	return nil
}

func (l *sheetListing) End() error {
	if len(l.sheet.Entries) == 0 {
		return nil
	}
	return l.sheet.Write(l.out)
}
