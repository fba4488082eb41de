package cli

// This file adds to the libraries' errors what the user can do about them, with flags written so that
// they can be pasted into a shell.

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/importer"
	"github.com/boggledb/boggledb/internal/listdoc"
	"github.com/boggledb/boggledb/internal/prose"
	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/generate"
)

// advise returns an error's message with what the user can do about it. The libraries only state
// facts, so advice about flags and commands is added here and nowhere else.
func advise(err error) string {
	advisers := []func(error) string{
		storeAdvice, readingAdvice, generateAdvice, proveAdvice, solverAdvice, serveAdvice,
	}
	for _, adviser := range advisers {
		if advice := adviser(err); advice != "" {
			return err.Error() + ": " + advice
		}
	}
	return err.Error()
}

// solverAdvice returns what to do about an error from package solver, or "" if there is no advice.
func solverAdvice(err error) string {
	if errors.Is(err, solver.ErrTimeout) {
		return "allow more with --timeout"
	}
	if noValue, ok := errors.AsType[*solver.NoValueError](err); ok {
		return fmt.Sprintf("add it to your game's set in --letter-values, as in ruzzle,%s=2, "+
			"or mark its tile, as in %[1]s{2}", noValue.Letter)
	}
	return ""
}

// storeAdvice returns what to do about an error from package db, or "" if there is no advice.
func storeAdvice(err error) string {
	if inUse, ok := errors.AsType[*db.InUseError](err); ok {
		switch {
		case inUse.Edit != "":
			return "run boggledb dict delete " + inUse.Edit + " first"
		case inUse.Tag != "":
			return "run boggledb dict tag " + flagWithValue("--delete", inUse.Tag) + " first"
		case inUse.Default:
			return "choose another with boggledb defaults --dict first"
		}
		return "run boggledb history delete --dict " + inUse.Dictionary + " first"
	}
	if unknown, ok := errors.AsType[*db.UnknownDictionaryError](err); ok && unknown.Omitted > 0 {
		return "boggledb dict list has them all"
	}
	// The advice on reading a board would be --size, which the filters lack.
	if _, ok := errors.AsType[*importer.FixableError](err); ok && errors.Is(err, db.ErrNotABoard) {
		return "give --board its rows with / after each, as in CAT/DOG/"
	}
	if _, ok := errors.AsType[*db.ConflictError](err); ok {
		return "edit either side, or settle them all with --ours or --theirs"
	}
	for _, known := range []struct {
		cause  error
		advice string
	}{
		{db.ErrNoDefault, "choose one with --dict NAME, or for good with boggledb defaults --dict NAME"},
		{db.ErrNoAncestor, "name the version that both have changed from with --base"},
		{db.ErrNotSQLite, "choose another file with --db"},
		{db.ErrForeign, "choose another file with --db"},
		{db.ErrNewerFormat, "upgrade boggledb"},
		{db.ErrCannotOpen, "check that its folder exists and that you may write there"},
		{db.ErrNoDatabase, "import a list, solve a board, or choose another file with --db"},
		{db.ErrReadOnly, "make it and its folder writable"},
		{db.ErrBusy, "finish its transaction and try again"},
		{db.ErrDiskFull, "free some space and try again"},
		{db.ErrTempFull, "free some space there, or name another folder in TMPDIR"},
		{db.ErrChanged, "run the command again"},
		{db.ErrDamaged, "restore a backup"},
		{db.ErrNoSolve, "boggledb history lists the IDs"},
		{db.ErrConflict, "run the command again to finish it"},
		{fs.ErrExist, "choose another name"},
	} {
		if errors.Is(err, known.cause) {
			return known.advice
		}
	}
	return ""
}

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

// generateAdvice returns what to do about an error from package generate, or "" if there is no
// advice. Each of that package's settings has a flag of the same name.
func generateAdvice(err error) string {
	if impossible, ok := errors.AsType[*generate.ImpossibleError](err); ok {
		return impossibleAdvice(impossible.Settings)
	}
	if unmet, ok := errors.AsType[*generate.UnmetError](err); ok {
		return unmetAdvice(unmet)
	}
	return ""
}

func impossibleAdvice(settings []string) string {
	switch {
	case len(settings) == 0:
		return ""
	case slices.Equal(settings, []string{"size"}):
		return "give the shape with --size"
	}
	return "change " + anyOfFlags(settings)
}

func unmetAdvice(unmet *generate.UnmetError) string {
	var remedies []string
	if len(unmet.Misses) > 0 {
		var settings []string
		for _, miss := range unmet.Misses {
			settings = append(settings, miss.Setting)
		}
		remedies = append(remedies, "loosen "+anyOfFlags(settings))
	}
	if unmet.Excluded > 0 {
		remedies = append(remedies, "drop --fresh")
	}
	if unmet.Repeats > 0 && unmet.Made > 0 {
		remedies = append(remedies, "lower --count")
	}
	if unmet.Timeout > 0 {
		remedies = append(remedies, "allow a longer --timeout")
	}
	return strings.Join(remedies, ", or ")
}

// anyOfFlags returns "--min-words or --max-words".
func anyOfFlags(settings []string) string {
	flags := make([]string, len(settings))
	for i, setting := range settings {
		flags[i] = "--" + setting
	}
	return strings.Join(flags, " or ")
}

// flagChoices returns "--size 3x4 or --size 1x4", or the flag alone if there are no values.
func flagChoices(flag string, values []string) string {
	if len(values) == 0 {
		return flag
	}
	var choices []string
	for _, value := range values {
		choices = append(choices, flagWithValue(flag, value))
	}
	return strings.Join(choices, " or ")
}

// flagWithValue returns a flag as it must be typed. A value that begins with a hyphen needs "=".
func flagWithValue(flag, value string) string {
	if strings.HasPrefix(value, "-") {
		return flag + "=" + shellQuote(value)
	}
	return flag + " " + shellQuote(value)
}

// shellQuote returns text as one word of a POSIX shell, with its control characters escaped.
func shellQuote(text string) string {
	needsNoQuotes := regexp.MustCompile(`^[\pL\pM\pN_./,:+-]+$`)
	text = prose.Escape(text)
	switch {
	case needsNoQuotes.MatchString(text):
		return text
	case strings.Contains(text, "'") && !strings.ContainsAny(text, "\"$`\\!"):
		return `"` + text + `"`
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
