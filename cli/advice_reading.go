package cli

import (
	"errors"
	"fmt"
	"maps"
	"strings"

	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/internal/listdoc"
)

// readingAdvice returns what to do about an error or a note from package importer, or "" if there
// is no advice.
func readingAdvice(err error) string {
	fix, isFixable := errors.AsType[*importer.FixableError](err)
	switch {
	case isFixable && len(fix.Sizes) > 0:
		return sizeAdvice(fix.Sizes)
	case isFixable && len(fix.Options) > 0:
		return optionAdvice(fix)
	case isFixable && fix.Remedy+fix.Command != "":
		return formatAdvice(err, fix)
	case errors.Is(err, listdoc.ErrDiff):
		return "apply it with dict edit --patch"
	case errors.Is(err, importer.ErrNoColumn):
		return "choose with --column"
	case errors.Is(err, importer.ErrEmptyList):
		return "check the filters, --layout and --column"
	case errors.Is(err, importer.ErrEncoding):
		return "name its encoding with --encoding (latin1 or utf-16le, say)"
	case errors.Is(err, importer.ErrContestFile):
		return "give it to `boggledb judge baekjoon|algospot`"
	case errors.Is(err, importer.ErrListTooLarge):
		return "split it or trim it"
	}
	return ""
}

func sizeAdvice(sizes []importer.Size) string {
	if sizes[0] == (importer.Size{}) {
		return "correct the board, or state its shape with --size"
	}
	var choices []string
	for _, size := range sizes {
		choices = append(choices, size.String())
	}
	return "state the shape with " + flagChoices("--size", choices)
}

// optionAdvice gives the flags for the options that would settle a fault. They all set one field.
func optionAdvice(fix *importer.FixableError) string {
	var flags []string
	for _, options := range fix.Options {
		flags = append(flags, importFlags(options))
	}
	choices := strings.Join(flags, " or ")
	isAmbiguous := errors.Is(fix, importer.ErrAmbiguousLayout)
	switch first := fix.Options[0]; {
	case first.Layout != "":
		return layoutAdvice(fix)
	case first.Column != "":
		return "choose with " + choices
	case first.FrequencyColumn != "" || first.DefinitionColumn != "":
		flag, _, _ := strings.Cut(choices, " ")
		if errors.Is(fix, importer.ErrNoColumn) {
			choices = flag
		} else if !isAmbiguous {
			return "if that is wrong, give " + choices
		}
		return fmt.Sprintf("choose with %s, or leave it out with %s none", choices, flag)
	case first.MinLength > 0:
		return "lower --min-length"
	case first.MaxLength > 0:
		return "leave out the longer forms with --max-length, such as " + choices
	case first.SkipCapitalized:
		return "--skip-capitalized leaves them out"
	case first.Spelling.FoldAccents:
		return "add --fold-accents, or leave out --keep-letters"
	}
	return "to change that, import with " + choices
}

func layoutAdvice(fix *importer.FixableError) string {
	descriptions := maps.Collect(importer.Layouts())
	descriptions["csv"] += ", in which --column chooses the words"
	var names, described []string
	for _, options := range fix.Options {
		names = append(names, string(options.Layout))
		described = append(described, fmt.Sprintf("%s (%s)", options.Layout, descriptions[options.Layout]))
	}
	switch {
	case errors.Is(fix, importer.ErrAmbiguousLayout):
		return "choose with --layout " + strings.Join(described, " or ")
	case errors.Is(fix, importer.ErrMalformedList):
		return "mend it, or name another --layout"
	}
	return "if that is wrong, give --layout " + strings.Join(names, " or ")
}

// formatAdvice says how to turn a file into something that is read.
func formatAdvice(err error, fix *importer.FixableError) string {
	if fix.Command == "" {
		return fix.Remedy
	}
	file := "FILE"
	if fault, ok := errors.AsType[*importer.Error](err); ok && fault.File != stdinName {
		file = fault.File
	}
	pipe := fmt.Sprintf("pipe it in, as in `%s %s | boggledb …`", fix.Command, shellQuote(file))
	if fix.Remedy == "" {
		return pipe
	}
	return fix.Remedy + ", or " + pipe
}
