package generate

// The checks in this file refuse a brief for what the dictionary or the template makes certain, so
// that the user need not wait for a timeout.

import (
	"context"
	"slices"

	"github.com/boggledb/boggledb/internal/prose"
	"github.com/boggledb/boggledb/solver"
)

// A wordGroup is a number of words of equal worth.
type wordGroup struct{ words, points int }

// usableGroups returns the words that could count, grouped by their points for length, the cheapest
// first, and how many they are in all.
func (c *constraints) usableGroups() (groups []wordGroup, words int) {
	var byLength [solver.MaxWordLength + 1]int
	for word := range c.solver.Trie().Words() {
		if c.usable(word) {
			byLength[c.length(word)]++
		}
	}
	for length, count := range byLength {
		groups = append(groups, wordGroup{count, c.rules.Points.For(length)})
		words += count
	}
	slices.SortFunc(groups, func(a, b wordGroup) int { return a.points - b.points })
	return groups, words
}

// worthOfFirst adds up the points of so many words, taken from the groups in order.
func worthOfFirst(groups []wordGroup, words int) int {
	score := 0
	for _, group := range groups {
		taken := min(group.words, words)
		score += taken * group.points
		words -= taken
	}
	return score
}

// checkSupply refuses bounds that no choice of words from the dictionary could meet.
func (c *constraints) checkSupply(context.Context) error {
	groups, words := c.usableGroups()
	fewest, fewestBy := c.MinWords, setMinWords
	if c.MinCommon > c.MinWords {
		fewest, fewestBy = c.MinCommon, setMinCommon
	}
	least := worthOfFirst(groups, fewest)
	affordable := func(word string) bool { return !exceeds(c.rules.Worth(word), c.MaxScore) }
	switch {
	case c.MinWords > words:
		return conflict{setMinWords}.because(
			"a board needs %s, but the dictionary has only %d that could count on %s",
			prose.Count(c.MinWords, "word"), words, c.boards())
	case c.NoDeadCells && words == 0:
		return conflict{setNoDeadCells}.because(
			"every cell needs a word, but the dictionary has none that could count on %s",
			c.boards())
	case exceeds(least, c.MaxScore):
		return conflict{fewestBy, setMaxScore}.because(
			"%s would score at least %d, but a board may score at most %d",
			prose.Count(fewest, "word"), least, *c.MaxScore)
	case len(c.start.OneOf) > 0 && !slices.ContainsFunc(c.start.OneOf, affordable):
		return conflict{setMinLongest, setMaxScore}.because(
			"any word of %s or more is worth more than the %d that a board may score",
			prose.Count(c.MinLongest, "letter"), *c.MaxScore)
	case c.rules.HasLetterValues():
		return nil // points for length set no upper bound on such a score
	}
	slices.Reverse(groups)
	return c.checkMinScore(groups, words)
}

// checkMinScore takes the groups with the most valuable first.
func (c *constraints) checkMinScore(groups []wordGroup, words int) error {
	if all := worthOfFirst(groups, words); c.MinScore > all {
		return conflict{setMinScore}.because(
			"a board needs %s, but all the words that could count on %s are worth only %d",
			prose.Count(c.MinScore, "point"), c.boards(), all)
	}
	if c.MaxWords == nil {
		return nil
	}
	if most := worthOfFirst(groups, *c.MaxWords); c.MinScore > most {
		return conflict{setMinScore, setMaxWords}.because(
			"a board needs %s, but %s would score at most %d",
			prose.Count(c.MinScore, "point"), prose.Count(*c.MaxWords, "word"), most)
	}
	return nil
}

// checkTemplate looks at the template's own tiles, whose words every board will have. If it leaves
// no cell open, there is only one board, and that must meet the whole brief.
func (c *constraints) checkTemplate(ctx context.Context) error {
	template := c.set.Spec().Template
	if c.set.OpenCells() == c.set.Cells() {
		return nil
	}
	if c.set.OpenCells() == 0 {
		misses, err := c.misses(ctx, template)
		if err != nil || len(misses) == 0 {
			return err
		}
		return conflict{setTemplate, misses[0].Setting}.because(
			"the template has no cell to fill, and the brief asks for %s (it has %s)",
			misses[0].Wanted, misses[0].Got)
	}
	tiles := slices.Collect(template.Tiles())
	for cell, tile := range tiles {
		if tile == solver.Wildcard {
			tiles[cell] = solver.Hole
		}
	}
	fixed, err := solver.NewBoard(template.Cols(), tiles)
	if err != nil {
		return err
	}
	return c.checkPart(ctx, fixed, setTemplate, "the template's tiles")
}

// checkPart refuses tiles that every board would have, if they break an upper bound by themselves.
// The setting is the one that asks for them, and the subject names them in a message.
func (c *constraints) checkPart(
	ctx context.Context, part solver.Board, setting string, subject string,
) error {
	if c.avoided != nil {
		found, err := c.avoided.Score(ctx, part)
		if err != nil {
			return err
		}
		if found.Count > 0 {
			return conflict{setting, setAvoid}.because(
				"%s spell %s, which is a word to avoid", subject, found.Longest)
		}
	}
	found, err := c.byLength.Score(ctx, part)
	switch {
	case err != nil:
		return err
	case exceeds(found.Count, c.MaxWords):
		return conflict{setting, setMaxWords}.because(
			"%s alone spell %s, but a board may have at most %d",
			subject, prose.Count(found.Count, "word"), *c.MaxWords)
	case exceeds(found.Score, c.MaxScore):
		return conflict{setting, setMaxScore}.because(
			"%s alone score at least %d, but a board may score at most %d",
			subject, found.Score, *c.MaxScore)
	}
	return nil
}
