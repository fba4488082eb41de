package cli

import (
	"errors"
	"slices"
	"strings"

	"github.com/boggledb/boggledb/solver/generate"
)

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
		flags[i] = "--" + string(setting)
	}
	return strings.Join(flags, " or ")
}
