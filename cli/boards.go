package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/solver"
)

// boardArguments reads the boards that a command line names: each argument is a file, if there is one
// of that name, and otherwise a board.
type boardArguments struct {
	app     *app
	args    []string
	options importer.BoardOptions

	reader *importer.BoardReader // of the file being read
	file   input
}

func isFileArgument(arg string) bool {
	_, err := os.Stat(arg)
	return err == nil || arg == "-" || importer.LooksLikeFileName(arg)
}

// checkFiles reports a missing file before any work is done.
func checkFiles(args []string) error {
	for _, arg := range args {
		if _, err := os.Stat(arg); err != nil && arg != "-" && isFileArgument(arg) {
			return fileError(err)
		}
	}
	return nil
}

func (a *app) readBoards(args []string, options importer.BoardOptions) *boardArguments {
	options.OnWarning = func(warning error) { a.note("Warning: %v", warning) }
	isBoard := func(text string) bool {
		_, err := importer.ParseBoard(text, options)
		return err == nil
	}
	isMoreThanATile := func(text string) bool { return solver.Length(text) > 1 && isBoard(text) }
	switch joined := strings.Join(args, " "); {
	case len(args) == 0:
		args = []string{"-"}
	case !slices.ContainsFunc(args, isFileArgument) && !slices.ContainsFunc(args, isMoreThanATile) && isBoard(joined):
		args = []string{joined} // rows or tiles that were typed without quotes
	}
	return &boardArguments{app: a, args: args, options: options}
}

func (b *boardArguments) Read(ctx context.Context, into []importer.Input) (n int, err error) {
	for {
		if b.reader != nil {
			if n, err = b.reader.Read(ctx, into); err != io.EOF {
				return n, err
			}
			b.close()
		}
		for ; n < len(into) && len(b.args) > 0 && !isFileArgument(b.args[0]); n++ {
			into[n], b.args = b.parse(b.args[0]), b.args[1:]
		}
		switch {
		case n > 0:
			return n, nil
		case len(b.args) == 0:
			return 0, io.EOF
		}
		if b.file, err = b.app.openInput(b.args[0], "boards (CAT/DOG/HEN)"); err != nil {
			return 0, err
		}
		if b.reader, err = importer.NewBoardReader(b.file.name, b.file.reader, b.options); err != nil {
			b.file.close()
			return 0, err
		}
		b.args = b.args[1:]
	}
}

func (b *boardArguments) parse(arg string) importer.Input {
	in := importer.Input{Place: importer.Place{File: fmt.Sprintf("board %q", clip(arg, 40))}}
	if in.Board, in.Err = importer.ParseBoard(arg, b.options); in.Err != nil {
		in.Err = &importer.Error{Place: in.Place, Err: in.Err}
	}
	return in
}

func (b *boardArguments) close() {
	if b.reader != nil {
		_ = b.reader.Close()
		b.file.close()
		b.reader = nil
	}
}
