// Package cli is the boggledb command: its flags, its messages and its output formats. The work
// itself is done by packages db, importer and solver.
//
// [Run] is the one entry point. Calls to it share nothing, and may run at the same time.
//
// Each command has a file, with a struct whose tags give kong its flags, a Help method and a Run
// method. Results are written through package output. A command returns the libraries' errors as
// they are, and advice.go adds what the user can do about them.
//
// The file of "history show" is history_show.go, and so on. What commands share is in these:
//
//	app.go          the streams and the database
//	flags*.go       common flags, and how values are read
//	input*.go       files, boards and word lists coming in
//	print.go        solves and boards as text
//	output_file.go  files going out
//	advice.go       hints for the libraries' errors
//	usage.go        mistakes in the command line
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/boggledb/boggledb/cli/internal/output"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/solver"
)

// The exit codes.
const (
	ExitDone        = 0
	ExitFailed      = 1
	ExitUsage       = 2
	ExitInterrupted = 130
)

type globalFlags struct {
	DB      *string     `name:"db" placeholder:"PATH" predictor:"file" help:"The database file. Default: $$BOGGLEDB_PATH, or boggle.db."`
	Version versionFlag `help:"Show the version and the search kernel."`
}

// commands returns the command that args begin with, after any --db, or else all of them. Kong builds
// its model by reflection, which for every command takes milliseconds, a good part of solving a board.
func commands(args []string) (options []kong.Option) {
	if len(args) > 1 && args[0] == "--db" {
		args = args[2:]
	} else if len(args) > 0 && strings.HasPrefix(args[0], "--db=") {
		args = args[1:]
	}
	const (
		main       = "Lists, boards and history:"
		play       = "Playing:"
		database   = "The database:"
		specialist = "For specialists:"
	)
	for _, c := range []struct {
		group, name, help string
		command           kong.HelpProvider
	}{
		{main, "import", "Make a dictionary version from word lists.", new(importCommand)},
		{main, "solve", "Solve boards and record them.", new(solveCommand)},
		{main, "history", "List, sum up, rescore or delete solves.", new(historyCommand)},
		{main, "dict", "Inspect, compare and edit dictionaries.", new(dictCommand)},
		{main, "defaults", "Choose the default dictionary and rules.", new(defaultsCommand)},
		{play, "find", "Trace words on a board.", new(findCommand)},
		{play, "round", "Score players' lists of words on a board.", new(roundCommand)},
		{play, "generate", "Make boards to order.", new(generateCommand)},
		{play, "serve", "Serve a page to solve and play on, and an API.", new(serveCommand)},
		{database, "verify", "Check the database and replay every solve.", new(verifyCommand)},
		{database, "backup", "Copy the database while it is in use.", new(backupCommand)},
		{database, "merge", "Bring other databases into this one.", new(mergeCommand)},
		{database, "compact", "Give back the space of what was deleted.", new(compactCommand)},
		{database, "upgrade", "Bring an older database to the current format.", new(upgradeCommand)},
		{specialist, "completion", "Print the line that turns on shell completion.", new(completionCommand)},
		{specialist, "judge", "Answer a contest's input file.", new(judgeCommand)},
		{specialist, "optimize", "Search for the best board.", new(optimizeCommand)},
		{specialist, "prove", "Prove which boards are the best.", new(proveCommand)},
	} {
		if len(args) > 0 && args[0] == c.name {
			// It gets no group, whose title would head its own subcommands in its help.
			return []kong.Option{kong.DynamicCommand(c.name, c.help, "", c.command)}
		}
		options = append(options, kong.DynamicCommand(c.name, c.help, c.group, c.command))
	}
	return options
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
	a := &app{
		stdin: stdin,
		out:   output.NewPrinter(stdout, output.ScreenOf(stdout)),
		notes: output.NewNotes(stderr, output.ScreenOf(stderr)),
	}
	err := a.run(ctx, args, stdout, stderr)
	err = cmp.Or(err, a.out.Flush())
	a.notes.ClearStatus()
	err = cmp.Or(err, a.closeStore())
	return a.exitCode(ctx, err)
}

// run parses args and runs the command. Kong writes its help to the streams themselves, as it looks
// for a terminal's width behind them.
func (a *app) run(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	var flags globalFlags
	answered := false // by --help or --version
	completing := os.Getenv("COMP_LINE") != ""
	if completing {
		args = nil // The shell passes arguments of its own, which are not a command line.
	}
	layout := kong.HelpOptions{Compact: true, NoExpandSubcommands: true, WrapUpperBound: 100}
	options := []kong.Option{
		kong.Name("boggledb"),
		kong.Description(description),
		kong.Writers(stdout, stderr),
		kong.ConfigureHelp(layout),
		kong.Exit(func(int) { answered = true }),
		kong.BindTo(ctx, (*context.Context)(nil)),
	}
	parser, err := kong.New(&flags, slices.Concat(options, valueOptions(), commands(args))...)
	if err != nil {
		return err
	}
	if completing {
		return complete(parser)
	}
	if len(args) == 0 {
		parser.Stdout = stderr
		_, _ = parser.Parse([]string{"--help"})
		return reportedError{ExitUsage}
	}
	command, err := parser.Parse(withHelpWord(args))
	if answered || output.IsClosedPipe(err) { // Here only help can have met a closed pipe.
		return nil
	}
	if err != nil {
		return parseFailure(err, args)
	}
	a.dbFlag = flags.DB
	if a.dbPath() == "" {
		return usagef("--db is empty: give it a path or leave it out")
	}
	return command.Run(a)
}

// A reportedError ends a command that has already said what went wrong.
type reportedError struct{ code int }

func (reportedError) Error() string { return "already reported" }

func (a *app) exitCode(ctx context.Context, err error) int {
	reported, isReported := errors.AsType[reportedError](err)
	_, isUsage := errors.AsType[usageError](err)
	switch {
	case err == nil:
		return ExitDone
	case isReported:
		return reported.code
	case ctx.Err() != nil:
		a.note("boggledb: interrupted")
		return ExitInterrupted
	case output.IsClosedPipe(err):
		return ExitDone // The reader, such as head, has all that it wants.
	}
	a.printError(err)
	if isUsage || errors.Is(err, db.ErrNotAWord) || errors.Is(err, db.ErrNotABoard) {
		return ExitUsage
	}
	return ExitFailed
}

// printError writes an error as one line.
func (a *app) printError(err error) {
	a.note("boggledb: %s", strings.ReplaceAll(advise(err), "\n", "; "))
}

const modulePath = "github.com/boggledb/boggledb"

type versionFlag bool

// BeforeReset is the hook that kong runs before it insists on a command.
func (versionFlag) BeforeReset(parser *kong.Kong) error {
	fmt.Fprintf(parser.Stdout, "boggledb %s, %s kernel, %s %s/%s\n",
		version(), solver.Kernel(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	parser.Exit(ExitDone)
	return nil
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range append(info.Deps, &info.Main) {
			if module.Path == modulePath && module.Version != "" {
				return module.Version
			}
		}
	}
	return "(devel)"
}
