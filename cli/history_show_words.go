package cli

// This file is what history show says about a solve's words.

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/boggledb/boggledb/cli/internal/output"
	"github.com/boggledb/boggledb/db"
	"github.com/boggledb/boggledb/internal/prose"
	"github.com/boggledb/boggledb/solver"
)

// printWords lists a solve's words by length, the longest first. Under rules with letter values,
// where words of one length differ in worth, each is followed by its points.
func (a *app) printWords(s *db.Solve, rules solver.Rules) {
	byLength := map[int][]string{}
	for i, word := range s.Words {
		length := rules.Digraphs.Length(word)
		if rules.HasLetterValues() {
			word = withPoints(word, s.WordPoints(i, rules))
		}
		byLength[length] = append(byLength[length], word)
	}
	for _, length := range slices.Backward(slices.Sorted(maps.Keys(byLength))) {
		words, heading := byLength[length], prose.Count(length, "letter")
		if !rules.HasLetterValues() {
			heading += ", " + prose.Count(rules.Points.For(length), "point") + " each"
		}
		a.out.Heading(fmt.Sprintf("%s (%d)", heading, len(words)))
		a.out.Wrapped(" ", words)
	}
}

// printDefinitions lists those of the words that have a definition.
func (a *app) printDefinitions(words []string, definitions map[string]string) {
	var defined []string
	width := 0
	for _, word := range words {
		if definitions[word] != "" {
			defined, width = append(defined, word), max(width, output.Width(word))
		}
	}
	if len(defined) > 0 {
		a.out.Heading("Definitions")
	}
	for _, word := range defined {
		lead := "  " + word + output.Padding(word, width) + " "
		a.out.Wrapped(lead, strings.Fields(definitions[word]))
	}
}

// notAWordOf returns the error of [db.Store.Trace] with the word and the solve that it is about.
func notAWordOf(s db.Solve, cause error) error {
	refusal, ok := errors.AsType[*db.Refusal](cause)
	if !ok {
		return cause
	}
	if refusal.Reason == solver.NotInDictionary {
		cause = fmt.Errorf("%w %s", cause, s.Dictionary)
		if refusal.HasPath {
			cause = fmt.Errorf("it is on the board, but %w", cause)
		}
	}
	return fmt.Errorf("%s is not a word of solve %d: %w", refusal.Word, s.ID, cause)
}
