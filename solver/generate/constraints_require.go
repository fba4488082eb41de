package generate

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/boggledb/boggledb/internal/prose"
	"github.com/boggledb/boggledb/solver"
	"github.com/boggledb/boggledb/solver/generate/internal/layout"
)

// compileRequired refuses required words that cannot be had, alone or together, and works out how
// to spell the rest.
func (c *constraints) compileRequired(ctx context.Context) (err error) {
	if len(c.Require) == 0 {
		return nil
	}
	c.Require = c.longestFirst(c.Require)
	for _, word := range c.Require {
		if err := c.checkPlayable(word); err != nil {
			return err
		}
	}
	speller := layout.NewSpeller(c.set)
	if err := c.allowUnavoidable(ctx, speller); err != nil {
		return err
	}
	score, allListed := 0, true
	for _, word := range c.Require {
		spellings, all := speller.Spellings(word)
		if all {
			spellings, err = c.allowedSpellings(ctx, word, spellings)
		}
		if err != nil {
			return err
		}
		c.start.Each = append(c.start.Each, spellings)
		allListed = allListed && all
		score += c.rules.Worth(word)
	}
	switch {
	case exceeds(len(c.Require), c.MaxWords):
		return conflict{setRequire, setMaxWords}.because(
			"a board needs %s, but may have at most %d",
			prose.Count(len(c.Require), "required word"), *c.MaxWords)
	case exceeds(score, c.MaxScore):
		return conflict{setRequire, setMaxScore}.because(
			"the required words score at least %d, but a board may score at most %d",
			score, *c.MaxScore)
	case allListed && !speller.MayFitTogether(c.start.Each):
		return c.requireAndLimits().because(
			"%s: together they need more letters than %s can show", listOf(c.Require), c.boards())
	}
	c.required, err = c.solverOf(c.Require)
	if err != nil {
		return err
	}
	c.fragments, err = c.solverOf(c.requiredFragments())
	return err
}

// longestFirst also puts the words in upper case and drops repeats.
func (c *constraints) longestFirst(words []string) []string {
	sorted := make([]string, len(words))
	for i, word := range words {
		sorted[i] = strings.ToUpper(word)
	}
	slices.SortFunc(sorted, func(a, b string) int {
		return cmp.Or(c.length(b)-c.length(a), strings.Compare(a, b))
	})
	return slices.Compact(sorted)
}

func (c *constraints) checkPlayable(word string) error {
	switch {
	case !solver.IsWord(word):
		return conflict{setRequire}.because("%q: a word is letters and nothing else", word)
	case !c.solver.Trie().Contains(word):
		return conflict{setRequire}.because("%s: it is not in the dictionary", word)
	case c.length(word) < c.rules.MinLength:
		return conflict{setRequire}.because(
			"%s: the rules count only words of %d letters or more", word, c.rules.MinLength)
	case c.Avoid != nil && c.Avoid.Contains(word):
		return conflict{setRequire, setAvoid}.because("%s is both required and to be avoided", word)
	}
	return nil
}

// allowUnavoidable stops avoiding the words that required words bring with them.
func (c *constraints) allowUnavoidable(ctx context.Context, speller *layout.Speller) (err error) {
	if c.Avoid == nil {
		return nil
	}
	var allowed []string
	for _, word := range c.Require {
		spellings, _ := speller.Spellings(word)
		inside, err := c.fewestAvoidedInside(ctx, word, spellings)
		if err != nil {
			return err
		}
		if len(inside) > 0 && c.OnUnavoidable != nil {
			c.OnUnavoidable(word, inside)
		}
		allowed = append(allowed, inside...)
	}
	if len(allowed) == 0 {
		return nil
	}
	c.avoided, err = c.solverOf(slices.DeleteFunc(slices.Collect(c.Avoid.Words()),
		func(word string) bool { return slices.Contains(allowed, word) }))
	if err != nil {
		return err
	}
	c.Avoid = c.avoided.Trie()
	return nil
}

// fewestAvoidedInside returns the words to avoid that a word holds, in the spelling that holds the
// fewest: with a tile that shows TH, THIN can do without HIN. A word that only a wildcard's other
// letters would spell is not inside.
func (c *constraints) fewestAvoidedInside(
	ctx context.Context, word string, spellings []layout.Spelling,
) ([]string, error) {
	hasOtherLetter := func(avoided string) bool { return strings.Trim(avoided, word) != "" }
	var fewest []string
	for i, spelling := range spellings {
		found, err := c.avoided.Solve(ctx, c.set.Row(spelling))
		if err != nil {
			return nil, err
		}
		inside := slices.DeleteFunc(found.Words, hasOtherLetter)
		if i == 0 || len(inside) < len(fewest) {
			fewest = inside
		}
	}
	return fewest, nil
}

// allowedSpellings returns the spellings that do not break the brief by themselves. If there is
// none, it gives the reason.
//
// It looks at each spelling's tiles in a row. However the word winds through a board, that board
// has every word of the row: STAR brings TAR with it, and RATS.
func (c *constraints) allowedSpellings(
	ctx context.Context, word string, spellings []layout.Spelling,
) ([]layout.Spelling, error) {
	var allowed []layout.Spelling
	refusal := c.whyUnspellable(word)
	for _, spelling := range spellings {
		err := c.checkPart(ctx, c.set.Row(spelling), setRequire, "the tiles of "+word)
		switch {
		case err == nil:
			allowed = append(allowed, spelling)
		case errors.Is(err, ErrImpossible):
			refusal = err
		default:
			return nil, err
		}
	}
	if len(allowed) == 0 {
		return nil, refusal
	}
	return allowed, nil
}

// whyUnspellable gives the likeliest reason for a word that has no spelling.
func (c *constraints) whyUnspellable(word string) error {
	switch length := c.length(word); {
	case strings.Count(word, "Q") > strings.Count(word, played(c.rules, "Q")):
		return conflict{setRequire}.because(
			"%s: it has a Q without a U, and under these rules a Q tile is QU", word)
	case length > c.set.LongestPath():
		return conflict{setRequire}.because(
			"%s: its %d letters do not fit on %s", word, length, c.boards())
	}
	return c.requireAndLimits().because(
		"%s: %s cannot show all its letters at once", word, c.boards())
}

// requireAndLimits returns the settings at fault when required words need more letters than a board
// can show.
func (c *constraints) requireAndLimits() conflict {
	settings := conflict{setRequire}
	if c.set.OpenCells() < c.set.Cells() {
		settings = append(settings, setTemplate)
	}
	if c.set.Spec().MaxRepeats > 0 {
		settings = append(settings, setMaxRepeats)
	}
	return settings
}

// requiredFragments returns every run of letters in the required words. A word is either there or
// not, which tells a search nothing of how close it is; the number of its fragments does.
func (c *constraints) requiredFragments() []string {
	var fragments []string
	for _, word := range c.Require {
		letters := slices.Collect(c.rules.Digraphs.Letters(word))
		for start := range letters {
			for end := start + 1; end <= len(letters); end++ {
				fragments = append(fragments, strings.Join(letters[start:end], ""))
			}
		}
	}
	return fragments
}
