// Package cli is the boggledb command: its flags, its messages and its output formats. The work
// itself is done by packages db, importer and solver.
//
// [Run] is the one entry point. Calls to it share nothing, and may run at the same time.
package cli

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"
)

// The exit codes.
const (
	ExitDone        = 0
	ExitFailed      = 1
	ExitUsage       = 2
	ExitInterrupted = 130
)

type grammar struct {
	DB      *string     `name:"db" placeholder:"PATH" predictor:"file" help:"The database file. Default: $$BOGGLEDB_PATH, or boggle.db."`
	Version versionFlag `help:"Show the version and the search kernel."`

	Import     importCommand     `cmd:"" help:"Make a dictionary version from word lists."`
	Solve      solveCommand      `cmd:"" help:"Solve boards and record them."`
	Find       findCommand       `cmd:"" help:"Trace words on a board."`
	Judge      judgeCommand      `cmd:"" help:"Answer a contest's input file."`
	History    historyCommand    `cmd:"" help:"List, sum up, rescore or delete solves."`
	Dict       dictCommand       `cmd:"" help:"Inspect, compare and edit dictionaries."`
	Generate   generateCommand   `cmd:"" help:"Make boards to order."`
	Optimize   optimizeCommand   `cmd:"" help:"Search for the best board."`
	Verify     verifyCommand     `cmd:"" help:"Check the database and replay every solve."`
	Backup     backupCommand     `cmd:"" help:"Copy the database while it is in use."`
	Completion completionCommand `cmd:"" help:"Print the line that turns on shell completion."`
}

const description = `A dictionary store and Boggle solver.

Examples:

	boggledb solve PERS/LATG/SINE/TERS
	boggledb import words.txt
	boggledb solve --dict v1 < boards.txt
	boggledb history`

// Run runs one command line, without the program's name, and returns the exit code. Ending ctx
// interrupts it.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{stdin: stdin, out: bufio.NewWriterSize(stdout, 64<<10), screen: screenOf(stdout), stderr: stderr, status: screenOf(stderr)}
	err := a.run(ctx, args, stdout)
	if flushErr := a.out.Flush(); err == nil {
		err = flushErr
	}
	a.clearStatus()
	if closeErr := a.closeStore(); err == nil {
		err = closeErr
	}
	return a.exitCode(ctx, err)
}

func (a *app) run(ctx context.Context, args []string, stdout io.Writer) error {
	var commands grammar
	answered := false // by --help or --version
	parser, err := kong.New(&commands,
		kong.Name("boggledb"), kong.Description(description), kong.Writers(stdout, a.stderr),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true, WrapUpperBound: 100}),
		kong.Exit(func(int) { answered = true }), kong.BindTo(ctx, (*context.Context)(nil)))
	if err != nil {
		return err
	}
	if os.Getenv("COMP_LINE") != "" {
		return complete(parser)
	}
	if len(args) == 0 {
		parser.Stdout = a.stderr
		_, _ = parser.Parse([]string{"--help"})
		return errReported{ExitUsage}
	}
	command, err := parser.Parse(withHelpWord(args))
	if answered || errors.Is(err, syscall.EPIPE) { // help, to a reader that has left
		return nil
	}
	if err != nil {
		return explain(err, args)
	}
	a.dbFlag = commands.DB
	return command.Run(a)
}

// errReported ends a command that has already said what went wrong.
type errReported struct{ code int }

func (errReported) Error() string { return "already reported" }

func (a *app) exitCode(ctx context.Context, err error) int {
	reported, isReported := errors.AsType[errReported](err)
	_, isUsage := errors.AsType[usageError](err)
	switch {
	case err == nil:
		return ExitDone
	case isReported:
		return reported.code
	case ctx.Err() != nil:
		a.note("boggledb: interrupted")
		return ExitInterrupted
	case errors.Is(err, syscall.EPIPE):
		return ExitDone // the reader, head say, has all that it wants
	}
	a.complain(err)
	if isUsage {
		return ExitUsage
	}
	return ExitFailed
}

// complain writes an error as one line.
func (a *app) complain(err error) {
	a.note("boggledb: %s", strings.ReplaceAll(err.Error(), "\n", "; "))
}
