package cli

import (
	"github.com/alecthomas/kong"
	predict "github.com/posener/complete"
	"github.com/willabides/kongplete"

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
		a.print("autoload -U +X compinit bashcompinit && compinit && bashcompinit && complete -C boggledb boggledb")
	case "fish":
		a.print(`complete -f -c boggledb -a '(COMP_LINE=(commandline -cp) boggledb)'`)
	}
	return nil
}

// complete answers the shell and exits the parser, if the environment holds a line to complete.
func complete(parser *kong.Kong) {
	var presets []string
	for _, rules := range solver.Presets() {
		presets = append(presets, rules.Preset)
	}
	kongplete.Complete(parser,
		kongplete.WithPredictor("file", predict.PredictFiles("*")),
		kongplete.WithPredictor("rules", predict.PredictSet(presets...)))
}
