package cli

// Faults in the command line itself, and how kong's are put into plain words.

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// A usageError ends the command with [ExitUsage].
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// withHelpWord reads "help solve" as "solve --help".
func withHelpWord(args []string) []string {
	if len(args) > 0 && args[0] == "help" {
		return slices.Concat(args[1:], []string{"--help"})
	}
	return args
}

// explain turns a failure to parse args into one line that ends with the help page to read.
func explain(err error, args []string) error {
	message, topic := err.Error(), "boggledb"
	if parse, ok := errors.AsType[*kong.ParseError](err); ok && parse.Context != nil {
		node := parse.Context.Model.Node
		for _, step := range parse.Context.Path {
			if step.Command == nil {
				continue
			}
			message = strings.TrimPrefix(message, step.Command.Path()+": ")
			// A default command that was not typed is on the path too.
			if slices.Contains(args, step.Command.Name) {
				node, topic = step.Command, topic+" "+step.Command.Name
			}
		}
		message = offerCommands(message, node)
	}
	return usagef("%s; see %s --help", reword(message), topic)
}

// offerCommands names all of a node's commands where kong would name none, or only the first five.
func offerCommands(message string, node *kong.Node) string {
	if len(node.Children) == 0 {
		return message
	}
	var names []string
	for _, child := range node.Children {
		names = append(names, child.Name)
	}
	choices := "choose from " + strings.Join(names, ", ")
	if strings.HasPrefix(message, "expected one of") {
		return "a command is missing: " + choices
	}
	typed, unexpected := strings.CutPrefix(message, "unexpected argument ")
	if !unexpected {
		return message
	}
	if typed, guess, guessed := strings.Cut(typed, ", did you mean "); guessed {
		return fmt.Sprintf("unknown command %q, did you mean %s", typed, guess)
	}
	return fmt.Sprintf("unknown command %q: %s", typed, choices)
}

// reword goes by the text, because kong's errors have no types. One that it does not know passes
// through as it is.
func reword(message string) string {
	for _, r := range []struct{ kongs, ours string }{
		{`, did you mean (.*)\?$`, ` (did you mean $1?)`},
		{`^(--\S+): expected .* but got "EOL".*`, `$1 needs a value`},
		{`^(--\S+): expected .* but got "(.*)" \(\w+ flag\).*`, `$1 needs a value; if that is $2, write $1=$2`},
		{`^(--\S+): expected a valid .* int but got (.*)`, `$1: $2 is not a whole number`},
		{`^--points: points:`, `--points:`},
		{`^--q: q `, `--q `},
		{`^expected "(.*)"$`, `missing $1`},
		{`^missing flags: `, `missing `},
		{`","`, `", "`},
	} {
		message = regexp.MustCompile(r.kongs).ReplaceAllString(message, r.ours)
	}
	return message
}
