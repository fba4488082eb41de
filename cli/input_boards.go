package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/boggledb/boggledb/cli/internal/output"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/internal/letter"
	"github.com/boggledb/boggledb/solver"
)

// boardArguments reads the boards that a command line names: each argument is a file, if there is
// one of that name, and otherwise a board. It is a [db.BoardSource].
type boardArguments struct {
	app     *app
	args    []string
	options importer.BoardOptions

	reader *importer.BoardReader // of the file being read
	file   input
}

func isFileArgument(arg string) bool {
	_, err := os.Stat(arg)
	return err == nil || arg == "-" || looksLikeFileName(arg)
}

// checkFiles reports a missing file before any work is done.
func checkFiles(args []string) error {
	for _, arg := range args {
		_, err := os.Stat(arg)
		if err != nil && arg != "-" && isFileArgument(arg) {
			return fileError(err)
		}
	}
	return nil
}

// readBoards returns the boards that args name, or those on standard input if there are no args.
func (a *app) readBoards(args []string, options importer.BoardOptions) *boardArguments {
	options.OnWarning = func(warning error) { a.note("Warning: %s", advise(warning)) }
	switch {
	case len(args) == 0:
		args = []string{"-"}
	case isOneUnquotedBoard(args, options):
		args = []string{strings.Join(args, " ")}
	}
	return &boardArguments{app: a, args: args, options: options}
}

// readOneBoard returns the board of an argument, which is a board or a file with exactly one.
func (a *app) readOneBoard(
	ctx context.Context, arg string, options importer.BoardOptions,
) (solver.Board, error) {
	source := a.readBoards([]string{arg}, options)
	defer source.close()
	var first, second [1]importer.Input
	_, err := source.Read(ctx, first[:])
	if err == io.EOF {
		return solver.Board{}, fmt.Errorf("%s: there is no board in it", arg)
	}
	if err := cmp.Or(err, first[0].Err); err != nil {
		return solver.Board{}, err
	}
	_, err = source.Read(ctx, second[:])
	if err != io.EOF {
		tooMany := fmt.Errorf("%s: a second board starts here, but this command takes one",
			second[0].Place)
		return solver.Board{}, cmp.Or(err, second[0].Err, tooMany)
	}
	return first[0].Board, nil
}

// isOneUnquotedBoard reports whether args are one board, split by the shell into rows or tiles.
func isOneUnquotedBoard(args []string, options importer.BoardOptions) bool {
	isBoard := func(text string) bool {
		_, err := importer.ParseBoard(text, options)
		return err == nil
	}
	standsAlone := func(arg string) bool {
		return isFileArgument(arg) || letter.Count(arg) > 1 && isBoard(arg)
	}
	return !slices.ContainsFunc(args, standsAlone) && isBoard(strings.Join(args, " "))
}

func (b *boardArguments) Read(ctx context.Context, into []importer.Input) (int, error) {
	for {
		if b.reader != nil {
			n, err := b.reader.Read(ctx, into)
			if err != io.EOF {
				return n, err
			}
			b.close()
		}
		if len(b.args) == 0 {
			return 0, io.EOF
		}
		if !isFileArgument(b.args[0]) {
			return b.parseArguments(into), nil
		}
		if err := b.openNextFile(); err != nil {
			return 0, err
		}
	}
}

// parseArguments reads the boards that stand before the next file, and returns how many it read.
func (b *boardArguments) parseArguments(into []importer.Input) (n int) {
	for ; n < len(into) && len(b.args) > 0 && !isFileArgument(b.args[0]); n++ {
		place := importer.Place{File: fmt.Sprintf("board %q", output.Clip(b.args[0], 40))}
		board, err := importer.ParseBoard(b.args[0], b.options)
		if err != nil {
			err = &importer.Error{Place: place, Err: err}
		}
		into[n] = importer.Input{Board: board, Place: place, Err: err}
		b.args = b.args[1:]
	}
	return n
}

func (b *boardArguments) openNextFile() error {
	file, err := b.app.openInput(b.args[0], "boards (CAT/DOG/HEN)")
	if err != nil {
		return err
	}
	reader, err := importer.NewBoardReader(file.name, file.reader, b.options)
	if err != nil {
		file.close()
		return err
	}
	b.file, b.reader = file, reader
	b.args = b.args[1:]
	return nil
}

func (b *boardArguments) close() {
	if b.reader != nil {
		_ = b.reader.Close()
		b.file.close()
		b.reader = nil
	}
}
