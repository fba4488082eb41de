package cli

import (
	"github.com/alecthomas/kong"
	predict "github.com/posener/complete"
	"github.com/willabides/kongplete"

	"github.com/boggledb/boggledb/cli/internal/request"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/solver"
)

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
}

func (completionCommand) Help() string {
	return `Add the line to your shell's start-up file. It needs boggledb on the PATH.

Examples:

	boggledb completion bash >> ~/.bashrc
	boggledb completion zsh >> ~/.zshrc
	boggledb completion fish >> ~/.config/fish/config.fish`
}

func (c completionCommand) Run(a *app) error {
	switch c.Shell {
	case "bash":
		a.print("complete -C boggledb boggledb")
	case "zsh":
		a.print("autoload -U +X compinit bashcompinit && compinit && bashcompinit && " +
			"complete -C boggledb boggledb")
	case "fish":
		a.print(`complete -f -c boggledb -a '(COMP_LINE=(commandline -cp) boggledb)'`)
	}
	return nil
}

// complete answers the shell, which has put the line to complete in the environment.
func complete(parser *kong.Kong) error {
	var presets []string
	for _, rules := range solver.Presets() {
		presets = append(presets, rules.Preset)
	}
	files := predict.PredictFiles("*")
	root, err := kongplete.Command(parser, kongplete.WithPredictors(map[string]predict.Predictor{
		"file":  files,
		"rules": predict.PredictSet(presets...),
		"dict":  predict.PredictSet(importer.BuiltinNames()...),
		"avoid": predict.PredictOr(predict.PredictSet(offensiveName), files),
		"dice":  predict.PredictOr(predict.PredictSet(request.DiceNames()...), files),
	}))
	if err != nil {
		return err
	}
	// kongplete does not know that plain history takes the flags of history list.
	history := root.Sub["history"]
	history.Flags = history.Sub["list"].GlobalFlags
	root.Sub["history"] = history

	completer := predict.New(parser.Model.Name, root)
	completer.Out = parser.Stdout
	completer.Complete()
	return nil
}
